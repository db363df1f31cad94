//! Every line of play, a move at a time, so that the first defeat found is a shortest.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use noughts_core::{Mark, Position};

use super::examiner::{Examiner, Stopped};
use super::findings::Conduct;
use super::route::Route;

/// All the games that have come to one position.
struct Node {
    /// The one that makes the best example.
    route: Route,
    conduct: Conduct,
    games: u64,
}

#[derive(Default)]
struct Layer {
    nodes: Vec<Node>,
    places: HashMap<(Mark, Position), usize>,
}

impl Layer {
    fn add(&mut self, node: Node) {
        match self.places.entry((node.route.bot(), *node.route.position())) {
            Entry::Vacant(place) => {
                place.insert(self.nodes.len());
                self.nodes.push(node);
            }
            Entry::Occupied(place) => {
                let known = &mut self.nodes[*place.get()];
                known.games = known.games.saturating_add(node.games);
                if node.conduct.murkiness() < known.conduct.murkiness() {
                    (known.route, known.conduct) = (node.route, node.conduct);
                }
            }
        }
    }
}

pub fn every_line(examiner: &mut Examiner, starts: &[Route]) -> Result<(), Stopped> {
    let mut nodes: Vec<Node> =
        starts.iter().map(|route| Node { route: route.clone(), conduct: Conduct::default(), games: 1 }).collect();
    while let Some(node) = nodes.first() {
        let label =
            format!("positions at move {} of {}", node.route.moves().len() + 1, node.route.position().size().area());
        let (to_ask, others): (Vec<Node>, Vec<Node>) = nodes.into_iter().partition(|node| node.route.is_bots_turn());
        let mut next = Layer::default();
        for Node { route, conduct, games } in others {
            if route.is_over() {
                examiner.findings.count_games(&route, games);
                examiner.findings.keep_if_lost(&route, conduct);
            }
            route.position().moves().for_each(|cell| next.add(Node { route: route.then(cell), conduct, games }));
        }
        let _stage = examiner.progress.stage(&label, to_ask.len());
        let turns = examiner.ask(&to_ask.iter().map(|node| &node.route).collect::<Vec<_>>(), examiner.progress)?;
        for (node, turn) in to_ask.iter().zip(turns) {
            let conduct = node.conduct.and(examiner.mark(&turn)?.conduct);
            next.add(Node { route: turn.after(), conduct, games: node.games });
        }
        nodes = next.nodes;
    }
    Ok(())
}
