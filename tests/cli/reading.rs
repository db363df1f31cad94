//! Files as people bring them, and our own output, through the commands.

use serde_json::{Value, json};

use crate::support::{Run, noughts};

fn run(line: &str, input: impl Into<Vec<u8>>) -> Run {
    noughts(&line.split(' ').collect::<Vec<_>>(), input)
}

fn values(run: &Run, keys: &[&str]) -> Value {
    run.records().iter().map(|record| keys.iter().map(|key| record[key].clone()).collect::<Value>()).collect()
}

#[test]
fn a_bad_game_is_reported_by_its_number_and_the_others_are_reviewed() {
    let run = run("review --file - --keep id --format json", "id,moves\n7,b2\n8,a1 a1\n9,c3 b2\n");
    let expected = json!([[1, "7", "b2"], [2, "8", null], [3, "9", "c3"], [3, "9", "b2"]]);
    assert_eq!((run.code, values(&run, &["game", "id", "cell"])), (Some(2), expected));
    assert!(run.stderr.contains("game 2, line 3: move 2: a1 is taken"), "{}", run.stderr);
}

#[test]
fn each_move_of_a_game_is_audited() {
    let run = run("audit moves - --rows --format json", "(;GM[4]SZ[3];B[bb];W[ba])");
    assert_eq!(values(&run, &["move", "grade"]), json!([["b2", "best"], ["b1", "blunder"]]));
}

#[test]
fn bytes_are_utf8_unless_they_state_their_character_set() {
    // In Shift JIS, the second byte of this character is a backslash.
    let game = |head: &str| [format!("(;GM[4]{head}SZ[3];B[bb]C[").as_bytes(), b"\x95\x5c];W[aa])"].concat();
    assert_eq!(values(&run("review - --format json", game("CA[Shift_JIS]")), &["cell"]), json!([["b2"], ["a1"]]));
    for bytes in [game(""), "board\n3x3\n".encode_utf16().flat_map(u16::to_le_bytes).collect()] {
        let run = run("solve --file -", bytes);
        assert!(run.code == Some(2) && run.stdout.is_empty() && run.stderr.contains("UTF-8"), "{}", run.stderr);
    }
}

#[test]
fn kept_fields_are_unaltered() {
    let record = r#"{"board":"3x3","a":"x\by\r\n\u0000\ud800","b":null,"c":[1.50, 12345678901234567890123]}"#;
    let printed = run("solve --file - --keep a,b,c --format json", record).stdout;
    assert!(printed.trim_end().ends_with(&record[14..]), "{printed}");
    let table = "board,a\r\n\"[0,0,0,0,0,0,0,0,0]\",\"x\u{8}\r\ny\0\"\r\n";
    assert_eq!(values(&run("solve --file - --keep a --format json", table), &["a"]), json!([["x\u{8}\r\ny\0"]]));
    assert!(run("analyze --file - --keep a --format csv", table).stdout.ends_with(",\"x\u{8}\r\ny\0\"\n"));
    assert!(
        run("analyze --file - --keep a,b --format csv", r#"{"board":"3x3","a":"\b","b":null}"#)
            .stdout
            .ends_with(",\"\u{8}\",\n")
    );
}

#[test]
fn what_we_print_reads_back_as_the_same_game() {
    const KEYS: [&str; 4] = ["board", "k", "rules", "to_move"];
    let read_back = |printed: &str| values(&run("solve --file - --format json --time-limit 0.01", printed), &KEYS);
    for game in [
        "XX../..../O.../.... -k 3 --rules exact",
        "XXX./..../..../.... --turn o",
        "X../.../... --turn x",
        "XXX/.../... --turn o",
        "..../..../..../XO.. --first o -k 3 --rules gravity",
        ".X.../X.X../.X.../O..O./.O..O --rules renju",
    ] {
        let expected = values(&run(&format!("solve {game} --format json --time-limit 0.01"), ""), &KEYS);
        for (command, format) in
            ["text", "json", "csv"].map(|it| ("analyze", it)).into_iter().chain([("solve", "text"), ("solve", "json")])
        {
            let printed = run(&format!("{command} {game} --format {format} --time-limit 0.1"), "").stdout;
            assert_eq!(read_back(&printed), expected, "{printed}");
        }
        let (board, flags) = game.split_once(' ').unwrap();
        for format in ["text", "json", "csv"].into_iter().filter(|_| !expected[0][3].is_null()) {
            let line = format!("audit moves - --rows --format {format} --time-limit 0.1 {flags}");
            let printed = run(&line, format!("board,move\n{board},c1")).stdout;
            assert_eq!(read_back(&printed), expected, "{printed}");
        }
    }
    for command in [
        "sample 4x4 -k 3 --first o",
        "sample 7x6 --marks 1",
        "puzzles 4x4 -k 3 --rules gravity --win-in 2",
        "table 3x2 -k 2",
    ] {
        let print = |format| run(&format!("{command} --format {format}"), "");
        let expected = values(&print("json"), &KEYS);
        for format in ["json", "csv", "text"].into_iter().filter(|&it| it != "text" || !command.starts_with("table")) {
            assert_eq!(read_back(&print(format).stdout), expected, "{command} {format}");
        }
    }
}

#[test]
fn refusals_name_the_flag_that_settles_them() {
    for (command, input, flag) in [
        ("solve --file -", "......./......./......./......./......./...X...", "--rules connect4, or -k 5"),
        ("solve --file -", "XX./.../...", "--turn"),
        ("solve --file -", "P../.Q./...", "--symbols"),
        ("solve --file -", "XO./.X./..O,X,open", "--board-field N"),
        ("review -", "b2 a1 c3\na2 b1 c1", "--lines"),
        ("review - --rules connect4", "3 0 4", "--notation column"),
    ] {
        let run = run(command, input);
        assert!(run.code == Some(2) && run.stderr.contains(flag), "{input}: {}", run.stderr);
    }
}

#[test]
fn what_was_assumed_is_said_once() {
    let run = run("analyze --file - --format json", "  0 1 2\n0 X . .\n1 . . .\n2 . . .\n\n".repeat(3));
    assert_eq!((run.code, run.records().len(), run.stderr.lines().count()), (Some(0), 3, 2), "{}", run.stderr);
}
