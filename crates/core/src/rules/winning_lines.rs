//! The lines that won a game, to strike through.

use std::iter::successors;

use super::geometry::DIRECTIONS;
use crate::{Cell, Outcome, Position};

impl Position {
    /// Each run of marks that won, from end to end.
    pub fn winning_lines(&self) -> Vec<Vec<Cell>> {
        let Some(Outcome::Win(winner)) = self.outcome() else { return Vec::new() };
        let (cells, rules) = (self.winning_cells(), self.rules());
        let next = |cell: Cell, (across, down): (isize, isize)| {
            let next = Cell::new(cell.column().checked_add_signed(across)?, cell.row().checked_add_signed(down)?);
            next.filter(|&next| self.size().index(next).is_some() && self.board().get(next) == Some(winner))
        };
        let mut lines = Vec::new();
        for (across, down) in DIRECTIONS {
            for &end in cells.iter().filter(|&&cell| next(cell, (-across, -down)).is_none()) {
                lines.push(successors(Some(end), |&cell| next(cell, (across, down))).collect::<Vec<_>>());
            }
        }
        lines.retain(|line| line.len() == rules.k() || line.len() > rules.k() && rules.wins_with_overline(winner));
        // With k = 1, the one mark is a line in every direction.
        lines.dedup();
        lines
    }
}

#[cfg(test)]
mod tests {
    use crate::notation::Reader;
    use crate::{Mark, Variant};

    fn lines(board: &str, k: usize) -> String {
        format!("{:?}", Reader::new().k(Some(k)).position(board).unwrap().winning_lines()).replace(' ', "")
    }

    #[test]
    fn an_overline_is_no_line_under_exact_rules() {
        let reader = Reader::new().k(Some(3)).rules(Some(Variant::Exact.into())).turn(Some(Mark::O));
        assert_eq!(format!("{:?}", reader.position("XXXX/X.../X.../....").unwrap().winning_lines()), "[[a1, a2, a3]]");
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
