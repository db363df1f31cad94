use noughts_core::{
    Cell, Fork, Game, Grade, Lesson, Mark, Outcome, Position, Reason, Rules, Solver, Threat, Unlimited, Value, Variant,
};
use std::collections::BTreeSet;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::naive::{Minimax, random_position, reachable, rules};
use crate::variants::referee::Referee;

/// A board on which either side may be given a mark, and lines are found by walking.
#[derive(Clone)]
pub struct Sketch {
    position: Position,
    added: Vec<(Cell, Mark)>,
}

impl Sketch {
    pub fn of(position: Position) -> Self {
        Self { position, added: Vec::new() }
    }

    pub fn with(&self, cell: Cell, mark: Mark) -> Self {
        assert_eq!(self.get(cell), None, "{cell} is taken");
        Self { position: self.position, added: [&self.added[..], &[(cell, mark)]].concat() }
    }

    fn get(&self, cell: Cell) -> Option<Mark> {
        self.position.board().get(cell).or(self.added.iter().find(|added| added.0 == cell).map(|added| added.1))
    }

    pub fn empty(&self) -> impl Iterator<Item = Cell> {
        self.position.size().cells().filter(|&cell| self.get(cell).is_none())
    }

    fn completes(&self, cell: Cell, mark: Mark, (x, y): (isize, isize)) -> bool {
        let run = |(right, down): (isize, isize)| {
            (1..).take_while(|n| shift(cell, right * n, down * n).is_some_and(|c| self.get(c) == Some(mark))).count()
        };
        let (length, k, variant) =
            (run((x, y)) + 1 + run((-x, -y)), self.position.rules().k(), self.position.rules().variant());
        length == k || length > k && variant != Variant::Exact && (variant, mark) != (Variant::Renju, Mark::X)
    }

    pub fn allows(&self, cell: Cell, mark: Mark) -> bool {
        let add = |referee: Referee, &(cell, mark): &(Cell, Mark)| referee.marked(cell, mark);
        self.position.rules().variant() == Variant::Freestyle
            || self.added.iter().fold(Referee::of(&self.position), add).allows(cell, mark)
    }

    pub fn winning_cells(&self, mark: Mark) -> Vec<Cell> {
        let wins = |&cell: &Cell| DIRECTIONS.iter().any(|&direction| self.completes(cell, mark, direction));
        self.empty().filter(wins).filter(|&cell| self.allows(cell, mark)).collect()
    }

    fn assert_threat(&self, threat: &Threat, mark: Mark) {
        let line = threat.line();
        assert_eq!(line.len(), self.position.rules().k());
        let runs_along = |&&(x, y): &&_| line.windows(2).all(|pair| shift(pair[0], x, y) == Some(pair[1]));
        assert!(self.completes(threat.cell(), mark, *DIRECTIONS.iter().find(runs_along).unwrap()));
        assert!(line.contains(&threat.cell()));
        assert!(line.iter().all(|&cell| self.get(cell) == (cell != threat.cell()).then_some(mark)));
    }

    fn assert_all_threats(&self, threats: &[Threat], mark: Mark) {
        threats.iter().for_each(|threat| self.assert_threat(threat, mark));
        assert_eq!(threats.iter().map(Threat::cell).collect::<Vec<_>>(), self.winning_cells(mark));
    }

    fn assert_fork(&self, fork: &Fork, mark: Mark) {
        let forked = self.with(fork.cell(), mark);
        assert!(fork.threats().len() >= 2 && self.allows(fork.cell(), mark));
        forked.assert_all_threats(fork.threats(), mark);
        assert_eq!(forked.winning_cells(mark.other()), []);
    }

    /// One threat, and a second that its block uncovers.
    fn assert_stacked(&self, threats: &[Threat], mark: Mark) {
        assert_eq!((threats.len(), threats[0].cell().column()), (2, threats[1].cell().column()));
        self.assert_all_threats(&threats[..1], mark);
        self.with(threats[0].cell(), mark.other()).assert_all_threats(&threats[1..], mark);
    }

    fn assert_unblockable(&self, threat: &Threat) {
        self.assert_all_threats(std::slice::from_ref(threat), Mark::O);
        assert!(!self.allows(threat.cell(), Mark::X) && self.winning_cells(Mark::X).is_empty());
    }
}

const DIRECTIONS: [(isize, isize); 4] = [(1, 0), (0, 1), (1, 1), (-1, 1)];

fn shift(cell: Cell, right: isize, down: isize) -> Option<Cell> {
    Cell::new(cell.column().checked_add_signed(right)?, cell.row().checked_add_signed(down)?)
}

/// Holds all that a lesson says against the board and the true scores.
pub fn assert_true(lesson: &Lesson, score_of: &mut dyn FnMut(&Position) -> i32) {
    let (position, cell, me, them) = (*lesson.position(), lesson.cell(), lesson.mover(), lesson.mover().other());
    let next = position.record(cell).unwrap();
    let sign = if me == Mark::X { 1 } else { -1 };
    let (top, score) = (sign * score_of(&position), sign * score_of(&next));
    let before = Sketch::of(position);
    let after = before.with(cell, me);
    let (best, proven) = (score == top, lesson.grade().is_some());
    // What a move does may be stated without a proof, but never of a move proven to be a mistake.
    let sound = !proven || best && score >= 0;
    let holds = match lesson.reason() {
        Reason::Wins(threat) => {
            before.assert_threat(threat, me);
            threat.cell() == cell && next.outcome() == Some(Outcome::Win(me))
        }
        Reason::Forks(fork) => {
            before.assert_fork(fork, me);
            fork.cell() == cell && best && score > 0
        }
        Reason::Blocks(threat) => {
            before.assert_all_threats(std::slice::from_ref(threat), them);
            threat.cell() == cell && sound
        }
        Reason::StopsFork(fork) => {
            before.assert_fork(fork, them);
            sound
                && after
                    .empty()
                    .filter(|&reply| after.allows(reply, them))
                    .all(|reply| after.with(reply, them).winning_cells(them).len() < 2)
        }
        Reason::Forces(threat) => {
            after.assert_all_threats(std::slice::from_ref(threat), me);
            sound && after.winning_cells(them).is_empty()
        }
        Reason::KeepsWin => sound && score > 0,
        Reason::HoldsDraw => sound && score == 0,
        Reason::FillsBoard => next.outcome() == Some(Outcome::Draw),
        Reason::AlreadyLost(threats) => {
            if threats.len() > before.winning_cells(them).len() {
                before.assert_stacked(threats, them);
            } else {
                before.assert_all_threats(threats, them);
            }
            top < 0 && (best || !proven)
        }
        Reason::WinsSlowly => 0 < score && score < top,
        Reason::MissesWin => !best && top > 0 && (score == 0 || !proven),
        Reason::MissesBlock(threat) => {
            after.assert_threat(threat, them);
            before.winning_cells(them).contains(&threat.cell()) && score < 0 && (!best || !proven)
        }
        Reason::AllowsFork { fork, forced_by } => {
            after.assert_fork(fork, them);
            after.assert_all_threats(forced_by.as_slice(), me);
            score < 0 && (!best || !proven)
        }
        Reason::AllowsWin => score < 0 && (!best || !proven),
        Reason::Unproven => lesson.after() == Value::Unknown,
        Reason::StacksThreats(fork) => {
            after.assert_stacked(fork.threats(), me);
            fork.cell() == cell && best && score > 0 && after.winning_cells(them).is_empty()
        }
        Reason::PlaysUnderThreat(threat) => {
            after.assert_all_threats(std::slice::from_ref(threat), them);
            shift(cell, 0, -1) == Some(threat.cell()) && score < 0 && (!best || !proven)
        }
        Reason::AllowsStackedThreats { fork, forced_by } => {
            let stacked = after.with(fork.cell(), them);
            stacked.assert_stacked(fork.threats(), them);
            after.assert_all_threats(forced_by.as_slice(), me);
            after.allows(fork.cell(), them) && stacked.winning_cells(me).is_empty() && score < 0 && (!best || !proven)
        }
        Reason::ForcesFoul(threat) => {
            after.assert_unblockable(threat);
            best && score > 0
        }
        Reason::AllowsForcedFoul { reply, threat } => {
            after.with(*reply, them).assert_unblockable(threat);
            score < 0 && (!best || !proven)
        }
        Reason::LeavesOnlyFouls => best && after.empty().count() > 0 && after.empty().all(|it| !after.allows(it, them)),
        Reason::Forbidden(_) => !before.allows(cell, me) && score < 0 && !best,
        other => panic!("{other:?} has no check"),
    };
    assert!(holds, "{position} {:?}: {lesson}", lesson.reason());

    if proven {
        let kept = if score.signum() == top.signum() { Grade::Inaccurate } else { Grade::Blunder };
        assert_eq!(lesson.grade(), Some(if best { Grade::Best } else { kept }), "{position} {cell}");
        assert!(best || lesson.best().is_none() || lesson.better().is_some(), "{position} {cell}");
    }
    if let Some(better) = lesson.better() {
        assert!(!best && sign * score_of(&position.play(better.cell()).unwrap()) == top, "{position}: {lesson}");
    }
    if let Some(line) = lesson.line() {
        let end = line.iter().fold(next, |position, &cell| {
            assert_eq!(sign * score_of(&position), score, "{position}: {lesson}");
            position.play(cell).unwrap()
        });
        assert_eq!(end.final_score().map(|end| sign * end.get()), Some(score), "{position}: {lesson}");
    }
}

/// Checks every move of a position by each way to a lesson, and returns the kinds of reason met.
fn check_moves(position: &Position, solver: &mut Solver, minimax: &mut Minimax) -> Vec<&'static str> {
    let analysis = solver.analyze(position, &Unlimited);
    let lessons = Lesson::all(&analysis);
    for lesson in &lessons {
        assert_true(lesson, &mut |position| minimax.score(position));
        assert_eq!(Lesson::of(&analysis, lesson.cell()).as_ref(), Some(lesson));
        let searched = Lesson::search(solver, position, lesson.cell(), &Unlimited).unwrap();
        assert_true(&searched, &mut |position| minimax.score(position));
        assert_eq!((searched.reason(), searched.best()), (lesson.reason(), analysis.best()));
        assert!(searched.line().is_some());
        assert!(searched.grade() != Some(Grade::Blunder) || searched.refutation().is_some());
    }
    lessons.iter().map(|lesson| lesson.reason().kind()).collect()
}

#[test]
fn every_reason_on_3x3_is_true() {
    let (mut solver, mut minimax) = (Solver::new(), Minimax::default());
    let positions = reachable(Position::start(Rules::CLASSIC, Mark::X));
    let kinds: Vec<_> =
        positions.iter().flat_map(|position| check_moves(position, &mut solver, &mut minimax)).collect();
    assert_eq!(kinds.len(), 16_167);
    assert_eq!(BTreeSet::from_iter(kinds).len(), 13, "every kind but keeps_win and unproven");
}

#[test]
fn reasons_on_other_boards_are_true() {
    let mut random = fastrand::Rng::with_seed(4);
    let shapes = [(2, 2, 1, 4), (3, 2, 2, 5), (7, 2, 3, 8), (4, 4, 3, 9), (4, 4, 4, 8), (6, 5, 4, 8), (9, 8, 5, 7)];
    for (width, height, k, empty) in shapes {
        for _ in 0..25 {
            let position = random_position(&mut random, rules(width, height, k), empty);
            assert_eq!(check_moves(&position, &mut Solver::new(), &mut Minimax::default()).len(), empty);
        }
    }
}

/// A position that minimax can score is solved before a monitor is first asked, so a full search is the judge here.
#[test]
fn reasons_from_a_stopped_search_are_true() {
    let (mut random, mut judge) = (fastrand::Rng::with_seed(5), Solver::new());
    for (width, height, empty) in [(5, 5, 23), (6, 5, 27), (6, 6, 33)] {
        let (mut stopped, mut unproven) = (0, 0);
        for questions in [0, 0, 1, 1, 2, 4] {
            let (position, asked) = (random_position(&mut random, rules(width, height, 4), empty), AtomicUsize::new(0));
            let analysis = Solver::new().analyze(&position, &|| asked.fetch_add(1, Ordering::Relaxed) >= questions);
            let lessons = Lesson::all(&analysis);
            lessons.iter().for_each(|lesson| assert_true(lesson, &mut |position| judge.score(position).get()));
            stopped += usize::from(!analysis.is_complete());
            unproven += lessons.iter().filter(|lesson| lesson.grade().is_none()).count();
        }
        assert!(stopped >= 3 && unproven >= 30, "only {stopped} searches stopped, with {unproven} moves unproven");
    }
}

#[test]
fn sentences_read_well() {
    for (board, cell, sentence) in [
        ("XX./OO./...", "c1", "c1 wins: it completes a1-c1."),
        ("XX./OO./...", "a3", "a3 loses: O completes a2-c2 at c2. Instead, c1 wins at once."),
        ("XX./.O./...", "c1", "c1 blocks X's line a1-c1, and holds the draw."),
        ("XX./.O./...", "c3", "c3 loses: X completes a1-c1 at c1. Only c1 holds the draw."),
        ("X../.O./..X", "b1", "b1 forces X to block at b3, and holds the draw."),
        ("X.O/.O./..X", "a3", "a3 wins with a fork: it makes two threats, a2 and b3."),
        ("X.O/.O./X.X", "a2", "a2 can't save the game: X already has two threats, a2 and b3."),
        ("XOO/.X./...", "a2", "a2 still wins in 2 moves, but there is a faster way. c3 wins at once."),
        ("X../.../...", "c3", "c3 loses: X wins in 3 moves. Only b2 holds the draw."),
        ("XOX/XOO/OX.", "c3", "c3 fills the board: a draw."),
    ] {
        let analysis = Solver::new().analyze(&board.parse().unwrap(), &Unlimited);
        let text = Lesson::of(&analysis, cell.parse().unwrap()).unwrap().to_string();
        assert_eq!(text, sentence);
    }
}

#[test]
fn a_loss_is_shown_even_if_the_position_before_it_is_beyond_proof() {
    let mut game = Game::new(Position::start(rules(9, 9, 5), Mark::X));
    "e5 d5 f6 d4 f4".split(' ').for_each(|cell| game.play(cell.parse().unwrap()).unwrap());
    let (position, cell) = (*game.position(), "a9".parse().unwrap());
    // The limit is just enough to find the line. It counts nodes, not time, so that the test is repeatable.
    let counter = crate::naive::NodeLimit::new(u64::MAX);
    Solver::new().line(&position.play(cell).unwrap(), &counter).unwrap();
    let monitor = crate::naive::NodeLimit::new(counter.searched.into_inner() + 1000);
    let lesson = Lesson::search(&mut Solver::new(), &position, cell, &monitor).unwrap();
    assert_eq!((lesson.before(), lesson.reason()), (Value::Unknown, &Reason::AllowsWin));
    assert!(lesson.refutation().is_some() && lesson.to_string().contains("best play is"), "{lesson}");
}
