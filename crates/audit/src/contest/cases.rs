//! Every legal input of the contest, with its answer.

use std::collections::HashSet;

use noughts_core::{Mark, Position, Rules, Solver};

/// The contest puts at most this many boards in one input.
pub const BOARDS_A_RUN: usize = 5;

/// A board of the contest, with its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Case {
    /// Its place among all cases, from the simplest.
    pub(super) rank: usize,
    /// The board, with X to move.
    pub position: Position,
    /// The right answer.
    pub score: i32,
}

/// The boards on which it is X's turn, the simplest first: those with the least left to search.
pub fn all(solver: &mut Solver) -> Vec<Case> {
    let mut positions = vec![Position::start(Rules::CLASSIC, Mark::X)];
    let (mut seen, mut place) = (HashSet::new(), 0);
    while let Some(position) = positions.get(place) {
        positions.extend(position.successors().map(|(_, next)| next).filter(|&next| seen.insert(next)));
        place += 1;
    }
    positions.retain(|position| position.turn() == Mark::X);
    positions.sort_by_key(|position| position.moves().count());
    let case = |(rank, position)| Case { rank, position, score: solver.score(&position).get() };
    positions.into_iter().enumerate().map(case).collect()
}

/// What a solution reads for these boards.
pub fn input(cases: &[Case]) -> String {
    let mut text = format!("{}\n", cases.len());
    for Case { position, .. } in cases {
        for cell in position.size().cells() {
            text.push(position.board().get(cell).map_or('0', |mark| if mark == Mark::X { '1' } else { '2' }));
            text.push(if cell.column() == 2 { '\n' } else { ' ' });
        }
    }
    text
}

/// What it should print.
pub fn output(cases: &[Case]) -> String {
    cases.iter().map(|case| format!("{}\n", case.score)).collect()
}
