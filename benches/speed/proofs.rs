//! `noughts prove` and `noughts verify`, as the rows of the table in `docs/proofs.md`.

use indicatif::HumanBytes;
use tempfile::TempDir;

use crate::boards::{self, Case};
use crate::measure;

fn row(case @ (size, k, outcome): Case, in_parts: bool) {
    let (folder, k) = (TempDir::new().unwrap(), k.to_string());
    let [file, work] = ["proof", "work"].map(|name| folder.path().join(name).to_str().unwrap().to_owned());
    let (solved, _) = boards::solve(case, 2);
    let prove = ["prove", size, "-k", &k, "-o", &file, "--threads=2", "--format=json", "--no-verify", "--work", &work];
    let (written, summary) = measure::record(&prove[..if in_parts { 11 } else { 9 }]);
    let (checked, verdict) = measure::record(&["verify", &file, "--threads", "2", "--format", "json"]);
    assert!(verdict["valid"] == true && verdict["result"] == outcome.as_str(), "{size} k{k}: {verdict}");
    let seconds =
        [solved, written, checked].map(|cost| format!("{:.*} s", if cost.seconds < 1.0 { 3 } else { 1 }, cost.seconds));
    println!(
        "| `{size} -k {k}{}` | {outcome} | {} | {} | {} | {:.0} MiB |",
        if in_parts { " --work DIR" } else { "" },
        HumanBytes(summary["bytes"].as_u64().unwrap()),
        indicatif::HumanCount(verdict["lemmas"].as_u64().unwrap()),
        seconds.join(" | "),
        checked.mib,
    );
}

fn table(cases: &[Case]) {
    println!("| Board | Result | Proof | Lemmas | `solve` | `prove` | `verify` | Its memory |\n|{}", "---|".repeat(8));
    cases.iter().for_each(|&case| row(case, false));
}

pub fn quick() {
    table(&boards::TIMED);
}

pub fn long() {
    table(&boards::LONG);
    row(("8x8", 5, boards::DRAW), true);
}
