//! Links the command at a fixed address on Linux.
//!
//! Otherwise every start relocates a pointer to each of some 30,000 functions, most of them unoptimised ones, which
//! takes a fifth of the time of a small answer. The heap, the stack and the libraries still get random addresses.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let has = |key: &str, value: &str| env::var(key).is_ok_and(|values| values.split(',').any(|it| it == value));
    if has("CARGO_CFG_TARGET_OS", "linux")
        && has("CARGO_CFG_TARGET_ENV", "gnu")
        && !has("CARGO_CFG_TARGET_FEATURE", "crt-static")
    {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
}
