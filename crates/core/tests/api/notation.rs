use noughts_core::notation::{Columns, ReadError, Reader, Splitter};
use noughts_core::{Board, Mark, Position, Size};

use crate::naive::{random_position, rules};
use crate::spellings::SPELLINGS;

const BOARD: &str = "XO./.X./..O";

/// Each record of a file as its line and its board, or `!` for an error.
fn split(text: &str, reader: Reader) -> Vec<(u64, String)> {
    let mut splitter = Splitter::new(reader);
    (1..).zip(text.lines()).for_each(|(number, line)| splitter.push(number, line));
    splitter.finish();
    splitter.drain().map(|(line, record)| (line, record.map_or("!".into(), |r| r.position().to_string()))).collect()
}

fn boards(text: &str, reader: Reader) -> Vec<String> {
    split(text, reader).into_iter().map(|(_, board)| board).collect()
}

fn sized(size: &str) -> Reader {
    Reader::new().size(Some(size.parse().unwrap()))
}

/// The spellings that are not read as their board: alone, or twice in a file, with its size known or not.
fn misread<'a>(cases: impl IntoIterator<Item = (&'a str, &'a str)>) -> Vec<String> {
    let mut faults = Vec::new();
    for (text, board) in cases {
        for reader in [Reader::new(), Reader::new().size(Some(board.parse::<Board>().unwrap().size()))] {
            let alone = reader.board(text).map(|board| board.to_string());
            let in_file = boards(&format!("{text}\n\n{text}"), reader);
            if alone.as_deref() != Ok(board) || in_file != [board, board] {
                faults.push(format!("{text:?}: {alone:?} and {in_file:?}"));
                break;
            }
        }
    }
    faults
}

#[test]
fn reads_every_spelling() {
    let faults = misread(SPELLINGS.iter().map(|&text| (text, BOARD)));
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn tells_empty_cells_from_rules_frames_and_labels() {
    let faults = misread([
        ("X--\n---\n--O", "X../.../..O"),
        ("---\n-X-\n---", ".../.X./..."),
        ("---------", ".../.../..."),
        ("- - -\n- X -\n- - -", ".../.X./..."),
        ("-|-|-\n-|X|-\n-|-|-", ".../.X./..."),
        ("_|_|_\n_|X|_\n | | ", ".../.X./..."),
        ("   |   |   \n---+---+---\n   | X |   \n---+---+---\n   |   |   ", ".../.X./..."),
        ("|   |   |   |\n|   | X |   |\n|   |   |   |", ".../.X./..."),
        ("   |   |   |   \n   | X |   |   \n   |   |   |   \n   |   |   |   ", "..../.X../..../...."),
        ("X  \n   \n  O", "X../.../..O"),
        ("   \n X \n   ", ".../.X./..."),
        ("[\"   \", \"X  \", \"   \"]", ".../X../..."),
        ("[\"X O\", \"O X\", \"X O\"]", "X.O/O.X/X.O"),
        ("0 1 2\n0 0 0\n0 1 2", ".XO/.../.XO"),
        ("0 0 0\n1 0 0\n2 0 0", ".../X../O.."),
        ("1 | 2 | 3\n4 | X | 6\n7 | 8 | 9", ".../.X./..."),
        ("1 2 3\n4 5 6\n7 8 9", ".../.../..."),
        ("000/010/000", ".../.X./..."),
        ("100 020 000", "X../.O./..."),
        ("X 2 3 4\n5 6 7 8\n9 10 O 12\n13 14 15 16", "X.../..../..O./...."),
        ("X O . .\n. . . .\n. . . .", "XO../..../...."),
        (",,\nO,X,\n,,X", ".../OX./..X"),
        ("O\tX\t\n\t\t\n\t\tX", "OX./.../..X"),
        ("O\tX\t\n\t\tX\n\t\t", "OX./..X/..."),
        (" |X|O| | \n | |X| | \n | | |O| ", ".XO../..X../...O."),
        (
            "   | X | O |   |\n---+---+---+---+---\n   |   | X |   |\n---+---+---+---+---\n   |   |   | O |",
            ".XO../..X../...O.",
        ),
        ("…/.X./…", ".../.X./..."),
        ("_ | _ | _\n---------\n_ | _ | _\n---------\n_ | _ | _", ".../.../..."),
        ("  | - | O | - | X |\n  | - | - | X | - |\n  | - | - | - | - |", ".O.X/..X./...."),
        ("  ---------\n  |   | X |\n  |   |   |\n  |   |   |\n  ---------", ".X/../.."),
        ("4x3", "..../..../...."),
        ("xo/..", "XO/.."),
    ]);
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn refuses_with_the_cause() {
    for (text, cause) in [
        ("XO./.X/..O", "rows 1 and 2 have 3 and 2 cells"),
        ("10002", "spreadsheet"),
        ("1.2E+08", "spreadsheet"),
        ("XO..X...", "8 cells"),
        ("XQ./.../...", "\"Q\" is not a mark"),
        ("XO#/.../...", "\"#\" is not a mark"),
        ("XO?/.../...", "\"?\" is not a mark"),
        ("1 2 0\n0 1 0\n0 0 -1", "both \"2\" and \"-1\""),
        ("1 2 0\n0 3 0\n0 0 0", "\"3\" is not a mark"),
        ("X2./.../...", "both \"X\" and \"2\""),
        ("X0./.../...", "X../.../... or XO./.../..."),
        ("X O\nO X\nX O", "X.O/O.X/X.O or XO/OX/XO"),
        ("XO.\n.X.\n..O\n...\n.X.\n...", "one 3x6 board or 2 boards of 3x3"),
        ("0,1,2\n1,2,0\n0,1,0\n0,0,2", ".XO/XO./.X./..O or XO./.X./..O"),
        (" X | O |   ", "3 cells"),
        ("7,XO./.X./..O", "such as id,board,move"),
        (r#"{"board": "3x3", "board": "4x4"}"#, "two fields named board"),
        ("who wins this one?", "is not a board"),
        ("", "is not a board"),
        ("[[1,0,0],[0,0,0]", "no partner"),
        (r#"{"id": 1}"#, "no board"),
        (r#"{"board": "3x3", "k": "many"}"#, "k is \"many\""),
        (r#"{"board": "3x3", "first": "me"}"#, "first is \"me\""),
        (r#"{"board": "X../.../...", "to_move": "X"}"#, "O did not start"),
        (r#"["XO..X...O", "....X...."]"#, "one 9x2 board or 2 boards of 3x3"),
        ("XO.\n...\n...\n\nXO.\n...\n...", "several"),
        (&"[".repeat(17), "deeper than 16"),
        (&".".repeat(2 << 20), "over 1 MiB"),
    ] {
        let error = text.parse::<Position>().expect_err(text).to_string();
        assert!(error.contains(cause), "{text:.40}: {error}");
    }
}

#[test]
fn a_record_states_its_own_rules_but_may_not_contradict_the_reader() {
    let text = r#"{"board": "XO../..../..../....", "k": 3, "to_move": "o"}"#;
    let position = Reader::new().position(text).unwrap();
    assert_eq!((position.rules().k(), position.first()), (3, Mark::O));
    assert_eq!(Reader::new().k(Some(4)).position(text), Err(ReadError::OtherK { stated: 3, given: 4 }));
    assert_eq!(Reader::new().first(Some(Mark::X)).position(text), Err(ReadError::OtherFirst(Mark::O)));
    assert!(matches!(sized("3x3").position(text), Err(ReadError::WrongSize { .. })));
}

#[test]
fn finds_a_column_for_each_cell() {
    for header in [
        "id,a1,b1,c1,a2,b2,c2,a3,b3,c3,move",
        "id,V1,V2,V3,V4,V5,V6,V7,V8,V9,Move",
        ",0,1,2,3,4,5,6,7,8,move",
        "id,r0c0,r0c1,r0c2,r1c0,r1c1,r1c2,r2c0,r2c1,r2c2,move",
        "id,TL,TM,TR,ML,MM,MR,BL,BM,BR,move",
        "id,top-left-square,top-middle,top_right,mid-L,center,mid-R,low-L,low-M,bottom right,move",
    ] {
        let mut columns = Columns::find(&header.split(',').collect::<Vec<_>>()).expect(header);
        let values: Vec<_> = "7,x,o,,,x,,,,o,c1".split(',').collect();
        let record = columns.record(&values, &Reader::new()).expect(header);
        assert_eq!((record.position().to_string().as_str(), record.move_text()), (BOARD, Some("c1")), "{header}");
    }
    assert!(Columns::find(&["id", "note"]).is_none());
}

#[test]
fn a_bad_record_costs_only_itself() {
    let bad = [
        "garbage",
        "not a board",
        "XO./.X/..O",
        "XO..X...",
        "XQ..X...O",
        r#"{"board": "XO"#,
        r#"{"board": [1,"#,
        "[[1,0",
    ];
    for good in [BOARD, "XO..X...O", r#"{"board": "XO./.X./..O"}"#] {
        for bad in bad {
            let found = split(&format!("{good}\n{bad}\n{good}\n{bad}"), Reader::new());
            assert_eq!(found, [(1, BOARD.into()), (2, "!".into()), (3, BOARD.into()), (4, "!".into())], "{bad}");
        }
    }
}

#[test]
fn nine_lines_of_nine_are_read_in_the_one_way_that_is_legal() {
    let block = |top: &str, lines: usize| top.to_owned() + &"\n.........".repeat(lines - top.lines().count());
    let both = block("XO.......", 9);
    assert_eq!(boards(&both, Reader::new()), ["!"]);
    assert_eq!(boards(&both, sized("3x3")).len(), 9);
    assert_eq!(boards(&both, sized("9x9")), [both.replace('\n', "/")]);
    let only_one = block("XX.......\nOO.......", 9);
    assert_eq!(boards(&only_one, Reader::new()), [only_one.replace('\n', "/")]);
    assert_eq!(boards(&block("X........\nX........", 9), Reader::new())[..2], ["X../.../...", "X../.../..."]);
    for lines in [8, 10, 18, 19] {
        assert_eq!(boards(&block("XO.......", lines), Reader::new()).len(), lines);
    }
}

#[test]
fn a_list_of_records_and_touching_grids_are_several_boards() {
    let object = r#"{"board": "XO./.X./..O"}"#;
    for text in [
        format!("[{object}, {object}]"),
        format!("[{object},\n{object}]"),
        "[[[1 2 0]\n  [0 1 0]\n  [0 0 2]]\n\n [[1 2 0]\n  [0 1 0]\n  [0 0 2]]]".into(),
        format!("[\n  {object},\n  {object}\n]"),
        format!("[{BOARD:?},\n{BOARD:?}]"),
    ] {
        assert_eq!(boards(&text, Reader::new()), [BOARD, BOARD], "{text}");
    }
    assert_eq!(boards("XO.\n.X.\n..O\nXO.\n.X.\n..O", sized("3x3")), [BOARD, BOARD]);
}

#[test]
fn no_record_is_lost_or_made_up_between_others() {
    let long_record = format!("{{\n \"games\": [\n{}  0]\n}}\n{BOARD}", "  [1,2,0,0,1,0,0,0,2],\n".repeat(60_000));
    for (text, expected) in [
        ("XO..X...\n\nXO..X...", &["!", "!"][..]),
        ("XO..X...\n\nXO.\n.X.\n..O", &["!", BOARD]),
        ("=====\n\nXO..X...O\nXO..X...O", &[BOARD, BOARD]),
        ("X,O,\n,X,\n,,O\n,,\nX,O,\n,X,\n,,O", &[BOARD, BOARD]),
        (",,\n,,\n,,\n,X,\n,,\n,,", &["!"]),
        ("X|O|_\n_|X|_\n | |O\nXO./.X./..O and some words", &[BOARD, "!"]),
        (r#"[{"board": "XX"}, {"board": "XO./.X./..O"}]"#, &["!", BOARD]),
        (&long_record, &["!", BOARD]),
    ] {
        assert_eq!(boards(text, Reader::new()), expected, "{text:.60}");
    }
}

#[test]
fn random_boards_read_back_from_each_layout() {
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..300 {
        let side = random.usize(3..=11);
        let empty = random.usize(side * side / 2..=side * side);
        let board = *random_position(&mut random, rules(side, side, side), empty).board();
        let alphabets = [["X", "O", "."], ["x", "o", "-"], ["X", "O", "_"], ["1", "2", "0"], ["1", "-1", "0"]];
        let [x, o, blank] = random.choice(alphabets).unwrap();
        let layouts =
            [("", "/"), ("", "\n"), (" ", "\n"), (",", ";"), (" | ", "\n"), (",", ","), ("", ""), ("\t", "\n")];
        let (between_cells, between_rows) = random.choice(layouts).unwrap();
        let cells: Vec<_> =
            board.size().cells().map(|cell| board.get(cell).map_or(blank, |mark| [x, o][mark as usize])).collect();
        let text = cells.chunks(side).map(|row| row.join(between_cells)).collect::<Vec<_>>().join(between_rows);
        assert_eq!(text.parse(), Ok(board), "{text}");
    }
}

#[test]
fn damaged_text_never_panics() {
    let mut random = fastrand::Rng::with_seed(6);
    let noise: Vec<char> = "XO.012-_|+=/,;:\"'\\[](){}#ab \t\n\n\r\0é❌│\u{1b}".chars().collect();
    let mut read = 0;
    for _ in 0..30_000 {
        let mut text: Vec<char> = random.choice(SPELLINGS).unwrap().chars().collect();
        for _ in 0..random.usize(1..5) {
            let at = random.usize(..=text.len());
            let longest_cut = if random.bool() { 2 } else { 30 };
            let end = text.len().min(at + random.usize(..longest_cut));
            text.splice(at..end, random.choice(&noise).copied().filter(|_| random.bool()));
        }
        let text: String = text.into_iter().collect();
        let reader = Reader::new().size(random.bool().then_some(Size::CLASSIC));
        read += usize::from(reader.position(&text).is_ok());
        assert!(split(&text, reader).is_sorted_by_key(|(line, _)| *line), "{text:?}");
    }
    assert!(read > 1_000, "the damage leaves only {read} boards to read");
}
