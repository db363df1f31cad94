//! What makes the proof of a draw small: pairings that answer most of the attacker's moves (`cover.rs`), and a
//! prediction of the proof that each of the defender's replies needs (`network.rs`).

mod auction;
mod cover;
#[cfg(feature = "fit")]
pub mod fit;
mod graph;
mod guide;
mod network;
pub(super) mod spares;

pub(super) use self::auction::Pair;
pub(super) use self::guide::{Forecast, Guide, guides};
