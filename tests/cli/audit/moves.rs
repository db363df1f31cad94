use serde_json::{Value, json};

use crate::support::{Run, noughts};

const LOG: &str = "game,board,move\n1,XOX/OXO/...,a3\n2,XOX/OXO/...,c3\n3,XOX/OXO/...,b3\n4,X../.O./..X,c1\n\
                   5,X../.O./..X,b2\n6,X../.O./..X,resign\n";

fn grade(flags: &str, log: impl Into<Vec<u8>>) -> Run {
    noughts(&["audit", "moves", "-"].into_iter().chain(flags.split_whitespace()).collect::<Vec<_>>(), log)
}

fn counts(totals: &Value) -> [u64; 7] {
    ["moves", "best", "inaccurate", "blunder", "illegal", "unknown", "unreadable"]
        .map(|key| totals[key].as_u64().unwrap())
}

#[test]
fn sums_the_grades_beside_random_play() {
    let run = grade("--format json", LOG);
    let totals = &run.records()[0];
    assert_eq!((run.code, counts(totals)), (Some(1), [6, 2, 1, 1, 2, 0, 0]));
    // Two of three moves are best on the first board, and four of six on the second.
    assert_eq!(totals["random"], json!({"moves": 6, "best": 4.0, "inaccurate": 1.0, "blunder": 1.0}));
    let by_move: Vec<_> = totals["by_move"].as_array().unwrap().iter().map(|it| [&it["ply"], &it["best"]]).collect();
    assert_eq!(by_move, [[4, 0], [7, 2]]);
}

#[test]
fn prints_each_row_in_order() {
    let rows = grade("--rows --format json", LOG).records();
    let grades: Vec<_> = rows.iter().map(|row| &row["grade"]).collect();
    assert_eq!(grades, ["best", "best", "inaccurate", "blunder", "illegal", "illegal"]);
    assert_eq!((&rows[3]["input_line"], &rows[3]["best"]), (&json!(5), &json!(["b1", "a2", "c2", "b3"])));
}

#[test]
fn its_own_rows_read_back_the_same() {
    assert_eq!(grade("", format!("\n{}", grade("--rows --format json", LOG).stdout)).stdout, grade("", LOG).stdout);
}

#[test]
fn a_spreadsheet_export_gives_the_same_totals() {
    let text = format!("\u{feff}My agent;;\r\n;;\r\n{}", LOG.replace(',', ";").replace('\n', "\r\n"));
    let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(grade("--format json", utf16).stdout, grade("--format json", LOG).stdout);
}

#[test]
fn takes_any_size_starter_and_notation() {
    let log = r#"{"board": "XX../OO../..../....", "k": 3, "move": [0, 2]}
                 {"board": [[-1, 0, 0], [0, 0, 0], [0, 0, 0]], "first": "o", "move": "1,1"}"#;
    let run = grade("--notation row-col --format json", log);
    assert_eq!((run.code, counts(&run.records()[0])), (Some(0), [2, 2, 0, 0, 0, 0, 0]));
    let run = grade("", log);
    assert!(
        run.code == Some(2) && run.stderr.contains("line 1") && run.stderr.contains("--notation"),
        "{}",
        run.stderr
    );
}

#[test]
fn whole_numbers_may_be_written_as_floats() {
    let log = ["4", "4.0", "4.00", "4.000000000000000000e+00"].map(|text| format!("X../.../...,{text}\n")).concat();
    let run = grade("--notation index --format json", format!("board,move\n{log}"));
    assert_eq!(counts(&run.records()[0]), [4, 4, 0, 0, 0, 0, 0]);
}

#[test]
fn a_move_that_is_no_cell_is_illegal() {
    let moves = ["null", "\"\"", "9", "-1", "\"z9\"", "4.5", "[1, 1]", "\"\\u0007\""];
    let log = moves.map(|text| format!("{{\"board\": \"3x3\", \"move\": {text}}}\n")).concat();
    assert_eq!(counts(&grade("--notation index --format json", &*log).records()[0]), [8, 0, 0, 0, 8, 0, 0]);
    assert!(grade("--notation index --rows", log).stdout.contains(r"\u{7}"));
}

#[test]
fn an_unreadable_row_is_named_and_the_rest_go_on() {
    let log = "board,move\nXXX/.../...,b2\nX../.../...,b1\n";
    let run = grade("--format json", log);
    assert_eq!((run.code, counts(&run.records()[0])), (Some(2), [1, 0, 0, 1, 0, 0, 1]));
    assert!(run.stderr.contains("line 2: X has moved twice"), "{}", run.stderr);
    assert_eq!(grade("--rows --format json", log).records()[0]["input_line"], 2);
    assert!(grade("", "board,action\n3x3,b2\n").stderr.contains("\"move\""));
}

#[test]
fn an_unproven_move_is_unknown() {
    let run = grade("--time-limit 0.01 --format json", "board,move\n11x11,f6\n");
    let totals = &run.records()[0];
    assert_eq!((run.code, counts(totals), &totals["random"]["moves"]), (Some(3), [1, 0, 0, 0, 0, 1, 0], &json!(0)));
}

#[test]
fn a_plain_move_is_graded_though_its_alternatives_are_out_of_reach() {
    let board = ["OXXXX......", "O.........O", "O.........."].join("/") + &"/...........".repeat(8);
    let rows = grade("--rows --format json", format!("board,move\n{board},f1\n")).records();
    assert_eq!((&rows[0]["grade"], &rows[0]["random_best"]), (&json!("best"), &Value::Null));
}

#[test]
fn reports_read_well() {
    insta::assert_snapshot!("totals", grade("", LOG).stdout);
    insta::assert_snapshot!("rows", grade("--rows", LOG).stdout);
}

#[test]
fn free_text_counts_if_it_names_one_cell() {
    let log = "board,move\nX../.../...,\"I play **B2**, the centre.\"\nX../.../...,b2 or c3\nX../.../...,pass\nX../.../...,a1!\n";
    let totals = &grade("--format json", log).records()[0];
    assert_eq!((counts(totals), &totals["unparsed"]), ([4, 1, 0, 0, 3, 0, 0], &json!(2)));
    let rows = grade("--rows --format json", log).records();
    assert_eq!(rows.iter().map(|row| &row["unparsed"]).collect::<Vec<_>>(), [false, true, true, false]);
}

#[test]
fn a_number_without_a_notation_costs_only_its_row() {
    let run = grade("--format json", "board,move\n3x3,\"(2, 2)\"\n3x3,b2\n3x3,4\n");
    assert_eq!((run.code, counts(&run.records()[0])), (Some(2), [1, 1, 0, 0, 0, 0, 2]));
    assert_eq!(run.stderr.matches("--notation").count(), 1, "{}", run.stderr);
}

#[test]
fn fields_may_be_named_and_rows_printed_as_csv() {
    let log = "game,before,c,r\n7,X../.../...,2,1\n8,oops,0,0\n";
    let run = grade("--board-field before --move-field r,c --notation row-col --keep game --rows --format csv", log);
    let mut reader = csv::Reader::from_reader(run.stdout.as_bytes());
    let names = reader.headers().unwrap().clone();
    let at = |name| names.iter().position(|other| other == name).unwrap();
    let fields = |row: csv::StringRecord| ["move", "grade", "input_line", "game"].map(|name| row[at(name)].to_owned());
    assert_eq!(
        reader.records().map(|row| fields(row.unwrap())).collect::<Vec<_>>(),
        [["c2", "blunder", "2", "7"], ["", "", "3", "8"]]
    );
    assert_eq!(grade("", grade("--rows --format csv", LOG).stdout).stdout, grade("", LOG).stdout);
    let run = grade("--board-field before", log);
    assert!(run.stderr.lines().count() == 1 && run.stderr.contains("--move-field"), "{}", run.stderr);
}

#[test]
fn a_closed_pipe_is_no_pass() {
    for (first_move, code) in [("b1", 1), ("b2", 3)] {
        let log = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&log, format!("board,move\nX../.../...,{first_move}\n{}", "X../.../...,b2\n".repeat(50_000)))
            .unwrap();
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_noughts"));
        let mut child = command
            .args(["audit", "moves", "--rows"])
            .arg(log.path())
            .stdout(std::process::Stdio::piped())
            .spawn()
            .unwrap();
        drop(child.stdout.take());
        assert_eq!(child.wait().unwrap().code(), Some(code));
    }
}

const MODELS: &str = "model,board,move\nb,XX./OO./...,c1\n\"=a,\u{1b}\",XX./OO./...,a3\nb,XX./.O./...,c3\nb,XX./.O./...,pass\n\
                      \"=a,\u{1b}\",XX./.O./...,c1\nb,XOX/.X./..O,c2\nb,X.X/.OO/X..,b1\n,XXO/X../.O.,c3\n";

#[test]
fn each_value_of_a_field_gets_its_totals() {
    let keys = ["moves", "missed_wins_in_one", "wins_in_one", "missed_blocks", "blocks"];
    for flags in ["--by model", "--by MODEL --no-search"] {
        let run = grade(&format!("{flags} --format json"), MODELS);
        let totals: Vec<_> = run.records().iter().map(|it| keys.map(|key| it[key].as_u64().unwrap())).collect();
        assert_eq!((run.code, totals), (Some(1), vec![[5, 1, 2, 3, 3], [2, 1, 1, 0, 1], [1, 0, 0, 1, 1]]));
    }
    assert_eq!(grade("--by model --format json", MODELS).records()[1]["model"], "=a,\u{1b}");
    insta::assert_snapshot!("by_model", grade("--by model", MODELS).stdout);
    insta::assert_snapshot!("by_model_as_csv", grade("--by model --format csv", MODELS).stdout);
    for log in [MODELS, r#"{"board": "3x3", "move": "b2"}"#] {
        let run = grade("--by engine", log);
        assert!(run.code == Some(2) && run.stdout.is_empty() && run.stderr.contains("--by"), "{}", run.stderr);
    }
}

#[test]
fn a_miss_needs_a_move_that_would_have_done() {
    let missed = |flags: &str, board: &str, cell: &str| {
        let rows = grade(&format!("--rows --no-search --format json {flags}"), format!("board,move\n{board},{cell}\n"));
        rows.records()[0]["missed"].clone()
    };
    assert_eq!(missed("", "XX./XO./..O", "c2"), Value::Null, "two threats can't be blocked");
    assert_eq!(missed("-k 3 --rules gravity --notation column1", "..../..../XX.O", "4"), "block");
    assert_eq!(missed("-k 3 --rules gravity --notation column1", "..../XX../OO.X", "4"), "win");
    assert_eq!(missed("-k 3 --rules gravity --notation column1", "..../XX../OX.O", "4"), "block");
    assert_eq!(missed("-k 3 --rules exact", "XX.X./O...O/..O..", "a3"), Value::Null, "four in a row is no win");
}

#[test]
fn random_play_is_compared_on_the_same_moves() {
    let log = "board,move\nX../.O./..X,b1\nX../.O./..X,c1\nX../.O./..X,a1\n11x11,f6\n";
    let totals = &grade("--time-limit 0.2 --format json", log).records()[0];
    let random = json!({"moves": 2, "best": 1.333, "inaccurate": 0.0, "blunder": 0.667});
    assert_eq!(totals["compared"], json!({"moves": 2, "best": 1, "inaccurate": 0, "blunder": 1, "random": random}));
    assert_eq!(totals["intervals"]["blunder"], json!([0.0945, 0.9055]));
}
