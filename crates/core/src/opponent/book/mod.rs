//! The start of a proven win on a board that takes too long to solve during a game.
//!
//! A book is the top of a proof: the winner's moves, down to the positions that a short search proves. Only the
//! opponent reads one, so no result of the solver rests on a book.

#[cfg(not(target_family = "wasm"))]
mod built_in;
mod format;

pub use format::BookError;

use crate::rules::bits::Bits;
use crate::rules::{CellSet, Symmetry};
use crate::{Cell, Position, Rules, Size, Variant};

/// A winning strategy from the empty board, as far as a search needs its help.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Book {
    rules: Rules,
    /// If the second player wins, this has no cell.
    root: BookMove,
}

/// A winning move, and the answers to the replies. Cells are indices. For the program that makes books only.
#[doc(hidden)]
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct BookMove {
    pub cell: Option<u8>,
    /// An answer with no cell is left to the search.
    pub answers: Vec<(u8, BookMove)>,
    /// The answer to every other reply.
    pub otherwise: Option<Box<BookMove>>,
}

/// What a book says of a position. Either way, the side to move wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Advice {
    /// The book ends here, so a short search should find the win.
    Search,
    Play(Cell),
}

impl Book {
    /// For the program that makes books only.
    #[doc(hidden)]
    pub const fn new(rules: Rules, root: BookMove) -> Self {
        Self { rules, root }
    }

    /// The game that it is about. In freestyle it also serves the board with its sides swapped.
    pub const fn rules(&self) -> Rules {
        self.rules
    }

    /// The move of the book, under any rotation or mirror, any order of the moves so far and either starter.
    pub fn winning_move(&self, position: &Position) -> Option<Cell> {
        if let Advice::Play(cell) = self.advice(position)? { Some(cell) } else { None }
    }

    pub(super) fn advice(&self, position: &Position) -> Option<Advice> {
        let (size, me) = (position.size(), position.to_move().filter(|_| serves(self.rules, position.rules()))?);
        let upright = |cell: Cell| if size == self.rules.size() { cell } else { Cell::at(cell.row(), cell.column()) };
        let symmetries = Symmetry::of(self.rules);
        let advice = |symmetry: Option<&Symmetry>| {
            let image = |cell: Cell| {
                let index = self.rules.size().index_of(upright(cell));
                symmetry.map_or(index, |symmetry| symmetry.image(index))
            };
            let marks = [me, me.other()].map(|side| size.cells_in(position.board().mask(side)).map(image).collect());
            let found = if self.root.cell.is_some() { self.root.play(marks) } else { self.root.answer(marks) }?;
            let cell = found.and_then(|index| position.moves().find(|&cell| image(cell) == index));
            Some(cell.map_or(Advice::Search, Advice::Play))
        };
        [None].into_iter().chain(symmetries.iter().map(Some)).filter_map(advice).max()
    }
}

fn serves(book: Rules, game: Rules) -> bool {
    let turned =
        Size::new(book.size().height(), book.size().width()).ok().filter(|_| book.variant() == Variant::Freestyle);
    (book.variant(), book.k()) == (game.variant(), game.k()) && [Some(book.size()), turned].contains(&Some(game.size()))
}

/// Both methods take the winner's and the loser's marks that are still to be played, and seek an order for them.
/// They give the index of the next move, or `Some(None)` where the book ends, or `None` if there is no such order.
impl BookMove {
    fn play(&self, [mine, theirs]: [CellSet; 2]) -> Option<Option<usize>> {
        let cell = self.cell.map(usize::from);
        if !(mine | theirs).any() {
            return Some(cell);
        }
        let played = CellSet::single(cell.filter(|&cell| mine.has(cell))?);
        self.answer([mine ^ played, theirs])
    }

    fn answer(&self, [mine, theirs]: [CellSet; 2]) -> Option<Option<usize>> {
        let absent = Self::default();
        let after = |reply: usize| {
            let listed = self.answers.iter().find(|(cell, _)| usize::from(*cell) == reply).map(|(_, answer)| answer);
            listed.or(self.otherwise.as_deref()).unwrap_or(&absent).play([mine, theirs ^ CellSet::single(reply)])
        };
        theirs.indices().filter_map(after).max()
    }
}
