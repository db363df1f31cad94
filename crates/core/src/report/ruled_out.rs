//! What an unfinished search has ruled out.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::{Mark, Solution};

const SIDES: [Mark; 2] = [Mark::X, Mark::O];

/// The wins that are proven impossible while the result is unknown. It prints as a sentence, or as nothing.
#[derive(Clone, Copy, Debug)]
pub struct RuledOut<'a>(Option<&'a Solution>);

/// For each side that may still win, how many of its own moves are proven too few.
pub(super) struct TooFew(Vec<(Mark, usize)>);

impl<'a> RuledOut<'a> {
    /// What a search has ruled out, unless it has proven the result.
    pub fn by(solution: &'a Solution) -> Self {
        Self(solution.outcome().is_none().then_some(solution))
    }

    pub(super) fn no_win_within(self) -> Option<TooFew> {
        let solution = self.0?;
        Some(TooFew(SIDES.into_iter().filter_map(|side| Some((side, solution.earliest_win(side)? - 1))).collect()))
    }

    /// The side that is proven unable to force a win at all.
    pub(super) fn cannot_win(self) -> Option<Mark> {
        let solution = self.0?;
        SIDES.into_iter().find(|&side| solution.earliest_win(side).is_none())
    }
}

impl Serialize for TooFew {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().copied())
    }
}

impl fmt::Display for RuledOut<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut facts = Vec::new();
        for (side, moves) in self.no_win_within().map_or_else(Vec::new, |too_few| too_few.0) {
            if moves > 0 {
                facts.push(format!("{side} has no win within {moves} move{}", if moves == 1 { "" } else { "s" }));
            }
        }
        facts.extend(self.cannot_win().map(|side| format!("{side} can't win")));
        if facts.is_empty() { Ok(()) } else { write!(f, "Against best play, {}.", facts.join(", and ")) }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicU32;
    use std::sync::atomic::Ordering::Relaxed;

    use super::*;
    use crate::{Position, Rules, Solver, Unlimited};

    #[test]
    fn a_stopped_search_says_what_it_has_ruled_out() {
        let position = Position::start(Rules::standard("9x9".parse().unwrap()), Mark::X);
        let stopped_after = |checks: u32| {
            let asked = AtomicU32::new(0);
            Solver::new().solve(&position, &|| asked.fetch_add(1, Relaxed) >= checks)
        };
        let mut solutions = (0..16).map(|power| stopped_after(1 << power));
        let solution = solutions.find(|solution| solution.earliest_win(Mark::X) > Some(3)).unwrap();
        let too_few = solution.earliest_win(Mark::X).unwrap() - 1;
        assert_eq!(Solver::new().wins_within(&position, Mark::X, too_few, &Unlimited), Some(false));
        let expected = format!("Against best play, X has no win within {too_few} moves, and O can't win.");
        assert_eq!(RuledOut::by(&solution).to_string(), expected);
    }
}
