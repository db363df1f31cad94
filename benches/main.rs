//! The benchmark's entry. Its code is a crate of its own, since this package is not optimised.

fn main() {
    noughts_bench::run(env!("CARGO_BIN_EXE_noughts"));
}
