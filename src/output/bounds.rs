//! What an unfinished search has ruled out.

use noughts_core::{Mark, Solution};
use serde::Serialize;
use serde_json::{Map, Value};

const SIDES: [Mark; 2] = [Mark::X, Mark::O];

/// Both keys are null once the result is proven.
#[derive(Serialize)]
pub struct Bounds {
    /// For each side that may still win, how many of its own moves are proven too few.
    no_win_within: Option<Map<String, Value>>,
    /// The side that is proven unable to force a win at all.
    cannot_win: Option<Mark>,
}

impl Bounds {
    pub fn of(solution: &Solution) -> Self {
        let is_open = solution.outcome().is_none();
        let too_few = |side: Mark| Some((side.to_string(), (solution.earliest_win(side)? - 1).into()));
        Self {
            no_win_within: is_open.then(|| SIDES.into_iter().filter_map(too_few).collect()),
            cannot_win: SIDES.into_iter().find(|&side| is_open && solution.earliest_win(side).is_none()),
        }
    }

    /// A sentence that starts with a space, or nothing if nothing is ruled out.
    pub fn sentence(&self) -> String {
        let bounded = self.no_win_within.iter().flatten().filter(|(_, moves)| **moves != 0).map(|(side, moves)| {
            format!("{side} has no win within {moves} move{}", if *moves == 1 { "" } else { "s" })
        });
        let facts: Vec<String> = bounded.chain(self.cannot_win.map(|side| format!("{side} can't win"))).collect();
        if facts.is_empty() { String::new() } else { format!(" Against best play, {}.", facts.join(", and ")) }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicU32;
    use std::sync::atomic::Ordering::Relaxed;

    use noughts_core::{Position, Rules, Solver, Unlimited};

    use super::*;

    #[test]
    fn a_stopped_search_says_what_it_has_ruled_out() {
        let position = Position::start(Rules::standard("9x9".parse().unwrap()), Mark::X);
        let stopped_after = |checks: u32| {
            let asked = AtomicU32::new(0);
            Solver::new().solve(&position, &|| asked.fetch_add(1, Relaxed) >= checks)
        };
        let mut solutions = (0..12).map(|power| stopped_after(1 << power));
        let solution = solutions.find(|solution| solution.earliest_win(Mark::X) > Some(3)).unwrap();
        let too_few = solution.earliest_win(Mark::X).unwrap() - 1;
        assert_eq!(Solver::new().wins_within(&position, Mark::X, too_few, &Unlimited), Some(false));
        let expected = format!(" Against best play, X has no win within {too_few} moves, and O can't win.");
        assert_eq!(Bounds::of(&solution).sentence(), expected);
    }
}
