//! How long to think, under the manager's limits.

use std::time::Duration;

/// A move gets this fraction of the time left, so the time never runs out.
const MOVES_TO_COME: u32 = 16;
/// What is kept back from a move's limit for the pipe and the scheduler: a tenth of it, within these bounds.
const MARGINS: (Duration, Duration) = (Duration::from_millis(40), Duration::from_millis(500));
/// What "as fast as possible" allows: enough for a sensible move.
const FASTEST: Duration = Duration::from_millis(20);

#[derive(Clone, Copy, Debug, Default)]
pub struct Clock {
    /// The limit of a move. Zero means as fast as possible.
    pub turn: Option<Duration>,
    /// The limit of a game. Zero means none.
    pub game: Option<Duration>,
    /// What the manager last said was left, less what has been spent since.
    left: Option<Duration>,
    has_moved_since_left: bool,
    spent: Duration,
}

/// The limits of one move, counted from the question.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Allowance {
    /// When the search is told to stop.
    pub search: Duration,
    /// When to answer without the search, if it has not stopped.
    pub answer: Duration,
}

impl Clock {
    pub fn new_game(&mut self) {
        // Otherwise `left` was sent ahead of this game.
        self.left.take_if(|_| self.has_moved_since_left);
        self.spent = Duration::ZERO;
    }

    pub fn set_left(&mut self, left: Duration) {
        (self.left, self.has_moved_since_left) = (Some(left), false);
    }

    pub fn spend(&mut self, time: Duration) {
        self.spent += time;
        self.has_moved_since_left = true;
        self.left = self.left.map(|left| left.saturating_sub(time));
    }

    /// `own_limit` is the user's, which can only shorten a move. `default` applies if nobody has limited one.
    pub fn allowance(&self, own_limit: Option<Duration>, default: Duration) -> Allowance {
        let game = self.game.filter(|game| !game.is_zero());
        let left = self.left.or(game.map(|game| game.saturating_sub(self.spent)));
        let turn = self.turn.map(|turn| if turn.is_zero() { FASTEST } else { turn });
        let turn = [turn, own_limit].into_iter().flatten().min().or(game.is_none().then_some(default));
        let limit = [turn, left.map(|left| left / MOVES_TO_COME)].into_iter().flatten().min().unwrap_or(default);
        let margin = (limit / 10).clamp(MARGINS.0, MARGINS.1).min(limit / 2);
        Allowance { search: limit - margin, answer: limit - margin / 2 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    fn clock(turn: Option<u64>, game: Option<u64>, left: Option<u64>) -> Clock {
        let [turn, game, left] = [turn, game, left].map(|time| time.map(Duration::from_millis));
        Clock { turn, game, left, ..Clock::default() }
    }

    #[test]
    fn the_tightest_limit_holds() {
        for (clock, own_limit, search) in [
            (clock(None, None, None), None, 900),
            (clock(None, Some(0), Some(2_147_483_647)), None, 900),
            (clock(Some(0), None, None), None, 10),
            (clock(Some(100), Some(0), None), None, 60),
            (clock(Some(30_000), Some(0), None), None, 29_500),
            (clock(Some(30_000), Some(0), None), Some(SECOND), 900),
            (clock(None, Some(160_000), None), None, 9_500),
            (clock(Some(30_000), Some(160_000), Some(1_600)), None, 60),
            (clock(Some(30_000), Some(160_000), Some(0)), None, 0),
        ] {
            assert_eq!(clock.allowance(own_limit, SECOND).search.as_millis(), search, "{clock:?}");
        }
    }

    #[test]
    fn the_longest_game_fits_its_limit_and_the_next_starts_afresh() {
        for left in [None, Some(10_000)] {
            let mut clock = clock(Some(5_000), Some(10_000), left);
            let first = clock.allowance(None, SECOND);
            (0..256).for_each(|_| clock.spend(clock.allowance(None, SECOND).answer));
            assert!(clock.spent < 10 * SECOND);
            clock.new_game();
            assert_eq!(clock.allowance(None, SECOND), first);
        }
    }

    #[test]
    fn the_time_left_may_come_before_the_start() {
        let mut clock = clock(Some(5_000), Some(160_000), None);
        clock.spend(SECOND);
        clock.set_left(16 * SECOND);
        clock.new_game();
        assert_eq!(clock.allowance(None, SECOND).search.as_millis(), 900);
    }
}
