//! Asks each position once, and grades each move once.

use std::collections::hash_map::Entry;
use std::time::{Duration, Instant};

use foldhash::{HashMap, HashSet, HashSetExt};
use noughts_core::{Cell, Grade, Lesson, Mark, Monitor, Outcome, Position, Solver, Value};

use super::findings::{BotFindings, Breakdown, Example, Flaw, MistakeSummary};
use super::path::{GamePath, Turn};
use super::{Bot, Repeat};
use crate::{Observer, Stage};

/// Even in a stopped audit the example gets this long, to gather what the solver has proven.
const LAST_SEARCH: Duration = Duration::from_millis(50);

/// The bot broke down, or the observer stopped the audit.
pub struct Stopped;

pub struct Examiner<'a, B: Bot> {
    pub bot: &'a mut B,
    pub solver: &'a mut Solver,
    pub observer: &'a dyn Observer,
    pub findings: BotFindings<B::Fault>,
    pub time_limit: Option<Duration>,
    answers: HashMap<Position, Cell>,
    /// A way to each position of `answers`, in the order asked.
    asked: Vec<GamePath>,
    /// The first answer after each side and moves, for a bot that plays whole games.
    replies: HashMap<(Mark, Vec<Cell>), Cell>,
    assessed: HashMap<(Position, Cell), Assessment>,
}

/// What is proven about a move of the bot.
#[derive(Clone, Copy, Debug, Default)]
pub struct Assessment {
    pub mistakes: MistakeSummary,
    /// The result before it is proven, whatever that is.
    pub is_solved: bool,
}

impl<'a, B: Bot> Examiner<'a, B> {
    pub fn new(
        bot: &'a mut B,
        solver: &'a mut Solver,
        observer: &'a dyn Observer,
        time_limit: Option<Duration>,
        findings: BotFindings<B::Fault>,
    ) -> Self {
        let (answers, asked, replies, assessed) = Default::default();
        Self { bot, solver, observer, findings, time_limit, answers, asked, replies, assessed }
    }

    pub fn watch(&self) -> Box<dyn Monitor + 'a> {
        self.observer.watch_search(self.time_limit)
    }

    /// The bot's move after each path, all of which end on its turn. `observer` hears of each new question.
    pub fn ask(&mut self, paths: &[&GamePath], observer: &dyn Observer) -> Result<Vec<Turn>, Stopped> {
        let mut seen = HashSet::new();
        let is_new = |path: &&GamePath| !self.answers.contains_key(path.position()) && seen.insert(*path.position());
        let put: Vec<&GamePath> =
            if B::PLAYS_WHOLE_GAMES { paths.to_vec() } else { paths.iter().copied().filter(is_new).collect() };
        let cells = self.put_to_bot(&put, observer);
        let turns: Vec<Turn> = put.iter().zip(cells).map(|(&path, cell)| Turn { path: path.clone(), cell }).collect();
        turns.iter().for_each(|turn| self.remember(turn));
        if turns.len() < put.len() {
            // The moves before a breakdown may have flaws of their own.
            turns.iter().try_for_each(|turn| self.assess(turn).map(drop))?;
            return Err(Stopped);
        }
        let known = |&path: &&GamePath| Turn { path: path.clone(), cell: self.answers[path.position()] };
        Ok(if B::PLAYS_WHOLE_GAMES { turns } else { paths.iter().map(known).collect() })
    }

    /// As [`Self::ask`], in a stage whose steps are not questions.
    pub fn ask_quietly(&mut self, paths: &[&GamePath]) -> Result<Vec<Turn>, Stopped> {
        let observer = self.observer;
        self.ask(paths, &|| observer.should_stop())
    }

    fn remember(&mut self, Turn { path, cell }: &Turn) {
        if let Entry::Vacant(answer) = self.answers.entry(*path.position()) {
            answer.insert(*cell);
            self.asked.push(path.clone());
            self.findings.positions += 1;
        }
        if B::PLAYS_WHOLE_GAMES {
            match self.replies.entry((path.bot(), path.moves().to_vec())) {
                Entry::Vacant(reply) => _ = reply.insert(*cell),
                Entry::Occupied(first) => self.findings.count_repeat(path, [*first.get(), *cell]),
            }
        }
    }

    /// The moves, up to a breakdown or a stop.
    fn put_to_bot(&mut self, paths: &[&GamePath], observer: &dyn Observer) -> Vec<Cell> {
        let mut cells = Vec::new();
        for (answer, &path) in self.bot.choose_all(paths, observer).into_iter().zip(paths) {
            match answer.and_then(|cell| path.checked(cell)) {
                Ok(cell) => cells.push(cell),
                Err(fault) => {
                    self.findings.breakdown =
                        (!observer.should_stop()).then(|| Breakdown { path: path.clone(), fault });
                    break;
                }
            }
        }
        cells
    }

    /// Grades a move, and counts it if it is new.
    pub fn assess(&mut self, turn: &Turn) -> Result<Assessment, Stopped> {
        self.assess_with(turn, |examiner, position| examiner.solver.value(position, &*examiner.watch()))
    }

    /// Counts a move as unproven without a search, unless it has its grade.
    pub fn pass_over(&mut self, turn: &Turn) -> Result<Assessment, Stopped> {
        self.assess_with(turn, |_, _| Value::Unknown)
    }

    fn assess_with(&mut self, turn: &Turn, value: fn(&mut Self, &Position) -> Value) -> Result<Assessment, Stopped> {
        let (position, bot) = (*turn.path.position(), turn.path.bot());
        if let Some(&assessment) = self.assessed.get(&(position, turn.cell)) {
            return Ok(assessment);
        }
        let (after, before) = (value(self, turn.after().position()), value(self, &position));
        if self.observer.should_stop() {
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
        let could_hold = holds(before) || holds(after) || position.strategy_stealer() == Some(bot);
        let mistakes = MistakeSummary { could_hold, losing_moves: (flaw == Some(Flaw::LosingMove)).into() };
        let assessment = Assessment { mistakes, is_solved: before.outcome().is_some() };
        self.assessed.insert((position, turn.cell), assessment);
        Ok(assessment)
    }

    /// Asks some positions again, to notice a bot that varies.
    ///
    /// Many bots throw dice for their first move alone, so half of the questions go to the opening.
    pub fn ask_again(&mut self, questions: usize) -> Result<(), Stopped> {
        let openings = self.asked.iter().filter(|path| path.moves().len() <= 1);
        let mut sample: Vec<GamePath> = openings
            .flat_map(|path| std::iter::repeat_n(path, if path.moves().is_empty() { questions / 6 } else { 1 }))
            .take(questions / 2)
            .cloned()
            .collect();
        let with_choice = self.asked.iter().filter(|path| path.position().moves().nth(1).is_some());
        let others = fastrand::Rng::with_seed(0).choose_multiple(with_choice, questions - sample.len());
        sample.extend(others.into_iter().cloned());
        sample.retain(|path| self.bot.repeat(path.position()) != Repeat::Never);
        self.observer.began(Stage::Repeats, sample.len());
        let (quick, mut slow): (Vec<_>, Vec<_>) =
            sample.into_iter().partition(|path| self.bot.repeat(path.position()) == Repeat::Always);
        self.repeat(quick)?;
        // The fuller a board, the sooner it is answered.
        slow.sort_by_key(|path| path.moves().len());
        while let Some(path) = slow.pop().filter(|_| self.findings.variation.is_none()) {
            self.repeat(vec![path])?;
        }
        Ok(())
    }

    fn repeat(&mut self, sample: Vec<GamePath>) -> Result<(), Stopped> {
        let cells = self.put_to_bot(&sample.iter().collect::<Vec<_>>(), self.observer);
        let is_whole = cells.len() == sample.len();
        for (path, cell) in sample.into_iter().zip(cells) {
            self.findings.count_repeat(&path, [self.answers[path.position()], cell]);
            self.assess(&Turn { path, cell })?;
        }
        is_whole.then_some(()).ok_or(Stopped)
    }

    /// Plays on from the earliest losing move with best play, as a sampled game or a second answer may not have.
    pub fn punish(&mut self) -> Result<(), Stopped> {
        let Some(flaws) = self.findings.flaws.get(&Flaw::LosingMove) else { return Ok(()) };
        let mut path = flaws.earliest.after();
        while !path.is_over() {
            if path.is_bots_turn() {
                let turn = self.ask(&[&path], self.observer)?.remove(0);
                self.assess(&turn)?;
                path = turn.after();
            } else {
                let Some(cell) = self.solver.best_move(path.position(), &*self.watch()) else { return Ok(()) };
                path = path.then(cell);
            }
        }
        let mistakes = self.mistakes(&path);
        self.findings.keep_if_lost(&path, mistakes);
        Ok(())
    }

    /// The game that shows the gravest fault.
    pub fn example(&mut self) -> Option<Example> {
        let BotFindings { loss, flaws, ungraded, .. } = &self.findings;
        let gravest = flaws.first_key_value().map(|(&flaw, flaws)| (flaw, flaws.earliest.clone()));
        let (path, turn) = match (loss, gravest) {
            // An earlier losing move than the last went unpunished.
            (Some((path, mistakes)), _) if mistakes.could_hold => {
                (path.clone(), path.turns().into_iter().rfind(|turn| self.assessment(turn).mistakes.losing_moves > 0))
            }
            (Some((path, _)), None | Some((Flaw::HastyLoss, _))) if *ungraded > 0 => (path.clone(), None),
            (_, gravest) => gravest.map(|(_, turn)| (turn.after(), Some(turn)))?,
        };
        let is_lost = |turn: &Turn| self.assessment(turn).is_solved && !self.assessment(turn).mistakes.could_hold;
        let lost_by = path.turns().into_iter().rev().take_while(is_lost).last().map(|turn| turn.path.moves().len() + 1);
        let (watch, began) = (self.watch(), Instant::now());
        let monitor = || watch.should_stop() && began.elapsed() > LAST_SEARCH;
        let explain = |turn: Turn| Lesson::search(self.solver, turn.path.position(), turn.cell, &monitor).ok();
        Some(Example { path, mistake: turn.and_then(explain), lost_by })
    }

    /// What is proven so far about the bot's moves in a game.
    pub fn mistakes(&self, path: &GamePath) -> MistakeSummary {
        path.turns()
            .iter()
            .map(|turn| self.assessment(turn).mistakes)
            .fold(MistakeSummary::default(), MistakeSummary::and)
    }

    fn assessment(&self, turn: &Turn) -> Assessment {
        self.assessed.get(&(*turn.path.position(), turn.cell)).copied().unwrap_or_default()
    }
}
