//! Our own words and numbers, written byte by byte, since a table has millions of records.

use crate::{Cell, Outcome, Position, Value};

pub(super) trait Number: itoa::Integer + TryInto<i8> {}

impl<T: itoa::Integer + TryInto<i8>> Number for T {}

pub(super) trait Append {
    fn bytes(&mut self) -> &mut Vec<u8>;

    #[inline(always)]
    fn text(&mut self, text: &str) -> &mut Vec<u8> {
        self.bytes().extend_from_slice(text.as_bytes());
        self.bytes()
    }

    /// Most numbers are one digit.
    #[inline]
    fn number(&mut self, number: impl Number) -> &mut Vec<u8> {
        match number.try_into() {
            Ok(digit @ 0..=9) => self.bytes().push(b'0' + digit.unsigned_abs()),
            Ok(digit @ -9..0) => self.bytes().extend_from_slice(&[b'-', b'0' + digit.unsigned_abs()]),
            _ => long_number(self.bytes(), number),
        }
        self.bytes()
    }

    #[inline]
    fn number_or(&mut self, number: Option<impl Number>, otherwise: &str) -> &mut Vec<u8> {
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
        let (board, width) = (position.board(), position.size().width());
        for start in (0..position.size().height()).map(|row| row * width) {
            self.bytes().extend((start..start + width).map(|index| board.symbol_at(index)));
            self.bytes().push(b'/');
        }
        self.bytes().pop();
        self.bytes()
    }
}

impl Append for Vec<u8> {
    #[inline(always)]
    fn bytes(&mut self) -> &mut Vec<u8> {
        self
    }
}

#[inline(never)]
fn long_number(out: &mut Vec<u8>, number: impl Number) {
    // Numbers here are too short for a call of memcpy to pay.
    itoa::Buffer::new().format(number).bytes().for_each(|digit| out.push(digit));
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
