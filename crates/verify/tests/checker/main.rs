//! The checker against forged, altered and damaged proofs.

mod damaged;
mod forgeries;
mod minimax;
mod mutations;

use noughts_verify::{Error, Limits, Proof};

fn check<T: AsRef<[u8]>>(file: T) -> Result<u64, Error> {
    Proof::open(file.as_ref())?.check(Limits::default())
}
