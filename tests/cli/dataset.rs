//! `sample`, `puzzles` and the picture of `analyze`.

use crate::support::{Run, noughts};

fn run(line: &str) -> Run {
    noughts(&line.split(' ').collect::<Vec<_>>(), "")
}

#[test]
fn analyze_reads_a_sample_in_every_format() {
    let boards = run("sample 6x5 -k 4 --first o --count 30 --marks 15-20 --seed 1");
    assert_eq!((boards.code, boards.stdout.lines().count()), (Some(0), 1 + 30));
    assert_ne!(boards.stdout, run("sample 6x5 -k 4 --first o --count 30 --marks 15-20 --seed 2").stdout);
    for format in ["text", "json", "csv"] {
        let records = run(&format!("sample 6x5 -k 4 --first o --count 30 --marks 15-20 --seed 1 --format {format}"));
        let answers = noughts(&["analyze", "--file", "-", "--format", "json"], records.stdout).records();
        assert!(answers.iter().map(|it| it["board"].as_str().unwrap()).eq(boards.stdout.lines().skip(1)));
        assert!(answers.iter().all(|it| it["k"] == 4 && it["first"] == "O" && !it["to_move"].is_null()));
    }
}

#[test]
fn a_spread_sample_names_each_difficulty_and_the_one_that_ran_out() {
    let sample = run("sample --rules connect4 --plausible --difficulty 2-3 --count 4 --format json");
    assert_eq!(sample.records().iter().map(|it| &it["difficulty"]).collect::<Vec<_>>(), [2, 3, 2, 3]);
    let short = run("sample 3x3 --difficulty 3-4 --format csv");
    assert!(
        short.stdout.contains("rules,difficulty\n") && short.stdout.ends_with(",freestyle,3\n"),
        "{}",
        short.stdout
    );
    assert!(short.code == Some(3) && short.stderr.contains("difficulty 4"), "{}", short.stderr);
}

#[test]
fn too_few_are_printed_with_exit_code_3() {
    let sample = run("sample 3x3 --marks 1 --count 12");
    assert_eq!((sample.code, sample.stdout.lines().count()), (Some(3), 9));
    assert_eq!(sample.stderr, "warning: printed 9 of 12, since there are no more\n");
    let puzzles = run("puzzles 3x3 --win-in 2 --count 1000 --format json");
    assert!(puzzles.code == Some(3) && !puzzles.records().is_empty() && puzzles.stderr.contains("there are no more"));
    let late = run("puzzles 8x8 --win-in 20 --time-limit 0.05");
    assert!(late.code == Some(3) && late.stderr.contains("raise --time-limit"), "{}", late.stderr);
}

#[test]
fn a_puzzle_is_a_record_of_analyze_with_its_answer() {
    let puzzles = run("puzzles 5x5 -k 4 --count 20 --win-in 3 --seed 1 --format json");
    let answers = noughts(&["analyze", "--file", "-", "--format", "json"], puzzles.stdout.clone()).records();
    assert_eq!((puzzles.code, answers.len()), (Some(0), 20));
    for (puzzle, answer) in puzzles.records().iter().zip(answers) {
        assert!(answer.as_object().unwrap().keys().all(|key| key == "moves" || puzzle[key] == answer[key]));
        let winning = answer["moves"].as_array().unwrap().iter().filter(|it| it["result"] == answer["to_move"]);
        assert!(winning.map(|it| &it["cell"]).eq([&puzzle["move"]]) && answer["plies"] == 5);
    }
    let table = run("puzzles 5x5 -k 4 --count 20 --win-in 3 --seed 1 --format csv").stdout;
    let answers: Vec<&str> = table.lines().filter_map(|row| row.rsplit(',').nth(1)).collect();
    assert!(
        answers[0] == "move"
            && puzzles.records().iter().map(|it| it["move"].as_str().unwrap()).eq(answers[1..].iter().copied())
    );
}

#[test]
fn the_picture_shows_values_and_the_lines_of_a_move() {
    let plain = run("analyze X../.O./..X --format svg");
    assert!(plain.code == Some(0) && plain.stdout.starts_with("<svg ") && plain.stdout.ends_with("</svg>\n"));
    assert_eq!([">Draw<", ">Loss in 2<"].map(|label| plain.stdout.matches(label).count()), [4, 2]);
    let explained = run("analyze X../.O./..X --format svg --explain c1").stdout;
    for band in ["M50 50L50 250", "M50 250L250 250"] {
        assert!(explained.contains(band) && !plain.stdout.contains(band));
    }
    let open = run("analyze 9x9 --format svg --time-limit 0.01");
    assert!(open.code == Some(3) && open.stdout.contains(">?<") && open.stdout.contains("not proven"));
}

#[test]
fn bad_requests_name_their_fix() {
    for (line, fix) in [
        ("sample 3x3 --marks 9", "use at most 8"),
        ("sample 3x3 --marks 5-2", "put the smaller number first"),
        ("sample 3x3 --marks few", "such as 6-20"),
        ("sample 3x3 -k 4", "use a k from 1 to 3"),
        ("sample 3x3 --difficulty 2-9", "from 1 to 5"),
        ("puzzles 3x3 --win-in 0", "from 1"),
        ("puzzles 3x3 --win-in 3-2", "such as 2-4"),
        ("analyze 3x3 --explain b2", "add --format svg"),
        ("analyze X../.../... --explain a1 --format svg", "choose an empty cell"),
        ("analyze --file - --format svg", "one board"),
    ] {
        let refused = run(line);
        assert!(
            refused.code == Some(2) && refused.stdout.is_empty() && refused.stderr.contains(fix),
            "{line}: {}",
            refused.stderr
        );
    }
}
