//! Guesses at the work that a node needs. They only steer the search: any values give true answers.
//!
//! The numbers were tuned on the nodes needed for positions from self-play.

/// The guessed work to prove that the attacker wins, and to find that it doesn't.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Costs {
    pub proof: f32,
    pub disproof: f32,
}

/// Each attacking move makes a proof this much dearer, so that short wins come first and idle fours last.
pub(super) const PER_ATTACK: f32 = 1.55;
/// A pass counts this many times, for the replies that its zone leaves open.
pub(super) const PER_PASS: f32 = 20.0;
/// A child keeps its turn until it costs this many times the next best (Pawlewicz and Lew's 1 + ε).
pub(super) const PATIENCE: f32 = 2.3;

impl Costs {
    pub const NONE: Self = Self { proof: 0.0, disproof: 0.0 };
    /// The search has given the node up. That is no proof, since it trusts its guesses and limits its depth.
    pub const HOPELESS: Self = Self { proof: f32::INFINITY, disproof: 0.0 };
    pub const NO_LIMIT: Self = Self { proof: 1e30, disproof: 1e30 };

    /// From the network's log-odds that the attacker wins.
    pub fn guess(log_odds: f32) -> Self {
        let log_odds = log_odds.clamp(-6.0, 6.0);
        Self { proof: 1.0 + (7.0 - 1.3 * log_odds).exp(), disproof: (1.1 * log_odds).exp() }
    }

    fn times(self, proof: f32, disproof: f32) -> Self {
        Self { proof: self.proof * proof, disproof: self.disproof * disproof }
    }

    /// For the defender's turn. With no threat against it, it has many more replies.
    pub fn defending(self, is_quiet: bool) -> Self {
        self.times(if is_quiet { 7.0 } else { 1.0 }, 1.4)
    }

    /// With a similar win to follow.
    pub fn guided(self, has_guide: bool) -> Self {
        self.times(if has_guide { 0.07 } else { 1.0 }, 1.0)
    }

    /// For an untried attack whose log-odds are `gap` behind the likeliest.
    pub fn after_attack(self, gap: f32, is_four: bool) -> Self {
        let gap = gap + if is_four { 0.4 } else { 0.0 };
        self.times((0.1 + 0.65 * gap).exp(), (-1.5 - 0.9 * gap).exp())
    }

    /// For the attacks beyond the `opened` ones, of which the last was `gap` behind.
    pub fn after_other_attacks(self, gap: f32, opened: usize) -> Self {
        self.after_attack(gap + 0.3 + 0.07 * opened as f32, false)
    }

    /// For an untried reply whose log-odds are `gap` behind. Once one reply is answered, the rest are seldom hard.
    pub fn after_reply(self, gap: f32, is_first_batch: bool) -> Self {
        self.times(if is_first_batch { 0.25 } else { 0.012 } * (-0.7 * gap).exp(), (0.4 * gap - 0.3).exp())
    }

    /// For an untried pass, which comes first.
    pub fn after_pass(self) -> Self {
        self.times(0.01, 0.01)
    }

    pub fn reach(self, limits: Self) -> bool {
        self.proof >= limits.proof || self.disproof >= limits.disproof
    }

    /// The cost for which the mover needs one move to succeed, and the one for which all must fail.
    pub fn one_and_all(self, attacking: bool) -> [f32; 2] {
        if attacking { [self.proof, self.disproof] } else { [self.disproof, self.proof] }
    }

    pub fn from_one_and_all([one, all]: [f32; 2], attacking: bool) -> Self {
        if attacking { Self { proof: one, disproof: all } } else { Self { proof: all, disproof: one } }
    }
}
