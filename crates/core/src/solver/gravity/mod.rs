//! The search under gravity, on boards whose columns fit a word. `docs/gravity.md` gives the reason for each rule.
//!
//! This file turns a question about a position into a goal for a node's score, and the bound that is found back again.
//! The other files' functions are forced inline, so that they are compiled with x86's extensions and 7x6's constants.

mod claimeven;
// The web page goes without the network, which would be a third of its download.
#[cfg(not(target_family = "wasm"))]
pub(crate) mod connect_four;
mod game;
mod grid;
mod node;
mod pairing;
mod search;
mod settle;
#[cfg(test)]
mod tests;

use self::game::{AnyBoard, Game};
use self::grid::{Grid, Word};
use self::node::{Node, win_leaving};
use self::settle::last_ply;
use super::monitor::{Monitor, Stopped};
use super::proof::claim::Goal;
use super::shared::parallel::{Halt, Worker};
use super::shared::table::Key;
use super::shared::{Answer, Question, SearchContext};
use crate::rules::CellSet;
use crate::rules::bits::{Bits, USES_U128};
use crate::{Position, Rules, Variant};

/// The other searches salt their keys with 0 to 7.
const KIND: u64 = 8;

/// Whether this search plays these rules.
pub(super) fn applies_to(rules: Rules) -> bool {
    rules.variant() == Variant::Gravity && bits(rules) <= if USES_U128 { u128::BITS } else { u64::BITS }
}

fn bits(rules: Rules) -> u32 {
    (rules.size().width() * (rules.size().height() + 1)) as u32
}

/// Clones share the table of 7x6, which is made when it is first needed.
#[derive(Clone, Default)]
pub(super) struct GravitySearch {
    #[cfg(not(target_family = "wasm"))]
    table: std::sync::Arc<std::sync::OnceLock<connect_four::Table>>,
}

impl GravitySearch {
    /// Searches for about `budget` nodes a thread. Asking again resumes from what the table kept.
    pub fn ask(
        &self,
        context: &mut SearchContext,
        position: &Position,
        question: Question,
        budget: u64,
        monitor: &dyn Monitor,
    ) -> Result<Answer, Stopped> {
        if question.moves == 0 {
            return Ok(Answer::Fails);
        }
        let (rules, job) = (position.rules(), Job { context, position, question, budget, monitor });
        #[cfg(not(target_family = "wasm"))]
        if bits(rules) <= u64::BITS && grid(rules) == Grid::CONNECT_FOUR {
            return job.run(&connect_four::ConnectFour::new(self.table.get_or_init(connect_four::Table::new)));
        }
        let salt = Key::default().mix([rules.code(), KIND]).mix([KIND, rules.code()]);
        if USES_U128 && bits(rules) > u64::BITS {
            job.run(&AnyBoard::<u128> { grid: grid(rules), salt })
        } else {
            job.run(&AnyBoard::<u64> { grid: grid(rules), salt })
        }
    }
}

struct Job<'a> {
    context: &'a mut SearchContext,
    position: &'a Position,
    question: Question,
    budget: u64,
    monitor: &'a dyn Monitor,
}

impl Job<'_> {
    fn run<G: Game>(self, game: &G) -> Result<Answer, Stopped> {
        let Self { context, position, question, budget, monitor } = self;
        let (empty, is_movers) = (position.board().empty_count() as i32, position.turn() == question.attacker);
        let plies = 2 * question.moves.min(empty as u32) as i32 - i32::from(is_movers);
        let (root, least) = (node(&game.grid(), position), win_leaving(empty - plies).max(1));
        let search = |worker: Worker| search::bound(game, worker, &root, if is_movers { least } else { 1 - least });
        let score = match context.run(position.rules(), monitor, budget, search, search) {
            Ok(bound) if is_movers => bound,
            Ok(bound) => -bound,
            Err(Halt::Paused) => return Ok(Answer::Open),
            Err(Halt::Stopped) => return Err(Stopped),
        };
        let most_plies = empty - 2 * (score - 1);
        Ok(if score >= least { Answer::Wins((most_plies as u32 + u32::from(is_movers)) / 2) } else { Answer::Fails })
    }
}

/// The claims, as single cells, and the pairs by which the side that has just moved reaches its goal.
pub(super) fn follow_up(position: &Position, goal: Goal) -> Option<Vec<CellSet>> {
    fn find<B: Word>(grid: &Grid<B>, position: &Position, goal: Goal) -> Option<Vec<CellSet>> {
        let node = node(grid, position);
        if ((node.own_threats | node.other_threats) & node.playable(grid)).any() {
            return None;
        }
        let sets: Vec<B> = match claimeven::bound(grid, &node, i32::from(goal == Goal::Holds)) {
            Some((_, claims)) => claims.singles().collect(),
            None if goal == Goal::Wins => return None,
            None => {
                let plies = last_ply(node.empty(grid).count() as i32, 1);
                let pairing = pairing::find(grid, &node, plies).filter(|pairing| !pairing.omits_a_line)?;
                pairing.claims.singles().chain(pairing.pairs().iter().copied()).collect()
            }
        };
        let row = |cell: B| grid.height - 1 - cell.first() as u32 % (grid.height + 1);
        let cells = |set: B| set.singles().map(|cell| (row(cell) * grid.width + grid.column(cell)) as usize).collect();
        Some(sets.into_iter().map(cells).collect())
    }
    match position.rules() {
        rules if !applies_to(rules) => None,
        rules if USES_U128 && bits(rules) > u64::BITS => find::<u128>(&grid(rules), position, goal),
        rules => find::<u64>(&grid(rules), position, goal),
    }
}

fn grid<B: Word>(rules: Rules) -> Grid<B> {
    Grid::new(rules.size().width() as u32, rules.size().height() as u32, rules.k() as u32)
}

fn node<B: Word>(grid: &Grid<B>, position: &Position) -> Node<B> {
    let bit = |index: usize| grid.cell(index as u32 % grid.width, grid.height - 1 - index as u32 / grid.width);
    let discs = |side| position.board().mask(side).indices().fold(B::NONE, |discs, index| discs | bit(index));
    Node::new(grid, discs(position.turn()), discs(position.turn().other()))
}
