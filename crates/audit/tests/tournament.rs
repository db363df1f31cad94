//! Schedules, openings and ratings.

use std::collections::HashSet;

use noughts_audit::tournament::{Openings, Pairing, Schedule, Standings};
use noughts_core::{Game, Mark, Outcome, Position, Preset, Rules, Score, Solver, Variant};

fn classic() -> Position {
    Position::start(Rules::CLASSIC, Mark::X)
}

fn schedule(players: usize, games: u32) -> Schedule {
    Schedule::new(players, games, Openings::listed(vec![Game::new(classic())]).unwrap())
}

fn win_of(player: usize, pairing: &Pairing) -> Outcome {
    Outcome::Win(if pairing.players[0] == player { Mark::X } else { Mark::O })
}

#[test]
fn each_pair_plays_each_opening_from_both_sides() {
    let games: Vec<Pairing> = Schedule::new(3, 5, Openings::seeded(classic(), 2, 1)).collect();
    assert_eq!(games.len(), 15);
    for [one, two] in games[..12].as_chunks().0 {
        assert_eq!((one.players, one.opening.moves()), ([two.players[1], two.players[0]], two.opening.moves()));
    }
    assert_eq!(games[12..].iter().map(|game| game.players[0]).collect::<HashSet<_>>().len(), 3);
}

#[test]
fn openings_are_distinct_and_undecided_until_they_run_out() {
    let openings = |start, moves, seed| -> Vec<Position> {
        Schedule::new(2, 60, Openings::seeded(start, moves, seed)).step_by(2).map(|it| *it.opening.position()).collect()
    };
    let small = openings(classic(), 2, 1);
    assert!(small.iter().all(|it| it.ply() == 2 && Solver::new().score(it) == Score::DRAW));
    let distinct = small.iter().collect::<HashSet<_>>().len();
    assert!((20..=24).contains(&distinct) && small[distinct] == small[0]);
    assert!(small == openings(classic(), 2, 1) && small != openings(classic(), 2, 2));
    for &variant in Variant::ALL.iter() {
        let start = Position::start(Preset::Of(variant).rules("5x5".parse().unwrap(), Some(5)).unwrap(), Mark::O);
        assert!(openings(start, 99, 1).iter().all(|it| it.outcome().is_none() && it.ply() > 12));
    }
}

#[test]
fn two_players_get_the_textbook_rating() {
    let mut standings = Standings::new(2);
    // With the added win and loss, that is 75 points in 100.
    schedule(2, 98).for_each(|game| standings.add(&game, win_of(usize::from(game.number >= 74), &game)));
    let [Some(first), Some(second)] = standings.ratings()[..] else { panic!() };
    assert!((first.elo - second.elo - 400.0 * 3_f64.log10()).abs() < 1e-6 && (first.elo + second.elo).abs() < 1e-6);
}

#[test]
fn the_interval_holds_the_true_rating_19_times_in_20() {
    let (truth, mut random, mut held) = ([150.0, 0.0, -150.0], fastrand::Rng::with_seed(1), 0);
    for _ in 0..200 {
        let mut standings = Standings::new(3);
        for game in schedule(3, 100) {
            let [x, o] = game.players;
            let wins = random.f64() < 1.0 / (1.0 + 10_f64.powf((truth[o] - truth[x]) / 400.0));
            standings.add(&game, win_of(if wins { x } else { o }, &game));
        }
        let ratings = standings.ratings().into_iter().flatten();
        held += ratings.zip(truth).filter(|(rating, truth)| (rating.elo - truth).abs() <= rating.error).count();
    }
    assert!((555..=585).contains(&held), "{held} of 600");
}

#[test]
fn clean_sweeps_and_idle_players_have_no_infinite_rating() {
    let mut standings = Standings::new(4);
    schedule(3, 2000).for_each(|game| standings.add(&game, win_of(game.players[0].min(game.players[1]), &game)));
    let [Some(first), Some(second), Some(third), None] = standings.ratings()[..] else { panic!() };
    assert!(first.elo > second.elo && second.elo > third.elo && first.elo < 3000.0 && first.error.is_normal());
}
