//! Asks each position once, and grades each move once.

use std::collections::{HashMap, HashSet};
use std::time::{Duration, Instant};

use noughts_core::{Cell, Grade, Lesson, Monitor, Outcome, Position, Solver, Value};

use super::findings::{Conduct, Example, Findings, Flaw, Variation};
use super::player::Player;
use super::route::{Route, Turn};
use crate::args::SearchArgs;
use crate::limits::interrupted;
use crate::output::progress::{Progress, Watch};

/// Even after Ctrl-C the example gets this long, to gather what the solver has proven.
const LAST_SEARCH: Duration = Duration::from_millis(50);

/// The bot broke down, or Ctrl-C came.
pub struct Stopped;

pub struct Examiner<'a> {
    pub player: Player<'a>,
    pub solver: Solver,
    pub progress: &'a Progress,
    pub findings: Findings,
    search: SearchArgs,
    answers: HashMap<Position, Cell>,
    /// A way to each position of `answers`, in the order asked.
    asked: Vec<Route>,
    marked: HashMap<(Position, Cell), Marked>,
}

/// What is proven about a move of the bot.
#[derive(Clone, Copy, Debug, Default)]
pub struct Marked {
    pub conduct: Conduct,
    /// The result before it is proven, whatever that is.
    pub is_solved: bool,
}

impl<'a> Examiner<'a> {
    pub fn new(player: Player<'a>, search: SearchArgs, progress: &'a Progress, findings: Findings) -> Self {
        let (answers, asked, marked) = Default::default();
        Self { player, solver: search.solver(), progress, findings, search, answers, asked, marked }
    }

    pub fn watch(&self) -> Watch<'a> {
        self.progress.watch(self.search.deadline())
    }

    /// The bot's move after each route, all of which end on its turn.
    pub fn ask(&mut self, routes: &[&Route], progress: &Progress) -> Result<Vec<Turn>, Stopped> {
        let mut seen = HashSet::new();
        let is_new = |route: &&Route| !self.answers.contains_key(route.position()) && seen.insert(*route.position());
        let new: Vec<&Route> = routes.iter().copied().filter(is_new).collect();
        let cells = self.put_to_bot(&new, progress);
        self.answers.extend(new.iter().map(|route| *route.position()).zip(cells.iter().copied()));
        self.asked.extend(new.into_iter().take(cells.len()).cloned());
        self.findings.positions = self.asked.len() as u64;
        let turn = |&route: &&Route| Some(Turn { route: route.clone(), cell: *self.answers.get(route.position())? });
        routes.iter().map(turn).collect::<Option<_>>().ok_or(Stopped)
    }

    /// The moves, up to a breakdown or Ctrl-C.
    fn put_to_bot(&mut self, routes: &[&Route], progress: &Progress) -> Vec<Cell> {
        let positions: Vec<Position> = routes.iter().map(|route| *route.position()).collect();
        let answers = self.player.ask(&positions, progress).into_iter().zip(routes);
        let findings = &mut self.findings;
        answers
            .map_while(|(answer, &route)| answer.map_err(|why| findings.breakdown = Some((route.clone(), why))).ok())
            .collect()
    }

    /// Grades a move, and counts it if it is new.
    pub fn mark(&mut self, turn: &Turn) -> Result<Marked, Stopped> {
        self.mark_with(turn, |examiner, position| examiner.solver.value(position, &examiner.watch()))
    }

    /// Counts a move as unproven without a search, unless it has its grade.
    pub fn pass_over(&mut self, turn: &Turn) -> Result<Marked, Stopped> {
        self.mark_with(turn, |_, _| Value::Unknown)
    }

    fn mark_with(&mut self, turn: &Turn, value: fn(&mut Self, &Position) -> Value) -> Result<Marked, Stopped> {
        let (position, bot) = (*turn.route.position(), turn.route.bot());
        if let Some(&marked) = self.marked.get(&(position, turn.cell)) {
            return Ok(marked);
        }
        let (after, before) = (value(self, turn.after().position()), value(self, &position));
        if interrupted() {
            return Err(Stopped);
        }
        let grade = Grade::of(bot, before, after);
        let flaw = grade.and_then(|grade| Flaw::of(grade, bot, after));
        match (grade, flaw) {
            (_, Some(flaw)) => self.findings.count_flaw(flaw, turn),
            (Some(_), None) => self.findings.best += 1,
            (None, None) => self.findings.ungraded += 1,
        }
        let holds = |value: Value| value.outcome().is_some_and(|outcome| outcome != Outcome::Win(bot.other()));
        // A mark never harms its owner, so whoever starts can hold: else they could steal the other's strategy.
        let could_hold = holds(before) || holds(after) || position.ply() == 0;
        let conduct = Conduct { could_hold, losing_moves: (flaw == Some(Flaw::LosingMove)).into() };
        let marked = Marked { conduct, is_solved: before.outcome().is_some() };
        self.marked.insert((position, turn.cell), marked);
        Ok(marked)
    }

    /// Asks some positions again, to notice a bot that varies.
    ///
    /// Many bots throw dice for their first move alone, so half of the questions go to the opening.
    pub fn ask_again(&mut self, questions: usize) -> Result<(), Stopped> {
        let openings = self.asked.iter().filter(|route| route.moves().len() <= 1);
        let mut sample: Vec<Route> = openings
            .flat_map(|route| std::iter::repeat_n(route, if route.moves().is_empty() { questions / 6 } else { 1 }))
            .take(questions / 2)
            .cloned()
            .collect();
        let with_choice = self.asked.iter().filter(|route| route.position().moves().nth(1).is_some());
        let others = fastrand::Rng::with_seed(0).choose_multiple(with_choice, questions - sample.len());
        sample.extend(others.into_iter().cloned());
        let _stage = self.progress.stage("positions asked again", sample.len());
        let cells = self.put_to_bot(&sample.iter().collect::<Vec<_>>(), self.progress);
        self.findings.asked_again = cells.len() as u64;
        let is_whole = cells.len() == sample.len();
        for (route, cell) in sample.into_iter().zip(cells) {
            let (position, first) = (*route.position(), self.answers[route.position()]);
            if cell != first {
                self.findings.variation.get_or_insert(Variation { position, cells: [first, cell] });
                self.mark(&Turn { route, cell })?;
            }
        }
        is_whole.then_some(()).ok_or(Stopped)
    }

    /// Plays on from the earliest losing move with best play, as a sampled game or a second answer may not have.
    pub fn punish(&mut self) -> Result<(), Stopped> {
        let Some(flaws) = self.findings.flaws.get(&Flaw::LosingMove) else { return Ok(()) };
        let mut route = flaws.earliest.after();
        while !route.is_over() {
            if route.is_bots_turn() {
                let turn = self.ask(&[&route], self.progress)?.remove(0);
                self.mark(&turn)?;
                route = turn.after();
            } else {
                let Some(cell) = self.solver.best_move(route.position(), &self.watch()) else { return Ok(()) };
                route = route.then(cell);
            }
        }
        let conduct = route.turns().iter().map(|turn| self.marked(turn).conduct).fold(Conduct::default(), Conduct::and);
        self.findings.keep_if_lost(&route, conduct);
        Ok(())
    }

    /// The game that shows the gravest fault.
    pub fn example(&mut self) -> Option<Example> {
        let Findings { loss, flaws, ungraded, .. } = &self.findings;
        let gravest = flaws.first_key_value().map(|(&flaw, flaws)| (flaw, flaws.earliest.clone()));
        let (route, turn) = match (loss, gravest) {
            // An earlier losing move than the last went unpunished.
            (Some((route, conduct)), _) if conduct.could_hold => {
                (route.clone(), route.turns().into_iter().rfind(|turn| self.marked(turn).conduct.losing_moves > 0))
            }
            (Some((route, _)), None | Some((Flaw::HastyLoss, _))) if *ungraded > 0 => (route.clone(), None),
            (_, gravest) => gravest.map(|(_, turn)| (turn.after(), Some(turn)))?,
        };
        let is_lost = |turn: &Turn| self.marked(turn).is_solved && !self.marked(turn).conduct.could_hold;
        let lost_by =
            route.turns().into_iter().rev().take_while(is_lost).last().map(|turn| turn.route.moves().len() + 1);
        let (watch, began) = (self.watch(), Instant::now());
        let monitor = || watch.should_stop() && began.elapsed() > LAST_SEARCH;
        let explain = |turn: Turn| Lesson::search(&mut self.solver, turn.route.position(), turn.cell, &monitor).ok();
        Some(Example { route, mistake: turn.and_then(explain), lost_by })
    }

    fn marked(&self, turn: &Turn) -> Marked {
        self.marked.get(&(*turn.route.position(), turn.cell)).copied().unwrap_or_default()
    }
}
