//! The game under gravity and renju.

use insta::assert_snapshot;
use noughts_core::session::Seats;

use super::player::Player;

fn moves(player: &Player) -> String {
    format!("{:?}", player.app.series.game().moves())
}

#[test]
fn a_disc_falls_in_the_column_that_is_chosen() {
    let mut player = Player::under("connect4", "7x6");
    assert_eq!(moves(player.press("44^>\n")), "[d6, d5, e6]");
    assert_snapshot!("gravity", player.screen());
    assert_eq!(moves(player.press("8u")), "[d6, d5]");
    assert_eq!(moves(Player::under("gravity", "12x4").press("12\n3\n13\n")), "[l4, c4]");
    assert_eq!(moves(Player::under("gravity", "3x3").press("15")), "[a3]");
}

#[test]
fn a_click_anywhere_in_a_column_plays_it() {
    let mut player = Player::under("connect4", "7x6");
    player.click("b   c");
    player.click("2   3");
    assert_eq!(moves(&player), "[b6, b5]");
}

#[test]
fn a_full_column_is_named() {
    assert!(Player::under("connect4", "7x6").press("1111111").screen().contains("Column 1 is full"));
}

#[test]
fn renju_marks_a_forbidden_cell_and_refuses_it() {
    let mut player = Player::under("renju", "15x15");
    assert_snapshot!("renju", player.press("g8\na1\ni8\nc1\nh7\ne1\nh9\no15\n").screen());
    assert!(player.press("h8\n").screen().contains("h8 is forbidden to X"));
    assert_eq!(player.app.series.game().moves().len(), 8);
}

#[test]
fn the_form_picks_the_rules_with_their_usual_board() {
    for (keys, rules) in [
        ("n>\n", "7x6, 4 in a row, gravity rules"),
        ("n>__>\n", "8x6, 4 in a row, gravity rules"),
        ("n>>____<\n", "15x15, 4 in a row, exact rules"),
        ("n<____<\n", "15x15, 5 in a row, renju rules"),
    ] {
        assert_eq!(Player::new("3x3", Seats::Both).press(keys).app.series.position().rules().to_string(), rules);
    }
}
