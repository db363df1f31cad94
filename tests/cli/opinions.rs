//! Estimates, and the limits that open boards have by default.

use crate::support::{Run, noughts};

fn run(command: &str, stdin: &str) -> Run {
    noughts(&command.split(' ').collect::<Vec<_>>(), stdin)
}

#[test]
fn an_opinion_has_keys_of_its_own_under_every_variant() {
    for game in
        ["15x15 --moves h8", "--rules exact --moves h8", "--rules renju --moves h8", "9x7 --rules gravity --moves 5"]
    {
        let run = run(&format!("analyze {game} --top 3 --time-limit 0.05 --format json"), "");
        let record = &run.records()[0];
        let moves = record["opinion"]["moves"].as_array().expect(&run.stdout);
        assert_eq!((run.code, &record["result"], moves.len()), (Some(3), &"unknown".into(), 3));
        assert_eq!(record["opinion"]["x_chance"], moves[0]["x_chance"]);
        assert!(
            moves.iter().all(|it| it["line"][0] == it["cell"] && it["column"].is_u64() == game.contains("gravity"))
        );
    }
}

#[test]
fn text_calls_it_an_estimate_and_csv_puts_it_last() {
    let text = run("analyze 15x15 --moves h8 --top 2 --time-limit 0.05 --first-row bottom", "").stdout;
    assert!(
        text.contains("Estimate, not a result: X's chance is about") && text.matches("\n  X ").count() == 2,
        "{text}"
    );
    assert!(text.find("\n15 │") < text.find("\n 1 │"), "{text}");
    let csv = run("analyze --file - --top 2 --time-limit 0.05 --format csv", "15x15\nXXX/OO./...\n").stdout;
    let rows: Vec<Vec<&str>> = csv.lines().map(|row| row.split(',').skip(12).collect()).collect();
    assert_eq!((&rows[0], &rows[2]), (&vec!["rules", "x_chance", "top"], &vec!["freestyle", "", ""]));
    assert!(rows[1][2].contains(&format!(":{} ", rows[1][1])), "{csv}");
}

#[test]
fn a_proven_position_has_no_opinion() {
    let proven = run("analyze X../.../... --top 2 --format json", "");
    assert!(proven.code == Some(0) && proven.stdout.ends_with("\"opinion\":null}\n"), "{}", proven.stdout);
    for bad in ["--top 0", "--top 1 --format svg", "--first-row bottom --format svg"] {
        assert_eq!(run(&format!("analyze 3x3 {bad}"), "").code, Some(2), "{bad}");
    }
}

#[test]
fn an_open_board_has_a_limit_by_default() {
    for (command, stdin, limit) in [
        ("analyze 12x12 --threads 1", "", "5 seconds"),
        ("audit moves - --threads 1", "board,move\n12x12,f6\n", "1 second"),
    ] {
        let run = run(command, stdin);
        assert!(run.code == Some(3) && run.stderr.contains(&format!("default limit of {limit};")), "{}", run.stderr);
    }
}

#[test]
fn a_review_draws_the_chance_where_nothing_is_proven() {
    let command = "review h8 h9 i8 i9 j8 g9 g8 f8 k8 --size 15x15 --time-limit 0.05";
    for record in run(&format!("{command} --format json"), "").records() {
        assert_eq!(record["x_chance"].is_f64(), record["result"] == "unknown", "{record}");
    }
    let text = run(command, "").stdout;
    assert!(text.lines().any(|line| line.starts_with("100% ┤") && line.ends_with('X')), "{text}");
    assert!(!run("review a1 b2", "").stdout.contains("chance"));
}
