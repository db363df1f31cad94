//! A whole lesson in English: its first sentence, then a better move and the line of play.

use std::fmt::{self, Display, Formatter};

use super::english::Soon;
use super::lesson::Lesson;
use super::phrases::{Threats, list};
use super::reason::Reason;
use super::shape::Step;
use crate::{Cell, Outcome};

/// A drawn line runs until the board is full, and only its start is of interest.
const LONGEST_DRAWN_LINE: usize = 8;
const LONGEST_LIST: usize = 4;

impl Lesson {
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
        let (rules, kind) = (self.position.rules(), if self.line.is_some() { "best play" } else { "one winning line" });
        write!(f, " After {}, {kind} is", rules.move_name(self.cell))?;
        let steps = self.forcing_line();
        if rules.column(self.cell).is_some() {
            f.write_str(if shown == 1 { " column" } else { " columns" })?;
        } else if !steps.is_empty() {
            return write!(f, " {}.", steps.iter().map(Step::to_string).collect::<Vec<_>>().join(", "));
        }
        line[..shown].iter().try_for_each(|&cell| write!(f, " {:#}", rules.move_name(cell)))?;
        f.write_str(if shown < line.len() { " and so on." } else { "." })
    }

    fn write_better(&self, better: &Self, f: &mut Formatter<'_>) -> fmt::Result {
        let (rules, name) = (self.position.rules(), self.position.rules().move_name(better.cell));
        // After a sentence on the other side's reply, a bare cell would read as that side's move.
        let subject = if self.reason == Reason::WinsSlowly { name.capitalised() } else { format!("Instead, {name}") };
        match (&better.reason, self.before.outcome()) {
            (reason, _) if reason.wins_at_once() => write!(f, " {subject} wins at once."),
            (Reason::Forks(fork) | Reason::StacksThreats(fork), _) => {
                write!(f, " {subject} wins with {}.", Threats(rules, fork.threats()))
            }
            (Reason::ForcesFoul(_), _) => write!(f, " {subject} {}", better.predicate()),
            (_, Some(Outcome::Draw)) => write!(f, " {} holds the draw.", self.name_of_best(better.cell)),
            (Reason::AlreadyLost(_), _) => write!(f, " {subject} holds out longer."),
            _ => write!(f, " {subject} wins {}.", Soon(self, self.before)),
        }
    }

    fn write_instead(&self, other: &Self, f: &mut Formatter<'_>) -> fmt::Result {
        let name = self.position.rules().move_name(other.cell);
        match (other.after.outcome(), self.grade()) {
            (None, _) => write!(f, " Try {name} instead, which is not found to lose."),
            (Some(Outcome::Draw), _) => write!(f, " Instead, {name} holds the draw."),
            (Some(_), Some(_)) => write!(f, " Instead, {name} {}", other.predicate()),
            (Some(_), None) => write!(f, " There was a proven win: {name} {}", other.predicate()),
        }
    }

    /// The best moves as the subject of a sentence: "Only b2", "Any edge" or "a1 or c3".
    fn name_of_best(&self, example: Cell) -> String {
        let (rules, last) = (self.position.rules(), self.position.size().last_cell());
        let borders = |cell: &Cell| {
            usize::from([0, last.column()].contains(&cell.column()))
                + usize::from([0, last.row()].contains(&cell.row()))
        };
        let all_with = |count| self.position.moves().filter(|cell| borders(cell) == count).collect::<Vec<_>>();
        match self.best() {
            Some([only]) => format!("Only {}", rules.move_name(*only)),
            Some(best) if rules.column(example).is_some() => format!("Column {}", list(rules, best, "or")),
            Some(best) if best == all_with(2) => "Any corner".to_owned(),
            Some(best) if best == all_with(1) => "Any edge".to_owned(),
            Some(best) if best.len() <= LONGEST_LIST => list(rules, best, "or"),
            _ => format!("A move such as {}", rules.move_name(example)),
        }
    }
}

impl Display for Lesson {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(&self.headline())?;
        self.better().map_or(Ok(()), |better| self.write_better(better, f))?;
        self.instead().map_or(Ok(()), |other| self.write_instead(other, f))?;
        self.write_line(f)
    }
}
