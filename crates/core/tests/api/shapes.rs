use std::collections::BTreeSet;

use noughts_core::{Cell, Lesson, Mark, Shape, Solver};

use crate::naive::{random_position, rules};
use crate::session::game;
use crate::tutor::Sketch;

/// The lesson of X's last mark, with no time to search. O's marks are made up to the right number along the edges.
fn lesson(x: &str, o: &str) -> Lesson {
    let (x, spare) = (x.split(' ').collect::<Vec<_>>(), "e1 h1 k1 l3 a10 d10".split(' '));
    let (last, earlier) = x.split_last().unwrap();
    let moves: Vec<_> = earlier.iter().zip(o.split_whitespace().chain(spare)).flat_map(|(&x, o)| [x, o]).collect();
    let position = *game("12x10", &moves.join(" ")).position();
    Lesson::search(&mut Solver::new(), &position, last.parse().unwrap(), &|| true).unwrap()
}

#[test]
fn shapes_have_their_names() {
    for (x, o, step) in [
        ("h8 i8 j8", "", "X j8 (open three)"),
        ("h8 k8 i8", "", "X i8 (open three)"),
        ("h8 i8 j8", "g8", "X j8"),
        ("h8 i8 j8", "f8 l8", "X j8"),
        ("h8 i8 j8", "f8", "X j8 (open three)"),
        ("a1 b2 c3", "", "X c3"),
        ("b2 c3 d4", "", "X d4 (open three)"),
        ("a4 b3 c2", "", "X c2"),
        ("f8 h8 j8", "", "X j8"),
        ("h8 i8 j7 j6 j8", "", "X j8 (double three)"),
        ("h8 i8 j8 k8", "g8", "X k8 (four)"),
        ("g8 h8 k8 j8", "", "X j8 (four)"),
        ("h8 i8 j8 l8", "", "X l8 (four)"),
        ("h8 i8 j8 k8", "", "X k8 (open four)"),
        ("h8 i8 j8 j7 i6 k8", "g8", "X k8 (four-three)"),
        ("h8 i8 j8 k7 k6 k5 k8", "g8 k4", "X k8 (double four)"),
        ("e8 g8 i8 k8 h8", "", "X h8 (double four)"),
        ("e8 f8 g8 i8 j8 h8", "", "X h8 (five)"),
        ("a1 a3 a5 g8", "h8 i8 j8", "X g8 (block)"),
        ("a1 a3 a5 f8", "h8 i8 j8", "X f8"),
        ("a1 a3 f8 l8", "h8 i8 j8", "X l8 (block)"),
        ("g6 g7 a5 g8", "h8 i8 j8", "X g8 (block and open three)"),
    ] {
        assert_eq!(lesson(x, o).step().to_string(), step, "{x} against {o}");
    }
}

#[test]
fn sentences_name_the_shapes() {
    for (x, o, start) in [
        ("h8 i8 j8", "", "j8 makes an open three"),
        ("h8 i8 j8 k8", "g8", "k8 makes a four that O must block at l8"),
        ("h8 i8 j8 j7 i6 k8", "g8", "k8 makes a four-three that O must block at l8"),
        ("h8 i8 j8 k8", "", "k8 wins with an open four: it makes two threats, g8 and l8."),
        ("g6 g7 a5 g8", "h8 i8 j8", "g8 blocks O's open three and makes an open three"),
        ("g8 a1 a3 a5 l8", "h8 i8 j8 k8", "l8 blocks O's four on h8-l8"),
        ("a1 a3 a5 a9", "h8 i8 j8", "a9 loses: O plays g8, and that makes an open four with two threats, f8 and k8."),
    ] {
        let headline = lesson(x, o).headline();
        assert!(headline.starts_with(start), "{headline}");
    }
}

/// The cells at which one more mark would give two winning cells, five apart in one direction.
fn open_four_cells(sketch: &Sketch, mark: Mark) -> BTreeSet<Cell> {
    let are_ends = |a: Cell, b: Cell, cell: Cell| {
        let is_between =
            |of: fn(Cell) -> usize| of(a).abs_diff(of(cell)) + of(cell).abs_diff(of(b)) == of(a).abs_diff(of(b));
        let (across, down) = (a.column().abs_diff(b.column()), a.row().abs_diff(b.row()));
        let is_in_line = across == 0 || down == 0 || a.column().abs_diff(cell.column()) == a.row().abs_diff(cell.row());
        [(5, 0), (0, 5), (5, 5)].contains(&(across, down))
            && is_in_line
            && is_between(Cell::row)
            && is_between(Cell::column)
    };
    let makes_one = |&cell: &Cell| {
        let wins = sketch.with(cell, mark).winning_cells(mark);
        wins.iter().any(|&a| wins.iter().any(|&b| are_ends(a, b, cell)))
    };
    sketch.empty().filter(makes_one).collect()
}

#[test]
fn shapes_agree_with_trying_every_cell() {
    let (mut random, mut seen) = (fastrand::Rng::with_seed(6), BTreeSet::new());
    for _ in 0..60 {
        let position = random_position(&mut random, rules(8, 8, 5), 38);
        let (me, before) = (position.to_move().unwrap(), Sketch::of(position));
        if !before.winning_cells(me).is_empty() {
            continue;
        }
        let (had_three, their_wins) = (!open_four_cells(&before, me).is_empty(), before.winning_cells(me.other()));
        for lesson in Lesson::all(&Solver::new().analyze(&position, &|| true)) {
            let (step, after) = (lesson.step(), before.with(lesson.cell(), me));
            let holds = match (step.makes(), after.winning_cells(me).len()) {
                (Some(Shape::OpenFour | Shape::DoubleFour), 2..) | (Some(Shape::Four | Shape::FourThree), 1) => true,
                (Some(Shape::OpenThree | Shape::DoubleThree), 0) => !open_four_cells(&after, me).is_empty(),
                (None, 0) => had_three || open_four_cells(&after, me).is_empty(),
                _ => false,
            };
            assert!(holds, "{position}: {step}");
            assert_eq!(step.blocks() == Some(Shape::Four), their_wins.contains(&step.cell()), "{position}: {step}");
            seen.extend(step.makes().map(Shape::as_str));
        }
    }
    assert!(seen.len() >= 5, "{seen:?}");
}
