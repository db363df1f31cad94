//! Lessons and reviews in English.

use std::fmt::{self, Display, Formatter};

use super::{Lesson, Reason, Review, Threat};
use crate::{Cell, Grade, Outcome, Value};

/// A drawn line runs until the board is full, and only its start is of interest.
const LONGEST_DRAWN_LINE: usize = 8;
const LONGEST_LIST: usize = 4;

impl Lesson {
    /// The first sentence alone: what the move does, with no line and no better move.
    pub fn headline(&self) -> String {
        struct Headline<'a>(&'a Lesson);
        impl Display for Headline<'_> {
            fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
                self.0.write_headline(f)
            }
        }
        Headline(self).to_string()
    }

    fn write_headline(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (cell, them) = (self.cell, self.mover.other());
        let loses = if self.grade() == Some(Grade::Inaccurate) { "hastens the loss" } else { "loses" };
        let soon = Soon(self, self.after);
        match &self.reason {
            Reason::Wins(threat) => write!(f, "{cell} wins: it completes {}.", Span(threat)),
            Reason::Forks(fork) => write!(f, "{cell} wins with a fork: it makes {}.", Threats(fork.threats())),
            Reason::Blocks(threat) => write!(f, "{cell} blocks {them}'s line {}{}.", Span(threat), AndSo(self)),
            Reason::StopsFork(fork) => write!(f, "{cell} stops {them}'s fork at {}{}.", fork.cell(), AndSo(self)),
            Reason::Forces(threat) => write!(f, "{cell} forces {them} to block at {}{}.", threat.cell(), AndSo(self)),
            Reason::KeepsWin => write!(f, "{cell} wins {soon}."),
            Reason::HoldsDraw => write!(f, "{cell} {}.", self.draws()),
            Reason::FillsBoard => write!(f, "{cell} fills the board: a draw."),
            Reason::AlreadyLost(threats) => match threats.as_slice() {
                [_, _, ..] => write!(f, "{cell} can't save the game: {them} already has {}.", Threats(threats)),
                [threat] if threat.cell() == cell => {
                    write!(f, "{cell} blocks, but the game is already lost: {them} wins {soon}.")
                }
                _ if self.grade().is_some() => {
                    write!(f, "{cell} holds out as long as any move, but the game is already lost: {them} wins {soon}.")
                }
                _ => write!(f, "{cell} can't save the game: it is already lost."),
            },
            Reason::WinsSlowly => write!(f, "{cell} still wins {soon}, but there is a faster way."),
            Reason::MissesWin => match (self.after.outcome(), self.refutation()) {
                (Some(_), Some(reply)) => write!(f, "{cell} misses a win: {them} holds the draw with {reply}."),
                (Some(_), None) => write!(f, "{cell} misses a win, and only draws."),
                (None, _) => write!(f, "{cell} misses a win."),
            },
            Reason::MissesBlock(threat) => {
                write!(f, "{cell} {loses}: {them} completes {} at {}.", Span(threat), threat.cell())
            }
            Reason::AllowsFork { fork, forced_by } => {
                let reply = if forced_by.is_some() { "must block at" } else { "plays" };
                write!(f, "{cell} {loses}: {them} {reply} {}, and that makes {}.", fork.cell(), Threats(fork.threats()))
            }
            Reason::AllowsWin => write!(f, "{cell} {loses}: {them} wins {soon}."),
            Reason::Unproven => write!(f, "{cell} is unproven."),
        }
    }

    /// Until the position is proven, a drawing move may yet have missed a win.
    fn draws(&self) -> &'static str {
        if self.grade().is_some() { "holds the draw" } else { "leads to a draw" }
    }

    /// Shows the line where no pattern accounts for the result.
    fn write_line(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let line = self.line().unwrap_or_default();
        let shown = match self.reason {
            Reason::HoldsDraw => line.len().min(LONGEST_DRAWN_LINE),
            Reason::KeepsWin | Reason::AllowsWin | Reason::WinsSlowly => line.len(),
            Reason::Blocks(_) | Reason::Forces(_) if self.after.outcome() != Some(Outcome::Draw) => line.len(),
            _ => 0,
        };
        if shown == 0 {
            return Ok(());
        }
        write!(f, " After {}, best play is", self.cell)?;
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
        self.write_headline(f)?;
        self.better().map_or(Ok(()), |better| self.write_better(better, f))?;
        self.write_line(f)
    }
}

impl Display for Review {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Some(last) = self.lessons().last() else { return f.write_str("No move has been made.") };
        match (self.outcome(), last.after().outcome()) {
            (Some(Outcome::Win(winner)), _) => write!(f, "{winner} won.")?,
            (Some(Outcome::Draw), _) => f.write_str("The game was a draw.")?,
            (None, Some(Outcome::Win(winner))) => write!(f, "The game is not over: {winner} wins with best play.")?,
            (None, Some(Outcome::Draw)) => f.write_str("The game is not over: it is a draw with best play.")?,
            (None, None) => return f.write_str("The game is not over, and its result is unproven."),
        }
        let number = |lesson: &Lesson| lesson.position().ply() + 1;
        match (self.deciding().map(|place| &self.lessons()[place]), self.settled_from().checked_sub(1)) {
            (Some(lesson), _) => {
                write!(f, " Move {} decided it: {}'s {}.", number(lesson), lesson.mover(), lesson.cell())
            }
            (None, Some(place)) => {
                write!(f, " That result is proven after move {}, but not before.", number(&self.lessons()[place]))
            }
            (None, None) if last.after().outcome() == Some(Outcome::Draw) => f.write_str(" Neither side blundered."),
            (None, None) => f.write_str(" The win was there from the start."),
        }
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

/// A line by its ends: "a1-c3".
struct Span<'a>(&'a Threat);

impl Display for Span<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.0.line() {
            [first, .., last] => write!(f, "{first}-{last}"),
            _ => f.write_str("a line of one"),
        }
    }
}

/// "two threats, a2 and b3".
struct Threats<'a>(&'a [Threat]);

impl Display for Threats<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let cells: Vec<Cell> = self.0.iter().map(Threat::cell).collect();
        match cells.len() {
            2 => f.write_str("two")?,
            3 => f.write_str("three")?,
            count => write!(f, "{count}")?,
        }
        write!(f, " threats, {}", list(&cells, "and"))
    }
}

/// "a1, b2 and c3".
fn list(cells: &[Cell], conjunction: &str) -> String {
    let names: Vec<String> = cells.iter().map(Cell::to_string).collect();
    match names.split_last() {
        Some((last, others @ [_, ..])) => format!("{} {conjunction} {last}", others.join(", ")),
        _ => names.concat(),
    }
}
