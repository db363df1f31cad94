//! Opinions as data.

use serde::{Serialize, Serializer};

use crate::{Cell, Chance};

/// An estimate of a position that is not proven.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Opinion {
    x_chance: f64,
    /// From the best for the side to move.
    moves: Vec<Candidate>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
struct Candidate {
    cell: Cell,
    #[serde(skip_serializing_if = "Option::is_none")]
    column: Option<usize>,
    x_chance: f64,
    /// It starts with `cell`.
    line: Vec<Cell>,
}

impl From<&crate::Opinion> for Opinion {
    fn from(opinion: &crate::Opinion) -> Self {
        let candidate = |it: &crate::Candidate| Candidate {
            cell: it.cell(),
            column: opinion.position().rules().column(it.cell()),
            x_chance: it.x_chance().get(),
            line: it.line().to_vec(),
        };
        Self { x_chance: opinion.x_chance().get(), moves: opinion.moves().iter().map(candidate).collect() }
    }
}

impl Serialize for Chance {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(self.get())
    }
}
