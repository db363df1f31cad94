//! Opinions for people, always worded as estimates.

use std::fmt::Write;

use noughts_core::{Mark, Opinion, Outcome, Review};

use super::moves;

/// The lines of the chart. The middle one is that of an even game.
const ROWS: usize = 5;
const BARS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
/// The most columns of bars. A longer game goes on in another chart below.
const WIDTH: usize = 70;

/// X's chance, and a row for each of the best moves.
pub fn opinion(opinion: &Opinion) -> String {
    let (rules, mover) = (opinion.position().rules(), opinion.position().turn());
    let mut out =
        format!("Estimate, not a result: X's chance is about {}. The best tries for {mover}:\n", opinion.x_chance());
    for candidate in opinion.moves() {
        let _ = writeln!(out, "  X {:>3}  {}", candidate.x_chance(), moves::line(rules, candidate.line()));
    }
    out
}

/// X's chance after each move as a bar, and each proven result as its letter; nothing if all is proven.
pub fn chart(review: &Review) -> Option<String> {
    let places: Vec<usize> = (0..review.lessons().len()).collect();
    places.iter().find_map(|&place| review.x_chance(place))?;
    let mut out = "X's chance after each move. Bars are estimates; X, O and = are proven results.\n".to_owned();
    let pitch = (WIDTH / places.len()).clamp(1, 2);
    for places in places.chunks(WIDTH) {
        for (row, label) in (0..ROWS).rev().zip(["100% ┤", "│", "50% ┤", "│", "0% ┤"]) {
            let column = |&place: &usize| match symbol(review, place, row) {
                letter @ ('X' | 'O' | '=') => format!("{letter:pitch$}"),
                bar => bar.to_string().repeat(pitch),
            };
            let _ = writeln!(out, "{label:>6}{}", places.iter().map(column).collect::<String>().trim_end());
        }
        let mut axis = "move  ".to_owned();
        for (column, &place) in places.iter().enumerate() {
            let (number, start) = (review.lessons()[place].position().ply() + 1, 6 + column * pitch);
            if column == 0 || number.is_multiple_of(10 / pitch) && axis.len() < start {
                axis = format!("{axis:start$}{number}");
            }
        }
        let _ = writeln!(out, "{axis}");
    }
    Some(out)
}

/// What the chart shows for a move in a row, counted from the bottom.
fn symbol(review: &Review, place: usize, row: usize) -> char {
    let (letter, own_row) = match (review.x_chance(place), review.lessons()[place].after().outcome()) {
        (Some(chance), _) => {
            let eighths = (chance.get() * (8 * ROWS) as f64).round().max(1.0) as usize;
            return BARS[eighths.saturating_sub(8 * row).min(8)];
        }
        (_, Some(Outcome::Win(Mark::X))) => ('X', ROWS - 1),
        (_, Some(Outcome::Win(Mark::O))) => ('O', 0),
        _ => ('=', ROWS / 2),
    };
    if row == own_row { letter } else { ' ' }
}

/// The unproven move that cost its side the most.
pub fn biggest_swing(review: &Review) -> Option<String> {
    let place = review.biggest_swing()?;
    let (lesson, from, to) = (&review.lessons()[place], review.x_chance(place - 1)?, review.x_chance(place)?);
    let (number, name) = (lesson.position().ply() + 1, lesson.position().rules().move_name(lesson.cell()));
    Some(format!(
        "By estimate, the costliest unproven move was move {number}, {}'s {name}: X's chance went from {from} to {to}.",
        lesson.mover()
    ))
}
