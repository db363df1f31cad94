//! The incremental board, against a count of every line.

use fastrand::Rng;

use super::{PatternBoard, ScoredMove, Threat};
use crate::rules::bits::Bits;
use crate::rules::{CellSet, geometry};
use crate::{Board, Mark, Preset, Size, Variant};

/// The most that a mark on `cell` would make, and the cells that would then complete a line.
fn counted(lines: &[CellSet], board: &PatternBoard, side: Mark, cell: usize) -> (Threat, CellSet) {
    let live = lines.iter().filter(|&&line| line.has(cell) && !(line & board.marks(side.other())).any());
    let live = live.filter(|&line| board.rules().is_winning_line(side, &(board.marks(side) | *line), line));
    let needs: Vec<CellSet> = live.map(|&line| line & board.empty() & !CellSet::single(cell)).collect();
    let last = needs.iter().filter(|needs| needs.count() == 1).fold(CellSet::NONE, |last, &needs| last | needs);
    let threat = match needs.iter().map(|needs| needs.count() as usize).min() {
        Some(0) => Threat::Five,
        Some(1) if last.several() => Threat::Fork,
        Some(1) => Threat::Four,
        Some(needs) if needs + 1 == board.rules().k() => Threat::None,
        Some(2) => Threat::Three,
        Some(_) => Threat::Two,
        None => Threat::None,
    };
    (threat, last)
}

/// Every move's score, whatever moves came last.
fn ranked(board: &mut PatternBoard, mover: Mark) -> Vec<ScoredMove> {
    let mut moves = Vec::new();
    board.set_up(&Board::from_masks(board.rules().size(), board.marks(Mark::X), board.marks(Mark::O)));
    board.rank(mover, board.empty(), i32::MAX, &mut moves);
    moves
}

/// The values and the best scores of a few marks, after a turn or a mirror, in the middle of a square board.
fn opinion_of_image(variant: Variant, symmetry: usize, side: usize) -> [(f32, Vec<i32>); 2] {
    let mut board = PatternBoard::fitted(Preset::Of(variant).rules(Size::new(side, side).unwrap(), Some(5)).unwrap());
    for (ply, [x, y]) in [[0, 0], [1, 0], [1, 1], [-1, -1], [-1, 2], [2, -2], [0, 2]].into_iter().enumerate() {
        let [x, y]: [isize; 2] = [if symmetry & 1 == 0 { x } else { -x }, if symmetry & 2 == 0 { y } else { -y }];
        let [x, y] = if symmetry & 4 == 0 { [x, y] } else { [y, x] }.map(|at| (side / 2).wrapping_add_signed(at));
        board.play(y * side + x, [Mark::X, Mark::O][ply % 2]);
    }
    [Mark::X, Mark::O].map(|mover| {
        let mut moves = Vec::new();
        board.rank(mover, board.empty(), i32::MAX, &mut moves);
        (board.value(mover), moves[..20].iter().map(|scored| scored.score).collect())
    })
}

#[test]
fn the_value_sees_neither_turns_nor_mirrors_nor_distant_edges() {
    for variant in [Variant::Freestyle, Variant::Exact, Variant::Renju] {
        let plain = opinion_of_image(variant, 0, 21);
        assert!(plain[0].0 > -plain[1].0, "it is better for X to have the move: {plain:?}");
        for symmetry in 1..8 {
            let image = opinion_of_image(variant, symmetry, 21);
            assert_eq!([image[0].0, image[1].0], [plain[0].0, plain[1].0]);
            // The weights of a move's offsets tell rows from columns.
            assert!(symmetry >= 4 || image == plain, "{variant:?}, mirror {symmetry}");
        }
        assert_eq!(opinion_of_image(variant, 0, 22), plain);
    }
}

#[test]
fn threats_follow_every_move_and_undo() {
    let (mut random, mut seen) = (Rng::with_seed(1), [0; 6]);
    let shapes = [(4, 4, 3), (7, 5, 4), (2, 9, 3), (9, 9, 5), (26, 4, 6), (3, 26, 7), (20, 20, 5), (26, 2, 26)];
    let games = Variant::ALL.into_iter().flat_map(|variant| {
        shapes.map(|(width, height, k)| Preset::Of(variant).rules(Size::new(width, height).unwrap(), Some(k)))
    });
    for rules in games.flatten().filter(|&rules| super::apply_to(rules)) {
        let (lines, mut board) = (geometry::lines(rules), PatternBoard::fitted(rules));
        for _ in 0..6 {
            let mut cells: Vec<usize> = board.empty().indices().collect();
            random.shuffle(&mut cells);
            let (played, liked) = (random.usize(..=cells.len() * 2 / 3), random.u8(1..8));
            for &cell in &cells[..played] {
                let side = if random.u8(..8) < liked { Mark::X } else { Mark::O };
                board.play(cell, side);
            }
            (0..random.usize(..=played)).for_each(|_| board.undo());
            let mut fresh = PatternBoard::fitted(rules);
            fresh.set_up(&Board::from_masks(rules.size(), board.marks(Mark::X), board.marks(Mark::O)));
            for side in [Mark::X, Mark::O] {
                assert_eq!((board.value(side), board.key(side)), (fresh.value(side), fresh.key(side)));
                assert_eq!(ranked(&mut board.clone(), side), ranked(&mut fresh, side));
                let threats =
                    Vec::from_iter(board.empty().indices().map(|cell| (cell, counted(&lines, &board, side, cell))));
                for least in [Threat::Two, Threat::Three, Threat::Four, Threat::Fork, Threat::Five] {
                    let cells: CellSet =
                        threats.iter().filter(|(_, (threat, _))| *threat >= least).map(|(cell, _)| *cell).collect();
                    assert_eq!(board.cells(side, least), cells, "{least:?} on {rules}");
                    assert!(least < Threat::Four || board.count(side, least) == cells.count());
                }
                for (cell, (threat, last)) in threats {
                    assert_eq!(board.rows().all_completions(cell, side), last);
                    let foul = rules.foul(side, &[board.marks(Mark::X), board.marks(Mark::O)], cell);
                    assert_eq!(board.rows().allows(cell, side), foul.is_none());
                    seen[threat as usize] += 1;
                }
            }
        }
    }
    assert!(seen.iter().all(|&count| count > 50), "{seen:?}");
}
