//! What a text states is obeyed.

use noughts_core::notation::{CellError, FieldNames, Numbering, ReadError, Reader};
use noughts_core::{Mark, Preset};

use super::entries;

/// Each record as its board, rules and side to move, or as `!`.
fn read(text: &str, reader: Reader) -> Vec<String> {
    let positions =
        entries(text, reader, FieldNames::new()).into_iter().map(|entry| entry.record.map(|it| *it.position()));
    positions
        .map(|it| it.map_or("!".into(), |it| format!("{it} {} {} {}", it.rules().variant(), it.rules().k(), it.turn())))
        .collect()
}

#[test]
fn a_stated_turn_is_obeyed() {
    let expected = ["XO./.../... freestyle 3 O"];
    for caption in ["O to move", "It is Player O's turn.", "Next player: o", "轮到 O", "# White to play", "O started"]
    {
        for text in [
            format!("XO.\n...\n...\n\n{caption}"),
            format!("{caption}\nXO./.../..."),
            format!("{{\"board\": \"XO./.../...\\n{caption}\"}}").replace("# ", ""),
        ] {
            assert_eq!(read(&text, Reader::new()), expected, "{text}");
        }
    }
    for text in [
        "board,player\nXO./.../...,O",
        "{\"board\": \"XO./.../...\", \"mark\": 2}",
        "XO./.../... first=O",
        "XO....... O to move",
        "board,xIsNext\nXO./.../...,false",
        "XO.   # O to move\n...\n...",
    ] {
        assert_eq!(read(text, Reader::new()), expected, "{text}");
    }
}

#[test]
fn captions_go_with_their_own_boards() {
    for (text, turns) in [
        ("O to move\nXO./.../...\nX to move\nXO./.../...", "OX"),
        ("XO./.../...\nO to move\nXO./.../...\nX to move", "OX"),
        ("XO./.../...\n\nO to move\nXO./.../...", "XO"),
        ("XO./.../...\nXO./.../...\n\nO to move", "XO"),
    ] {
        assert_eq!(read(text, Reader::new()).iter().map(|it| &it[it.len() - 1..]).collect::<String>(), turns, "{text}");
    }
}

#[test]
fn a_log_that_names_the_last_mover_is_not_read_as_begun_by_o() {
    let log = "board,player\nX../.../...,X\nXO./.../...,O";
    assert_eq!(read(log, Reader::new()), ["!", "!"]);
    assert_eq!(
        read(log, Reader::new().first(Some(Mark::X))),
        ["X../.../... freestyle 3 O", "XO./.../... freestyle 3 X"]
    );
}

#[test]
fn a_set_up_position_needs_its_turn() {
    assert_eq!(read("XX./.../...", Reader::new()), ["!"]);
    for (text, reader) in [
        ("XX./.../...", Reader::new().turn(Some(Mark::O))),
        ("O to move\nXX./.../...", Reader::new()),
        ("(;GM[4]SZ[3]AB[aa:ca]AE[ca]PL[W])", Reader::new()),
    ] {
        assert_eq!(read(text, reader), ["XX./.../... freestyle 3 O"], "{text}");
    }
    assert_eq!(read("X to move\nXX./.../...", Reader::new().turn(Some(Mark::O))), ["!"]);
}

#[test]
fn stated_rules_are_obeyed_or_refused() {
    const GRID: &str = ".....\n.....\n.....\n.....\n.XO..";
    for (words, rules) in [
        ("Let's play Connect Four!", "gravity 4"),
        ("You need 4 in a row to win.", "freestyle 4"),
        ("Careful, I have two in a row!", "freestyle 5"),
        ("5x5, win length 4", "freestyle 4"),
        ("Your turn. Get 4 in a row, in any direction.", "freestyle 4"),
        ("Rules: renju", "renju 5"),
        ("# k=3", "freestyle 3"),
        ("5x5, 4 in a row, exact rules", "exact 4"),
    ] {
        for text in [format!("{words}\n{GRID}"), format!("{GRID}\n{words}")] {
            assert_eq!(read(&text, Reader::new()), [format!("{} {rules} X", GRID.replace('\n', "/"))], "{text}");
        }
    }
    for words in ["A game of Pente", "Ultimate tic-tac-toe", "Rules: house", "On a 6x6 board"] {
        assert_eq!(read(&format!("{words}\n{GRID}"), Reader::new()), ["!"], "{words}");
    }
    assert_eq!(read("[Size \"4\"]\n[K \"3\"]\n1. a1", Reader::new()), ["X.../..../..../.... freestyle 3 O"]);
    let exact = Reader::new().rules("exact".parse().ok());
    assert!(matches!(exact.position(r#"{"rules": "gravity", "board": "3x3"}"#), Err(ReadError::OtherRules(..))));
}

#[test]
fn a_stacked_board_needs_its_rules_or_k() {
    let stacked = format!("{}..XO...", "......./".repeat(5));
    assert_eq!(Reader::new().position(&stacked), Err(ReadError::Stacked));
    assert_eq!(Reader::new().position(&stacked.replace('/', "")), Err(ReadError::Stacked));
    assert!(Reader::new().k(Some(5)).position(&stacked).is_ok());
    let uci = format!("{}x,{}o,{}draw", "b,".repeat(12), "b,".repeat(5), "b,".repeat(23));
    let connectx = format!(r#"{{"columns": 7, "rows": 6, "inarow": 4, "board": [{}1,2,0,0,0]}}"#, "0,".repeat(37));
    let episode =
        connectx.replace(r#""columns""#, r#""configuration": {"columns""#).replace(r#", "board""#, r#"}, "board""#);
    let discs = Reader::new().rules(Some(Preset::ConnectFour));
    for (text, reader) in [
        (uci.as_str(), Reader::new()),
        (&connectx, Reader::new()),
        ("34 -1", discs),
        ("3, 4", discs),
        (&episode, Reader::new()),
    ] {
        assert_eq!(read(text, reader), [format!("{stacked} gravity 4 X")], "{text}");
    }
}

#[test]
fn moves_are_in_the_labels_of_their_drawing() {
    for (drawing, played, numbering, expected) in [
        ("3 X X .\n2 O O .\n1 . . .\n  a b c", "c3", None, ".../OO./XX. c3"),
        ("3 X X .\n2 O O .\n1 . . .\n  a b c", "2", Some(Numbering::Index), ".../OO./XX. c3"),
        ("  1 2 3\nA X X .\nB O O .\nC . . .", "A3", None, "XO./XO./... a3"),
        ("  a b c\n0 X X .\n1 O O .\n2 . . .", "c0", None, "XX./OO./... c1"),
        ("  0 1 2\n2 X X .\n1 O O .\n0 . . .", "2,2", Some(Numbering::RowCol), "XX./OO./... c1"),
        ("Connect Four\n4 . . . .\n3 . . . .\n2 . . . .\n1 X . . .", "a2", None, "..../..../..../X... a3"),
    ] {
        let record = Reader::new()
            .numbering(numbering)
            .read(&format!("{{\"board\": {drawing:?}, \"move\": {played:?}}}"))
            .unwrap();
        assert_eq!(format!("{} {}", record.position(), record.played().unwrap().unwrap()), expected, "{drawing}");
    }
    let warnings =
        |text: &str| Reader::new().read(text).unwrap().warnings().iter().map(ToString::to_string).collect::<Vec<_>>();
    assert_eq!(
        warnings("  0 1 2\n0 X . .\n1 . . .\n2 . . ."),
        ["your row 0 is our row 1", "your column 0 is our column a"]
    );
    assert!(warnings("3 X . .\n2 . . .\n1 . . .\n  a b c").is_empty());
}

#[test]
fn the_columns_of_a_log_are_never_counted_by_a_guess() {
    let played = |labels: &str, played: &str, numbering| {
        let board = format!("{labels}\n{}", ". . . .\n".repeat(4));
        let reader = Reader::new().rules("gravity".parse().ok()).numbering(numbering);
        reader.read(&format!("{{\"board\": {board:?}, \"move\": {played:?}}}")).unwrap().played().unwrap()
    };
    for text in ["0", "2", "4", "I play column 2."] {
        assert!(matches!(played("", text, None), Err(CellError::NoNumbering(_))), "{text}");
    }
    for (labels, text, numbering) in [
        ("", "1", Some(Numbering::Column)),
        ("", "2", Some(Numbering::Column1)),
        ("", "b", None),
        ("", "b4", None),
        ("0 1 2 3", "1", None),
        ("1 2 3 4", "2", None),
    ] {
        assert_eq!(played(labels, text, numbering).unwrap().to_string(), "b4", "{labels} {text}");
    }
}

#[test]
fn rows_that_could_be_flat_boards_keep_their_labels() {
    let row = |number: usize| format!("{number:2} {}{}\n", if number == 1 { "X" } else { "." }, " .".repeat(14));
    let expected = format!("X{}{} freestyle 5 O", ".".repeat(14), "/...............".repeat(14));
    assert_eq!(read(&(1..=15).rev().map(row).collect::<String>(), Reader::new()), [&*expected]);
    assert_eq!(read(&(1..=15).map(row).collect::<String>(), Reader::new()), [expected]);
}
