//! Who is ahead where nothing is proven, and the moves that look best. None of it ever becomes a `Value`.

mod chance;
mod playout;
mod tree_search;
mod with_analysis;

use std::cmp::Reverse;

pub use chance::Chance;

use crate::heuristic::{self, Line};
use crate::rules::CellSet;
use crate::sorting::sort_short_list;
use crate::{Analysis, Cell, Monitor, NodeBudget, Outcome, Position, patterns};

/// About a thirtieth of a second, in nodes of the alpha-beta search and in moves of playouts.
const GLANCE_NODES: u64 = 30_000;
const GLANCE_MOVES: u64 = 300_000;

/// An estimate of a position: X's chance, and the best moves with their lines. It is never a result.
///
/// ```
/// use noughts_core::{Mark, NodeBudget, Opinion, Position, Rules, Unlimited};
///
/// let position = Position::start(Rules::standard("15x15".parse()?), Mark::X).play("a1".parse()?)?;
/// let opinion = Opinion::new(&position, 3, &NodeBudget::new(5000, &Unlimited)).unwrap();
/// assert_eq!(opinion.moves().len(), 3);
/// assert!(opinion.x_chance().get() < 0.5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opinion {
    position: Position,
    /// There is at least one.
    moves: Vec<Candidate>,
}

/// A move that looks good.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Candidate {
    x_chance: Chance,
    line: Vec<Cell>,
}

impl Opinion {
    /// Seeks the best `top` moves, and at least one; `None` only if the game is over.
    ///
    /// It answers even if the monitor stops it at once, and ends by itself after some seconds. It knows of no proof,
    /// so prefer [`Opinion::of_analysis`] wherever the moves are shown.
    pub fn new(position: &Position, top: usize, monitor: &dyn Monitor) -> Option<Self> {
        Self::ranked(position, search(position, position.legal(), top, monitor), top)
    }

    /// As [`Opinion::new`], among the moves that are not proven to lose; `None` if the result is proven.
    pub fn of_analysis(analysis: &Analysis, top: usize, monitor: &dyn Monitor) -> Option<Self> {
        if analysis.value().outcome().is_some() {
            return None;
        }
        let position = analysis.position();
        let with = |outcome| analysis.moves().iter().filter(move |(_, value)| value.outcome() == outcome);
        let unknown = with(None).map(|&(cell, _)| position.size().index_of(cell)).collect();
        let mut moves = search(position, unknown, top, monitor);
        moves
            .extend(with(Some(Outcome::Draw)).map(|&(cell, _)| Candidate { x_chance: Chance::EVEN, line: vec![cell] }));
        Self::ranked(position, moves, top)
    }

    fn ranked(position: &Position, mut moves: Vec<Candidate>, top: usize) -> Option<Self> {
        sort_short_list(&mut moves, |candidate| Reverse(candidate.x_chance.seen_by(position.turn())));
        moves.truncate(top.max(1));
        (!moves.is_empty()).then_some(Self { position: *position, moves })
    }

    /// The position that it is an opinion of.
    pub const fn position(&self) -> &Position {
        &self.position
    }

    /// X's chance after the best move.
    pub fn x_chance(&self) -> Chance {
        self.moves[0].x_chance
    }

    /// The moves, from the best for the side to move.
    pub fn moves(&self) -> &[Candidate] {
        &self.moves
    }
}

impl Candidate {
    /// The move.
    pub fn cell(&self) -> Cell {
        self.line[0]
    }

    /// X's chance after it.
    pub const fn x_chance(&self) -> Chance {
        self.x_chance
    }

    /// The play that the search expects, from this move on. Every move of it is legal.
    pub fn line(&self) -> &[Cell] {
        &self.line
    }
}

/// X's chance after a short search, which is always the same unless it is stopped; `None` if the game is over.
pub(crate) fn glance(position: &Position, monitor: &dyn Monitor) -> Option<Chance> {
    let nodes = if patterns::apply_to(position.rules()) { GLANCE_NODES } else { GLANCE_MOVES };
    Opinion::new(position, 1, &NodeBudget::new(nodes, monitor)).map(|opinion| opinion.x_chance())
}

/// At least the best `top` of some legal moves.
fn search(position: &Position, cells: CellSet, top: usize, monitor: &dyn Monitor) -> Vec<Candidate> {
    let top = top.max(1);
    let lines = if cells == CellSet::default() {
        Vec::new()
    } else if patterns::apply_to(position.rules()) {
        heuristic::best_lines(position, cells, top, monitor)
    } else {
        tree_search::best_lines(position, cells, top, monitor)
    };
    let candidate = |Line { cells, points }| {
        let mut end = *position;
        // A search's table may have mixed up two positions.
        let legal = |index| {
            let cell = end.size().cell(index)?;
            end = end.play(cell).ok()?;
            Some(cell)
        };
        Candidate { x_chance: Chance::of(position.turn(), points), line: cells.into_iter().map_while(legal).collect() }
    };
    lines.into_iter().map(candidate).collect()
}
