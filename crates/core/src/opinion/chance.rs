//! How well X stands, as an estimate.

use std::fmt;

use crate::Mark;

/// An estimate of X's points, where a win is 1 and a draw is half. It is never 0 or 1, since it proves nothing.
///
/// It prints as a whole percentage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Chance {
    thousandths: u16,
}

impl Chance {
    /// Neither side is ahead.
    pub const EVEN: Self = Self { thousandths: 500 };

    /// From the points that a side expects.
    pub(crate) fn of(side: Mark, points: f32) -> Self {
        let thousandths = ((points * 1000.0).round() as u16).clamp(10, 990);
        Self { thousandths: if side == Mark::X { thousandths } else { 1000 - thousandths } }
    }

    /// The number, from 0.01 to 0.99.
    pub fn get(self) -> f64 {
        f64::from(self.thousandths) / 1000.0
    }

    /// In thousandths, as a side sees it: higher is better for that side.
    pub(crate) const fn seen_by(self, side: Mark) -> u16 {
        if matches!(side, Mark::X) { self.thousandths } else { 1000 - self.thousandths }
    }
}

impl fmt::Display for Chance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}%", (self.thousandths + 5) / 10))
    }
}
