//! Turns each of the search's rules into steps that the checker knows.

use super::oracle::{Oracle, after, paired_reply};
use super::pairings::Pairings;
use super::queue::Lemma;
use crate::Mark;
use crate::rules::bits::Bits;
use crate::solver::bounds::UNBOUNDED;
use crate::solver::full_width::draws::guides;
use crate::solver::full_width::lines::Lines;
use crate::solver::full_width::moves::{Ranking, is_dominated};
use crate::solver::full_width::node::Node;
use crate::solver::full_width::static_eval::lacks_potential;
use crate::solver::proof::claim::{Claim, Goal, ProveError};
use crate::solver::proof::text::Text;
use crate::solver::shared::table::Key;

pub(super) struct Writer<'a, B: Bits> {
    pub oracle: Oracle<'a, B>,
    pub lines: &'a [B],
    /// Every cell of the board.
    pub all: B,
    pub claim: &'a Claim,
    pub text: Text,
    /// What the lemma being written has cited.
    pub cited: Vec<(Key, Lemma<B>)>,
}

/// The attacker's and the defender's marks after the mover of a node takes a cell.
fn with_mark<B: Bits>([attacker, defender]: [B; 2], node: &Node<B>, cell: B) -> [B; 2] {
    if node.attacking { [attacker | cell, defender] } else { [attacker, defender | cell] }
}

/// Two of the threats that a fork makes.
fn threats_of<B: Bits>(lines: &Lines<B>, empty: B, fork: usize) -> [usize; 2] {
    let needs = lines.masks.iter().map(|&mask| mask & empty).filter(|needs| needs.has(fork) && needs.count() == 2);
    let threats = needs.fold(B::NONE, |threats, needs| threats | needs) ^ B::single(fork);
    [threats.first(), threats.without_first().first()]
}

impl<B: Bits> Writer<'_, B> {
    pub fn lemma(&mut self, &Lemma { marks, attacking, moves_left }: &Lemma<B>) -> Result<(), ProveError> {
        let mut arena = vec![B::NONE; 2 * self.lines.len() + 1];
        let cells = [self.all & !(marks[0] | marks[1]), marks[0], marks[1]];
        let mut node = Node::from_cells(cells, attacking, self.lines, UNBOUNDED, &mut arena);
        node.moves_left = node.moves_left.min(moves_left);
        let (attacker, Claim { prover, goal, .. }) = (self.claim.attacker(), *self.claim);
        let mover = if attacking { attacker } else { attacker.other() };
        self.text.lemma(if attacker == Mark::X { marks } else { [marks[1], marks[0]] }, mover, prover, goal);
        if mover == prover {
            self.provers_turn(&node, marks, true)?;
        } else if !self.leaf_or_forced(&node, marks)? {
            self.replies(&node, marks)?;
        }
        self.text.end_lemma();
        Ok(())
    }

    /// With a threat on the board the node may lack a line that the checker counts.
    fn holds_by_potential(&self, node: &Node<B>) -> bool {
        self.claim.goal == Goal::Holds && !node.attacker.wins.any() && lacks_potential(node)
    }

    fn provers_turn(&mut self, node: &Node<B>, marks: [B; 2], try_pairing: bool) -> Result<(), ProveError> {
        let (prover, opponent) = node.sides();
        if prover.wins.any() {
            self.text.play(prover.wins.first());
        } else if self.holds_by_potential(node) {
            self.text.word("potential");
        } else if prover.forks.any() && !opponent.wins.any() {
            self.text.fork(prover.forks.first(), threats_of(prover, node.empty, prover.forks.first()));
        } else if try_pairing
            && !node.attacking
            && let Some((reply, _)) = paired_reply(&mut self.oracle.search.pairing, node)
        {
            self.text.play(reply.first()).pairs(self.oracle.search.pairing.pairs().map(|pair| (pair, B::NONE)));
        } else {
            let block = (B::single(opponent.wins.first()), node.moves_left);
            let (cell, moves_left) = if opponent.wins.any() { block } else { self.oracle.good_move(node)? };
            let mut arena = Vec::new();
            let (next, marks) = (after(&Node { moves_left, ..*node }, cell, &mut arena), with_mark(marks, node, cell));
            self.text.play(cell.first());
            if !self.leaf_or_forced(&next, marks)? {
                self.cite(&next, marks);
            }
        }
        Ok(())
    }

    /// Writes the opponent's turn if the potential or a threat settles it, and returns whether one did.
    fn leaf_or_forced(&mut self, node: &Node<B>, marks: [B; 2]) -> Result<bool, ProveError> {
        let (opponent, prover) = node.sides();
        if opponent.wins.any() {
            return Err(ProveError::Refuted);
        } else if self.holds_by_potential(node) {
            self.text.word("potential");
        } else if prover.wins.any() {
            let (block, mut arena) = (B::single(prover.wins.first()), Vec::new());
            self.text.threat(block.first());
            self.provers_turn(&after(node, block, &mut arena), with_mark(marks, node, block), true)?;
            self.text.close(false);
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    /// Positions share a lemma only if the checker's reduction makes them equal. It keeps the marks of all live lines.
    fn cite(&mut self, node: &Node<B>, marks: [B; 2]) {
        let usable = [0, 1].map(|side| {
            let live = |cells, &line: &B| cells | line.when(!(line & marks[1 - side]).any());
            self.lines.iter().fold(B::NONE, live) & marks[side] | node.empty
        });
        let key = self.oracle.search.keys.name(node, self.oracle.search.keys.canonical(usable));
        self.cited.push((key, Lemma { marks, attacking: node.attacking, moves_left: node.moves_left }));
        self.text.word("cite");
    }

    /// Writes the opponent's turn in a position without threats. Forks and pairings go first, as each answers many moves.
    fn replies(&mut self, node: &Node<B>, marks: [B; 2]) -> Result<(), ProveError> {
        let (opponent, prover) = node.sides();
        let empty = self.all & !(marks[0] | marks[1]);
        let mut uncovered = empty;
        let pairings = if const { guides::<B>() } && self.oracle.is_guided {
            Some(Pairings::find(self.oracle.search.guide(), node))
        } else {
            None
        };
        if let Some(pairs) = pairings.as_ref().and_then(Pairings::as_it_stands) {
            self.text.pairs(pairs);
            return Ok(());
        }
        self.text.open();
        for fork in prover.forks.indices() {
            let threats = threats_of(prover, node.empty, fork);
            let zone = threats.iter().fold(B::single(fork) | opponent.forcing, |zone, &cell| zone | B::single(cell));
            if !uncovered.within(zone) {
                self.text.pass().fork(fork, threats);
                uncovered &= zone;
            }
        }
        uncovered = pairings.as_ref().map_or(uncovered, |pairings| pairings.write(&mut self.text, uncovered));
        let (ranking, mut open, mut listed, mut arena) =
            (Ranking::new(node), uncovered & node.empty, B::NONE, Vec::new());
        while let Some(cell) = ranking.take_best(&mut open) {
            if is_dominated(node, cell, listed | node.empty & !uncovered) {
                continue;
            }
            listed |= cell;
            if !node.attacking {
                continue;
            }
            let next = after(node, cell, &mut arena);
            // The guide has tried the best replies, but not the block of a threat.
            if (pairings.is_none() || next.attacker.wins.any())
                && !self.holds_by_potential(&next)
                && let Some((reply, pairs)) = paired_reply(&mut self.oracle.search.pairing, &next)
            {
                self.text
                    .pass()
                    .play(reply.first())
                    .pairs(self.oracle.search.pairing.pairs().map(|pair| (pair, B::NONE)));
                uncovered &= pairs | reply;
                open &= uncovered;
            }
        }
        if !(listed | empty & !uncovered).any() {
            return Err(ProveError::Refuted);
        }
        let mut open = listed & uncovered;
        while let Some(cell) = ranking.take_best(&mut open) {
            self.text.reply(cell.first(), false);
            self.provers_turn(&after(node, cell, &mut arena), with_mark(marks, node, cell), false)?;
        }
        self.text.close(!uncovered.within(listed));
        Ok(())
    }
}
