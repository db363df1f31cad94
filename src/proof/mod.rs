//! Proof files, and long proofs that are made in parts.

pub mod check;
pub mod destination;
pub mod estimate;
pub mod file;
pub mod folder;
pub mod meter;
pub mod part;
mod partial;
mod plan;
pub mod question;
pub mod work;
