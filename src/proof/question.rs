//! The question that one claim of a long proof answers.

use std::fmt;

use noughts_core::proof::{self, Claim, Split};
use noughts_core::{Mark, Monitor, Outcome, Position, Preset};

/// Can `attacker` win? Either answer has a proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Question {
    pub position: Position,
    pub attacker: Mark,
}

impl Question {
    /// The questions that settle a position: it is drawn unless the answer to one is yes.
    pub fn behind(position: &Position) -> Vec<Self> {
        let claims = Claim::behind(position, Outcome::Draw);
        claims.iter().map(|claim| Self { position: *position, attacker: claim.attacker() }).collect()
    }

    /// The reverse of its `Display`.
    pub fn read(text: &str) -> Option<Self> {
        let words: Vec<&str> = text.split(' ').collect();
        let [board, "rules", rules, "k", k, "turn", turn, "attacker", attacker] = words[..] else { return None };
        let board: noughts_core::Board = board.parse().ok()?;
        let rules = rules.parse::<Preset>().ok()?.rules(board.size(), Some(k.parse().ok()?)).ok()?;
        Some(Self {
            position: Position::set_up(board, rules, turn.parse().ok()?).ok()?,
            attacker: attacker.parse().ok()?,
        })
    }

    /// What tells it from the other questions of one folder. Version 1 knew only freestyle, and had no other name.
    pub fn name_in_folder(&self) -> String {
        let Self { position, attacker } = self;
        format!("{position} k {} first {} attacker {attacker}", position.rules().k(), position.first())
    }

    pub fn can_be_split(&self) -> bool {
        // The order of the moves does not matter here, so it gets no time.
        self.split(&|| true).is_some()
    }

    pub fn split(&self, monitor: &dyn Monitor) -> Option<Split> {
        Split::new(&self.position, self.attacker, monitor)
    }

    pub fn children(&self, split: Option<&Split>) -> Vec<Self> {
        split.iter().flat_map(|split| split.positions()).map(|&position| Self { position, ..*self }).collect()
    }

    /// At an OR node one child that the attacker wins settles the question, and at an AND node one that it doesn't.
    pub fn is_or_node(&self) -> bool {
        self.position.to_move() == Some(self.attacker)
    }

    /// Whether the potential of the empty board is so far above the 1/2 that an attacker needs that only wins can be
    /// proven: with five in a row, from 10x10 up. This only orders the work.
    pub fn is_wide_open(&self) -> bool {
        let (size, k) = (self.position.size(), self.position.rules().k());
        let [across, down] = [size.width(), size.height()].map(|side| (side + 1).saturating_sub(k));
        let lines = across * size.height() + down * size.width() + 2 * across * down;
        lines as f64 > 5.5 * 2_f64.powi(k as i32)
    }
}

impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} attacker {}", proof::describe(&self.position), self.attacker)
    }
}
