//! The tutor's reasons against the referee and naive minimax.

use std::collections::BTreeSet;

use fastrand::Rng;
use noughts_core::notation::Reader;
use noughts_core::{
    Board, Cell, Game, Grade, Lesson, Mark, Outcome, Position, Review, Shape, Solver, Trap, Unlimited, Variant,
};

use super::{every_game, random_game, rules};
use crate::naive::Minimax;
use crate::tutor::{Sketch, assert_true};

/// Whether `winner` wins if the other side may pass.
fn wins_despite_passes(board: &Sketch, winner: Mark, mover: Mark) -> bool {
    if !board.winning_cells(mover).is_empty() {
        return mover == winner;
    }
    let moves = board.empty().filter(|&cell| board.allows(cell, mover));
    let mut wins = moves.map(|cell| wins_despite_passes(&board.with(cell, mover), winner, mover.other()));
    if mover == winner { wins.any(|it| it) } else { wins_despite_passes(board, winner, winner) && wins.all(|it| it) }
}

fn assert_trap(lesson: &Lesson, trap: &Trap) {
    let mut positions = vec![*lesson.position()];
    for &cell in [lesson.cell()].iter().chain(lesson.line().unwrap()) {
        positions.push(positions.last().unwrap().play(cell).unwrap());
    }
    let at = positions[positions.len() - if *trap == Trap::OnlyFouls { 1 } else { 3 }];
    let (board, loser, winner) = (Sketch::of(at), at.turn(), at.turn().other());
    let mut moves = board.empty().filter(|&cell| board.allows(cell, loser));
    let holds = match *trap {
        Trap::Zugzwang(ref threat) => {
            let stands = |&cell: &Cell| positions[1].board().get(cell) == (cell != threat.cell()).then_some(winner);
            moves.all(|cell| !board.with(cell, loser).winning_cells(winner).is_empty())
                && !wins_despite_passes(&board, winner, loser)
                && threat.line().iter().all(stands)
        }
        Trap::ForbiddenBlock(cell, foul) => {
            board.winning_cells(winner) == [cell] && at.forbidden().contains(&(cell, foul))
        }
        Trap::OnlyFouls => moves.next().is_none(),
        _ => panic!("{trap:?} has no check"),
    };
    assert!(holds && lesson.after().outcome() == Some(Outcome::Win(winner)), "{}: {lesson}", lesson.position());
}

/// Checks every move and every foul of a position, and returns the kinds of reason and of trap met.
fn check(position: &Position, solver: &mut Solver) -> Vec<&'static str> {
    let (mut minimax, mut kinds) = (Minimax::default(), Vec::new());
    let analysed = Lesson::all(&solver.analyze(position, &Unlimited));
    let mut lessons = Vec::from_iter(analysed.into_iter().map(|lesson| lesson.with_line(solver, &Unlimited)));
    for (cell, _) in position.forbidden().into_iter().filter(|_| position.turn() == Mark::X) {
        let mut game = Game::new(*position);
        game.record(cell).unwrap();
        lessons.extend_from_slice(Review::new(solver, &game, || Unlimited).lessons());
        assert_eq!(lessons.last().unwrap().reason().kind(), "forbidden");
    }
    for lesson in &lessons {
        assert_true(lesson, &mut |position| minimax.score(position));
        lesson.trap().inspect(|trap| assert_trap(lesson, trap));
        assert!(!lesson.to_string().contains("a foul"), "{position}: {lesson}");
        kinds.extend([lesson.reason().kind()].into_iter().chain(lesson.trap().map(|trap| trap.kind())));
    }
    // With no search, a pattern must be true by itself.
    for lesson in position.moves().map(|cell| Lesson::search(&mut Solver::new(), position, cell, &|| true).unwrap()) {
        assert_true(&lesson, &mut |position| minimax.score(position));
    }
    kinds
}

/// An unfinished set-up position with few empty cells, in which X has most marks, so that fouls and overlines abound.
fn crowded(random: &mut Rng, variant: Variant, side: usize, empty: usize) -> Position {
    let rules = rules(variant, &format!("{side}x{side}"), 5);
    loop {
        let (mut marks, mut cells) = (vec![None; side * side], Vec::from_iter(0..side * side));
        let board =
            |marks: &[Option<Mark>]| Board::from_fn(rules.size(), |cell| marks[cell.row() * side + cell.column()]);
        let turn = if random.bool() { Mark::X } else { Mark::O };
        let open = |marks: &[Option<Mark>]| {
            Position::set_up(board(marks), rules, turn).ok().filter(|it| it.outcome().is_none())
        };
        random.shuffle(&mut cells);
        for &index in &cells[empty..] {
            let side = if random.u8(..5) < 3 { Mark::X } else { Mark::O };
            for mark in [Some(side), Some(side.other()), None] {
                marks[index] = mark;
                if open(&marks).is_some() {
                    break;
                }
            }
        }
        if let Some(position) = open(&marks).filter(|it| it.board().empty_count() == empty) {
            return position;
        }
    }
}

#[test]
fn every_reason_is_true_under_every_variant() {
    let (mut random, mut solver, mut kinds) = (Rng::with_seed(1), Solver::new(), BTreeSet::new());
    for rules in every_game().filter(|rules| rules.size().area() <= 49) {
        let (empty, games) = if rules.variant() == Variant::Gravity { (10, 60) } else { (6, 20) };
        for game in std::iter::repeat_with(|| random_game(&mut random, rules)).take(games) {
            let late = game.iter().filter(|it| it.board().empty_count() <= empty && it.outcome().is_none());
            kinds.extend(late.step_by(3).flat_map(|position| check(position, &mut solver)));
        }
    }
    for variant in [Variant::Exact, Variant::Renju, Variant::Renju] {
        for number in 0..100 {
            kinds.extend(check(&crowded(&mut random, variant, 7, 2 + number % 5), &mut solver));
        }
    }
    let traps = [
        "X.XXOXX/.O.XOXX/XOOO..X/XOOXOXX/XXXXXXX/XOOOOXX/OOXXOXX",
        "XXXOOXX/OOOXO.O/XXOOXXO/OOXXOXX/XXOXOXO/.XOOOXO/XXOXOO.",
    ];
    kinds.extend(traps.iter().flat_map(|board| check(&set_up(Variant::Renju, board, Mark::X), &mut solver)));
    for (variant, board, turn, ..) in EXAMPLES {
        let position = set_up(variant, board, turn);
        kinds.extend(
            (position.board().empty_count() <= 11).then(|| check(&position, &mut solver)).into_iter().flatten(),
        );
    }
    let wanted = "stacks_threats plays_under_threat allows_stacked_threats zugzwang forces_foul allows_forced_foul \
                  leaves_only_fouls forbidden forbidden_block only_fouls";
    assert_eq!(Vec::from_iter(wanted.split(' ').filter(|kind| !kinds.contains(kind))), [""; 0]);
}

/// Whether one allowed move in line with a cell makes two new winning cells.
fn has_open_three(board: &Sketch, cell: Cell, side: Mark) -> bool {
    let wins_before = board.winning_cells(side);
    let in_line = |other: &Cell| {
        other.row() == cell.row()
            || other.column() == cell.column()
            || other.row().abs_diff(cell.row()) == other.column().abs_diff(cell.column())
    };
    board.empty().filter(in_line).filter(|&fourth| board.allows(fourth, side)).any(|fourth| {
        board.with(fourth, side).winning_cells(side).iter().filter(|it| !wins_before.contains(it)).count() >= 2
    })
}

#[test]
fn a_shape_is_named_only_if_it_is_alive() {
    let (mut random, mut met) = (Rng::with_seed(2), BTreeSet::new());
    for number in 0..60 {
        let position = crowded(&mut random, [Variant::Exact, Variant::Renju][number % 2], 9, 45);
        let (before, me) = (Sketch::of(position), position.turn());
        let [mine, theirs] = [me, me.other()].map(|side| before.winning_cells(side));
        for step in Lesson::all(&Solver::new().analyze(&position, &|| true)).iter().map(Lesson::step) {
            let (cell, after) = (step.cell(), before.with(step.cell(), me));
            let wins = after.winning_cells(me);
            let holds = match step.makes() {
                Some(Shape::Five) => mine.contains(&cell),
                _ if mine.contains(&cell) => false,
                Some(Shape::OpenFour | Shape::DoubleFour) => wins.len() >= 2,
                Some(Shape::Four | Shape::FourThree) => !wins.is_empty(),
                Some(_) => {
                    wins.iter().all(|it| mine.contains(it)) && (!mine.is_empty() || has_open_three(&after, cell, me))
                }
                None => wins.iter().all(|it| mine.contains(it)),
            };
            let is_foul = matches!(step.makes(), Some(Shape::DoubleFour | Shape::DoubleThree))
                && (position.rules().variant(), me) == (Variant::Renju, Mark::X);
            assert!(holds && !is_foul, "{position}, {}: {step}", position.rules());
            assert_eq!(step.blocks() == Some(Shape::Four), theirs.contains(&cell), "{position}: {step}");
            met.extend(step.makes().map(Shape::as_str));
        }
    }
    assert_eq!(met.len(), 7, "{met:?}");
}

fn set_up(variant: Variant, board: &str, turn: Mark) -> Position {
    let k = if variant == Variant::Gravity { 4 } else { 5 };
    Reader::new().rules(Some(variant.into())).k(Some(k)).turn(Some(turn)).position(board).unwrap()
}

#[test]
fn false_threes_and_dead_fours_have_no_name() {
    for (variant, board, cell, shape) in [
        (Variant::Freestyle, "OXX.XX..O/.........", "g1", Some(Shape::Four)),
        (Variant::Exact, "OXX.XX..O/.........", "g1", None),
        (Variant::Exact, "X.XXX..../.........", "f1", Some(Shape::Four)),
        (Variant::Exact, "X..XX...X/.........", "f1", None),
        (Variant::Freestyle, "X..XX...X/.........", "f1", Some(Shape::OpenThree)),
        // The cell that would make an open four, d1, would make two fours.
        (Variant::Exact, ".XX..../...X.../...X.../...X.../...O.../.......", "e1", Some(Shape::OpenThree)),
        (Variant::Renju, ".XX..../...X.../...X.../...X.../......./.......", "e1", None),
    ] {
        let lesson =
            Lesson::search(&mut Solver::new(), &set_up(variant, board, Mark::X), cell.parse().unwrap(), &|| true);
        assert_eq!(lesson.unwrap().step().makes(), shape, "{board}, {variant}");
    }
}

const EXAMPLES: [(Variant, &str, Mark, &str, &str); 6] = [
    (
        Variant::Gravity,
        "OO...O./OX.X.XO/XX.O.XX/OX.X.XO/XOOXXOO/OXOOOXX",
        Mark::X,
        "c4",
        "Column 3 wins with a double threat: it makes two threats, in columns 3 and 5.",
    ),
    (
        Variant::Gravity,
        "X..X..O/XO.X..X/OX.OO.X/XO.XOOO/XOXOXXO/OXXXOOO",
        Mark::X,
        "c4",
        "Column 3 wins with stacked threats: O must block in column 3, and X completes d1-a4 on top.",
    ),
    (
        Variant::Gravity,
        ".XX.XOO/.XO.OOX/.XX.XXO/OOX.OOX/OXOXOXX/OXXXOOO",
        Mark::O,
        "d4",
        "Column 4 loses: it plays under X's threat, and X completes b3-e3 on top. Instead, column 1 wins at once.",
    ),
    (
        Variant::Gravity,
        "OXX.O../XXX.O.O/OOX.XOO/OXO.XOX/XOOXOXX/OOXXOOX",
        Mark::X,
        "g1",
        "Column 7 wins in 3 moves, by zugzwang: O runs out of safe moves, and must play under X's threat in column 4, \
         on an even row (4 from the bottom). After column 7, best play is columns 6 6 4 4.",
    ),
    (
        Variant::Renju,
        "XXXXOXX/.O.XOXX/XOOO..X/XOOXOXX/XXXXXXX/XOOOOXX/OOXXOXX",
        Mark::O,
        "e3",
        "e3 wins with a four that X may not block: f3 would make an overline.",
    ),
    (Variant::Renju, "XXX.XXO/OOXOOX.", Mark::O, "g2", "g2 wins: every cell that is left is forbidden to X."),
];

#[test]
fn sentences_read_well() {
    for (variant, board, turn, cell, sentence) in EXAMPLES {
        let lesson =
            Lesson::search(&mut Solver::new(), &set_up(variant, board, turn), cell.parse().unwrap(), &Unlimited);
        assert_eq!(lesson.unwrap().to_string(), sentence);
    }
}

#[test]
fn a_review_grades_a_foul_as_the_loss() {
    let mut game = Game::new(set_up(Variant::Renju, "XXX.XX./OOXOO..", Mark::X));
    game.record("d1".parse().unwrap()).unwrap();
    let review = Review::new(&mut Solver::new(), &game, || Unlimited);
    assert_eq!((review.lessons()[0].grade(), review.deciding()), (Some(Grade::Blunder), Some(0)));
    assert_eq!(review.lessons()[0].headline(), "d1 loses at once: it makes an overline, and so is forbidden to X.");
    assert_eq!(review.to_string(), "O won, since X's d1 was forbidden. Move 11 decided it: X's d1.");
}
