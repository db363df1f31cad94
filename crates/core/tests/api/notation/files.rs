use noughts_core::notation::{Columns, FieldNames, Kept, MAX_RECORD_BYTES, Reader, Splitter, Warning};

use super::{BOARD, boards, sized, split};

fn splitter(text: &str, names: FieldNames) -> Splitter {
    let mut splitter = Splitter::with_fields(Reader::new(), names);
    (1..).zip(text.lines()).for_each(|(number, line)| splitter.push(number, line));
    splitter.finish();
    splitter
}

/// Each record as its line, board, `k` and move, or as its line and its error.
fn records(text: &str, names: FieldNames) -> Vec<String> {
    let mut splitter = splitter(text, names);
    let described = splitter.drain().map(|(line, record)| match record {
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
        |text| splitter(text, FieldNames::new().keep(vec!["id".into(), "by".into()])).entries().next().unwrap().kept;
    assert_eq!(kept("by,id,board\n\"a, b\",07,XXX"), [Kept::Text("07".into()), Kept::Text("a, b".into())]);
    assert_eq!(
        kept(r#"{"by": "me", "all": [{"id": 7, "board": "3x3"}]}"#),
        [Kept::Literal("7".into()), Kept::Text("me".into())]
    );
    assert_eq!(kept(r#"{"board": "3x3"}"#), [Kept::Missing, Kept::Missing]);
}

#[test]
fn a_list_of_any_length_streams() {
    let record = format!(r#"{{"board": "{BOARD}", "note": "{}"}},"#, "]".repeat(5000));
    let count = 2 * MAX_RECORD_BYTES / record.len();
    for (start, end) in [("[", "]"), (r#"{"k": 3, "all": {"some": ["#, "]}}")] {
        let mut splitter = Splitter::new(Reader::new());
        splitter.push_part(1, start);
        (0..count).for_each(|_| splitter.push_part(1, &record));
        assert_eq!(splitter.drain().filter(|(_, record)| record.is_ok()).count(), count);
        splitter.push(1, end);
        splitter.finish();
        assert_eq!(splitter.drain().count(), 0);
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
fn words_around_grids_are_skipped_and_captions_go_with_their_boards() {
    let chat = "User\nLet us begin, please\nModel\nHere it is:\nX | O | 3\n---------\n4 | X | 6\n---------\n7 | 8 | O\nYour go.";
    assert_eq!(boards(chat, Reader::new()), [BOARD]);
    assert_eq!(boards("Board\nXO.\n.X.\n..O", Reader::new()), [BOARD]);
    for (text, warned_on) in [
        ("O to move\nX../.../...\nX to move\nXO./.../...", None),
        ("X../.../...\nO to move\nXO./.../...\nX to move", None),
        ("O to move\nX../.../...\nO to move\nXO./.../...", Some(3)),
        ("X../.../...\nO to move\nXO./.../...\n\nO to move", Some(5)),
    ] {
        let mut splitter = splitter(text, FieldNames::new());
        assert_eq!(splitter.entries().filter(|entry| entry.record.is_ok()).count(), 2);
        let line = |(line, warning): &(u64, Warning)| matches!(warning, Warning::Turn { .. }).then_some(*line);
        assert_eq!(splitter.warnings().iter().find_map(line), warned_on, "{text}");
    }
}

#[test]
fn boards_that_a_spreadsheet_took_for_numbers_are_no_grid() {
    assert_eq!(boards("120010002\n10002\n12000\n120010002", Reader::new()), [BOARD, "!", "!", BOARD]);
}
