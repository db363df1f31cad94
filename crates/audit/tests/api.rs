//! The audits, on bots and solutions that live in this process.

use std::cell::Cell as Counter;
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};

use noughts_audit::Observer;
use noughts_audit::bot::{Audit, Flaw, Games, Verdict};
use noughts_audit::contest::{self, Case, Failure, Pattern, Reply, Ruling, Solution, Trial};
use noughts_core::{Cell, Mark, MoveError, Position, Preset, Rules, Solver, Unlimited, Variant};

fn perfect() -> impl FnMut(&Position) -> Cell {
    let mut solver = Solver::new();
    move |position| solver.best_move(position, &Unlimited).unwrap()
}

#[test]
fn a_bot_need_not_be_send_and_hears_each_question_counted() {
    let (questions, mut best) = (Rc::new(Counter::new(0)), perfect());
    let mut bot = |position: &Position| {
        questions.set(questions.get() + 1);
        best(position)
    };
    let findings = Audit::new(Rules::CLASSIC).run(&mut bot, &mut Solver::new(), &Unlimited);
    assert_eq!((findings.verdict(), findings.total().losses), (Verdict::Perfect, 0));
    assert_eq!(questions.get(), findings.positions + findings.asked_again);
}

#[test]
fn a_late_illegal_move_keeps_the_losing_moves_before_it() {
    let a1 = Cell::new(0, 0).unwrap();
    let mut bot = |position: &Position| position.moves().next().filter(|_| position.ply() < 5).unwrap_or(a1);
    let findings = Audit::new(Rules::CLASSIC).run(&mut bot, &mut Solver::new(), &Unlimited);
    assert!(findings.verdict() == Verdict::Broken && findings.is_beatable() && findings.count(Flaw::LosingMove) > 0);
    assert_eq!(findings.breakdown.unwrap().fault, MoveError::Taken(a1, Mark::X));
    assert_eq!(findings.example.unwrap().mistake.unwrap().position().to_string(), "X../.../...");
}

#[test]
fn a_stopped_audit_clears_nobody_and_blames_nobody() {
    let (stop, mut best) = (AtomicBool::new(false), perfect());
    let mut bot = |position: &Position| {
        stop.fetch_or(position.ply() == 3, Ordering::Relaxed);
        if position.ply() == 3 { Cell::new(7, 7).unwrap() } else { best(position) }
    };
    let findings = Audit::new(Rules::CLASSIC).run(&mut bot, &mut Solver::new(), &|| stop.load(Ordering::Relaxed));
    assert_eq!((findings.verdict(), findings.cut_short), (Verdict::Inconclusive, true));
}

fn rules(variant: Variant, size: &str, k: usize) -> Rules {
    Preset::from(variant).rules(size.parse().unwrap(), Some(k)).unwrap()
}

#[test]
fn a_bot_is_held_to_the_rules_of_the_audit() {
    let audit = |variant| Audit::new(rules(variant, "4x2", 3));
    for variant in [Variant::Gravity, Variant::Exact] {
        assert_eq!(audit(variant).run(&mut perfect(), &mut Solver::new(), &Unlimited).verdict(), Verdict::Perfect);
    }
    let mut floats = |position: &Position| position.size().cells().next().unwrap();
    let findings = audit(Variant::Gravity).run(&mut floats, &mut Solver::new(), &Unlimited);
    assert!(matches!(findings.breakdown.unwrap().fault, MoveError::Floating(..)));
}

#[test]
fn a_forbidden_move_is_an_illegal_one() {
    let mut audit = Audit::new(rules(Variant::Renju, "9x9", 5));
    (audit.sides, audit.games) = (vec![Mark::X], Games::Sample(100));
    audit.time_limit = Some(std::time::Duration::from_millis(1));
    let mut dice = fastrand::Rng::with_seed(1);
    let mut fouls = |position: &Position| {
        let is_central = |cell: &Cell| (2..7).contains(&cell.row()) && (2..7).contains(&cell.column());
        let central = dice.choice(position.moves().filter(is_central).collect::<Vec<_>>());
        position.forbidden().first().map(|&(cell, _)| cell).or(central).or(position.moves().next()).unwrap()
    };
    let findings = audit.run(&mut fouls, &mut Solver::new(), &Unlimited);
    assert!(matches!(findings.breakdown.unwrap().fault, MoveError::Forbidden(..)));
}

#[derive(Clone)]
enum Never {}

impl Failure for Never {
    fn ruling(&self) -> Ruling {
        match *self {}
    }
}

/// Multiplies the right score by a number.
struct Scaled(i32);

impl Solution for Scaled {
    type Failure = Never;

    fn run(
        &mut self,
        inputs: &[Vec<Case>],
        is_last: &(dyn Fn(&Trial<Never>) -> bool + Sync),
        _: &dyn Observer,
    ) -> Vec<Trial<Never>> {
        let mut trials = Vec::new();
        for cases in inputs {
            let stdout = cases.iter().map(|case| format!("{}\n", self.0 * case.score)).collect();
            trials.push(Trial::new(cases, Reply { stdout, stderr: String::new(), failure: None }));
            if trials.last().is_some_and(is_last) {
                break;
            }
        }
        trials
    }
}

#[test]
fn a_solution_is_judged_on_every_board() {
    let [right, negated] = [1, -1].map(|factor| contest::audit(&mut Scaled(factor), &mut Solver::new(), &Unlimited));
    assert_eq!((right.ruling(), right.boards()), (Some(Ruling::Accepted), 2739));
    assert_eq!((negated.ruling(), negated.patterns()), (Some(Ruling::WrongAnswer), vec![Pattern::WrongSign]));
}
