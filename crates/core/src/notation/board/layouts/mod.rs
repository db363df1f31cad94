//! The ways in which rows are divided into cells, one to a file.
//!
//! A layout looks at a drawing, and proposes each grid of cells that it could be, or none. It need not check that
//! the cells are marks or that the rows are even, nor know of the other layouts: `Candidates` does all that.
//! To add a layout, write such a file and list it here.

mod blanks;
mod boxed;
mod list;
mod separated;
mod spaced;

use super::candidates::Candidates;
use super::drawing::Drawing;

pub const ALL: [fn(&Drawing, &mut Candidates); 5] =
    [list::propose, separated::propose, boxed::propose, blanks::propose, spaced::propose];
