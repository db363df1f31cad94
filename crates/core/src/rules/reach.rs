//! Which boards a game can reach, and who has won on them.

use std::collections::HashSet;

use super::CellSet;
use super::bits::Bits;
use crate::{Board, Mark, PositionError, Rules, Variant};

/// The boards that the search for an order of drops may try. If that settles nothing, the board is accepted.
const MAX_ORDER_BOARDS: usize = 1 << 16;

/// Checks that a game begun by `first` reaches a board, and returns the side that has won by the marks on it.
pub(super) fn played(board: &Board, rules: Rules, first: Mark) -> Result<Option<Mark>, PositionError> {
    check_shape(board, rules)?;
    let leader = [Mark::X, Mark::O].into_iter().find(|&mark| board.count(mark) > board.count(mark.other()));
    if let Some(mark) = leader {
        let (marks, others) = (board.count(mark), board.count(mark.other()));
        if marks > others + 1 {
            return Err(PositionError::MovedTwice { mark, marks, others });
        }
    }
    let last = leader.unwrap_or(first.other());
    let line = sole_line(board, rules)?;
    let mut last_moves = CellSet::ALL;
    if let Some((winner, shared)) = line {
        last_moves = winning_moves(board, rules, winner, shared)?;
        if last != winner {
            return Err(PositionError::MovedAfterWin { winner, fits_other_starter: leader.is_none() });
        }
    }
    if leader == Some(first.other()) {
        return Err(PositionError::OtherStarted(first.other()));
    }
    let winner = line.map(|(winner, _)| winner);
    match rules.variant() {
        Variant::Freestyle | Variant::Exact => Ok(winner),
        Variant::Gravity => {
            let may_swap = leader.is_none() && winner.is_none();
            check_order(board, last, last_moves, may_swap).map(|()| winner)
        }
        // X's last move may have been a foul, which loses. Marks that make other fouls can come from allowed moves.
        Variant::Renju => match rules.overline(board.mask(Mark::X)) {
            Some(cell) if last == Mark::O => Err(PositionError::Overline(cell)),
            Some(_) => Ok(winner.or(Some(Mark::O))),
            None => Ok(winner),
        },
    }
}

/// The same for marks that were set up in any numbers and any order.
pub(super) fn set_up(board: &Board, rules: Rules) -> Result<Option<Mark>, PositionError> {
    check_shape(board, rules)?;
    Ok(sole_line(board, rules)?.map(|(winner, _)| winner))
}

fn check_shape(board: &Board, rules: Rules) -> Result<(), PositionError> {
    let size = rules.size();
    if board.size() != size {
        return Err(PositionError::OtherSize { board: board.size(), rules: size });
    }
    match rules.variant() {
        Variant::Freestyle | Variant::Exact | Variant::Renju => Ok(()),
        Variant::Gravity => {
            let floating = !board.empty_mask() & board.empty_mask() >> size.width() as u32;
            size.cells_in(floating).next().map_or(Ok(()), |cell| Err(PositionError::Floating(cell)))
        }
    }
}

/// The side that has a line, with the marks that all its lines share.
fn sole_line(board: &Board, rules: Rules) -> Result<Option<(Mark, CellSet)>, PositionError> {
    let line = |side: Mark| {
        let marks = (board.count(side) >= rules.k()).then(|| board.mask(side))?;
        Some((side, rules.shared_by_lines(side, marks)?))
    };
    match (line(Mark::X), line(Mark::O)) {
        (Some(_), Some(_)) => Err(PositionError::TwoWinners),
        (x, o) => Ok(x.or(o)),
    }
}

/// Those of the marks on all the winner's lines that can have been the last move.
fn winning_moves(board: &Board, rules: Rules, winner: Mark, shared: CellSet) -> Result<CellSet, PositionError> {
    let mut moves = shared;
    if !rules.wins_with_overline(winner) {
        // The move must not have lengthened an earlier win into an overline.
        let was_open =
            |&index: &usize| rules.shared_by_lines(winner, board.mask(winner) ^ CellSet::single(index)).is_none();
        moves = shared.indices().filter(was_open).collect();
    }
    if !moves.any() {
        return Err(PositionError::SeparateLines(winner));
    }
    if rules.is_by_column() && !(moves & tops(board.size().width(), !board.empty_mask())).any() {
        return Err(PositionError::Buried { winner, cell: rules.size().cell_at(moves.first()) });
    }
    Ok(moves)
}

/// The discs with none above them.
fn tops(width: usize, discs: CellSet) -> CellSet {
    discs & !(discs << width as u32)
}

/// Checks that the discs can be taken back in turn, from one of `last_moves` by `last`.
fn check_order(board: &Board, last: Mark, last_moves: CellSet, may_swap: bool) -> Result<(), PositionError> {
    let dead_end = |last: Mark| {
        let (marks, width) = (board.masks(), board.size().width());
        let mut search = OrderSearch { marks, width, dead_ends: HashSet::new(), deepest: (marks[0] | marks[1], last) };
        (!search.empties(marks[0] | marks[1], last, last_moves)).then_some(search.deepest)
    };
    let Some((discs, mark)) = dead_end(last) else { return Ok(()) };
    let cell = board.size().cell_at(tops(board.size().width(), discs).first());
    Err(PositionError::NoOrder {
        cell,
        mark,
        fits_starter: (may_swap && dead_end(last.other()).is_none()).then_some(last),
    })
}

struct OrderSearch {
    marks: [CellSet; 2],
    width: usize,
    dead_ends: HashSet<[u64; CellSet::CAPACITY / 64]>,
    /// The dead end with the fewest discs, and the side that had none to take back.
    deepest: (CellSet, Mark),
}

impl OrderSearch {
    /// Whether the discs can all be taken back, or the search has run out of tries. High discs go first.
    fn empties(&mut self, discs: CellSet, side: Mark, among: CellSet) -> bool {
        let key = std::array::from_fn(|word| discs.word(word));
        if !discs.any() || self.dead_ends.len() >= MAX_ORDER_BOARDS {
            return true;
        } else if self.dead_ends.contains(&key) {
            return false;
        }
        let choices = tops(self.width, discs) & self.marks[side as usize] & among;
        if choices.indices().any(|disc| self.empties(discs ^ CellSet::single(disc), side.other(), CellSet::ALL)) {
            return true;
        }
        if discs.count() < self.deepest.0.count() {
            self.deepest = (discs, side);
        }
        self.dead_ends.insert(key);
        false
    }
}
