//! Audits of a compiled program: `noughts` itself.

use crate::measure::{self, noughts};

pub fn run() {
    for (name, args, verdict) in [
        ("audit contest", &["audit", "contest", "--format", "json", "--", noughts(), "judge"][..], "accepted"),
        (
            "audit bot --keep-alive",
            &["audit", "bot", "--keep-alive", "--format", "json", "--", noughts(), "bot"],
            "perfect",
        ),
    ] {
        let cost = measure::median(5, || {
            let (cost, report) = measure::record(args);
            assert_eq!(report["verdict"], verdict);
            cost
        });
        println!("{name:22} {cost}");
    }
}
