//! The kinds of game, and the names that people give them.

use std::fmt;
use std::str::FromStr;

use crate::{Rules, RulesError, Size};

/// Which cells may be played, and which runs of marks win.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Variant {
    /// Any empty cell; `k` or more in a row win.
    #[default]
    Freestyle,
    /// The lowest empty cell of a column, as in Connect Four; `k` or more in a row win.
    Gravity,
    /// Any empty cell; exactly `k` in a row win.
    Exact,
    /// Exactly five win for X, and five or more for O. X may make no [`Foul`](crate::Foul).
    Renju,
}

impl Variant {
    /// Every variant.
    pub const ALL: [Self; 4] = [Self::Freestyle, Self::Gravity, Self::Exact, Self::Renju];

    /// `"freestyle"`, `"gravity"`, `"exact"` or `"renju"`.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Freestyle => "freestyle",
            Self::Gravity => "gravity",
            Self::Exact => "exact",
            Self::Renju => "renju",
        }
    }

    /// The variant that a sum of Gomocup's rule bits stands for, or else the name of a game that we don't play.
    pub const fn of_gomocup(bits: u32) -> Result<Self, &'static str> {
        match bits {
            0 => Ok(Self::Freestyle),
            1 => Ok(Self::Exact),
            4 | 5 => Ok(Self::Renju),
            2 | 3 | 6 | 7 => Err("a continuous game"),
            8..16 => Err("caro"),
            _ => Err("an unknown game"),
        }
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// What a name of rules settles: the variant, and for some names `k` and a usual board.
///
/// ```
/// use noughts_core::{Preset, Variant};
///
/// let preset: Preset = "connect4".parse()?;
/// let rules = preset.rules(preset.size().unwrap(), None)?;
/// assert_eq!((rules.variant(), rules.size().to_string(), rules.k()), (Variant::Gravity, "7x6".into(), 4));
/// # Ok::<(), noughts_core::RulesError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Preset {
    /// A variant, by its own name.
    Of(Variant),
    /// Gravity with four in a row, on 7x6 where no size is given.
    ConnectFour,
}

impl Preset {
    /// The name, as `--rules` takes it.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Of(variant) => variant.as_str(),
            Self::ConnectFour => "connect4",
        }
    }

    /// The variant.
    pub const fn variant(self) -> Variant {
        match self {
            Self::Of(variant) => variant,
            Self::ConnectFour => Variant::Gravity,
        }
    }

    /// The only `k` that these rules allow, if there is one.
    pub const fn k(self) -> Option<usize> {
        match self {
            Self::ConnectFour => Some(4),
            Self::Of(Variant::Renju) => Some(5),
            Self::Of(Variant::Freestyle | Variant::Gravity | Variant::Exact) => None,
        }
    }

    /// The board to play on where none is given, unless that is the 3x3 of tic-tac-toe.
    pub const fn size(self) -> Option<Size> {
        match self {
            Self::ConnectFour | Self::Of(Variant::Gravity) => Some(Size::CONNECT_FOUR),
            Self::Of(Variant::Exact | Variant::Renju) => Some(Size::GOMOKU),
            Self::Of(Variant::Freestyle) => None,
        }
    }

    /// The rules on a board. With no `k`, it is the shorter side, kept within 3 to 5, or 3 to 4 under gravity.
    pub fn rules(self, size: Size, k: Option<usize>) -> Result<Rules, RulesError> {
        let (name, variant) = (self.as_str(), self.variant());
        let instead = if variant == Variant::Renju { Variant::Exact } else { variant };
        let k = match (self.k(), k) {
            (Some(needed), Some(k)) if k != needed => return Err(RulesError::FixedK { name, needed, k, instead }),
            (Some(needed), _) if needed > size.longer_side() => return Err(RulesError::NoRoom { name, needed, size }),
            (Some(k), _) | (None, Some(k)) => k,
            (None, None) if variant == Variant::Gravity => Rules::standard(size).k().min(4),
            (None, None) => Rules::standard(size).k(),
        };
        Ok(Rules::new(size, k)?.under(variant))
    }
}

impl Default for Preset {
    fn default() -> Self {
        Self::Of(Variant::default())
    }
}

impl From<Variant> for Preset {
    fn from(variant: Variant) -> Self {
        Self::Of(variant)
    }
}

impl fmt::Display for Preset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl FromStr for Preset {
    type Err = RulesError;

    /// Letter case, spaces, hyphens and underscores make no difference, and `four` may stand for `4`.
    fn from_str(text: &str) -> Result<Self, RulesError> {
        let name = text.trim().to_ascii_lowercase().replace([' ', '-', '_'], "").replace("four", "4");
        let mut presets = Variant::ALL.into_iter().map(Self::Of).chain([Self::ConnectFour]);
        presets.find(|preset| preset.as_str() == name).ok_or_else(|| RulesError::Unknown(crate::notation::quote(text)))
    }
}
