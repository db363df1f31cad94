//! How a game was decided, in English.

use std::fmt::{self, Display, Formatter};

use super::Review;
use crate::{Lesson, Mark, Outcome, Reason};

impl Display for Review {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.write_result(f)?;
        self.write_missed_wins(Mark::X, f)?;
        self.write_missed_wins(Mark::O, f)
    }
}

impl Review {
    fn write_missed_wins(&self, side: Mark, f: &mut Formatter<'_>) -> fmt::Result {
        let missed = self.missed_wins().map(|place| &self.lessons()[place]).filter(|lesson| lesson.mover() == side);
        let (thrown, doubtful): (Vec<_>, Vec<_>) = missed.partition(|lesson| lesson.after().outcome().is_some());
        if !thrown.is_empty() {
            write!(f, " {side} threw away a win at {}.", with_winning_moves(&thrown))?;
        }
        if !doubtful.is_empty() {
            write!(f, " {side} had a win at {},", with_winning_moves(&doubtful))?;
            let played = if doubtful.len() == 1 { "move played is" } else { "moves played are" };
            write!(f, " which the {played} not proven to keep.")?;
        }
        Ok(())
    }

    fn write_result(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Some(last) = self.lessons().last() else { return f.write_str("No move has been made.") };
        let name = |lesson: &Lesson| lesson.position().rules().move_name(lesson.cell());
        match (self.outcome, last.after().outcome()) {
            (Some(Outcome::Win(winner)), _) if matches!(last.reason(), Reason::Forbidden(_)) => {
                write!(f, "{winner} won, since {}'s {} was forbidden.", last.mover(), name(last))?;
            }
            (Some(Outcome::Win(winner)), _) if last.reason() == &Reason::LeavesOnlyFouls => {
                write!(f, "{winner} won, since {} had only forbidden cells left.", winner.other())?;
            }
            (Some(Outcome::Win(winner)), _) => write!(f, "{winner} won.")?,
            (Some(Outcome::Draw), _) => f.write_str("The game was a draw.")?,
            (None, Some(Outcome::Win(winner))) => write!(f, "The game is not over: {winner} wins with best play.")?,
            (None, Some(Outcome::Draw)) => f.write_str("The game is not over: it is a draw with best play.")?,
            (None, None) => return f.write_str("The game is not over, and its result is unproven."),
        }
        let number = |lesson: &Lesson| lesson.position().ply() + 1;
        if let Some(lesson) = self.deciding().map(|place| &self.lessons()[place]) {
            return write!(f, " Move {} decided it: {}'s {}.", number(lesson), lesson.mover(), name(lesson));
        }
        if let Some(lesson) = self.lost_by().map(|place| &self.lessons()[place]) {
            let (loser, cell) = (lesson.mover(), name(lesson));
            return write!(f, " The game was lost by move {} at the latest: {loser}'s {cell}.", number(lesson));
        }
        match self.settled_from().checked_sub(1) {
            Some(place) => {
                write!(f, " That result is proven after move {}, but not before.", number(&self.lessons()[place]))
            }
            None if last.after().outcome() == Some(Outcome::Draw) => f.write_str(" Neither side blundered."),
            None => f.write_str(" The win was there from the start."),
        }
    }
}

/// "move 5 (b2 wins)", or "moves 5 (b2 wins) and 9 (c1 wins)".
fn with_winning_moves(lessons: &[&Lesson]) -> String {
    let mut text = if lessons.len() == 1 { "move" } else { "moves" }.to_owned();
    for (place, lesson) in lessons.iter().enumerate() {
        let joint = match place {
            0 => "",
            _ if place + 1 == lessons.len() => " and",
            _ => ",",
        };
        text += &format!("{joint} {}", lesson.position().ply() + 1);
        if let Some(win) = lesson.better().or(lesson.instead()) {
            text += &format!(" ({} wins)", lesson.position().rules().move_name(win.cell()));
        }
    }
    text
}
