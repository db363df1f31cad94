//! Every line of play, a move at a time, so that the first defeat found is a shortest.

use std::collections::hash_map::Entry;

use foldhash::HashMap;
use noughts_core::{Mark, Position};

use super::Bot;
use super::examiner::{Examiner, Stopped};
use super::findings::MistakeSummary;
use super::path::GamePath;
use crate::Stage;

/// All the games that have come to one position.
struct Node {
    /// The one that makes the best example.
    path: GamePath,
    mistakes: MistakeSummary,
    games: u64,
}

#[derive(Default)]
struct Layer {
    nodes: Vec<Node>,
    places: HashMap<(Mark, Position), usize>,
}

impl Layer {
    fn add(&mut self, node: Node) {
        match self.places.entry((node.path.bot(), *node.path.position())) {
            Entry::Vacant(place) => {
                place.insert(self.nodes.len());
                self.nodes.push(node);
            }
            Entry::Occupied(place) => {
                let known = &mut self.nodes[*place.get()];
                known.games = known.games.saturating_add(node.games);
                if node.mistakes.example_rank() < known.mistakes.example_rank() {
                    (known.path, known.mistakes) = (node.path, node.mistakes);
                }
            }
        }
    }
}

pub fn every_line(examiner: &mut Examiner<impl Bot>, starts: &[GamePath]) -> Result<(), Stopped> {
    let mut nodes: Vec<Node> =
        starts.iter().map(|path| Node { path: path.clone(), mistakes: MistakeSummary::default(), games: 1 }).collect();
    while let Some(node) = nodes.first() {
        let stage = Stage::Positions { ply: node.path.moves().len() + 1, of: node.path.position().size().area() };
        let (to_ask, others): (Vec<Node>, Vec<Node>) = nodes.into_iter().partition(|node| node.path.is_bots_turn());
        let mut next = Layer::default();
        for Node { path, mistakes, games } in others {
            if path.is_over() {
                examiner.findings.count_games(&path, games);
                examiner.findings.keep_if_lost(&path, mistakes);
            }
            path.replies().for_each(|path| next.add(Node { path, mistakes, games }));
        }
        examiner.observer.began(stage, to_ask.len());
        let turns = examiner.ask(&to_ask.iter().map(|node| &node.path).collect::<Vec<_>>(), examiner.observer)?;
        for (node, turn) in to_ask.iter().zip(turns) {
            let mistakes = node.mistakes.and(examiner.assess(&turn)?.mistakes);
            next.add(Node { path: turn.after(), mistakes, games: node.games });
        }
        nodes = next.nodes;
    }
    Ok(())
}
