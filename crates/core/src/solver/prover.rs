//! Puts one question to the search, at the word size that the board needs.

use std::sync::Arc;

use super::crew::{Crew, Halt, Shift, Tally};
use super::key::Keys;
use super::monitor::{Monitor, Stopped};
use super::node::Node;
use super::pairing::Pairing;
use super::search::{self, Search, Verdict};
use crate::bits::Bits;
use crate::{Mark, Outcome, Position, Rules, geometry};

/// Can `attacker` win within `moves` of its own moves?
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Question {
    pub attacker: Mark,
    pub moves: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Answer {
    /// The attacker wins within this many moves.
    Wins(u32),
    Fails,
    /// The budget ran out.
    Open,
}

/// What the search needs to know of some rules.
struct Layout<B> {
    rules: Rules,
    lines: Vec<B>,
    keys: Keys<B>,
}

#[derive(Clone)]
pub(super) struct Prover {
    crew: Arc<Crew>,
    narrow: Option<Arc<Layout<u64>>>,
    wide: Option<Arc<Layout<u128>>>,
    tally: Tally,
}

impl Prover {
    pub fn new(crew: Crew) -> Self {
        Self { crew: Arc::new(crew), narrow: None, wide: None, tally: Tally::default() }
    }

    /// The nodes searched so far, on all threads.
    pub fn nodes(&self) -> u64 {
        self.tally.nodes + self.tally.helped
    }

    /// Searches for about `budget` nodes a thread. Asking again resumes from what the table kept.
    pub fn ask(
        &mut self,
        position: &Position,
        question: Question,
        budget: u64,
        monitor: &dyn Monitor,
    ) -> Result<Answer, Stopped> {
        if let Some(outcome) = position.outcome() {
            return Ok(if outcome == Outcome::Win(question.attacker) { Answer::Wins(0) } else { Answer::Fails });
        }
        let answer = if position.size().area() <= u64::CAPACITY {
            let layout = Layout::cached(&mut self.narrow, position.rules());
            self.crew.run(&mut self.tally, monitor, budget, |shift| layout.search(position, question, shift))
        } else {
            let layout = Layout::cached(&mut self.wide, position.rules());
            self.crew.run(&mut self.tally, monitor, budget, |shift| layout.search(position, question, shift))
        };
        match answer {
            Ok(answer) => Ok(answer),
            Err(Halt::Paused) => Ok(Answer::Open),
            Err(Halt::Stopped) => Err(Stopped),
        }
    }
}

impl<B: Bits> Layout<B> {
    fn cached(cache: &mut Option<Arc<Self>>, rules: Rules) -> &Self {
        cache.take_if(|layout| layout.rules != rules);
        cache.get_or_insert_with(|| {
            let lines = geometry::lines(rules).into_iter().map(B::narrow).collect();
            Arc::new(Self { rules, lines, keys: Keys::new(rules) })
        })
    }

    fn search(&self, position: &Position, question: Question, shift: Shift) -> Result<Answer, Halt> {
        let mut root_room = vec![B::NONE; 2 * self.lines.len() + 1];
        let root = Node::new(position, &self.lines, question.attacker, question.moves, &mut root_room);
        // Each move uses up a cell and writes at most all the lines again.
        let lines = root.attacker.masks.len() + root.defender.masks.len();
        let mut room = vec![B::NONE; lines * (root.empty.count() as usize + 1)];
        let pairing = Pairing::new(root.attacker.masks.len());
        let mut search = Search { shift, keys: &self.keys, pairing, k: self.rules.k() as u32 };
        Ok(match search::visit(&mut search, &root, B::NONE, &mut room, false)? {
            Verdict::Wins(moves) => Answer::Wins(moves),
            Verdict::Fails(_) => Answer::Fails,
            Verdict::Taken => Answer::Open,
        })
    }
}
