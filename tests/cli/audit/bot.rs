use noughts_core::{Game, Grade, Mark, Outcome, Position, Solver, Value};
use serde_json::json;

use super::learner::{Cells, choose, empty, has_line, put};
use super::{LEARNER, PATIENT, audit, report, text};

const NOUGHTS: &str = env!("CARGO_BIN_EXE_noughts");

/// The length of every game against a learner, and whether it lost, found by playing each one out.
fn games(name: &str, cells: Cells, is_bots_turn: bool) -> Vec<(usize, bool)> {
    if has_line(cells) || empty(cells).is_empty() {
        return vec![(9 - empty(cells).len(), has_line(cells) && is_bots_turn)];
    }
    let moves = if is_bots_turn { vec![choose(name, cells)] } else { empty(cells) };
    moves.into_iter().flat_map(|index| games(name, put(cells, index), !is_bots_turn)).collect()
}

/// Checks that the example is a lost game, and that its mistake is a move of the bot in it that loses.
#[track_caller]
fn assert_beaten(report: &serde_json::Value) {
    let (example, mistake) = (&report["example"], &report["example"]["mistake"]);
    let board = report["size"].as_str().unwrap().parse().unwrap();
    let rules =
        noughts_core::Rules::new(noughts_core::Board::size(&board), report["k"].as_u64().unwrap() as usize).unwrap();
    let mut game = Game::new(Position::new(board, rules, Mark::X).unwrap());
    for cell in example["moves"].as_array().unwrap() {
        game.play(cell.as_str().unwrap().parse().unwrap()).unwrap();
    }
    let bot: Mark = example["bot"].as_str().unwrap().parse().unwrap();
    assert_eq!(game.position().outcome(), Some(Outcome::Win(bot.other())));
    let (before, cell) = game.history().find(|(position, _)| mistake["board"] == position.to_string()).unwrap();
    let [held, lost] = [*before, before.play(cell).unwrap()].map(|it| Value::Exact(Solver::new().score(&it)));
    assert_eq!((before.to_move(), &mistake["played"]), (Some(bot), &json!(cell.to_string())));
    assert_eq!((Grade::of(bot, held, lost), lost.outcome()), (Some(Grade::Blunder), game.position().outcome()));
}

#[test]
fn counts_every_game_and_finds_a_shortest_defeat() {
    for (name, mode) in
        [("short-sighted", "bot"), ("short-sighted", "bot --keep-alive"), ("lopsided", "bot --keep-alive")]
    {
        let report = report(mode, &[&LEARNER, "bot", name], "beatable", 1);
        let all = [games(name, [0; 9], true), games(name, [0; 9], false)].concat();
        let lost: Vec<usize> = all.iter().filter(|game| game.1).map(|game| game.0).collect();
        assert_eq!((&report["games"], &report["losses"]), (&json!(all.len()), &json!(lost.len())));
        assert_eq!(report["example"]["moves"].as_array().map(Vec::len), lost.into_iter().min());
        assert_beaten(&report);
    }
}

#[test]
fn a_move_in_a_lost_position_is_no_blunder() {
    let report = report("bot --keep-alive --as o", &[&LEARNER, "bot", "lopsided"], "beatable", 1);
    let mistake = &report["example"]["mistake"];
    assert_eq!((&mistake["board"], &mistake["best"]), (&json!(".../.../..X"), &json!(["b2"])));
    assert_eq!(report["losing_moves"], 1);
}

#[test]
fn a_perfect_bot_may_lose_a_game_that_is_lost_from_the_start() {
    let report =
        report("bot --keep-alive --size 3x2 -k 2", &[NOUGHTS, "bot", "-k", "2", "--time-limit", PATIENT], "perfect", 0);
    assert!(report["losses"].as_u64() > Some(0), "{report}");
}

#[test]
fn audits_one_side_and_either_starter() {
    report("bot --keep-alive --as x", &[&LEARNER, "bot", "lopsided"], "perfect", 0);
    let report = report("bot --keep-alive --first o", &[NOUGHTS, "bot", "--time-limit", PATIENT], "perfect", 0);
    assert_eq!((&report["first"], &report["exhaustive"]), (&json!("O"), &json!(true)));
}

#[test]
fn tells_missed_wins_from_slow_ones() {
    for (name, misses) in [("unhurried", false), ("content-with-draws", true)] {
        let report = report("bot --keep-alive", &[&LEARNER, "bot", name], "unbeatable", 0);
        assert_eq!((report["missed_wins"] != 0, report["slow_wins"] != 0), (misses, true), "{name}");
    }
}

#[test]
fn notices_a_bot_that_varies() {
    let report = report("bot --keep-alive", &[&LEARNER, "bot", "takes-turns"], "inconclusive", 3);
    assert_eq!(report["varies"], json!({"board": ".../.../...", "played": ["a1", "b2"]}));
    assert_eq!(report["all_best"], true);
}

#[test]
fn takes_the_last_line_as_the_move() {
    report("bot --as x", &[&LEARNER, "bot", "chatty"], "perfect", 0);
    let text = text("bot --keep-alive --as x", "bot", "chatty");
    assert!(text.starts_with("Perfect") && text.contains("afresh"), "{text}");
}

#[test]
fn numbers_need_a_notation() {
    let bot = [&LEARNER, "bot", "row-col"];
    report("bot --keep-alive --notation row-col", &bot, "perfect", 0);
    report("bot --keep-alive --notation col-row", &bot, "broken", 1);
    let run = audit("bot", &bot);
    assert!(run.code == Some(2) && run.stderr.contains("--notation"), "{}", run.stderr);
}

#[test]
fn a_crash_names_the_board_and_quotes_stderr() {
    for mode in ["bot", "bot --keep-alive"] {
        let example = &report(mode, &[&LEARNER, "bot", "crashes"], "broken", 1)["example"];
        assert_eq!(example["board"].as_str().unwrap().matches('.').count(), 2);
        assert!(example["stderr"].as_str().unwrap().contains("index out of bounds"), "{example}");
    }
}

#[test]
fn a_late_crash_hides_no_losing_move() {
    for mode in ["bot --keep-alive", "bot --keep-alive --games 1 --as o"] {
        let report = report(mode, &[&LEARNER, "bot", "careless"], "broken", 1);
        assert!(report["losing_moves"] != 0 && report["earlier_example"]["mistake"]["ply"] == 2, "{report}");
    }
    let text = text("bot --keep-alive", "bot", "careless");
    assert!(text.contains("Before that, it made") && text.contains("Best (+)"), "{text}");
}

#[test]
fn a_sample_finds_faults_but_never_clears_a_bot() {
    let words = "bot --keep-alive --size 4x4 -k 3 --games 8 --time-limit 300";
    let play = |level, verdict, code| {
        report(words, &[NOUGHTS, "bot", "-k", "3", "--time-limit", PATIENT, "--level", level], verdict, code)
    };
    let weak = play("easy", "beatable", 1);
    assert_beaten(&weak);
    assert_eq!(weak, play("easy", "beatable", 1));
    let strong = play("perfect", "inconclusive", 3);
    assert_eq!((&strong["games"], &strong["exhaustive"]), (&json!(8), &json!(false)));
}

#[test]
fn a_lost_game_proves_the_starter_beatable_though_the_board_is_too_hard_to_solve() {
    let words = "bot --keep-alive --as x --size 11x11 --games 4 --time-limit 0.05";
    let report = report(words, &[&LEARNER, "bot", "first-free-cell"], "beatable", 1);
    assert!(report["losses"] != 0 && report["unknown_moves"] != 0, "{report}");
}

#[test]
fn reports_read_well() {
    for name in ["content-with-draws", "overwrites", "takes-turns"] {
        insta::assert_snapshot!(name, text("bot --keep-alive", "bot", name));
    }
}

#[test]
fn the_manual_shows_a_real_report() {
    let report = text("bot --keep-alive", "bot", "short-sighted");
    assert!(include_str!("../../../docs/audit.md").contains(&format!("```text\n{report}```")), "{report}");
}
