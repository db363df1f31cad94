//! All that defines a game.

use std::fmt;

use crate::{RulesError, Size, Variant};

/// A game of the m,n,k family: a board, how many in a row win, and a [`Variant`].
///
/// [`Rules::new`] gives freestyle rules, and [`Preset::rules`](crate::Preset::rules) any others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    size: Size,
    k: u8,
    variant: Variant,
}

impl Rules {
    /// Tic-tac-toe.
    pub const CLASSIC: Self = Self { size: Size::CLASSIC, k: 3, variant: Variant::Freestyle };

    /// Freestyle rules. Checks that a line of `k` fits on the board.
    pub fn new(size: Size, k: usize) -> Result<Self, RulesError> {
        if !(1..=size.longer_side()).contains(&k) {
            return Err(RulesError::K { k, size });
        }
        Ok(Self { size, k: k as u8, variant: Variant::Freestyle })
    }

    /// The usual freestyle game on a board: `k` is the shorter side, kept within 3 to 5 and the longer side.
    pub fn standard(size: Size) -> Self {
        let k = size.width().min(size.height()).clamp(3, 5).min(size.longer_side());
        Self { size, k: k as u8, variant: Variant::Freestyle }
    }

    /// The caller has checked that the variant allows this `k`.
    pub(super) const fn under(self, variant: Variant) -> Self {
        Self { variant, ..self }
    }

    /// The size of the board.
    pub const fn size(self) -> Size {
        self.size
    }

    /// How many in a row win.
    pub const fn k(self) -> usize {
        self.k as usize
    }

    /// Which cells may be played, and which runs win.
    pub const fn variant(self) -> Variant {
        self.variant
    }

    /// Whether an extra mark never hurts its owner, so that passing is never better than moving.
    pub const fn is_monotone(self) -> bool {
        match self.variant {
            Variant::Freestyle => true,
            // A disc lets the other side play on top of it.
            Variant::Gravity => false,
            // A mark can turn a five into an overline, or make a cell forbidden.
            Variant::Exact | Variant::Renju => false,
        }
    }

    /// A number that no other rules have, for the keys of tables.
    pub(crate) const fn code(self) -> u64 {
        ((self.variant as usize) << 24 | self.size.width() << 16 | self.size.height() << 8 | self.k()) as u64
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { size, k, variant } = self;
        match variant {
            Variant::Freestyle => write!(f, "{size}, {k} in a row"),
            Variant::Gravity | Variant::Exact | Variant::Renju => write!(f, "{size}, {k} in a row, {variant} rules"),
        }
    }
}
