//! Finds a program's move in the boards that it draws.
//!
//! The game so far is known, so no symbol needs a name. A drawing shows the move if the cells of each side hold one
//! symbol, the program's symbol is in exactly one more cell, and the rest look blank.

use std::collections::HashSet;

use noughts_core::{Board, Cell, Mark, Position, Size};

use super::rows::{Cut, Row, readings};

/// The most lines from one row of a board to the next.
const LARGEST_STRIDE: usize = 6;
/// Only the end of a long output is searched.
const SEARCHED_LINES: usize = 500;

/// The cell that the side to move has played: an empty one if any drawing shows that, or else one that it overwrote.
pub fn next_move(text: &str, position: &Position) -> Option<Cell> {
    let (size, mover) = (position.size(), position.to_move()?);
    let (mut grids, has_gravity) = (grids(text, size), position.rules().is_by_column());
    if has_gravity {
        // Discs that hang from the top row show a board that is drawn upside down.
        let turned = |grid: &Row| grid.rchunks(size.width()).flatten().cloned().collect();
        grids.extend(grids.iter().map(turned).collect::<Vec<Row>>());
    }
    let shown = |board: Board, held_by| {
        let cells = grids.iter().filter_map(|grid| Some((grid, changed_cell(grid, &board, mover, held_by)?)));
        cells.min_by_key(|&(_, cell)| position.play(cell).is_err())
    };
    // Discs often differ only in colour, and then all look like the mover's. Where one side has a single disc, or one
    // cell is left, that is also how other things look.
    let board = *position.board();
    let alike = Board::from_fn(size, |cell| board.get(cell).and(Some(mover)));
    let (grid, cell) = shown(board, None)
        .or_else(|| shown(alike, None).filter(|_| has_gravity && board.empty_count() > 1))
        .or_else(|| shown(board, Some(mover.other())).filter(|_| !has_gravity || board.count(mover.other()) > 1))?;
    // A program that goes on to move again is not playing this game.
    let moves_again = |next: Position| {
        let follows = |later: &&Row| later.iter().zip(grid).filter(|(a, b)| a != b).count() == 1;
        next.outcome().is_none()
            && grids.iter().filter(follows).any(|later| changed_cell(later, next.board(), mover, None).is_some())
    };
    (!position.play(cell).is_ok_and(moves_again)).then_some(cell)
}

/// Whether a text has something like a board, with at most two kinds of mark.
pub fn has_board(text: &str, size: Size) -> bool {
    let is_board = |grid: &Row| {
        let kinds = grid.iter().collect::<HashSet<_>>().len();
        let labelled: Vec<_> =
            grid.iter().enumerate().filter(|(_, label)| !["X", "O", "0"].contains(&label.as_str())).collect();
        kinds <= 3 || look_blank(&labelled, size)
    };
    grids(text, size).iter().any(is_board)
}

/// Every reading of some lines as the cells of a board, the likeliest first.
fn grids(text: &str, size: Size) -> Vec<Row> {
    let lines: Vec<&str> = text.lines().collect();
    let lines = &lines[lines.len().saturating_sub(SEARCHED_LINES)..];
    let rows: Vec<Vec<(Cut, Row)>> = lines.iter().map(|line| readings(line, size.width())).collect();
    let mut grids = Vec::new();
    // Padding looks like an empty row, so a reading that spans more of it is likelier. Then the latest board comes first.
    for stride in (1..=LARGEST_STRIDE).rev() {
        let span = stride * (size.height() - 1) + 1;
        for (top, block) in lines
            .windows(span)
            .enumerate()
            .rev()
            .filter(|&(top, block)| !rows[top].is_empty() && is_one_board(block, stride))
        {
            for (cut, _) in &rows[top] {
                let row = |line: usize| Some(rows[top + line].iter().find(|(other, _)| other == cut)?.1.clone());
                grids.extend(
                    (0..block.len()).step_by(stride).map(row).collect::<Option<Vec<_>>>().map(|it| it.concat()),
                );
            }
        }
    }
    grids.extend(
        lines
            .iter()
            .rev()
            .filter(|line| line.len() >= size.area())
            .flat_map(|line| readings(line, size.area()))
            .map(|(_, cells)| cells),
    );
    grids
}

/// Whether the same ruling lies between each two rows, and hides no rows, as it would between those of two boards.
fn is_one_board(block: &[&str], stride: usize) -> bool {
    let ruling = &block[1..stride];
    let is_row = |line: &&str| block.iter().step_by(stride).any(|row| row == line);
    let is_repeated =
        || block[1..].chunks(stride).all(|gap| gap.iter().zip(ruling).all(|(a, b)| a.trim_end() == b.trim_end()));
    let has_marks = || ruling.iter().any(|line| line.contains(char::is_alphanumeric));
    let has_rows_every = |step: usize| stride.is_multiple_of(step) && block[..stride].iter().step_by(step).all(is_row);
    stride == 1 || is_repeated() && !has_marks() && !(1..stride).any(has_rows_every)
}

/// The one cell in which a grid differs from a board, if `held_by` held it and now the mover does.
fn changed_cell(grid: &Row, board: &Board, mover: Mark, held_by: Option<Mark>) -> Option<Cell> {
    let size = board.size();
    let holders: Vec<Option<Mark>> = size.cells().map(|cell| board.get(cell)).collect();
    let fits = |&changed: &usize| {
        let holder = |index: usize| if index == changed { Some(mover) } else { holders[index] };
        let cells_of = |mark| grid.iter().enumerate().filter(|&(index, _)| holder(index) == mark).collect::<Vec<_>>();
        let (blanks, own, others) = (cells_of(None), cells_of(Some(mover)), cells_of(Some(mover.other())));
        let is_one_symbol = |marks: &[(usize, &String)]| match marks {
            [] => true,
            // A lone mark could be just one more numbered cell.
            [(_, symbol)] if look_blank(&[&blanks, marks].concat(), size) && blanks.len() > 1 || symbol.is_empty() => {
                false
            }
            [(_, symbol), ..] => {
                marks.iter().all(|mark| mark.1 == *symbol)
                    && grid.iter().filter(|it| it == symbol).count() == marks.len()
            }
        };
        // A first mark on top of another's is drawn just as no move is.
        (held_by.is_none() || own.len() > 1)
            && is_one_symbol(&own)
            && is_one_symbol(&others)
            && look_blank(&blanks, size)
    };
    let known = holders.iter().position(|&holder| holder == Some(mover)).map(|index| &grid[index]);
    let is_candidate = |&index: &usize| holders[index] == held_by && known.is_none_or(|symbol| *symbol == grid[index]);
    size.cell((0..grid.len()).filter(is_candidate).find(fits)?)
}

/// Whether some cells, given by index, are all alike, or are labelled with their own numbers, letters or names.
fn look_blank(cells: &[(usize, &String)], size: Size) -> bool {
    let value = |label: &str| match label.chars().collect::<Vec<_>>()[..] {
        [single] if !single.is_ascii_digit() => Some(i64::from(u32::from(single))),
        _ => label.parse().ok(),
    };
    let (width, height) = (size.width(), size.height());
    let orders: [&dyn Fn(usize) -> usize; 3] =
        [&|index| index, &|index| (height - 1 - index / width) * width + index % width, &|index| {
            index % width * height + index / width
        }];
    let counts = |order: &&dyn Fn(usize) -> usize| {
        let offsets: Vec<_> =
            cells.iter().map(|&(index, label)| value(label)?.checked_sub(order(index) as i64)).collect();
        offsets.iter().all(|offset| offset.is_some() && *offset == offsets[0])
    };
    let is_name = |label: &str| label.chars().count() > 1 && label.ends_with(|c: char| c.is_ascii_digit());
    let names: HashSet<&String> = cells.iter().map(|cell| cell.1).filter(|label| is_name(label)).collect();
    cells.iter().all(|cell| cell.1 == cells[0].1) || orders.iter().any(counts) || names.len() == cells.len()
}

#[cfg(test)]
mod tests;
