//! The game, as a person sees it.

mod player;
mod variants;

use std::time::Duration;

use insta::assert_snapshot;
use noughts_core::session::Seats;
use noughts_core::{Level, Mark, Position};
use player::{Player, thinker};
use ratatui::crossterm::event::KeyCode;
use ratatui::style::Modifier;

use super::action::Action;
use super::bindings::action_of;
use super::engine::{Answer, Engine, Job};

/// O walks into the fork that follows opposite corners.
fn lost_game() -> Player {
    let mut player = Player::new("X../.O./..X", Seats::O);
    player.press("34");
    player
}

#[test]
fn opening() {
    assert_snapshot!(Player::new("3x3", Seats::X).screen());
}

#[test]
fn values() {
    assert_snapshot!(Player::new("3x3", Seats::Both).press("159v^^").screen());
}

#[test]
fn game_over() {
    let player = lost_game();
    assert_snapshot!(player.screen());
    let lit = player.draw(80, 24).0.content.iter().filter(|cell| cell.modifier.contains(Modifier::REVERSED)).count();
    assert_eq!(lit, 3 * 11 * 5, "the three cells of the line");
}

#[test]
fn review_hides_the_answer_until_asked() {
    let mut player = lost_game();
    assert_snapshot!("retry", player.press("\n").screen());
    assert!(player.press("7").screen().contains("a3 loses"));
    assert!(!player.screen().contains("Any edge") && !player.press("~><").screen().contains("Any edge"));
    assert_snapshot!("answer", player.press("s").screen());
}

#[test]
fn a_retry_can_succeed_and_play_can_resume() {
    let mut player = lost_game();
    assert!(player.press("\n2").screen().contains("Yes! b1 forces X"));
    assert_eq!(player.press("p").board(), "X../.O./..X");
}

#[test]
fn a_losing_move_can_be_retried_where_no_better_one_is_proven() {
    let mut player = Player::new("9x9", Seats::Both);
    player.nodes = Some(100);
    for cell in "e5 a1 e4 i1 e6 a9 e3 e2 e7".split(' ') {
        player.app.act(Action::Choose(cell.parse().unwrap()));
    }
    assert!(player.press("\n").screen().contains("a9 loses. Try again"), "{}", player.screen());
    let mut attempt = |cell: &str| {
        player.app.act(Action::Choose(cell.parse().unwrap()));
        player.press(" ").screen()
    };
    assert!(attempt("i9").contains("i9 loses"));
    assert!(attempt("e3").contains("No loss was found after e3"));
}

#[test]
fn new_game() {
    let mut player = Player::new("3x3", Seats::X);
    assert_snapshot!(player.press("n_>_>__<_>_>_>").screen());
    let series = &player.press("\n").app.series;
    assert_eq!(series.position().rules().to_string(), "5x4, 3 in a row");
    assert_eq!((series.seats(), series.position().first(), series.level()), (Seats::O, Mark::O, Level::Easy));
}

#[test]
fn large_board() {
    assert_snapshot!(Player::new("9x9", Seats::Both).press("\n>\n_\n<").screen());
}

#[test]
fn small_windows() {
    assert_snapshot!("narrow", Player::new("3x3", Seats::Both).press("51").screen_of(30, 14));
    assert_snapshot!("scrolled", Player::new("9x9", Seats::Both).press("\n>").screen_of(26, 9));
    assert_snapshot!("keys", Player::new("3x3", Seats::X).press("?").screen_of(26, 9));
    assert_snapshot!("tiny", Player::new("3x3", Seats::X).screen_of(14, 4));
}

#[test]
fn every_screen_fits_every_window() {
    let boards = ["11x11", "15x15", "26x4", "4x26"].map(|board| (board, "\n>a"));
    let classic = ["", "v", "n", "?", "14253", "14253\n", "14253\ns"].map(|keys| ("3x3", keys));
    let freestyle = boards.into_iter().chain(classic).map(|(board, keys)| ("freestyle", board, keys));
    for (rules, board, keys) in freestyle.chain([("gravity", "7x6", "4"), ("gravity", "26x4", "\n")]) {
        let mut player = Player::under(rules, board);
        player.press(keys);
        for (width, height) in
            [0, 1, 19, 20, 27, 36, 44, 70, 80, 140].into_iter().flat_map(|w| (0..=26).map(move |h| (w, h)))
        {
            let screen = player.screen_of(width, height);
            assert!(width < 19 || height < 2 || screen.contains("quit"), "{width}x{height}:\n{screen}");
        }
    }
}

#[test]
fn undo_and_redo_take_the_computers_reply_along() {
    let mut player = Player::new("3x3", Seats::X);
    assert_eq!(player.press("1").board(), "X../.O./...");
    assert_eq!(player.press("u").board(), ".../.../...");
    assert!(player.press("u").screen().contains("There is no move to undo."));
    player.tap('r');
    assert_eq!(player.board(), "X../.O./...");
}

#[test]
fn a_hint_moves_the_cursor_to_a_best_move() {
    assert_eq!(Player::new("XX./OO./...", Seats::X).press("h\n").board(), "XXX/OO./...");
}

#[test]
fn the_tally_runs_on() {
    assert!(lost_game().press("a34").screen().contains("You 0 · Computer 2 · Draws 0"));
}

#[test]
fn cells_and_keys_can_be_clicked() {
    let mut player = Player::new("3x3", Seats::Both);
    player.click(" 7 ");
    assert_eq!(player.board(), ".../.../X..");
    player.click("undo");
    assert_eq!(player.board(), ".../.../...");
}

#[test]
fn no_move_is_taken_while_the_computer_thinks() {
    let mut player = Player::new("3x3", Seats::X);
    "12".chars().for_each(|key| player.tap(key));
    assert_eq!(player.board(), "X../.../...");
    assert!(player.screen().contains("It is not your turn yet."));
}

#[test]
fn a_new_job_cancels_the_last() {
    let (mut engine, opponent) = (Engine::start(thinker()), Player::new("3x3", Seats::X).app.series.opponent());
    let job = |board: &str| Some(Job::Reply(opponent, board.parse::<Position>().unwrap()));
    assert!(engine.answer(job("11x11"), Duration::from_millis(20)).is_none());
    let answer = engine.answer(job("XX./OO./..."), Duration::from_secs(60));
    assert!(matches!(answer, Some(Answer::Reply(reply)) if reply.cell().to_string() == "c1"));
}

#[test]
fn five_in_a_row_fits_a_usual_terminal() {
    assert_snapshot!("gomoku", Player::new("15x15", Seats::Both).press("h8\ni9\nh9\no15").screen());
    let screen = Player::new("20x20", Seats::Both).press("a1\nt20\n").screen();
    assert!(screen.contains(" 1  X ·") && screen.contains("·[O]") && screen.contains("1.a1 2.t20"), "{screen}");
}

#[test]
fn a_cell_can_be_typed() {
    for (board, keys, moves) in [
        ("15x15", "h8\nn1\nh10 ", "[h8, n1, h10]"),
        ("15x15", "h9\u{8}8\nab2\nC3\n", "[h8, b2, c3]"),
        ("15x15", "h16\nh0\nh151\nb\nb2~", "[]"),
        ("20x20", "q1\nr2\ns3\nu", "[q1, r2]"),
        ("3x3", "b2\n2", "[b2, b1]"),
    ] {
        assert_eq!(format!("{:?}", Player::new(board, Seats::Both).press(keys).app.series.game().moves()), moves);
    }
    assert!(Player::new("15x15", Seats::Both).press("h16\n").screen().contains("h16 is not a cell"));
}

#[test]
fn a_command_whose_letter_is_a_column_takes_the_capital_or_enter() {
    for keys in ["N", "n\n"] {
        assert!(Player::new("15x15", Seats::Both).press(keys).screen().contains("New game"));
    }
    let action = |board, key| action_of(KeyCode::Char(key), &Player::new(board, Seats::X).app);
    assert_eq!([action("15x15", 'q'), action("20x20", 'Q')], [Some(Action::Quit); 2]);
    assert_eq!(action("20x20", 'q'), Some(Action::Type('q')));
}

#[test]
fn a_forcing_line_can_be_followed_on_the_board() {
    let mut player = Player::new("15x15", Seats::Both);
    player.nodes = Some(100);
    player.press("h8\na1\ni8\no1\nj8\na15\ng8\nf8\nk8\n\n");
    let answer = player.press("S").screen();
    assert!(answer.contains("+ try") && answer.contains("lost by move 6"), "{answer}");
    assert!(player.press("f").screen().contains("X g8 (open four)"));
    assert_snapshot!("gomoku_line", player.press("ff").screen());
    assert!(player.press("f").screen().contains("a15 loses"));
}
