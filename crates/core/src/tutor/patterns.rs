//! Chooses the reason that explains a move.

use super::reason::{Fork, Reason};
use super::threat_map::{ThreatMap, Unstoppable};
use crate::rules::CellSet;
use crate::rules::bits::Bits;
use crate::{Cell, Grade, Mark, Outcome, Position, Value};

/// What all the moves of an open position share.
pub(super) struct Patterns<'a> {
    position: &'a Position,
    me: Mark,
    them: Mark,
    value: Value,
    map: ThreatMap,
    /// The moves that win at once, by a line or by leaving only fouls.
    my_wins: CellSet,
    /// The cells where a mark of theirs may make a threat that can't be stopped, after any one move of mine.
    dangers: CellSet,
    their_forks: CellSet,
}

impl<'a> Patterns<'a> {
    pub(super) fn new(position: &'a Position, me: Mark, value: Value) -> Self {
        let (map, them, rules) = (ThreatMap::of(position), me.other(), position.rules());
        let is_danger = |&index: &usize| {
            let made = map.with(them, index).completing(them) & !map.completing(them);
            made.several() || made.any() && rules.has_fouls(me)
        };
        // Under gravity, a disc also threatens by making the cell above it playable.
        let empty = position.board().empty_mask();
        let dangers = if map.reachable() == empty { empty.indices().filter(is_danger).collect() } else { empty };
        let my_wins = map.winning(me) | position.stranding_moves();
        let mut patterns = Self { position, me, them, value, map, my_wins, dangers, their_forks: CellSet::NONE };
        let forks =
            patterns.replies(&map, dangers).filter(|(_, after)| after.unstoppable(them) == Some(Unstoppable::Fork));
        patterns.their_forks = forks.map(|(index, _)| index).collect();
        patterns
    }

    /// The first cell that wins at once, if any.
    pub(super) fn win_at_once(&self) -> Option<Cell> {
        self.position.size().cells_in(self.my_wins).next()
    }

    /// The reason for a legal or a forbidden move, given the position and the value after it.
    pub(super) fn reason(&self, cell: Cell, next: &Position, after: Value) -> Reason {
        let (index, me, them) = (self.position.size().index_of(cell), self.me, self.them);
        let (won, lost) = (Some(Outcome::Win(me)), Some(Outcome::Win(them)));
        let grade = Grade::of(me, self.value, after);
        if let Some(outcome) = next.outcome() {
            return match self.map.foul(me, index) {
                Some(foul) => Reason::Forbidden(foul),
                None if outcome == Outcome::Draw => Reason::FillsBoard,
                None if self.map.winning(me).has(index) => Reason::Wins(self.map.threat(me, index)),
                None => Reason::LeavesOnlyFouls,
            };
        }
        if self.value.outcome() == lost && grade != Some(Grade::Inaccurate) {
            return Reason::AlreadyLost(self.map.threats(them));
        }
        let map = self.map.with(me, index);
        if after.outcome().is_none_or(|outcome| Some(outcome) == lost)
            && let Some(punishment) = self.punishment(next, &map)
        {
            return punishment;
        }
        let mistake = self.my_wins.any() || grade.is_some_and(|grade| grade != Grade::Best);
        match after.outcome() {
            outcome if outcome == lost => Reason::AllowsWin,
            outcome if mistake && outcome == won => Reason::WinsSlowly,
            _ if mistake => Reason::MissesWin,
            outcome => self.purpose(index, &map, outcome),
        }
    }

    /// How the other side wins in one move or two, if it does.
    fn punishment(&self, next: &Position, map: &ThreatMap) -> Option<Reason> {
        let (me, them) = (self.me, self.them);
        let (their_wins, my_threats) = (map.winning(them), map.winning(me));
        if let Some(index) = (their_wins & self.map.winning(them)).indices().next() {
            return Some(Reason::MissesBlock(map.threat(them, index)));
        } else if their_wins.any() {
            return Some(Reason::PlaysUnderThreat(map.threat(them, their_wins.first())));
        } else if next.stranding_moves().any() {
            return Some(Reason::AllowsWin);
        }
        let cells = if my_threats.any() { self.dangers & my_threats } else { self.dangers };
        self.replies(map, cells).find_map(|(index, after)| {
            let kind = after.unstoppable(them)?;
            let (fork, forced_by) = (self.fork(&after, them, index), my_threats.any().then(|| map.threat(me, index)));
            Some(match kind {
                Unstoppable::Fork => Reason::AllowsFork { fork, forced_by },
                Unstoppable::Stack => Reason::AllowsStackedThreats { fork, forced_by },
                Unstoppable::Foul => Reason::AllowsForcedFoul { reply: fork.cell, threat: fork.threats[0].clone() },
            })
        })
    }

    /// What a move does that is not known to be a mistake.
    fn purpose(&self, index: usize, map: &ThreatMap, outcome: Option<Outcome>) -> Reason {
        let (me, them, threats) = (self.me, self.them, map.winning(self.me));
        let leaves_fork = || self.replies(map, self.dangers).any(|(_, after)| after.winning(them).several());
        match map.unstoppable(me) {
            Some(Unstoppable::Fork) => Reason::Forks(self.fork(map, me, index)),
            Some(Unstoppable::Stack) => Reason::StacksThreats(self.fork(map, me, index)),
            Some(Unstoppable::Foul) => Reason::ForcesFoul(map.threat(me, threats.first())),
            None if self.map.winning(them).has(index) => Reason::Blocks(self.map.threat(them, index)),
            None if outcome != Some(Outcome::Win(me)) && self.their_forks.any() && !leaves_fork() => {
                let at = if self.their_forks.has(index) { index } else { self.their_forks.first() };
                Reason::StopsFork(self.fork(&self.map.with(them, at), them, at))
            }
            None if threats.any() => Reason::Forces(map.threat(me, threats.first())),
            None => match outcome {
                Some(Outcome::Win(_)) => Reason::KeepsWin,
                Some(Outcome::Draw) => Reason::HoldsDraw,
                None => Reason::Unproven,
            },
        }
    }

    /// Those of some cells that the other side may play, each with the board after it.
    fn replies<'m>(&self, map: &'m ThreatMap, cells: CellSet) -> impl Iterator<Item = (usize, ThreatMap)> + use<'m> {
        let them = self.them;
        let allowed = (cells & map.reachable()).indices().filter(move |&index| map.foul(them, index).is_none());
        allowed.map(move |index| (index, map.with(them, index)))
    }

    /// `after` has the side's mark on the cell.
    fn fork(&self, after: &ThreatMap, side: Mark, index: usize) -> Fork {
        Fork { cell: self.position.size().cell_at(index), threats: after.threats(side) }
    }
}
