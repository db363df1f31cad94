//! Every figure in `docs/performance.md`. Each run asserts its answer; none asserts a time.
//!
//! `cargo bench` runs the sections whose names don't end in `long`; `cargo bench -- NAME...` runs those named.

mod audits;
mod boards;
mod classes;
mod files;
mod gomoku;
mod gravity;
mod measure;
mod peer;
mod proofs;
mod replies;
mod review;

/// A child's peak memory includes this process's at its start, so the hungry sections come last.
const SECTIONS: [(&str, fn()); 19] = [
    ("judge", files::judge),
    ("files", files::rows),
    ("table", files::table),
    ("positions", files::positions),
    ("audits", audits::run),
    ("classes", classes::run),
    ("wins", gomoku::wins),
    ("matches-long", gomoku::matches),
    ("levels-long", gomoku::ladder),
    ("review", review::run),
    ("threads", boards::threads),
    ("long", boards::long),
    ("gravity", gravity::run),
    ("gravity-long", gravity::long),
    ("proofs", proofs::quick),
    ("proofs-long", proofs::long),
    ("analysis", gomoku::analysis),
    ("replies", replies::run),
    ("boards", boards::timed),
];

/// Runs the sections that the arguments name, on the command at this path.
pub fn run(command: &'static str) {
    measure::COMMAND.get_or_init(|| command);
    let names: Vec<String> = std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    for name in &names {
        assert!(SECTIONS.iter().any(|(known, _)| known == name), "use one of {:?}", SECTIONS.map(|(name, _)| name));
    }
    for (name, run) in SECTIONS {
        if names.iter().any(|asked| asked == name) || names.is_empty() && !name.ends_with("long") {
            println!("\n## {name}");
            run();
        }
    }
}
