use noughts_core::notation::{CellError, Numbering, Reader, find_move};

use super::sized;

/// The starter, the size and the moves, or the error.
fn game(reader: Reader, text: &str, numbering: Option<Numbering>) -> String {
    reader.game(text, numbering).map_or_else(
        |error| error.to_string(),
        |game| format!("{} {} {:?}", game.start().first(), game.start().size(), game.moves()),
    )
}

#[test]
fn reads_a_list_of_moves_however_it_is_written() {
    let (index, pairs) = (Some(Numbering::Index), Some(Numbering::RowCol));
    for (text, numbering) in [
        ("b2_a3_c1", None),
        ("b2a3c1", None),
        ("B2-A3-C1", None),
        ("b2 -> a3 -> c1", None),
        ("X:b2 O:a3 X:c1", None),
        ("b2:X a3:O c1:X", None),
        ("1. b2 a3 2. c1 1-0", None),
        ("1) X plays b2.\n2) O plays a3.\n3) X plays **c1**!", None),
        ("Moves: ['b2', 'a3', 'c1']", None),
        ("B(B,2);W(A,3);B(C,1)", None),
        ("1、B2，2、A3，3、C1", None),
        ("黑B2 白A3 黑C1", None),
        ("b2 swap a3 c1 pass", None),
        ("b2 a3\nc1", None),
        ("b2\n\na3\n\nc1", None),
        ("1. b2 {the centre} a3\n2. c1", None),
        (r#"{"moves": [{"cell": "b2", "ms": 7}, {"cell": "a3", "ms": 7}, {"cell": "c1", "ms": 7}]}"#, None),
        ("board,move\n.../.../...,b2\n.../.X./...,a3\n.../.X./O..,c1", None),
        (r#"{"board": "..X/.X./O..", "moves": [4, 6, 2]}"#, index),
        ("4 6 2", index),
        ("4,6,2", index),
        ("4-6-2", index),
        ("462", index),
        ("1. 4 2. 6 3. 2", index),
        ("array([4., 6., 2.])", index),
        ("[np.int64(4), np.int64(6), np.int64(2)]", index),
        ("[('X', 4), ('O', 6), ('X', 2)]", index),
        ("(1, 1) > (2, 0) > (0, 2)", pairs),
        ("history = [[1,1],[2,0],[0,2]]", pairs),
        ("1 1\n2 0\n0 2", pairs),
        ("11 20 02", pairs),
        (r#"[{"col": 1, "row": 1}, {"col": 0, "row": 2}, {"col": 2, "row": 0}]"#, pairs),
        (".../.X./... .../.X./O.. ..X/.X./O..", None),
        (r#"["....X....", "....X.O..", "..X.X.O.."]"#, None),
        ("....X....\n....X.O..\n..X.X.O..", None),
        ("...\n.X.\n...\n..X\n.X.\nO..", None),
        ("...\n.X.\n...\n\nMy turn:\n..X\n.X.\nO..", None),
        ("[[0,0,0,0,0,0,0,0,0], [0,0,0,0,1,0,0,0,0], [0,0,0,0,1,0,2,0,0], [0,0,1,0,1,0,2,0,0]]", None),
    ] {
        assert_eq!(game(Reader::new(), text, numbering), "X 3x3 [b2, a3, c1]", "{text}");
    }
    assert_eq!(game(Reader::new(), "O:b2 X:a1", None), "O 3x3 [b2, a1]");
    assert_eq!(game(Reader::new(), "O../.../... OX./.../...", None), "O 3x3 [a1, b1]");
    assert_eq!(game(sized("15x15"), "h8i9h10o15", None), "X 15x15 [h8, i9, h10, o15]");
}

#[test]
fn reads_game_files_with_their_own_size() {
    for text in [
        "Piskvorky 20x15, 11:11, 0\r\n8,8,0\r\n20,1,312\r\nA.zip\r\nB.zip\r\n-1\r\n1,Freestyle20\r\n",
        "(;FF[4]GM[4]SZ[20:15]RU[0]C[not ;B[aa\\] (here)]\n;B[hh](;W[ta])(;W[ab];B[cc]))",
    ] {
        assert_eq!(game(Reader::new(), text, None), "X 20x15 [h8, t1]", "{text}");
        assert!(game(sized("15x15"), text, None).contains("its size is given as 15x15"));
    }
    let game = Reader::new().game("(;GM[4]SZ[4]AB[aa][bb]AW[ca];W[dd])", None).unwrap();
    assert_eq!(game.position().to_string(), "X.O./.X../..../...O");
}

#[test]
fn names_the_place_of_a_fault_and_refuses_other_games() {
    let overline: String = [(1, 1), (2, 1), (3, 1), (5, 1), (6, 1), (4, 1)]
        .iter()
        .zip(1..)
        .map(|((x, y), far)| format!("{x},{y},0\n{},9,0\n", 2 * far))
        .collect();
    for (text, message) in [
        ("X:b2 X:a1", "move 2: X moves out of turn"),
        ("b2 what", "move 2: \"what\" is not a cell"),
        ("[[1,1],[0,2]]", "move 1: \"1,1\" does not fit"),
        ("X../.../...\n.X./.O./...", "this board is not the one before"),
        ("X../.../...\nXX./.../...", "X has moved twice"),
        ("1. b2 a1 2. c3 3. a3 b3", "found \"3.\""),
        ("1. b2 a1 2. c3 (2. a3) b3", "found \"2.\""),
        ("b2 pass a1", "nobody passes"),
        ("b2 -- a1", "nobody passes"),
        ("X:b2 O:a1 X:c3 swap X:a3", "move 4: X moves out of turn"),
        ("a1 a2 b1 b2 c1 c2", "move 6: c2 comes after the end of the game, since c1 won"),
        ("Piskvorky big\n8,8,0", "found \"Piskvorky big\""),
        ("Piskvorky 15x15, 11:11, 0\n8,8,0\n9,x,0\n7,7,0", "found \"9,x,0\""),
        ("Piskvorky 15x15, 11:11, 0\n8,8,0\n?,9,0\n7,7,0", "found \"?,9,0\""),
        ("Piskvorky 15x15, 11:11, 0\n8,8,0\n8,8,0", "move 2: h8 is taken"),
        (
            &format!("Piskvorky 15x15, 11:11, 0\n{overline}"),
            "since d1 won with more than enough in a row; the record may follow",
        ),
        (r#"{"winner": "white", "moves": "h8 a1 h9 a2 h10 a3 h11 a4 h12"}"#, "gives the result as O"),
        ("(;GM[4]RU[Pente];B[hh])", "\"Pente\" are not rules that we play"),
        ("(;GM[4]RU[8];B[hh])", "caro"),
        ("(;GM[1]SZ[19];B[dd])", "Go"),
        ("(;SZ[19]KM[6.5];B[dd])", "Go"),
        ("(;GM[4];B[hh]\n;W[zz])", "found \"W[zz]\""),
        ("(;GM[4];B[hh];B[ii])", "move 2: X moves out of turn"),
        ("(;GM[4];B[hh];W[];B[ii])", "nobody passes"),
        ("(;GM[4];B[hh];AE[hh];W[ii])", "found \"AE[hh]\""),
        ("(;GM[4];XB[hh];W[ii])", "found \"XB[hh]\""),
        ("(;GM[4];QPR[hh,hg,jf];B[ii])", "found \"QPR[hh,hg,jf]\""),
        ("(;GM[4];B[hh]\n;W[i", "a closing )"),
        ("(;GM[4];B[hh])\n(;GM[4];B[ii])", "several"),
        ("<!DOCTYPE a [<!ENTITY e \"h9\">]><game rule=\"1\"><move>h8 &e;</move></game>", "move 2: \"entity\""),
        ("", "no moves"),
    ] {
        let error = game(Reader::new(), text, text.starts_with("[[").then_some(Numbering::Index));
        assert!(error.contains(message), "{text}: {error}");
    }
}

#[test]
fn free_text_is_a_move_if_it_names_one_cell() {
    let find = |text, numbering| find_move(text, &"3x3".parse().unwrap(), numbering);
    for (text, numbering) in [
        ("**c2**", None),
        ("I will play C2, as c2 is 100% safe.", None),
        ("<move>c2</move>", None),
        ("a1 loses. Final answer:\n**c2**. It stops b2.", None),
        ("My final answer: c2, blocking c1", None),
        ("<think>a1? Final answer: b1</think>c2", None),
        ("Not a1, so $\\boxed{\\text{c2}}$, not b1", None),
        ("My move: 5.", Some(Numbering::Index)),
        ("np.int64(5)", Some(Numbering::Index)),
        ("c2 (index 5)", Some(Numbering::Index)),
        ("I choose (1, 2)!", Some(Numbering::RowCol)),
        (r#"{"col": 3.0, "row": 2.0}"#, Some(Numbering::RowCol1)),
        ("row 1, column 2", Some(Numbering::ColRow)),
    ] {
        assert_eq!(find(text, numbering).map(|cell| cell.to_string()).as_deref(), Ok("c2"), "{text}");
    }
    assert!(matches!(find("b2 or a1", None), Err(CellError::Several(_))));
    assert!(matches!(find("4 or maybe 5", Some(Numbering::Index)), Err(CellError::Several(_))));
    assert!(matches!(find("I play d4.", None), Err(CellError::OffBoard { .. })));
    assert!(matches!(find("row 1, col 2", None), Err(CellError::NoNumbering(_))));
    for text in ["I resign", "<think>c2 may do", "play -1", "about 4.5", "ab2"] {
        assert!(matches!(find(text, Some(Numbering::Index)), Err(CellError::NotACell(_))), "{text}");
    }
}
