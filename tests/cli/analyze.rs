#[cfg(unix)]
use std::{
    io::{BufRead, BufReader, Write},
    process::{Command, Stdio},
};

use serde_json::{Value, json};

use crate::support::{Run, noughts};

fn from_file(input: impl Into<Vec<u8>>, flags: &[&str]) -> Run {
    noughts(&[&["analyze", "--file", "-", "--format", "json"], flags].concat(), input)
}

/// Each record as its board, `k` and starter, or as the line of its error.
fn as_read(run: &Run) -> Vec<String> {
    let read = |record: &Value| match record.get("input_line") {
        Some(line) => format!("line {line}"),
        None => format!("{} {} {}", record["board"], record["k"], record["first"]).replace('"', ""),
    };
    run.records().iter().map(read).collect()
}

#[test]
fn draws_the_outcomes_and_gives_reasons() {
    let boards = ["X../.O./..X", "XOX/OXO/...", "X.X/.O./O.X", "XXX/OO./...", "XX.OO.X./O.X..OXO"];
    insta::assert_snapshot!(noughts(&["analyze", "--file", "-"], boards.join("\n")).stdout);
}

#[test]
fn json_has_every_move() {
    let mut record = noughts(&["analyze", "XOX/OXO/...", "--format", "json"], "").records().remove(0);
    let moves = record.as_object_mut().unwrap().remove("moves").unwrap();
    let head = json!({
        "board": "XOX/OXO/...", "k": 3, "first": "X", "to_move": "X",
        "result": "X", "score": 3, "plies": 1, "best": ["a3", "c3"], "line": ["a3"], "rules": "freestyle",
    });
    assert_eq!(record, head);
    let slow = ["cell", "index", "result", "score", "plies", "grade"].map(|key| moves[1][key].clone());
    assert_eq!(json!(slow), json!(["b3", 7, "X", 1, 3, "inaccurate"]));
    assert!(moves[1]["reason"].as_str().unwrap().contains("a3 wins at once"), "{}", moves[1]);
}

#[test]
fn a_bad_record_is_reported_in_its_place() {
    let input = "X../.../...\nXX./.../...\n\n=cmd|\"a\"\u{1b}\nO../.../...\n3x3\n";
    let run = from_file(input, &[]);
    assert_eq!(as_read(&run), ["X../.../... 3 X", "line 2", "line 4", "line 5", ".../.../... 3 X"]);
    assert!(run.records()[3]["error"].as_str().unwrap().ends_with("add --first o"));
    assert_eq!((run.code, run.stderr.lines().count()), (Some(2), 1));

    let csv = noughts(&["analyze", "--file", "-", "--format", "csv"], input).stdout;
    let rows: Vec<_> = csv::Reader::from_reader(csv.as_bytes()).into_records().map(Result::unwrap).collect();
    assert_eq!(rows.len(), 5);
    assert!(rows[2][10].starts_with("line 4: ") && !csv.contains('\u{1b}'), "{csv}");
}

#[test]
fn reads_tables_as_spreadsheets_save_them() {
    let table = "id,Board,k,to move\n1,XO./.X./..O,,\n2,\"O..\n...\n...\",2.0,x\n";
    let texts = [
        table.to_owned(),
        table.replace(',', "\t"),
        table.replace(',', "|"),
        table.replace(',', ", ").replace(" \"", "\""),
        table.replace('\n', "\r"),
        format!("\u{feff}My board games;;\n2024-01-02\n;;\n{table};;;\n").replace(',', ";").replace('\n', "\r\n"),
        "a1,b1,c1,a2,b2,c2,a3,b3,c3,k,first\n1,2,0,0,1,0,0,0,2,3,X\no,,,,,,,,,2,O\n".to_owned(),
    ];
    let utf16 = format!("\u{feff}{table}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for input in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        let run = from_file(input.clone(), &[]);
        assert_eq!(as_read(&run), ["XO./.X./..O 3 X", "O../.../... 2 O"], "{}", input.escape_ascii());
    }
}

#[test]
fn tells_a_header_from_a_board_whose_cells_name_themselves() {
    let (empty, played) = (".../.../... 3 X", "X../.../... 3 X");
    for (input, boards) in [
        ("a1,b1,c1,a2,b2,c2,a3,b3,c3,score\n1,0,0,0,0,0,0,0,0,0.5", &[played][..]),
        ("0,1,2,3,4,5,6,7,8\n1,0,0,0,0,0,0,0,0", &[played]),
        ("1,2,3,4,5,6,7,8,9\nX,2,3,4,5,6,7,8,9", &[empty, played]),
        ("1,2,3,4,5,6,7,8,9", &[empty]),
        ("| id | board |\n| --- | --- |\n| 1 | X../.../... |", &[played]),
    ] {
        assert_eq!(as_read(&from_file(input, &[])), boards, "{input}");
    }
}

#[test]
fn a_stray_row_of_a_table_is_neither_a_board_nor_the_end_of_others() {
    let (empty, played) = (".../.../... 3 X", "X../.../... 3 X");
    let cells = "a1,b1,c1,a2,b2,c2,a3,b3,c3,time\n,,,,,,,,,s\n";
    for (input, records) in [
        (format!("{cells}1,0,0,0,0,0,0,0,0,2\n,,,,,,,,,total"), &["line 2", played, "line 4"][..]),
        (format!("{cells}x,,,,,,,,,2\nx,,"), &[empty, played, "line 4"]),
        ("board,note\n3x3,\"oops\nX../.../...,a\n3x3,\"b\"".into(), &["line 2", played, empty]),
        ("Board\n\nid,board\n1,'X--------".into(), &[played]),
    ] {
        assert_eq!(as_read(&from_file(input.clone(), &[])), records, "{input}");
    }
}

#[test]
fn tells_a_board_of_dashes_from_a_mistyped_flag() {
    assert_eq!(as_read(&noughts(&["analyze", "----X----", "--format", "json"], "")), [".../.X./... 3 X"]);
    let run = noughts(&["analyze", "--fromat", "json"], "");
    assert!(run.code == Some(2) && run.stderr.contains("'--format'"), "{}", run.stderr);
}

#[test]
fn names_what_is_wrong_with_a_file() {
    for (input, cause) in [
        (String::new(), "has no boards"),
        ("PK\u{3}\u{4}\0\0".to_owned(), "is not text"),
        ("id,board\n1,[1,0,0,0,0,0,0,0,0]\n".to_owned(), "line 2: the row has 10 fields"),
        ("id,board\n1,\"3x3\n2,3x3\n".to_owned(), "line 2: a quote opens"),
        (format!("3x3\n{}\n3x3", ".".repeat(2 << 20)), "line 2: the record is over 1 MiB"),
        ("X........\n".to_owned() + &".........\n".repeat(8), "add --size 9x9 or --size 3x3"),
    ] {
        let run = from_file(input, &[]);
        assert!(run.code == Some(2) && run.stderr.contains(cause), "{cause}: {}", run.stderr);
    }
}

#[test]
fn all_that_it_prints_reads_back_the_same() {
    let mut random = fastrand::Rng::with_seed(3);
    let mut input = String::new();
    for (size, k) in [
        ("3x3", 3),
        ("3x6", 4),
        ("2x2", 2),
        ("4x3", 3),
        ("2x5", 3),
        ("9x9", 7),
        ("9x2", 4),
        ("16x3", 6),
        ("4x12", 7),
        ("26x2", 5),
    ] {
        let rules = noughts_core::Rules::new(size.parse().unwrap(), k).unwrap();
        for _ in 0..8 {
            let first = if random.bool() { noughts_core::Mark::X } else { noughts_core::Mark::O };
            let (mut position, empty) = (noughts_core::Position::start(rules, first), random.usize(..10));
            while let Some((_, next)) = random.choice(position.successors().collect::<Vec<_>>())
                && position.board().empty_count() > empty
            {
                position = next;
            }
            input += &format!("{}\n", json!({"board": position.to_string(), "k": k, "first": first.as_str()}));
        }
    }
    let expected = as_read(&from_file(input.clone(), &[]));
    for format in ["text", "json", "csv"] {
        let printed = noughts(&["analyze", "--file", "-", "--format", format], input.clone());
        assert_eq!(printed.code, Some(0), "{}", printed.stderr);
        assert_eq!(as_read(&from_file(printed.stdout, &[])), expected, "{format}");
    }
    for (record, expected) in input.lines().zip(expected).step_by(8) {
        for (command, format) in [("analyze", "text"), ("analyze", "csv"), ("solve", "text"), ("solve", "json")] {
            let printed = noughts(&[command, record, "--format", format], "").stdout;
            assert_eq!(as_read(&noughts(&["analyze", &printed, "--format", "json"], "")), [&*expected], "{printed}");
        }
    }
}

#[test]
fn threads_keep_the_order_and_the_answers() {
    let input = ["4x3", "X../.../...", "X.../.O../....", "oops", "3x3"].repeat(300).join("\n");
    let one = from_file(input.clone(), &["--threads", "1"]);
    assert_eq!(one.records().len(), 1500);
    assert!(from_file(input, &["--threads", "4"]).stdout == one.stdout);
}

#[test]
fn a_limit_leaves_the_score_unknown_and_the_next_board_exact() {
    let run = from_file("10x10\nXX./OO./...\n", &["--time-limit", "0.3"]);
    let proven: Vec<_> =
        run.records().iter().map(|record| json!([record["result"], record["score"], record["best"]])).collect();
    assert_eq!((run.code, json!(proven)), (Some(3), json!([["unknown", null, null], ["X", 5, ["c1"]]])));
}

#[cfg(unix)]
#[test]
fn answers_an_open_pipe_at_once_and_ends_on_ctrl_c() {
    use std::os::unix::process::ExitStatusExt;

    crate::support::heed_signals();
    let mut command = Command::new(env!("CARGO_BIN_EXE_noughts"));
    command.args(["analyze", "--file", "-", "--format", "json"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let (mut input, mut answers) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for board in ["X../.../...", "XO./.../..."] {
        writeln!(input, "{board}").unwrap();
        assert!(answers.next().unwrap().unwrap().contains(board));
    }
    Command::new("kill").args(["-INT", &child.id().to_string()]).status().unwrap();
    assert_eq!(child.wait().unwrap().signal(), Some(signal_hook::consts::SIGINT));
}

#[cfg(unix)]
#[test]
fn an_interrupt_sent_twice_at_once_still_gives_the_partial_answer() {
    crate::support::heed_signals();
    let mut command = Command::new(env!("CARGO_BIN_EXE_noughts"));
    command.args(["analyze", "--file", "-", "--format", "json", "--threads", "1"]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, mut answers) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    input.write_all(b"3x3\n9x9\n").unwrap();
    answers.next().unwrap().unwrap();
    std::thread::sleep(std::time::Duration::from_millis(300));
    let id = child.id().to_string();
    Command::new("kill").args(["-INT", &id, &id, &id]).status().unwrap();
    assert!(answers.next().unwrap().unwrap().contains(r#""result":"unknown""#));
    child.wait().unwrap();
}

#[test]
fn copies_kept_fields_to_each_answer() {
    let input = "note,before,k\n\"=1+1, \"\"so\"\"\",X../.../...,3\nplain,oops,3\n";
    let flags = ["--board-field", "before", "--keep", "note,k"];
    let kept: Vec<_> =
        from_file(input, &flags).records().iter().map(|it| json!([it["k"], it["note"], it["input_k"]])).collect();
    assert_eq!(json!(kept), json!([[3, "=1+1, \"so\"", "3"], [null, "plain", "3"]]));

    let csv = noughts(&[&["analyze", "--file", "-", "--format", "csv"], &flags[..]].concat(), input).stdout;
    let mut reader = csv::Reader::from_reader(csv.as_bytes());
    assert!(csv.lines().next().unwrap().ends_with("error,input_line,rules,note,input_k"), "{csv}");
    assert_eq!(reader.records().map(|row| row.unwrap()[13].to_owned()).collect::<Vec<_>>(), ["'=1+1, \"so\"", "plain"]);

    let run = from_file(r#"{"id": 7, "board": "3x3"}"#, &["--keep", "id,by"]);
    assert_eq!((&run.records()[0]["id"], run.stderr.contains("no field \"by\"")), (&json!(7), true));
}

#[test]
fn an_unknown_header_gets_one_message() {
    let input = "run,before\n".to_owned() + &"1,X../.../...\n".repeat(100);
    for (flags, fix) in [(&[][..], "--board-field"), (&["--board-field", "before", "--keep", "id"], "--keep")] {
        let run = from_file(input.clone(), flags);
        assert_eq!((run.code, run.stdout.as_str(), run.stderr.lines().count()), (Some(2), "", 1));
        assert!(run.stderr.contains(r#""run", "before""#) && run.stderr.contains(fix), "{}", run.stderr);
    }
}

#[test]
fn reads_a_line_of_records_that_is_longer_than_a_record() {
    let input = format!(
        "[{}]\n3x3",
        vec![json!({"board": "XXX/OO./...", "note": "é".repeat(5000)}).to_string(); 300].join(",")
    );
    let run = from_file(input, &[]);
    assert_eq!((run.code, run.records().len()), (Some(0), 301), "{}", run.stderr);
}

#[test]
fn takes_moves_in_place_of_a_board() {
    let run = noughts(&["analyze", "--moves", "0 5", "--notation", "index", "--size", "4x3", "--format", "json"], "");
    assert_eq!(as_read(&run), ["X.../.O../.... 3 X"]);
    assert_eq!(as_read(&noughts(&["analyze", "4x3", "--moves", "a1 b2", "--format", "json"], "")), as_read(&run));
    for (words, advice) in [
        (&["analyze", "X../.../...", "--moves", "b2"][..], "only its size"),
        (&["analyze", "4x3", "--size", "3x3", "--moves", "b2"], "only its size"),
        (&["analyze", "--file", "-", "--moves", "b2"], "cannot be used with"),
        (&["analyze", "b2 a1"], "put --moves before it"),
    ] {
        let run = noughts(words, "");
        assert!(run.code == Some(2) && run.stderr.contains(advice), "{}", run.stderr);
    }
}
