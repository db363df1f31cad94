//! A player that gives each move a probability, and how far it is from perfect play.

mod exploit;
mod probabilities;

pub use exploit::{Exploit, ExploitError, Weakness};
pub use probabilities::{PolicyError, normalize};
