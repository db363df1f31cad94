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
    let (grids, mover) = (grids(text, position.size()), position.to_move()?);
    let shown =
        |held_by| grids.iter().find_map(|grid| Some((grid, changed_cell(grid, position.board(), mover, held_by)?)));
    let (grid, cell) = shown(None).or_else(|| shown(Some(mover.other())))?;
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
mod tests {
    use noughts_core::Rules;

    use super::*;

    /// A drawing with `@` for each cell, and the symbols of X, O and a blank, where `#` is the cell's number.
    const STYLES: [(&str, [&str; 3]); 25] = [
        (" @ | @ | @\n---+---+---\n @ | @ | @\n---+---+---\n @ | @ | @\n", ["X", "O", "#"]),
        ("@|@|@\n-+-+-\n@|@|@\n-+-+-\n@|@|@\n", ["O", "X", " "]),
        ("@|@|@\n@|@|@\n@|@|@\n", ["x", "0", "#"]),
        ("@ | @ | @ | \n@ | @ | @ | \n@ | @ | @ | \n", ["X", "O", " "]),
        ("-------\n|@|@|@|\n-------\n|@|@|@|\n-------\n|@|@|@|\n-------\n", ["H", "C", " "]),
        ("    A   B   C\n1 | @ | @ | @ \n2 | @ | @ | @ \n3 | @ | @ | @ \n", ["X", "O", " "]),
        ("  0   1   2\n0 @ | @ | @\n  ---------\n1 @ | @ | @\n  ---------\n2 @ | @ | @\n", ["X", "O", " "]),
        (
            "  ┌───┬───┬───┐\n1 │ @ │ @ │ @ │\n  ├───┼───┼───┤\n2 │ @ │ @ │ @ │\n  ├───┼───┼───┤\n3 │ @ │ @ │ @ │\n",
            ["●", "○", " "],
        ),
        (
            "   |   |\n @ | @ | @\n   |   |\n-----------\n   |   |\n @ | @ | @\n   |   |\n-----------\n   |   |\n @ | @ | @\n   |   |\n",
            ["X", "O", " "],
        ),
        (
            "\t   |   |\n\t @ | @ | @\n\t___|___|___\n\t   |   |\n\t @ | @ | @\n\t___|___|___\n\t   |   |\n\t @ | @ | @\n\t   |   |\n",
            ["X", "O", " "],
        ),
        ("_@_|_@_|_@_\n_@_|_@_|_@_\n @ | @ | @ \n", ["X", "O", "_"]),
        (" @ | @ | @      1 | 2 | 3\n @ | @ | @      4 | 5 | 6\n @ | @ | @      7 | 8 | 9\n", ["X", "O", " "]),
        ("| @ || @ || @ |\n---------------\n| @ || @ || @ |\n---------------\n| @ || @ || @ |\n", ["X", "O", " "]),
        ("@ @ @\n@ @ @\n@ @ @\n", ["X", "O", "-"]),
        ("@ @ @ \n\n@ @ @ \n\n@ @ @ \n\n", ["X", "O", "_"]),
        ("@ @ @\n@ @ @\n@ @ @\n", ["X", "O", " "]),
        ("  0 1 2\n0 @ @ @\n1 @ @ @\n2 @ @ @\n", ["1", "2", "0"]),
        ("@\t@\t@\n@\t@\t@\n@\t@\t@\n", ["X", "O", "#"]),
        ("@@@\n@@@\n@@@\n", ["X", "O", "."]),
        ("@@@\n@@@\n@@@\n", ["❌", "⭕\u{fe0f}", "⬜"]),
        ("[@][@][@]\n[@][@][@]\n[@][@][@]\n", ["X", "O", " "]),
        ("[@, @, @]\n[@, @, @]\n[@, @, @]\n", ["'X'", "'O'", "None"]),
        ("[[@ @ @]\n [@ @ @]\n [@ @ @]]\n", [" 1.", "-1.", " 0."]),
        ("[[@ @ @]\n [@ @ @]\n [@ @ @]]\n", ["'X'", "'O'", "' '"]),
        ("Board: [[@, @, @], [@, @, @], [@, @, @]]\n", ["1", "-1", "0"]),
    ];

    fn draw((frame, symbols): (&str, [&str; 3]), position: &Position) -> String {
        position.size().cells().enumerate().fold(frame.to_owned(), |text, (index, cell)| {
            let symbol = symbols[position.board().get(cell).map_or(2, |mark| mark as usize)];
            text.replacen('@', &symbol.replace('#', &(index + 1).to_string()), 1)
        })
    }

    #[test]
    fn finds_each_move_in_every_style_and_none_before_it_is_drawn() {
        let mut dice = fastrand::Rng::with_seed(1);
        for style in STYLES {
            for opening in Size::CLASSIC.cells() {
                let (mut position, mut cell) = (Position::start(Rules::CLASSIC, Mark::X), Some(opening));
                while let Some(played) = cell {
                    let next = position.play(played).unwrap();
                    let (before, after) = (draw(style, &position), draw(style, &next));
                    assert!(has_board(&after, Size::CLASSIC), "{after}");
                    assert_eq!(next_move(&before, &position), None, "{before}");
                    for text in
                        [format!("{before}{after}"), format!("{before}\nI think...\n\n{after}Your move (1-9): ")]
                    {
                        assert_eq!(next_move(&text, &position), Some(played), "{text}");
                    }
                    (position, cell) = (next, dice.choice(next.moves().collect::<Vec<_>>()));
                }
            }
        }
    }

    #[test]
    fn sees_a_mark_overwritten_but_no_move_in_two() {
        let position: Position = "XO./.X./...".parse().unwrap();
        assert_eq!(next_move("X O .\n. O .\n. . .", &position), "b2".parse().ok());
        assert_eq!(next_move("X O O\n. X .\n. . O", &position), None);
        assert_eq!(next_move("X O O\n. X .\n. . .\n\nX O O\n. X .\n. . O", &position), None);
    }

    #[test]
    fn prose_is_no_board() {
        assert!(!has_board("Welcome to it\nYou are X\nI go now\n\n\nYour move: ", Size::CLASSIC));
    }
}
