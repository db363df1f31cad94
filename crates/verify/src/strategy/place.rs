//! A step of a proof, and how the real board corresponds to the step's.

use std::sync::Arc;

use super::lemma::{Edge, Kind, Lemma, Step};
use super::{Claim, Set, Strategy, mapped};

/// A point in a [`Strategy`]. Cells go in and come out as indices of the real board.
///
/// The proof's board may be turned, may have two cells swapped where one dominates the other, and may differ on cells
/// that can't matter.
#[derive(Clone)]
pub struct Place<'a> {
    pub(super) strategy: &'a Strategy,
    lemma: Arc<Lemma>,
    /// It is no citation.
    step: usize,
    pub(super) claim: Claim,
    /// The proof's cell for each real one.
    pub(super) image: Vec<usize>,
    /// The opponent's marks that the proof's board lacks, and that the step survives.
    pub(super) extra: Vec<usize>,
    /// Whether there are more of those, on cells that the caller has not told.
    has_passed: bool,
}

impl<'a> Place<'a> {
    /// The start of the lemma that serves a claim.
    pub(super) fn citing(strategy: &'a Strategy, claim: Claim, image: Vec<usize>) -> Option<Self> {
        let lemma = strategy.library.serving(&strategy.game, claim)?;
        let [from, to] = [claim, lemma.claim].map(|claim| strategy.game.usable(claim.marks));
        let turn = strategy.images().into_iter().find(|turn| from.map(|cells| mapped(cells, turn)) == to)?;
        let (step, claim, image) = (lemma.steps.len() - 1, lemma.claim, image.iter().map(|&cell| turn[cell]).collect());
        Some(Self { strategy, lemma, step, claim, image, extra: Vec::new(), has_passed: false })
    }

    pub(super) fn step(&self) -> &Step {
        &self.lemma.steps[self.step]
    }

    /// The prover's move, if the step names one.
    pub fn cell(&self) -> Option<usize> {
        let Kind::Play(cell) = self.step().kind else { return None };
        self.image.iter().position(|&image| image == cell)
    }

    /// The place after that move, unless it completes a line.
    pub fn after_move(&self) -> Option<Self> {
        self.cell().and(self.step().below.first()).and_then(|&edge| self.clone().along(edge))
    }

    /// The place after a move of the opponent, if the proof goes on there.
    pub fn after_reply(&self, cell: usize) -> Option<Self> {
        let (game, cell) = (&self.strategy.game, *self.image.get(cell)?);
        let empty = game.empty(self.claim.marks);
        // A move on a cell that the proof's board has filled is a pass.
        if let Some(edge) = self.entry_for(Some(cell).filter(|&cell| empty.has(cell))) {
            let extra = self.extra.iter().copied().chain(empty.has(cell).then_some(cell)).collect();
            return Self { extra, ..self.clone() }.along(edge);
        } else if !self.strategy.is_freestyle() || self.has_passed || !self.extra.is_empty() {
            return None;
        }
        let needs = [0, 1].map(|side| game.needs(self.claim.marks, side)).concat();
        let dominating = needs.iter().filter(|need| need.has(cell)).fold(empty, |cells, &need| cells & need);
        let (rival, edge) = dominating.iter().find_map(|rival| Some((rival, self.entry_for(Some(rival))?)))?;
        let swap = |&at: &usize| if at == cell || at == rival { cell + rival - at } else { at };
        Self { image: self.image.iter().map(swap).collect(), extra: vec![rival], ..self.clone() }.along(edge)
    }

    /// The place after any move of the opponent that a `pass` covers, and the cells that it does not.
    pub fn after_pass(&self) -> Option<(Self, Vec<usize>)> {
        let edge = self.entries().filter(|edge| edge.mark.is_none()).min_by_key(|edge| self.weight(edge))?;
        let step = &self.lemma.steps[edge.step];
        let uncovered = (0..self.image.len()).filter(|&cell| step.is_in_zone(0, self.image[cell])).collect();
        Some((Self { has_passed: true, ..self.clone().along(edge)? }, uncovered))
    }

    /// How many moves of the prover the rest of the proof has when it is written out as a tree, up to `most`.
    pub fn size(&self, most: u32) -> u32 {
        self.size_below(&self.lemma, self.step, self.claim, most)
    }

    fn size_below(&self, lemma: &Lemma, step: usize, claim: Claim, most: u32) -> u32 {
        let step = &lemma.steps[step];
        if !step.cites || step.plays >= most {
            return step.plays.min(most);
        } else if matches!(step.kind, Kind::Cite) {
            let cited = self.strategy.library.serving(&self.strategy.game, claim);
            return cited.map_or(most, |lemma| self.size_below(&lemma, lemma.steps.len() - 1, lemma.claim, most));
        }
        let add = |size: u32, edge: &Edge| {
            size + self.size_below(lemma, edge.step, claim.after(Set::of(edge.mark)), most - size)
        };
        step.below.iter().fold(matches!(step.kind, Kind::Play(_)).into(), add)
    }

    fn entries(&self) -> impl Iterator<Item = Edge> {
        self.step().below.iter().copied().filter(|_| matches!(self.step().kind, Kind::Replies))
    }

    /// Smaller trees win sooner.
    fn weight(&self, edge: &Edge) -> (bool, u32) {
        (self.lemma.steps[edge.step].cites, self.lemma.steps[edge.step].plays)
    }

    /// An entry whose step survives the extra marks and one more. The checker has made sure of one, unless the move is
    /// dominated or loses at once.
    fn entry_for(&self, cell: Option<usize>) -> Option<Edge> {
        let extra = self.extra.iter().copied().chain(cell);
        let fits = |edge: &Edge| {
            // Only in freestyle may the real board lack a mark of the opponent.
            let is_made = edge.mark.is_none_or(|mark| extra.clone().any(|cell| cell == mark));
            (is_made || self.strategy.is_freestyle())
                && (!self.has_passed || edge.mark.is_some() && edge.mark == cell)
                && self.lemma.steps[edge.step].survives(extra.clone().filter(|&cell| Some(cell) != edge.mark))
        };
        self.entries().filter(fits).min_by_key(|edge| self.weight(edge))
    }

    fn along(mut self, edge: Edge) -> Option<Self> {
        (self.step, self.claim) = (edge.step, self.claim.after(Set::of(edge.mark)));
        self.extra.retain(|&cell| Some(cell) != edge.mark);
        if matches!(self.step().kind, Kind::Cite) {
            Self::citing(self.strategy, self.claim, self.image)
        } else {
            Some(self)
        }
    }
}
