use noughts_core::{Preset, Rules};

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
                for text in [format!("{before}{after}"), format!("{before}\nI think...\n\n{after}Your move (1-9): ")] {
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
fn finds_each_disc_of_connect_four() {
    let framed = format!(" 1 2 3 4 5 6 7\n{}---------------\n", "|@|@|@|@|@|@|@|\n".repeat(6));
    let ruled = "| @ | @ | @ | @ | @ | @ | @ |\n+---+---+---+---+---+---+---+\n".repeat(6);
    let (spaced, compact) = ("@ @ @ @ @ @ @\n".repeat(6) + "0 1 2 3 4 5 6\n", "@@@@@@@\n".repeat(6));
    let (mut dice, rules) =
        (fastrand::Rng::with_seed(1), Preset::ConnectFour.rules(Size::new(7, 6).unwrap(), None).unwrap());
    for style in [
        (framed.as_str(), ["R", "Y", " "]),
        (&ruled, ["Y", "R", " "]),
        (&spaced, ["1", "2", "0"]),
        (&spaced, ["●", "●", "."]),
        (&compact, ["🔴", "🟡", "⚪"]),
    ] {
        let mut position = Position::start(rules, Mark::X);
        while let Some((played, next)) = dice.choice(position.successors().collect::<Vec<_>>()) {
            let (before, after) = (draw(style, &position), draw(style, &next));
            let upside_down: String = after.lines().rev().flat_map(|line| [line, "\n"]).collect();
            assert_eq!(next_move(&before, &position), None, "{before}");
            assert_eq!(next_move(&format!("{before}\n{after}Column: "), &position), Some(played), "{after}");
            assert_eq!(next_move(&upside_down, &position), Some(played), "{upside_down}");
            position = next;
        }
    }
}

#[test]
fn prose_is_no_board() {
    assert!(!has_board("Welcome to it\nYou are X\nI go now\n\n\nYour move: ", Size::CLASSIC));
}
