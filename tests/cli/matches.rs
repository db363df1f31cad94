//! `noughts match`.

use std::fs;

use serde_json::Value;

use crate::support::{Run, noughts};

const NOUGHTS: &str = env!("CARGO_BIN_EXE_noughts");

fn play(flags: &str, players: &[&str]) -> Run {
    let players = players.iter().flat_map(|player| ["--player", player]);
    noughts(&["match"].into_iter().chain(flags.split_whitespace()).chain(players).collect::<Vec<_>>(), "")
}

fn row(run: &Run, name: &str) -> Value {
    run.records().into_iter().find(|row| row["name"] == name).expect(&run.stderr)
}

/// The match, and the text of its saved games.
fn saved(flags: &str, players: &[&str]) -> (Run, String) {
    let file = tempfile::NamedTempFile::new().unwrap();
    (play(&format!("{flags} --format json -o {}", file.path().display()), players), fs::read_to_string(file).unwrap())
}

fn games(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn the_games_depend_on_the_seed_and_not_on_the_threads() {
    let run = |flags| saved(&format!("3x3 --games 12 --time-limit 300 {flags}"), &["easy", "medium", "perfect"]);
    let (one, three, other) = (run("--threads 1"), run("--threads 3"), run("--seed 1"));
    assert!((&one.0.stdout, &one.1) == (&three.0.stdout, &three.1) && one.1 != other.1);
    let games = games(&one.1);
    for row in one.0.records() {
        let won =
            |game: &&Value| game[format!("{}_player", game["result"].as_str().unwrap().to_lowercase())] == row["name"];
        assert_eq!([&row["games"], &row["wins"]], [24, games.iter().filter(won).count()]);
    }
    assert_eq!(one.0.records()[0]["name"], "perfect");
    assert_eq!(one.0.records()[0]["losses"], 0);
}

#[test]
fn review_reads_the_saved_games_under_any_rules() {
    for rules in ["3x3 --first o", "4x4 --rules gravity -k 3", "4x3 --rules exact", "5x2 --rules renju"] {
        let (run, text) = saved(&format!("{rules} --games 2"), &["easy", "other=easy"]);
        let review = noughts(&["review", "--file", "-", "--format", "json"], &*text);
        assert_eq!((run.code, review.code, &*review.stderr), (Some(0), Some(0), ""), "{rules}");
        let moves: Vec<Value> =
            games(&text).iter().flat_map(|game| game["moves"].as_array().unwrap().clone()).collect();
        assert_eq!(review.records().iter().map(|step| step["cell"].clone()).collect::<Vec<_>>(), moves);
    }
}

#[test]
fn names_stay_text() {
    let players = ["=1+1,\"x\"=perfect", "\u{1b}[2J李=easy", "-medium=medium"];
    insta::assert_snapshot!("table", play("3x3 --games 4 --time-limit 300", &players).stdout);
    let csv = play("3x3 --games 4 --format csv", &players).stdout;
    let mut names: Vec<_> =
        csv::Reader::from_reader(csv.as_bytes()).records().map(|row| row.unwrap()[0].to_owned()).collect();
    names.sort();
    assert_eq!(names, ["'-medium", "'=1+1,\"x\"", r"\u{1b}[2J李"]);
}

#[test]
fn listed_openings_are_played_from_both_sides_and_no_file_is_lost() {
    let folder = tempfile::tempdir().unwrap();
    let [openings, output] = ["openings.txt", "games.jsonl"].map(|name| folder.path().join(name).display().to_string());
    fs::write(&openings, "a1 b1\nb2 a2\n").unwrap();
    let run =
        |output: &str| play(&format!("3x3 --games 4 --openings {openings} -o {output}"), &["perfect", "twin=perfect"]);
    assert_eq!([run(&output).code, run(&output).code, run(&openings).code], [Some(0), Some(0), Some(2)]);
    let games = games(&fs::read_to_string(&output).unwrap());
    assert!(games.len() == 8 && games.iter().all(|game| game["result"] == "X"));
    assert_eq!(games[..4].iter().map(|game| &game["moves"][1]).collect::<Vec<_>>(), ["b1", "b1", "a2", "a2"]);
    fs::write(&openings, "b2\na1 b1 a2 b2 a3\n").unwrap();
    assert!(run(&output).stderr.contains("line 2: that game is over"));
}

#[test]
fn a_mistake_in_the_players_is_refused_with_its_fix() {
    let engine = format!("e=gomocup:'{NOUGHTS}' gomocup");
    for (players, fix) in [
        (&["easy"][..], "another --player"),
        (&["easy", "easy"], "its own name"),
        (&["easy", "best=prefect"], "hard or perfect"),
        (&["easy", "mine="], "a level or a command"),
        (&["easy", "mine=python3 'bot.py"], "not closed"),
        (&["easy", &engine], "five in a row"),
    ] {
        let run = play("3x3", players);
        assert!(run.code == Some(2) && run.stderr.contains(fix) && run.stdout.is_empty(), "{}", run.stderr);
    }
}

#[test]
fn our_engine_and_our_bot_follow_the_rules_of_the_match() {
    let engine = format!("engine=gomocup:'{NOUGHTS}' gomocup --level medium");
    for (rules, size, opening) in [("renju", "9x9", 0), ("exact", "8x6", 3)] {
        let bot = format!("bot='{NOUGHTS}' bot --rules {rules} --level easy");
        let flags = format!(
            "{size} --rules {rules} --opening-moves {opening} --games 4 --threads 1 --timeout 300 --format json"
        );
        let run = play(&flags, &[&engine, &bot]);
        assert_eq!(
            [&row(&run, "engine")["forfeits"], &row(&run, "bot")["forfeits"], &row(&run, "bot")["games"]],
            [0, 0, 4]
        );
    }
}

#[cfg(unix)]
#[test]
fn a_fault_forfeits_its_game_and_the_match_goes_on() {
    for (player, timeout, words) in [
        ("sh -c 'echo oops >&2; exit 3'", 300.0, "failed with exit code 3 (oops)"),
        ("yes b2", 300.0, "which is taken"),
        ("cat /dev/zero", 300.0, "printed more than 1 MiB"),
        ("sleep 600", 0.1, "ran out of time"),
        ("gomocup:yes MESSAGE", 0.1, "ran out of time"),
        ("gomocup:yes ERROR", 300.0, "instead of OK to START 5"),
    ] {
        let (run, text) = saved(&format!("5x5 --games 2 --timeout {timeout}"), &["easy", &format!("bad={player}")]);
        let bad = row(&run, "bad");
        assert_eq!((run.code, [&bad["forfeits"], &bad["losses"]].map(Value::as_u64)), (Some(0), [Some(2); 2]), "{bad}");
        assert!(bad["first_forfeit"].as_str().unwrap().contains(words) && text.contains(words), "{bad}");
    }
}

#[cfg(unix)]
#[test]
fn a_plain_engine_needs_no_restart_and_may_chatter() {
    let script = "echo Welcome; x=-1; while read -r word rest; do case $word in START) echo OK;; RESTART) echo UNKNOWN;; \
                  BEGIN|TURN|DONE) x=$((x + 1)); echo MESSAGE 1,1; printf \"%s,$0\\r\\n\" $x;; END) exit;; esac; done";
    let players = [0, 1].map(|row| format!("row{row}=gomocup:sh -c '{script}' {row}"));
    let (run, text) = saved("9x9 --games 4 --opening-moves 0 --threads 1 --timeout 300", &[&players[0], &players[1]]);
    assert!(games(&text).iter().all(|game| game["result"] == "X" && game["forfeit"].is_null()), "{text}");
    assert_eq!([&row(&run, "row0")["wins"], &row(&run, "row0")["elo"]], [2, 0]);
}

#[cfg(unix)]
#[test]
fn ctrl_c_prints_the_table_so_far_and_ends_the_players() {
    use std::process::{Command, Stdio};

    use rustix::process::{Pid, Signal, kill_process};

    crate::support::heed_signals();
    let pids = tempfile::NamedTempFile::new().unwrap();
    let stuck =
        format!("--player=stuck=sh -c 'read -r line; sleep 600 & echo $! $$ >> $0; wait' {}", pids.path().display());
    let args = ["match", "3x3", "--player=easy", "--player=hard", &stuck, "--threads=1", "--timeout=300"];
    let child = Command::new(NOUGHTS).args(args).stdout(Stdio::piped()).spawn().unwrap();
    crate::support::eventually(|| fs::read_to_string(&pids).unwrap().ends_with('\n'));
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    let table = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
    assert!(table.starts_with("Stopped after 2 of 60 games") && !table.contains("forfeited"), "{table}");
    crate::audit::misbehaving::assert_all_ended(pids.path());
}
