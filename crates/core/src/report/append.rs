//! Our own words and numbers, written byte by byte, since a table has millions of records.

use crate::{Cell, Outcome, Position, Value};

pub(super) trait Append {
    fn bytes(&mut self) -> &mut Vec<u8>;

    #[inline(always)]
    fn text(&mut self, text: &str) -> &mut Vec<u8> {
        self.bytes().extend_from_slice(text.as_bytes());
        self.bytes()
    }

    #[inline]
    fn number(&mut self, number: impl itoa::Integer) -> &mut Vec<u8> {
        // Numbers here are too short for a call of memcpy to pay.
        itoa::Buffer::new().format(number).bytes().for_each(|digit| self.bytes().push(digit));
        self.bytes()
    }

    #[inline]
    fn number_or(&mut self, number: Option<impl itoa::Integer>, otherwise: &str) -> &mut Vec<u8> {
        match number {
            Some(number) => self.number(number),
            None => self.text(otherwise),
        }
    }

    #[inline]
    fn cell(&mut self, cell: Cell) -> &mut Vec<u8> {
        self.bytes().push(cell.letter() as u8);
        self.number(cell.row() as u8 + 1)
    }

    fn board(&mut self, position: &Position) -> &mut Vec<u8> {
        position.size().cells().for_each(|cell| {
            if cell.column() == 0 && cell.row() > 0 {
                self.bytes().push(b'/');
            }
            self.bytes().push(position.board().get(cell).map_or(b'.', |mark| mark.as_str().as_bytes()[0]));
        });
        self.bytes()
    }
}

impl Append for Vec<u8> {
    #[inline(always)]
    fn bytes(&mut self) -> &mut Vec<u8> {
        self
    }
}

pub(super) fn result(outcome: Option<Outcome>) -> &'static str {
    outcome.map_or("unknown", Outcome::as_str)
}

pub(super) fn score(value: Value) -> Option<i32> {
    Some(value.score()?.get())
}

pub(super) fn plies(value: Value, from: &Position) -> Option<usize> {
    value.score()?.plies_from(from)
}
