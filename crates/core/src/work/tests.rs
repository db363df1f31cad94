//! Every search looks at its monitor often, and ends soon after a stop.

use std::cell::Cell;
use std::sync::Mutex;

use crate::dataset::{Puzzles, Sample};
use crate::policy::Exploit;
use crate::{Census, Detail, Game, Lesson, Level, Mark, Monitor, Opponent, Position, Preset, Review, Solver, Table};

thread_local!(pub(super) static DONE: Cell<u64> = const { Cell::new(0) });

/// The most work between two looks, which takes a few milliseconds.
const MAX_GAP: u64 = 600_000;

/// Stops a search on its own thread after so much work, and keeps the longest gap between its looks.
struct WorkLimit {
    end: u64,
    last_and_longest: Mutex<(u64, u64)>,
}

impl Monitor for WorkLimit {
    fn should_stop(&self) -> bool {
        let (mut seen, now) = (self.last_and_longest.lock().unwrap(), DONE.get());
        *seen = (now, seen.1.max(now - seen.0));
        now >= self.end
    }
}

fn after(rules: &str, size: &str, k: usize, moves: &str) -> Position {
    let rules = rules.parse::<Preset>().unwrap().rules(size.parse().unwrap(), Some(k)).unwrap();
    let play = |position: Position, cell: &str| position.play(cell.parse().unwrap()).unwrap();
    moves.split_whitespace().fold(Position::start(rules, Mark::X), play)
}

/// Won, lost, drawn and open positions.
fn positions() -> Vec<Position> {
    let lost = "h8 i9 g7 i7 f6 e5 g6 j8 h6 i6 i5 f8 g5";
    vec![
        after("freestyle", "15x15", 5, lost),
        after("freestyle", "20x20", 5, lost),
        after("freestyle", "20x20", 5, "j10 a1 k10 a3 l10 a5 m10"),
        after("freestyle", "20x20", 5, "j10 a1 k10 a3 l10 a5"),
        after("freestyle", "20x20", 5, "j10 k11"),
        after("freestyle", "15x15", 3, "h8"),
        after("freestyle", "15x15", 4, "h8"),
        after("freestyle", "20x20", 15, ""),
        after("freestyle", "26x19", 7, "m10"),
        after("freestyle", "10x10", 9, ""),
        after("freestyle", "8x8", 5, ""),
        after("exact", "15x15", 5, lost),
        after("renju", "15x15", 5, lost),
        after("renju", "20x20", 5, "j10 k11"),
        after("gravity", "7x6", 4, ""),
        after("gravity", "9x9", 4, ""),
        after("gravity", "20x20", 5, "j20"),
    ]
}

fn keeps_to_its_monitor(name: &str, search: impl Fn(&mut Solver, &Position, &WorkLimit)) {
    keeps_to_its_monitor_on(&positions(), name, search);
}

fn keeps_to_its_monitor_on(positions: &[Position], name: &str, search: impl Fn(&mut Solver, &Position, &WorkLimit)) {
    let mut stopped = 0;
    for position in positions {
        for allowed in [0, 3 * MAX_GAP] {
            let limit = WorkLimit { end: DONE.get() + allowed, last_and_longest: Mutex::new((DONE.get(), 0)) };
            search(&mut Solver::new(), position, &limit);
            stopped += usize::from(limit.should_stop() && allowed > 0);
            let (gap, overrun) = (limit.last_and_longest.lock().unwrap().1, DONE.get().saturating_sub(limit.end));
            let rules = position.rules();
            assert!(gap.max(overrun) <= MAX_GAP, "{name}: a gap of {gap}, {overrun} late, on {rules}: {position}");
        }
    }
    assert!(3 * stopped >= positions.len(), "{name} was stopped only {stopped} times");
}

#[test]
fn the_solver_keeps_to_its_monitor() {
    keeps_to_its_monitor("solve", |solver, position, limit| _ = solver.solve(position, limit));
    keeps_to_its_monitor("value", |solver, position, limit| _ = solver.value(position, limit));
    keeps_to_its_monitor("analyze", |solver, position, limit| _ = solver.analyze(position, limit));
    keeps_to_its_monitor("winning_line", |solver, position, limit| _ = solver.winning_line(position, limit));
    let detail = Detail { moves: true, distances: true };
    keeps_to_its_monitor("label", |solver, position, limit| _ = solver.label(position, detail, limit));
}

#[test]
fn the_opponent_keeps_to_its_monitor() {
    for level in [Level::Hard, Level::Perfect] {
        let opponent = Opponent::new(level, 0);
        keeps_to_its_monitor(level.as_str(), |solver, position, limit| _ = opponent.reply(solver, position, limit));
    }
}

#[test]
fn the_tutor_keeps_to_its_monitor() {
    keeps_to_its_monitor("lesson", |solver, position, limit| {
        Lesson::search(solver, position, position.moves().next().unwrap(), limit).unwrap();
    });
    // The lines and the sentences are made after the time is up.
    keeps_to_its_monitor("all lessons", |solver, position, limit| {
        for lesson in Lesson::all(&solver.analyze(position, limit)) {
            _ = lesson.with_line(solver, limit).to_string();
        }
    });
    let extremes = [after("freestyle", "20x20", 2, ""), after("exact", "20x20", 3, "j10 a1 j12 a3 m12 a5")];
    for analysis in extremes.map(|position| Solver::new().analyze(&position, &|| true)) {
        let start = DONE.get();
        assert!(Lesson::all(&analysis).len() > 390 && DONE.get() - start <= MAX_GAP);
    }
}

#[test]
fn a_review_keeps_to_its_monitor() {
    keeps_to_its_monitor("review", |solver, position, limit| {
        let mut game = Game::new(*position);
        for _ in 0..3 {
            _ = game.position().moves().next().map(|cell| game.play(cell));
        }
        Review::new(solver, &game, || || limit.should_stop());
    });
}

#[test]
fn tables_keep_to_their_monitor() {
    let starts = [after("freestyle", "4x4", 3, ""), after("gravity", "5x4", 4, ""), after("renju", "7x2", 5, "")];
    keeps_to_its_monitor_on(&starts, "table", |_, start, limit| _ = Table::build(start.rules(), Mark::X, 64, limit));
    keeps_to_its_monitor_on(&starts, "census", |_, start, limit| _ = Census::take(start.rules(), Mark::X, 64, limit));
    keeps_to_its_monitor_on(&starts, "exploit", |_, start, limit| {
        let row =
            |it: &Position| Vec::from_iter(it.size().cells().map(|cell| f64::from(it.moves().next() == Some(cell))));
        let first_move = |positions: &[Position]| Ok::<_, ()>(positions.iter().flat_map(row).collect());
        assert!(Exploit::measure(start.rules(), Mark::X, 1024, limit, first_move).is_err());
    });
}

#[test]
fn samples_and_puzzles_keep_to_their_monitor() {
    keeps_to_its_monitor("sample", |_, position, limit| {
        let marks = position.size().area() - 1;
        let mut sample = Sample::new(position.rules(), Mark::X, marks..=marks, 1).unwrap();
        while sample.next_within(limit).is_some() {}
    });
    keeps_to_its_monitor("puzzles", |_, position, limit| {
        let mut puzzles = Puzzles::new(position.rules(), Mark::X, 3.try_into().unwrap(), 1);
        while puzzles.next_within(limit).is_some() {}
    });
}
