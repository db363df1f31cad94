//! The lines that won a game, to strike through.

use std::iter::successors;

use noughts_core::{Cell, Position};

const DIRECTIONS: [(isize, isize); 4] = [(1, 0), (0, 1), (1, 1), (-1, 1)];

/// Each unbroken run of `k` or more of the winner's marks, from end to end.
pub fn winning_lines(position: &Position) -> Vec<Vec<Cell>> {
    let cells = position.winning_cells();
    let next = |cell: Cell, (across, down): (isize, isize)| {
        let next = Cell::new(cell.column().checked_add_signed(across)?, cell.row().checked_add_signed(down)?);
        next.filter(|next| cells.contains(next))
    };
    let mut lines = Vec::new();
    for (across, down) in DIRECTIONS {
        for &end in cells.iter().filter(|&&cell| next(cell, (-across, -down)).is_none()) {
            lines.push(successors(Some(end), |&cell| next(cell, (across, down))).collect::<Vec<_>>());
        }
    }
    lines.retain(|line| line.len() >= position.rules().k());
    // With k = 1, the one mark is a line in every direction.
    lines.dedup();
    lines
}

#[cfg(test)]
mod tests {
    use noughts_core::notation::Reader;

    use super::*;

    fn lines(board: &str, k: usize) -> String {
        let position = Reader::new().k(Some(k)).position(board).unwrap();
        serde_json::to_string(&winning_lines(&position)).unwrap().replace('"', "")
    }

    #[test]
    fn each_line_is_found_once_and_whole() {
        assert_eq!(lines("XOX/OXO/XOX", 3), "[[a1,b2,c3],[c1,b2,a3]]");
        assert_eq!(lines("XXX/XOO/XOO", 3), "[[a1,b1,c1],[a1,a2,a3]]");
        assert_eq!(lines("XXXX./OO.O.", 3), "[[a1,b1,c1,d1]]");
        assert_eq!(lines(".X/..", 1), "[[b1]]");
        assert_eq!(lines("XO./.../...", 3), "[]");
    }
}
