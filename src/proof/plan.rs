//! The tree of a long proof's questions: which to work on next, how much is left, and how the parts join.

use std::collections::{HashMap, HashSet};

use anyhow::{Context, Result};
use noughts_core::proof::{ProveError, Split};
use noughts_core::{Monitor, Outcome, Position};

use super::file::ProofFile;
use super::folder::Folder;
use super::part::Summary;
use super::question::Question;

enum State {
    Untried,
    Running,
    /// A split question has children, and gets its answer from them.
    Tried {
        answer: Option<bool>,
        seconds: f64,
        split: Option<Box<Split>>,
        children: Vec<usize>,
    },
}

/// What a question, or the whole plan, needs now.
pub enum Next<T> {
    Answered(T),
    Run(Question),
    /// Nothing can start until some running work ends.
    Wait,
}

pub struct Plan<'a> {
    folder: &'a Folder,
    monitor: &'a dyn Monitor,
    /// A question that several lines of play reach is listed once. The roots come first.
    questions: Vec<(Question, State)>,
    numbers: HashMap<Question, usize>,
    roots: usize,
    /// The nodes that all finished parts took, in this run and earlier ones.
    pub nodes: u64,
    pub parts: usize,
    /// For X's attack and O's, the claims that are running and the nodes that the finished ones took.
    effort: [(usize, u64); 2],
}

impl<'a> Plan<'a> {
    /// Reads the work that the folder holds already.
    pub fn new(position: &Position, folder: &'a Folder, monitor: &'a dyn Monitor) -> Self {
        let roots = Question::behind(position);
        let (questions, numbers, effort) = Default::default();
        let mut plan = Self { folder, monitor, questions, numbers, roots: roots.len(), nodes: 0, parts: 0, effort };
        plan.add(&roots);
        plan
    }

    /// Numbers the questions, and loads the parts of those that are new.
    fn add(&mut self, questions: &[Question]) -> Vec<usize> {
        let known = self.questions.len();
        let mut number = |&question: &Question| {
            *self.numbers.entry(question).or_insert_with(|| {
                self.questions.push((question, State::Untried));
                self.questions.len() - 1
            })
        };
        let numbers: Vec<usize> = questions.iter().map(&mut number).collect();
        for (question, _) in questions.iter().zip(&numbers).filter(|&(_, &number)| number >= known) {
            if let Some(summary) = self.folder.load(question).map(|part| part.summary) {
                self.record(question, summary);
            }
        }
        numbers
    }

    pub fn record(&mut self, question: &Question, Summary { answer, nodes, seconds }: Summary) {
        let split = answer.is_none().then(|| question.split(self.monitor)).flatten();
        let children = self.add(&question.children(split.as_ref()));
        let state = &mut self.questions[self.numbers[question]].1;
        let (running, spent) = &mut self.effort[question.attacker as usize];
        (*running, *spent) = (*running - usize::from(matches!(state, State::Running)), spent.saturating_add(nodes));
        *state = State::Tried { answer, seconds, split: split.map(Box::new), children };
        (self.nodes, self.parts) = (self.nodes.saturating_add(nodes), self.parts + 1);
    }

    /// A question that this returns counts as running until it is recorded.
    pub fn next(&mut self) -> Next<Outcome> {
        let mut blocked = HashSet::new();
        if let Some(root) = (0..self.roots).find(|&root| self.settle(root, &mut HashSet::new()) == Some(true)) {
            return Next::Answered(Outcome::Win(self.questions[root].0.attacker));
        }
        if (0..self.roots).all(|root| self.answer(root).is_some()) {
            return Next::Answered(Outcome::Draw);
        }
        // Either side's win ends the work, and the loser's question may never get an answer, so they share it evenly.
        let mut roots: Vec<usize> = (0..self.roots).collect();
        roots.sort_by_key(|&root| {
            let question = &self.questions[root].0;
            (self.effort[question.attacker as usize], !question.is_or_node())
        });
        roots.into_iter().find_map(|root| self.start_below(root, &mut blocked)).map_or(Next::Wait, Next::Run)
    }

    fn answer(&self, number: usize) -> Option<bool> {
        if let State::Tried { answer, .. } = self.questions[number].1 { answer } else { None }
    }

    fn children(&self, number: usize) -> &[usize] {
        if let State::Tried { children, .. } = &self.questions[number].1 { children } else { &[] }
    }

    /// Passes answers up to a question.
    fn settle(&mut self, number: usize, seen: &mut HashSet<usize>) -> Option<bool> {
        if self.answer(number).is_none() && !self.children(number).is_empty() && seen.insert(number) {
            let is_or = self.questions[number].0.is_or_node();
            let answers: Vec<_> =
                self.children(number).to_vec().into_iter().map(|child| self.settle(child, seen)).collect();
            if let State::Tried { answer, .. } = &mut self.questions[number].1 {
                *answer = if answers.contains(&Some(is_or)) {
                    Some(is_or)
                } else {
                    (!answers.contains(&None)).then_some(!is_or)
                };
            }
        }
        self.answer(number)
    }

    /// The children that the proof is expected to need. If the mover should get its way, that is one move that has
    /// not failed; otherwise it is every move.
    fn needed(&self, number: usize) -> &[usize] {
        let (question, children) = (&self.questions[number].0, self.children(number));
        let is_or = question.is_or_node();
        // A move that has been begun goes before a better one, as the folder may come from another order of moves.
        let is_untried = |place: &usize| matches!(self.questions[children[*place]].1, State::Untried);
        match (0..children.len()).filter(|&place| self.answer(children[place]) != Some(!is_or)).min_by_key(is_untried) {
            Some(best) if is_or == question.is_wide_open() => &children[best..=best],
            _ => children,
        }
    }

    fn start_below(&mut self, number: usize, blocked: &mut HashSet<usize>) -> Option<Question> {
        match self.questions[number] {
            (question, State::Untried) => {
                self.questions[number].1 = State::Running;
                self.effort[question.attacker as usize].0 += 1;
                Some(question)
            }
            (_, State::Tried { answer: None, .. }) if blocked.insert(number) => {
                self.needed(number).to_vec().into_iter().find_map(|child| self.start_below(child, blocked))
            }
            _ => None,
        }
    }

    /// The seconds of work that are done, and a guess at those left: an untried question is taken to cost as much,
    /// with all that it splits into, as the tried ones at its depth did on average.
    pub fn seconds_done_and_left(&self) -> (f64, f64) {
        let (mut levels, mut level): (Vec<[f64; 3]>, Vec<usize>) = (Vec::new(), (0..self.roots).collect());
        while !level.is_empty() {
            let (mut seconds, mut tried, mut untried, mut below) = (0.0, 0.0, 0.0, HashSet::new());
            for &number in &level {
                let State::Tried { answer, seconds: own, .. } = self.questions[number].1 else {
                    untried += 1.0;
                    continue;
                };
                (seconds, tried) = (seconds + own, tried + 1.0);
                let is_tried = |child: &&usize| matches!(self.questions[**child].1, State::Tried { .. });
                below.extend(self.children(number).iter().filter(is_tried));
                below.extend(if answer.is_none() { self.needed(number) } else { &[] });
            }
            levels.push([seconds, tried, untried]);
            level = below.into_iter().collect();
        }
        let done: f64 = levels.iter().map(|[seconds, ..]| seconds).sum();
        let mean = done / self.parts.max(1) as f64;
        let whole = levels.iter().rev().fold(0.0, |below, &[seconds, tried, untried]| {
            seconds + below + untried * if tried > 0.0 { (seconds + below) / tried } else { mean }
        });
        (done, (whole - done).max(0.0))
    }

    /// Writes the parts that an outcome rests on, and the lemmas that join them.
    pub fn assemble(&self, outcome: Outcome, file: &ProofFile) -> Result<()> {
        let is_used =
            |&root: &usize| outcome == Outcome::Draw || outcome == Outcome::Win(self.questions[root].0.attacker);
        let (mut unwritten, mut seen): (Vec<usize>, _) = ((0..self.roots).filter(is_used).collect(), HashSet::new());
        while let Some(number) = unwritten.pop() {
            if self.monitor.should_stop() {
                return Err(ProveError::Stopped.into());
            }
            let (question, children) = (&self.questions[number].0, self.children(number));
            if let State::Tried { split: Some(split), .. } = &self.questions[number].1 {
                let chosen = children.iter().position(|&child| self.answer(child) == Some(question.is_or_node()));
                file.add_text(&split.lemma(chosen))?;
                let cited = chosen.map_or(children, |chosen| &children[chosen..=chosen]);
                unwritten.extend(cited.iter().rev().filter(|&&child| seen.insert(child)));
            } else {
                let part = self.folder.load(question).filter(|part| part.summary.answer == self.answer(number));
                file.add_compressed(
                    &part.context("a part was damaged during this run; run the same command again")?.lemmas,
                )?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_time_left_is_the_mean_of_the_finished_claims_for_each_that_is_not() {
        let (position, directory) = ("3x3".parse().unwrap(), tempfile::tempdir().unwrap());
        let folder = Folder::open(directory.path(), &position).unwrap();
        let mut plan = Plan::new(&position, &folder, &noughts_core::Unlimited);
        let mut finish = |answer, seconds| {
            let Next::Run(question) = plan.next() else { panic!("no claim is left") };
            plan.record(&question, Summary { answer, nodes: 1, seconds });
            plan.seconds_done_and_left()
        };
        // The root splits into a corner, an edge and the centre.
        assert_eq!(finish(None, 1.0), (1.0, 3.0));
        assert_eq!(finish(Some(false), 2.0), (3.0, 4.0));
        assert_eq!(finish(Some(false), 4.0), (7.0, 3.0));
        assert_eq!(finish(Some(false), 1.0), (8.0, 0.0));
    }

    #[test]
    fn a_defence_that_was_begun_goes_on_before_a_better_one() {
        let (position, directory) = ("3x3".parse().unwrap(), tempfile::tempdir().unwrap());
        let folder = Folder::open(directory.path(), &position).unwrap();
        let mut plan = Plan::new(&position, &folder, &noughts_core::Unlimited);
        for _ in ["the root", "X's first move"] {
            let Next::Run(question) = plan.next() else { panic!("no claim is left") };
            plan.record(&question, Summary::default());
        }
        let opening = plan.children(0)[0];
        let (best, worst) = (plan.children(opening)[0], *plan.children(opening).last().unwrap());
        assert!(best != worst && plan.needed(opening) == [best]);
        let begun = plan.questions[worst].0;
        plan.record(&begun, Summary::default());
        assert_eq!(plan.needed(opening), [worst]);
        plan.record(&begun, Summary { answer: Some(true), ..Summary::default() });
        assert_eq!(plan.needed(opening), [best]);
    }
}
