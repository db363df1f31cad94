//! What an analysis proves, in a sentence or two.

use noughts_core::{Analysis, Cell, Mark, Outcome, Position, Value};

use super::moves::{choices, noun};

pub const MOST_CELLS_LISTED: usize = 9;

pub fn verdict(analysis: &Analysis) -> String {
    let (position, value) = (analysis.position(), analysis.value());
    let (mover, outcome) = match (position.to_move(), value.outcome()) {
        (Some(mover), Some(outcome)) => (mover, outcome),
        (Some(mover), None) => return without_result(analysis, mover),
        (None, _) => return ending(position),
    };
    let (rules, noun) = (position.rules(), noun(position.rules()));
    let keeps = |after: Value| if value.score().is_some() { after == value } else { after.outcome() == Some(outcome) };
    let keeping = cells_where(analysis, keeps);
    let soon = match value.score().and_then(|score| score.moves_from(position)) {
        Some(1) => "in 1 move".to_owned(),
        Some(moves) => format!("in {moves} moves"),
        None => "with best play".to_owned(),
    };
    let any_move = keeping.len() == analysis.moves().len() && keeping.len() > 1;
    let play = match keeping.len() {
        0 => ", but no move is proven yet".to_owned(),
        _ if any_move => format!(": play any {noun}"),
        count if count > MOST_CELLS_LISTED && value.score().is_some() => format!(": play any {noun} marked *"),
        _ => format!(": play {}", choices(rules, &keeping[..keeping.len().min(MOST_CELLS_LISTED)], "or")),
    };
    match outcome {
        Outcome::Draw if any_move => format!("It is a draw with best play, whichever {noun} {mover} takes."),
        Outcome::Draw => format!("{mover} can hold the draw{play}."),
        Outcome::Win(winner) if winner == mover => format!("{winner} wins {soon}{play}."),
        Outcome::Win(winner) if any_move || keeping.is_empty() || value.score().is_none() => {
            format!("{winner} wins {soon}, whatever {mover} does.")
        }
        Outcome::Win(winner) => {
            format!("{winner} wins {soon}; for {mover} to hold out longest{}.", play.replacen(':', ",", 1))
        }
    }
}

/// How a finished game ended.
pub fn ending(position: &Position) -> String {
    match position.outcome() {
        Some(Outcome::Win(winner)) if position.winning_cells().is_empty() => {
            let how = if position.turn() == winner { "made a forbidden move" } else { "has only forbidden cells" };
            format!("{winner} has won: {} {how}.", winner.other())
        }
        Some(Outcome::Win(winner)) => format!("{winner} has won."),
        _ => "The game is a draw.".to_owned(),
    }
}

/// What is known of the moves, in a position whose result is not.
fn without_result(analysis: &Analysis, mover: Mark) -> String {
    const STOPPED: &str = "the search stopped before it had a proof.";
    let rules = analysis.position().rules();
    let open = cells_where(analysis, |after| after.outcome() != Some(Outcome::Win(mover.other())));
    let known = match (open.len(), analysis.moves().len() - open.len()) {
        (0, _) | (_, 0) => return format!("Unknown: {STOPPED} No move is found to win or to lose."),
        (1, _) => format!("Only {} is not found to lose for {mover}.", rules.move_name(open[0])),
        (..=MOST_CELLS_LISTED, _) => {
            format!("Only {} are not found to lose for {mover}.", choices(rules, &open, "and"))
        }
        (left, 1) => format!("One move loses for {mover}, and the other {left} are not found to lose."),
        (left, lost) => format!("{lost} moves lose for {mover}, and the other {left} are not found to lose."),
    };
    format!("{known} The result is unknown: {STOPPED}")
}

fn cells_where(analysis: &Analysis, test: impl Fn(Value) -> bool) -> Vec<Cell> {
    analysis.moves().iter().filter(|&&(_, after)| test(after)).map(|&(cell, _)| cell).collect()
}
