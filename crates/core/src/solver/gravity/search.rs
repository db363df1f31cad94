//! Does the mover score at least `goal`? A null-window search, which returns a bound on the score: a lower one if it
//! is `goal` or more, and otherwise an upper one.

use multiversion::multiversion;

use super::game::{Child, Game, Range};
use super::grid::{Grid, Word};
use super::node::{Node, win_leaving};
use super::settle::{Settled, settle};
use crate::rules::bits::Bits;
use crate::solver::shared::parallel::{Halt, Worker};
use crate::work;

/// The ranks of a move that is searched, and of one that is put off because another thread is in it.
const SEARCHED: i32 = i32::MIN;
const PUT_OFF: i32 = i32::MIN + 1;
/// The rules settle most nodes with few empty cells, so threads count so many fewer when they share out nodes.
const SETTLED_CELLS: u32 = 8;

struct Search<'a, G: Game> {
    game: &'a G,
    worker: Worker<'a>,
    /// The open moves of every node from the root to the present one.
    children: Vec<Child<G::Word>>,
    /// For each number of empty cells, the move that last reached its goal. Repeating it leads to known nodes.
    killers: [u8; 128],
}

/// Searches a node whose game is not won.
#[inline(never)]
pub(super) fn bound<G: Game>(game: &G, worker: Worker, node: &Node<G::Word>, goal: i32) -> Result<i32, Halt> {
    let grid = &game.grid();
    if (node.own_threats & node.playable(grid)).any() {
        return Ok(win_leaving(node.empty(grid).count() as i32 - 1));
    }
    let (node, turn) = match settle_root(grid, *node, goal) {
        Settled::Bound(bound) => return Ok(bound),
        Settled::Choice(node, turn) => (node, turn),
    };
    let key = node.key(grid);
    if let Some(bound) = game.get(&worker, key).answer(turn, goal) {
        return Ok(bound);
    }
    let mut search = Search { game, worker, children: Vec::with_capacity(64), killers: [u8::MAX; 128] };
    Ok(turn.score(visit(&mut search, &node, key, turn.goal(goal))?))
}

/// Out of line, so that all boards of one word share a copy.
#[inline(never)]
fn settle_root<B: Word>(grid: &Grid<B>, node: Node<B>, goal: i32) -> Settled<B> {
    settle(grid, node, goal)
}

/// Searches a node that has a choice of moves, and that the table does not answer.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn visit<G: Game>(search: &mut Search<G>, node: &Node<G::Word>, key: G::Word, goal: i32) -> Result<i32, Halt> {
    let (game, start, first) = (search.game, search.worker.count_node()?, search.children.len());
    let empty = node.empty(&game.grid()).count();
    work::count(256);
    let mut best = search.list_moves(node, goal);
    if best < goal && search.children.len() > first + 1 {
        let killer = usize::from(search.killers[empty as usize]);
        game.rank(node, goal, killer, &mut search.children[first..]);
    }
    let mut is_first = true;
    while best < goal
        && let Some(child) = search.children[first..].iter_mut().max_by_key(|child| child.rank)
        && child.rank > SEARCHED
    {
        // The first move is often the only one needed, so it is never put off. No move is put off twice.
        let (may_defer, cells) = (!is_first && child.rank > PUT_OFF, empty.saturating_sub(SETTLED_CELLS));
        let Some(_reserved) = search.worker.reserve(game.name(child.key), cells, may_defer) else {
            child.rank = PUT_OFF;
            continue;
        };
        child.rank = SEARCHED;
        let Child { cell, node, turn, key, .. } = *child;
        let known = if is_first { None } else { game.get(&search.worker, key).answer(turn, goal) };
        best = best.max(match known {
            Some(bound) => bound,
            None => turn.score(visit(search, &node, key, turn.goal(goal))?),
        });
        if best >= goal {
            search.killers[empty as usize] = cell.first() as u8;
        }
        is_first = false;
    }
    search.children.truncate(first);
    let range = if best >= goal { Range { lower: best, ..Range::ANY } } else { Range { upper: best, ..Range::ANY } };
    let nodes = search.worker.nodes() - start + 1;
    game.put(&mut search.worker, key, range, nodes)?;
    Ok(best)
}

impl<G: Game> Search<'_, G> {
    /// Lists the moves that neither the rules nor the table answer, and returns the best bound among the others.
    #[inline(always)]
    fn list_moves(&mut self, node: &Node<G::Word>, goal: i32) -> i32 {
        let (grid, first, mut best) = (&self.game.grid(), self.children.len(), Range::ANY.lower);
        for cell in node.safe_moves(grid).singles() {
            let next = node.play(grid, cell);
            match settle(grid, next, 1 - goal) {
                Settled::Bound(bound) if -bound >= goal => return -bound,
                Settled::Bound(bound) => best = best.max(-bound),
                Settled::Choice(node, turn) => {
                    let (key, threats) = (node.key(grid), next.other_threats);
                    self.children.push(Child { cell, threats, node, turn: turn.next(), key, rank: 0 });
                }
            }
        }
        // In a loop of their own, the misses of the cache overlap.
        for index in (first..self.children.len()).rev() {
            let Child { key, turn, .. } = self.children[index];
            if let Some(bound) = self.game.get(&self.worker, key).answer(turn, goal) {
                best = best.max(bound);
                self.children.swap_remove(index);
            }
        }
        best
    }
}
