//! Games of five in a row that the search plays against itself from random openings, and their text.
//!
//! A game is one line: the board's side, the cells of the opening, each later move as `cell,best,score`, and `won` if
//! the side to move then wins by fours.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use fastrand::Rng;

use crate::heuristic::alpha_beta::AlphaBeta;
use crate::patterns::network::{Network, UNIT};
use crate::patterns::{PatternBoard, Threat};
use crate::rules::bits::Bits;
use crate::{Mark, Preset, Rules, Size, Unlimited, Variant};

/// Later positions are mostly drawn, and teach little.
const MAX_MOVES: usize = 80;

#[derive(Clone, Copy)]
pub(super) struct Move {
    pub cell: usize,
    /// The search's choice, which now and then is not played.
    pub best: usize,
    pub score: i32,
}

/// A game of self-play. It reads and prints as one line.
pub struct Game {
    pub(super) side: usize,
    opening: Vec<usize>,
    pub(super) moves: Vec<Move>,
    /// Whether the side to move at the end wins by fours.
    pub(super) is_decided: bool,
}

pub(super) fn rules(variant: Variant, side: usize) -> Option<Rules> {
    Size::new(side, side).and_then(|size| Preset::Of(variant).rules(size, Some(5))).ok()
}

/// A few marks near each other, which the network rates within `limit` log-odds of level.
pub(super) fn random_opening(board: &mut PatternBoard, limit: f32, random: &mut Rng) -> Vec<usize> {
    let side = board.rules().size().width();
    loop {
        let (radius, mut cells) = (random.usize(2..=4), Vec::new());
        let corner = [(); 2].map(|()| random.usize(..side - 2 * radius));
        for _ in 0..random.usize(1..=7) {
            let [x, y] = corner.map(|least| least + random.usize(..=2 * radius));
            if board.empty().has(y * side + x) {
                board.play(y * side + x, mover_after(cells.len()));
                cells.push(y * side + x);
            }
        }
        let value = board.value(mover_after(cells.len()));
        cells.iter().for_each(|_| board.undo());
        if value.abs() < limit {
            return cells;
        }
    }
}

const fn mover_after(moves: usize) -> Mark {
    if moves.is_multiple_of(2) { Mark::X } else { Mark::O }
}

impl Game {
    pub(super) fn play(variant: Variant, network: &Arc<Network>, nodes: u64, random: &mut Rng) -> Self {
        // Tournaments play the other rules on 15x15 alone.
        let side = if variant == Variant::Freestyle { [11, 20, 15][random.usize(..8).min(2)] } else { 15 };
        let mut board = PatternBoard::new(rules(variant, side).expect("five fit"), Arc::clone(network));
        let opening = random_opening(&mut board, [0.5, 1.0, 1.0, f32::INFINITY][random.usize(..4)], random);
        let mut game = Self { side, opening, moves: Vec::new(), is_decided: false };
        let (mut mover, mut search) = (game.open(&mut board), AlphaBeta::new(board));
        while game.moves.len() < MAX_MOVES && !game.is_decided {
            let step = think(&mut search, mover, nodes, random);
            search.board.play(step.cell, mover);
            game.moves.push(step);
            mover = mover.other();
            game.is_decided = search.board.count(mover, Threat::Five) > 0 || search.board.four_chain(mover).is_some();
        }
        game
    }

    /// Plays the opening on an empty board, and returns the side to move.
    pub(super) fn open(&self, board: &mut PatternBoard) -> Mark {
        self.opening.iter().enumerate().for_each(|(moves, &cell)| board.play(cell, mover_after(moves)));
        mover_after(self.opening.len())
    }
}

fn think(search: &mut AlphaBeta, mover: Mark, nodes: u64, random: &mut Rng) -> Move {
    let is_forced = search.board.count(mover.other(), Threat::Five) > 0;
    search.start(mover, |_| 0);
    search.deepen(if is_forced { nodes / 4 } else { nodes }, &Unlimited);
    let (score, best) = (search.score(), search.ranked().next().expect("the board is not full"));
    // Searches meet many poor moves, so the games need some too.
    let (board, mut slips) = (&search.board, Vec::new());
    if !is_forced && random.u8(..10) == 0 {
        let margin = (random.f32() * 6.0 * UNIT) as i32;
        board.rank(mover, board.allowed(mover, board.plausible_moves(mover)), margin, &mut slips);
    }
    Move { cell: random.choice(slips).map_or(best, |slip| slip.cell.into()), best, score }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.side)?;
        self.opening.iter().try_for_each(|cell| write!(f, " {cell}"))?;
        self.moves.iter().try_for_each(|Move { cell, best, score }| write!(f, " {cell},{best},{score}"))?;
        f.write_str(if self.is_decided { " won" } else { "" })
    }
}

impl FromStr for Game {
    type Err = String;

    fn from_str(line: &str) -> Result<Self, String> {
        let read = || {
            let mut words = line.trim_end_matches(" won").split(' ');
            let side = words.next()?.parse().ok().filter(|&side| rules(Variant::Freestyle, side).is_some())?;
            let mut game = Self { side, opening: Vec::new(), moves: Vec::new(), is_decided: line.ends_with(" won") };
            let cell = |word: &str| word.parse().ok().filter(|&cell| cell < side * side);
            for word in words {
                match word.split(',').collect::<Vec<_>>()[..] {
                    [played] => game.opening.push(cell(played)?),
                    [played, best, score] => {
                        game.moves.push(Move { cell: cell(played)?, best: cell(best)?, score: score.parse().ok()? });
                    }
                    _ => return None,
                }
            }
            Some(game)
        };
        read().ok_or_else(|| format!("`fit play` did not write this line: {}", crate::notation::quote(line)))
    }
}
