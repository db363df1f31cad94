//! The formats that hold whole games. Each gives its moves as a list.

pub mod lines;
pub mod piskvork;
#[cfg(feature = "game-files")]
pub mod rif;
pub mod run;
#[cfg(feature = "game-files")]
pub mod sgf;
