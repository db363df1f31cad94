//! Lessons in English.

use std::fmt::{self, Display, Formatter};

use super::phrases::{A, Span, Threats, list};
use super::{Lesson, Reason, Shape, Step};
use crate::{Cell, Grade, Outcome, Value};

/// A drawn line runs until the board is full, and only its start is of interest.
const LONGEST_DRAWN_LINE: usize = 8;
const LONGEST_LIST: usize = 4;

impl Lesson {
    /// The first sentence alone: what the move does, with no line and no better move.
    pub fn headline(&self) -> String {
        format!("{} {}", self.cell, Predicate(self))
    }

    /// The headline without its subject, such as "holds the draw.", for a sentence on several moves that share it.
    pub fn predicate(&self) -> String {
        Predicate(self).to_string()
    }

    fn write_predicate(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (cell, them, step) = (self.cell, self.mover.other(), self.step());
        let loses = if self.grade() == Some(Grade::Inaccurate) { "hastens the loss" } else { "loses" };
        let (soon, and_so) = (Soon(self, self.after), AndSo(self));
        let and_makes = step.makes().map_or_else(String::new, |shape| format!(" and makes {}", A(shape)));
        if let Some(deeds) = self.deeds(step) {
            return write!(f, "{deeds}{and_so}.");
        }
        match &self.reason {
            Reason::Wins(threat) => write!(f, "wins: it completes {}.", Span(threat)),
            Reason::Forks(fork) => {
                let name = step.makes().map_or_else(|| "a fork".to_owned(), |shape| A(shape).to_string());
                write!(f, "wins with {name}: it makes {}.", Threats(fork.threats()))
            }
            Reason::Blocks(threat) => {
                let name = if step.blocks().is_some() { "four on" } else { "line" };
                write!(f, "blocks {them}'s {name} {}{and_makes}{and_so}.", Span(threat))
            }
            Reason::StopsFork(fork) => write!(f, "stops {them}'s fork at {}{and_makes}{and_so}.", fork.cell()),
            Reason::Forces(threat) => match step.makes() {
                Some(shape) => write!(f, "makes {} that {them} must block at {}{and_so}.", A(shape), threat.cell()),
                None => write!(f, "forces {them} to block at {}{and_so}.", threat.cell()),
            },
            Reason::KeepsWin => write!(f, "wins {soon}."),
            Reason::HoldsDraw => write!(f, "{}.", self.draws()),
            Reason::FillsBoard => write!(f, "fills the board: a draw."),
            Reason::AlreadyLost(threats) => match threats.as_slice() {
                [_, _, ..] => write!(f, "can't save the game: {them} already has {}.", Threats(threats)),
                [threat] if threat.cell() == cell => {
                    write!(f, "blocks, but the game is already lost: {them} wins {soon}.")
                }
                _ if self.grade().is_some() => {
                    write!(f, "holds out as long as any move, but the game is already lost: {them} wins {soon}.")
                }
                _ => write!(f, "can't save the game: it is already lost."),
            },
            Reason::WinsSlowly => write!(f, "still wins {soon}, but there is a faster way."),
            Reason::MissesWin => match (self.after.outcome(), self.refutation()) {
                (Some(_), Some(reply)) => write!(f, "misses a win: {them} holds the draw with {reply}."),
                (Some(_), None) => write!(f, "misses a win, and only draws."),
                (None, _) => write!(f, "misses a win."),
            },
            Reason::MissesBlock(threat) => {
                write!(f, "{loses}: {them} completes {} at {}.", Span(threat), threat.cell())
            }
            Reason::AllowsFork { fork, forced_by } => {
                let reply = if forced_by.is_some() { "must block at" } else { "plays" };
                let shape = self.forcing_line().first().and_then(|step| step.makes());
                let name = shape.map_or_else(String::new, |shape| format!("{} with ", A(shape)));
                write!(f, "{loses}: {them} {reply} {}, and that makes {name}{}.", fork.cell(), Threats(fork.threats()))
            }
            Reason::AllowsWin => write!(f, "{loses}: {them} wins {soon}."),
            Reason::Unproven => write!(f, "is unproven."),
        }
    }

    /// "blocks X's open three and makes a double three", where those names say more than the reason does.
    fn deeds(&self, step: Step) -> Option<String> {
        let closes_three = step.blocks() == Some(Shape::OpenThree);
        let is_plain = matches!(self.reason, Reason::KeepsWin | Reason::HoldsDraw | Reason::Unproven);
        if !(is_plain || closes_three && matches!(self.reason, Reason::StopsFork(_))) {
            return None;
        }
        let blocks = closes_three.then(|| format!("blocks {}'s open three", self.mover.other()));
        let makes = step.makes().map(|shape| format!("makes {}", A(shape)));
        blocks.into_iter().chain(makes).reduce(|blocks, makes| format!("{blocks} and {makes}"))
    }

    /// Until the position is proven, a drawing move may yet have missed a win.
    fn draws(&self) -> &'static str {
        if self.grade().is_some() { "holds the draw" } else { "leads to a draw" }
    }

    /// Shows the line where no pattern accounts for the result.
    fn write_line(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let line = self.any_line().unwrap_or_default();
        let shown = match self.reason {
            Reason::HoldsDraw => line.len().min(LONGEST_DRAWN_LINE),
            Reason::KeepsWin | Reason::AllowsWin | Reason::WinsSlowly => line.len(),
            Reason::Blocks(_) | Reason::Forces(_) if self.after.outcome() != Some(Outcome::Draw) => line.len(),
            _ => 0,
        };
        if shown == 0 {
            return Ok(());
        }
        write!(f, " After {}, {} is", self.cell, if self.line.is_some() { "best play" } else { "one winning line" })?;
        let steps = self.forcing_line();
        if !steps.is_empty() {
            return write!(f, " {}.", steps.iter().map(Step::to_string).collect::<Vec<_>>().join(", "));
        }
        line[..shown].iter().try_for_each(|cell| write!(f, " {cell}"))?;
        f.write_str(if shown < line.len() { " and so on." } else { "." })
    }

    fn write_better(&self, better: &Self, f: &mut Formatter<'_>) -> fmt::Result {
        let cell = better.cell;
        // After a sentence on the other side's reply, a bare cell would read as that side's move.
        let instead = if self.reason == Reason::WinsSlowly { "" } else { " Instead," };
        match (&better.reason, self.before.outcome()) {
            (Reason::Wins(_), _) => write!(f, "{instead} {cell} wins at once."),
            (Reason::Forks(fork), _) => write!(f, "{instead} {cell} wins with {}.", Threats(fork.threats())),
            (_, Some(Outcome::Draw)) => write!(f, " {} holds the draw.", self.name_of_best(cell)),
            (Reason::AlreadyLost(_), _) => write!(f, "{instead} {cell} holds out longer."),
            _ => write!(f, "{instead} {cell} wins {}.", Soon(self, self.before)),
        }
    }

    fn write_instead(&self, other: &Self, f: &mut Formatter<'_>) -> fmt::Result {
        let cell = other.cell;
        match (other.after.outcome(), self.grade()) {
            (None, _) => write!(f, " Try {cell} instead, which is not found to lose."),
            (Some(Outcome::Draw), _) => write!(f, " Instead, {cell} holds the draw."),
            (Some(_), Some(_)) => write!(f, " Instead, {}", other.headline()),
            (Some(_), None) => write!(f, " There was a proven win: {}", other.headline()),
        }
    }

    /// The best moves as the subject of a sentence: "Only b2", "Any edge" or "a1 or c3".
    fn name_of_best(&self, example: Cell) -> String {
        let last = self.position.size().last_cell();
        let borders = |cell: &Cell| {
            usize::from([0, last.column()].contains(&cell.column()))
                + usize::from([0, last.row()].contains(&cell.row()))
        };
        let all_with = |count| self.position.moves().filter(|cell| borders(cell) == count).collect::<Vec<_>>();
        match self.best() {
            Some([only]) => format!("Only {only}"),
            Some(best) if best == all_with(2) => "Any corner".to_owned(),
            Some(best) if best == all_with(1) => "Any edge".to_owned(),
            Some(best) if best.len() <= LONGEST_LIST => list(best, "or"),
            _ => format!("A move such as {example}"),
        }
    }
}

impl Display for Lesson {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.cell, Predicate(self))?;
        self.better().map_or(Ok(()), |better| self.write_better(better, f))?;
        self.instead().map_or(Ok(()), |other| self.write_instead(other, f))?;
        self.write_line(f)
    }
}

struct Predicate<'a>(&'a Lesson);

impl Display for Predicate<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.write_predicate(f)
    }
}

/// "in 3 moves", counted from the lesson's position, or "by force".
struct Soon<'a>(&'a Lesson, Value);

impl Display for Soon<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.1.score().and_then(|score| score.moves_from(self.0.position())) {
            Some(1) => f.write_str("in 1 move"),
            Some(moves) => write!(f, "in {moves} moves"),
            None => f.write_str("by force"),
        }
    }
}

/// The proven result of a move that is no mistake, as the end of a sentence.
struct AndSo<'a>(&'a Lesson);

impl Display for AndSo<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.0.after.outcome() {
            Some(Outcome::Win(_)) => write!(f, ", and wins {}", Soon(self.0, self.0.after)),
            Some(Outcome::Draw) => write!(f, ", and {}", self.0.draws()),
            None => Ok(()),
        }
    }
}
