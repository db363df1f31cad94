//! Proof files, and long proofs that are made in parts.

pub mod estimate;
pub mod file;
pub mod folder;
pub mod meter;
pub mod part;
mod plan;
mod relay;
pub mod work;
