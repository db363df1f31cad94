//! The commands that print for people, under gravity, exact and renju.

use serde_json::{Value, json};

use crate::support::noughts;

/// X may not play the middle, where it would make two threes.
const TWO_THREES: &str = "O.O.O..../........./........./....X..../...X.X.../....X..../........./........./........O";

fn run(line: &str, stdin: &str) -> crate::support::Run {
    noughts(&line.split(' ').collect::<Vec<_>>(), stdin)
}

fn record(line: &str) -> Value {
    run(&format!("{line} --format json"), "").records().remove(0)
}

#[test]
fn a_move_under_gravity_comes_with_its_column() {
    let analysis = record("analyze ..../..../.O../OXX. -k 3 --rules gravity");
    let moves: Vec<_> =
        analysis["moves"].as_array().unwrap().iter().map(|it| json!([it["cell"], it["column"]])).collect();
    assert_eq!(json!(moves), json!([["b2", 2], ["a3", 1], ["c3", 3], ["d4", 4]]));
    assert_eq!((&analysis["rules"], &analysis["best"]), (&json!("gravity"), &json!(["d4"])));
    let text = run("analyze ..../..../.O../OXX. -k 3 --rules gravity", "").stdout;
    assert!(text.starts_with("4x4, 3 in a row, gravity rules,") && text.contains("1 move: play column 4."), "{text}");
    assert_eq!(record("review b4 b3 --size 4x4 -k 3 --rules gravity")["column"], 2);
    assert!(record("analyze 3x3")["moves"][0].get("column").is_none());
}

#[test]
fn solve_proves_the_score_when_asked() {
    let board = "......./......./......./......./...OO../...XX..";
    let solved = record(&format!("solve {board} --rules connect4 --score"));
    assert_eq!((&solved["result"], &solved["score"], &solved["plies"]), (&json!("X"), &json!(36), &json!(3)));
    assert!([3, 6].contains(&solved["column"].as_i64().unwrap()), "{solved}");
    assert!(record("solve 3x3").get("score").is_none());
    assert!(run("solve XOX/OXO/... --score", "").stdout.contains("X wins in 1 move: play a3. The score is 3."));
    let stopped = run("solve 11x11 --score --time-limit 0.05 --format json", "");
    assert_eq!((stopped.code, &stopped.records()[0]["score"]), (Some(3), &Value::Null));
}

#[test]
fn renju_names_the_forbidden_cells_and_why() {
    let command = format!("analyze {TWO_THREES} --rules renju --time-limit 0.05");
    let analysis = record(&command);
    assert_eq!((&analysis["forbidden"], &analysis["fouls"]), (&json!(["e5"]), &json!(["double_three"])));
    assert!(run(&command, "").stdout.contains("X may not play e5 (two threes)."));
    assert!(run(&format!("{command} --format svg"), "").stdout.contains(">F</text>"));
    let csv = run(&format!("{command} --format csv"), "").stdout;
    assert!(csv.contains(",rules,forbidden\n") && csv.ends_with(",renju,e5\n"), "{csv}");
    let dialogue = run(&format!("play {TWO_THREES} --rules renju --as both"), "e5\n").stdout;
    assert!(dialogue.contains("X may not play e5") && dialogue.contains("e5 is forbidden to X"), "{dialogue}");
    let classic = run(&format!("play {TWO_THREES} --rules renju --classic"), "1 4 4").stdout;
    assert!(classic.contains("x 4, y 4 is forbidden"), "{classic}");
}

#[test]
fn a_set_up_position_is_called_so() {
    assert!(run("solve XX./.../... --turn o", "").stdout.starts_with("3x3, 3 in a row, set up, O to move"));
    assert_eq!(record("solve XX./.../... --turn o")["set_up"], true);
    assert_eq!(run("table 3x3 --turn o", "").code, Some(2));
}

#[test]
fn the_dialogue_takes_columns() {
    let said = run("play 3x2 -k 3 --rules gravity --as both", "1\n1\n1\n9\nnext\n").stdout;
    for words in ["Type a column, from 1 to 3", "column 1 is full", "use 1 to 3", "is not a column; type 1 to 3"] {
        assert!(said.contains(words), "{words}:\n{said}");
    }
    assert!(run("play 4x4 -k 3 --rules gravity --as o", "").stdout.contains("The computer plays column"));
    assert!(run("play --rules connect4", "").stdout.starts_with("7x6, 4 in a row, gravity rules"));
}

#[test]
fn the_bot_answers_under_the_rules() {
    let line = "..../..../.O../OXX. X\n";
    assert_eq!(run("bot -k 3 --rules gravity", line).stdout, "d4\n");
    assert_eq!(run("bot -k 3 --rules gravity --notation column", line).stdout, "3\n");
    assert!(run("bot -k 3 --notation column", line).stdout.contains("only under gravity"));
    // c1 would make four in a row, so X must block.
    assert_eq!(run("bot -k 3 --rules exact", "XX.X./...../...../OO..O X\n").stdout, "c4\n");
}

#[test]
fn data_sets_read_back_as_the_same_game() {
    let commands = ["sample --count 3 --marks 6-9", "puzzles --count 1 --win-in 2"];
    let formats = commands.into_iter().flat_map(|command| ["json", "csv"].map(|format| (command, format)));
    for (command, format) in formats.chain([(commands[0], "text")]) {
        for rules in ["freestyle", "gravity", "exact"] {
            let printed = run(&format!("{command} 5x4 -k 3 --first o --rules {rules} --format {format}"), "").stdout;
            let read = run("solve --file - --format json", &printed).records();
            let game = |record: &Value| json!([record["k"], record["first"], record["rules"]]);
            assert!(!read.is_empty() && read.iter().all(|it| game(it) == json!([3, "O", rules])), "{printed}{read:?}");
        }
    }
}

#[test]
fn an_analysis_in_words_reads_back_as_the_same_position() {
    let open = format!("{TWO_THREES} --rules renju --time-limit 0.3");
    for position in [&open, "..../..../.O../OXX. -k 3 --rules gravity", "XX./.../... --turn o"] {
        let text = run(&format!("analyze {position}"), "").stdout;
        let game = |record: &Value| ["board", "k", "to_move", "rules"].map(|key| record[key].clone());
        let read = run("solve --file - --time-limit 0.01 --format json", &text).records();
        assert_eq!(read.iter().map(game).collect::<Vec<_>>(), [game(&record(&format!("solve {position}")))], "{text}");
    }
}
