//! A reviewed game, as text and as JSON.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use noughts_core::{Grade, Lesson, Outcome, Reason, Review};

use super::estimate;
use super::grid::COLUMNS;

fn grade_name(lesson: &Lesson) -> &'static str {
    lesson.grade().map_or("unknown", Grade::as_str)
}

/// The grade; or, where only the winner is proven, what the move does to the result.
pub fn rating(lesson: &Lesson) -> &'static str {
    match (lesson.grade(), lesson.after().outcome()) {
        (None, Some(Outcome::Win(winner))) if winner == lesson.mover() => "wins",
        (None, result @ Some(Outcome::Win(_))) if lesson.before().outcome() == result => "lost",
        (None, Some(Outcome::Win(_))) => "loses",
        _ => grade_name(lesson),
    }
}

/// Whether the move is a blunder, or is proven to lose where the position before it is not.
pub fn is_costly(lesson: &Lesson) -> bool {
    let lost = Some(Outcome::Win(lesson.mover().other()));
    lesson.grade() == Some(Grade::Blunder) || lesson.after().outcome() == lost && lesson.before().outcome() != lost
}

/// A row for each move, X's chance over the game, and then how the game was decided.
pub fn write_text(out: &mut impl Write, review: &Review) -> io::Result<()> {
    const INDENT: usize = 24;
    for (place, lesson) in review.lessons().iter().enumerate() {
        let style = match lesson.grade() {
            _ if is_costly(lesson) => AnsiColor::Red.on_default().bold(),
            Some(Grade::Best) => AnsiColor::Green.on_default(),
            Some(_) => AnsiColor::Yellow.on_default(),
            None => Style::new().dimmed(),
        };
        let (number, rating) = (lesson.position().ply() + 1, rating(lesson));
        let name = lesson.position().rules().move_name(lesson.cell());
        let rating = review.x_chance(place).map_or(rating.to_owned(), |chance| format!("{rating} {chance:>3}"));
        write!(out, "{number:3}. {} {name:#3} {style}{rating}{style:#}", lesson.mover())?;
        let reason = textwrap::wrap(&comment(lesson), wrapping(COLUMNS - INDENT)).join(&format!("\n{:INDENT$}", ""));
        let gap = if reason.is_empty() { 0 } else { "inaccurate".len() + 3 - rating.len() };
        writeln!(out, "{:gap$}{reason}", "")?;
    }
    if let Some(chart) = estimate::chart(review) {
        write!(out, "\n{chart}")?;
    }
    writeln!(out)?;
    let sentences = [Some(review.to_string()), advice(review), estimate::biggest_swing(review)];
    sentences.iter().flatten().try_for_each(|text| writeln!(out, "{}", textwrap::fill(text, wrapping(COLUMNS))))
}

/// What to try in place of the move that lost the game, where no move is proven to hold.
fn advice(review: &Review) -> Option<String> {
    let other = review.lessons()[review.lost_by().filter(|_| review.deciding().is_none())?].instead()?;
    let (number, name) = (other.position().ply() + 1, other.position().rules().move_name(other.cell()));
    Some(format!("At move {number}, try {name} instead: it is not found to lose, but is unproven."))
}

/// A line of play after each sound move, or "is unproven" after each early one, would bury the mistakes.
fn comment(lesson: &Lesson) -> String {
    let step = lesson.step();
    if is_costly(lesson) || lesson.better().or(lesson.instead()).is_some() {
        lesson.to_string()
    } else if lesson.reason() == &Reason::Unproven && step.makes().or(step.blocks()).is_none() {
        String::new()
    } else {
        lesson.headline()
    }
}

/// Breaks lines only at spaces, so that `a1-c3` stays whole.
pub fn wrapping(width: usize) -> textwrap::Options<'static> {
    textwrap::Options::new(width).word_splitter(textwrap::WordSplitter::NoHyphenation)
}
