use noughts_core::notation::{Entry, FieldNames, Kept, Line, MAX_RECORD_BYTES, ReadError, Reader, Splitter};

use super::{BOARD, boards, entries, sized, split};

/// Each record as its line, board, `k` and move, or as its line and its error.
fn records(text: &str, names: FieldNames) -> Vec<String> {
    let described = entries(text, Reader::new(), names).into_iter().map(|Entry { line, record, .. }| match record {
        Ok(it) => format!("{line} {} {} {}", it.position(), it.position().rules().k(), it.move_text().unwrap_or("-")),
        Err(error) => format!("{line} {error}"),
    });
    described.collect()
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
        let text = format!("{header}\n7,x,o,,,x,,,,o,c1");
        assert_eq!(records(&text, FieldNames::new()), ["2 XO./.X./..O 3 c1"], "{header}");
    }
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
    for lines in [2, 8, 10, 18, 19, 60] {
        assert_eq!(boards(&"XO..X...O\nX...O...X\n".repeat(lines), Reader::new()).len(), 2 * lines);
    }
}

#[test]
fn rows_that_may_be_one_wide_board_are_never_answered_as_several() {
    for text in [
        ".........\n.........\n...XO....\n...OX....\n.........\n.........",
        &["X O . | . . . | . . .\n".repeat(3), ". . . | . . . | . . .\n".repeat(3)].join("------+-------+------\n"),
        "....X....\n...OX....\n...XOO...\n....XO...",
        &["x, o, -, -, -, -, -, -, -", "-, -, x, o, -, -, -, -, -"].repeat(2).join(&format!("\n{}\n", "-".repeat(25))),
        ".........\n....X....\n....Q....\n.........\n.........",
        ".........\n....X....\n...O....\n.........\n.........",
        &format!(".........\n...PQ....\n...XO....{}", "\n.........".repeat(6)),
    ] {
        assert_eq!(boards(text, Reader::new()), ["!"], "{text}");
    }
}

#[test]
fn double_spaced_rows_that_may_be_one_board_need_its_size() {
    for (board, size) in [
        (format!("XO.......{}", "/.........".repeat(8)), "9x9"),
        (format!("XX......./OO.......{}", "/.........".repeat(7)), "9x9"),
        ("........./........./...XO..../...OX..../........./.........".into(), "9x6"),
    ] {
        let text = board.replace('/', "\n\n");
        let found = entries(&text, Reader::new(), FieldNames::new());
        assert!(matches!(found[..], [Entry { record: Err(ReadError::OneOrMany(..)), .. }]), "{board}: {found:?}");
        assert_eq!(boards(&text, sized(size)), [board.as_str()]);
        assert_eq!(boards(&text, sized("3x3")).len(), board.split('/').count());
    }
    assert_eq!(boards("oops\nXO..X...O\n\nXO..X...O\n\nboard,move", Reader::new()), ["!", BOARD, BOARD, "!"]);
    assert_eq!(boards("Out[3]: array([1, 2, 0, 0, 1, 0, 0, 0, 2])\n\nXO..X...O", Reader::new()), [BOARD; 2]);
    for count in [1, 2, 3, 8, 10, 42, 100] {
        assert_eq!(boards(&"XO..X...O\n\n".repeat(count), Reader::new()), vec![BOARD; count]);
    }
    for next in ["XO..X...O\nXO..X...O", "XO.\n.X.\n..O\n\nXO..X...O", "X|O|.\n\n.|X|.\n\n.|.|O\n\n\nXO./.X./..O"] {
        assert_eq!(boards(&format!("XO..X...O\n\n{next}"), Reader::new()), [BOARD; 3], "{next}");
    }
}

#[test]
fn a_row_of_unknown_marks_spoils_its_board() {
    for text in [
        "....\n....\n....\nPQ..",
        "PQPQ\nXO..\n....\n....",
        "eeee\neXOe\neeee\neeQe",
        "xo..\n.ab.\n....\n....",
        ". . . .\n. X O .\n. . . .\nBk Wh . .",
        ".....\n.XO..\n(a row is left out)\n.....\n.....",
    ] {
        assert_eq!(boards(text, Reader::new()), ["!"], "{text}");
        assert!(Reader::new().board(&format!("{{\"board\": {text:?}}}")).is_err(), "{text}");
    }
}

#[test]
fn digits_with_another_meaning_are_refused_until_they_are_named() {
    let text =
        "q1,q2,q3,q4,q5,q6,q7,q8,q9\n1,1,-1,0,0,-1,-1,1,0\n-1,-1,-1,-1,-1,-1,-1,-1,-1\n1,-1,-1,-1,-1,-1,-1,-1,-1";
    assert_eq!(boards(text, Reader::new()), ["!"; 3]);
    let named = |symbols: &str| Reader::new().symbols(Some(symbols.parse().unwrap()));
    assert_eq!(boards(text, named("1,0,-1")), ["XX./OO./.XO", ".../.../...", "X../.../..."]);
    for (text, symbols) in
        [("PQ_\n_P_\n__Q", "P,Q,_"), ("OX./.O./..X", "O,X,."), ("[[0.0,1.0,2.0],[2,0,2],[2,2,1]]", "0,1,2")]
    {
        assert_eq!(boards(text, named(symbols)), [BOARD], "{text}");
    }
}

#[test]
fn a_table_with_no_header_has_numbered_fields() {
    let names = FieldNames::new().board(Some("2".into())).played(Some("3".into()));
    assert_eq!(records("My log\n1;XO--X---O;c1\n2;3x3;b2", names), ["2 XO./.X./..O 3 c1", "3 .../.../... 3 b2"]);
}

#[test]
fn junk_is_given_up_on() {
    for junk in ["some words", "#", "{\"id\": 1} x", "XO.Q", "a,b,c d e f g h"] {
        let (mut taken, mut last) = (0, None);
        let lines =
            (1..100_000).map(|number| Line { number, text: junk.into(), ..Line::default() }).inspect(|_| taken += 1);
        Splitter::with_fields(Reader::new(), FieldNames::new()).records(lines, |entry| last = entry.record.err());
        assert!(taken < 6000 && matches!(last, Some(ReadError::GaveUp(_))), "{junk}: {taken} {last:?}");
    }
}

#[test]
fn a_short_list_of_flat_boards_is_a_list_though_its_marks_add_up_to_one_game() {
    let list = boards("XO.......\nXOX.O....\nXX.OO....", Reader::new());
    assert_eq!(list, ["XO./.../...", "XOX/.O./...", "XX./OO./..."]);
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
    assert_eq!(boards(&"['X', 'O', ' ']\n[' ', 'X', ' ']\n[' ', ' ', 'O']\n".repeat(2), Reader::new()), ["!"]);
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
fn numbered_columns_are_one_run_of_cells() {
    for side in [3, 4, 7, 10, 15] {
        for (stem, base) in [("V", 1), ("", 0), ("cell_", 0), ("x", 1)] {
            let header: Vec<_> = (base..base + side * side).map(|number| format!("{stem}{number}")).collect();
            let text = format!("{}\n1,2{}", header.join(","), ",0".repeat(side * side - 2));
            let board = format!("XO{}", ".".repeat(side - 2)) + &format!("/{}", ".".repeat(side)).repeat(side - 1);
            assert_eq!(boards(&text, Reader::new()), [board], "{stem} {side}");
        }
    }
    assert_eq!(boards("V9,V2,V3,V4,id,V5,V6,V7,V8,V1\n2,2,0,0,7,1,0,0,0,1", Reader::new()), [BOARD]);
    let units = "V1,V2,V3,V4,V5,V6,V7,V8,V9\n-,-,-,-,-,-,-,-,-\n1,2,0,0,1,0,0,0,2";
    assert_eq!(boards(units, Reader::new()), ["!", BOARD]);
    let bare = "0,1,2,3,4,5,6,7,8,9,10,11\n1,2,0,0,0,0,0,0,0,0,0,0\n1,0,0,0,0,0,0,0,0,0,0,0";
    assert_eq!(boards(bare, sized("4x3")), ["XO../..../....", "X.../..../...."]);
    assert_eq!(boards(bare, Reader::new()), ["!"]);
    let planes = |one: &str, other: &str| {
        let header: Vec<_> = [one, other].iter().flat_map(|stem| (0..9).map(move |at| format!("{stem}{at}"))).collect();
        header.join(",") + &"\n1,0,0,0,0,0,0,0,0,0,0,0,0,1,0,0,0,0".repeat(2)
    };
    assert_eq!(boards(&planes("x", "o"), Reader::new()), ["X../.O./..."; 2]);
    assert_eq!(boards(&planes("me", "you"), Reader::new()), ["!"]);
}

#[test]
fn finds_records_at_any_depth() {
    for (text, expected) in [
        (r#"[{"id":7,"cells":["X","O","E","E","X","E","E","E","O"]}]"#, &["1 XO./.X./..O 3 -"][..]),
        (
            r#"{"meta":{"by":"me"},"all":{"p1":{"state":"3x3"},"p2":{"state":"X../.../..."}}}"#,
            &["1 .../.../... 3 -", "1 X../.../... 3 -"],
        ),
        ("{\"games\": [\n {\"turns\": [\n  {\"board\": \"4x2\", \"move\": 1}]}],\n \"k\": 2}", &["3 ..../.... 2 1"]),
        (r#"{"input": {"board": "3x3"}, "move": "b2"}"#, &["1 .../.../... 3 b2"]),
        (r#"{"boards": ["3x3", "X........"]}"#, &["1 .../.../... 3 -", "1 X../.../... 3 -"]),
        (r#"{"100020001": 1, "000010000": {"move": 0}}"#, &["1 X../.O./..X 3 1", "1 .../.X./... 3 0"]),
        ("{(1, 0, 0, 0, 0, 0, 0, 0, 0): (1, 1)}", &["1 X../.../... 3 (1, 1)"]),
        (r#"{"board": [1,0,0,0,0,0,0,0,0,0,0,0], "rows": 2, "cols": 6}"#, &["1 X...../...... 3 -"]),
        ("board,col,row\n3x3,2,1", &["2 .../.../... 3 row 1, column 2"]),
    ] {
        assert_eq!(records(text, FieldNames::new()), expected, "{text}");
    }
    let names = FieldNames::new().board(Some("before.board".into())).played(Some("choice".into()));
    let text = r#"{"after": {"board": "X../.../..."}, "before": {"board": "3x3"}, "Choice": "a1"}"#;
    assert_eq!(records(text, names), ["1 .../.../... 3 a1"]);
}

#[test]
fn other_fields_do_not_change_the_board() {
    for text in [
        "state,cells\nXO./.X./..O,XOX/.../...",
        "position,squares\n12,XO./.X./..O",
        "board,rows,columns\nXO./.X./..O,2,5",
    ] {
        assert_eq!(boards(text, Reader::new()), [BOARD], "{text}");
    }
    assert_eq!(boards("board,rows,columns\nXO..X...O,2,5", Reader::new()), ["!"]);
}

#[test]
fn unknown_fields_are_listed_once() {
    let error = r#"1 no field is named "board"; the fields are "run", "before""#;
    for text in [
        "run,before\n".to_owned() + &"1,X../.../...\n".repeat(100),
        "{\"run\": 1, \"before\": \"X../.../...\"}\n".repeat(100),
        format!("[{}]", "{\"run\": 1, \"before\": \"X../.../...\"},\n".repeat(100)),
    ] {
        assert_eq!(records(&text, FieldNames::new()), [error]);
        assert_eq!(records(&text, FieldNames::new().board(Some("before".into()))).len(), 100);
    }
    let late = format!("{{\"id\": 1}}\n{{\"id\": 2}}\n{BOARD}");
    assert_eq!(boards(&late, Reader::new()), ["!", "!", BOARD]);
}

#[test]
fn keeps_the_fields_asked_for() {
    let kept =
        |text| entries(text, Reader::new(), FieldNames::new().keep(vec!["id".into(), "by".into()])).remove(0).kept;
    assert_eq!(kept("by,id,board\n\"a, b\",07,XXX"), [Kept::Text("07".into()), Kept::Text("a, b".into())]);
    assert_eq!(
        kept(r#"{"by": "me", "all": [{"id": 7, "board": "3x3"}]}"#),
        [Kept::Literal("7".into()), Kept::Literal("\"me\"".into())]
    );
    assert_eq!(kept(r#"{"board": "3x3"}"#), [Kept::Missing, Kept::Missing]);
}

#[test]
fn a_list_of_any_length_streams() {
    let record = format!(r#"{{"board": "{BOARD}", "note": "{}"}},"#, "]".repeat(5000));
    let count = 2 * MAX_RECORD_BYTES / record.len();
    for (start, end) in [("[", "]"), (r#"{"k": 3, "all": {"some": ["#, "]}}")] {
        let (taken, mut behind) = (std::cell::Cell::new(0), Vec::new());
        let parts = [start].into_iter().chain(vec![record.as_str(); count]).chain([end]);
        let parts = parts.map(|text| Line { number: 1, text: text.into(), is_cut: text != end, ..Line::default() });
        let splitter = Splitter::with_fields(Reader::new(), FieldNames::new());
        splitter.records(parts.inspect(|_| taken.set(taken.get() + 1)), |entry| {
            behind.push((entry.record.is_ok(), taken.get()))
        });
        assert!(behind.len() == count && behind.iter().all(|it| it.0) && behind[0].1 < count * 2 / 3);
    }
}

#[test]
fn a_damaged_item_of_a_list_costs_only_itself() {
    let good = format!(r#"  {{"board": "{BOARD}"}},"#);
    for bad in [r#"  {"board": "XO, "k": 3},"#, r#"  {"board": "3x3","#, r#"  {"id": 1},"#, r#"  {"board" "3x3"},"#] {
        let found = split(&format!("[\n{good}\n{bad}\n{good}\n]"), Reader::new());
        assert_eq!(found, [(2, BOARD.into()), (3, "!".into()), (4, BOARD.into())], "{bad}");
    }
    assert_eq!(boards(&format!("[\n{good}"), Reader::new()), [BOARD, "!"]);
    let (inner, broken) = (format!("{{\n \"board\": \"{BOARD}\"\n }}"), "{\n \"board\": \"3x3\n }");
    assert_eq!(boards(&format!("{{\"all\": [\n {inner},\n {broken}\n]}}"), Reader::new()), [BOARD, "!"]);
    // A field that a stray quote has swallowed may have stated the rules.
    let episode = format!("{{\"settings\": {{\n \"by\": \"me,\n \"k\": 2\n }},\n \"board\": \"{BOARD}\"}}");
    assert!(boards(&episode, Reader::new()).iter().all(|board| board == "!"));
}

#[test]
fn a_stray_quote_costs_one_row() {
    // Later rows may be short, faulty, or hold a stray quote of their own.
    for (header, row) in
        [("board,move", "3x3,b2"), ("board,move,note", "3x3,b2"), ("board,move", "XXX,b2"), ("board", "3x3")]
    {
        for last in [row.to_owned(), format!("\"{row}")] {
            let text = format!("{header}\n{row}\n\"{row}\n{}{last}", format!("{row}\n").repeat(50));
            let lines: Vec<u64> = split(&text, Reader::new()).into_iter().map(|(line, _)| line).collect();
            assert_eq!(lines, (2..=54).collect::<Vec<_>>(), "{text:.40}");
        }
    }
    assert_eq!(
        records("board,move\n3x3,\"I say\n\"\"b2\"\",\n\nthen\"\n", FieldNames::new()),
        ["2 .../.../... 3 I say\n\"b2\",\n\nthen"]
    );
}

#[test]
fn words_around_grids_are_skipped() {
    let chat = "User\nLet us begin, please\nModel\nHere it is:\nX | O | 3\n---------\n4 | X | 6\n---------\n7 | 8 | O\nYour go.";
    assert_eq!(boards(chat, Reader::new()), [BOARD]);
    assert_eq!(boards("Board\nXO.\n.X.\n..O", Reader::new()), [BOARD]);
}

#[test]
fn boards_that_a_spreadsheet_took_for_numbers_are_no_grid() {
    assert_eq!(boards("120010002\n10002\n12000\n120010002", Reader::new()), [BOARD, "!", "!", BOARD]);
}
