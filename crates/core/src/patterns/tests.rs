//! The incremental board, against a count of every line.

use fastrand::Rng;

use super::{PatternBoard, Threat};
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
