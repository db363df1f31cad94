//! What keys and clicks ask for.

use noughts_core::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Columns to the right, and rows down.
    Arrow(isize, isize),
    Enter,
    Choose(Cell),
    /// A character of a move's name.
    Type(char),
    Erase,
    /// A row of the new-game form, and a step through its values.
    Adjust(usize, isize),
    Hint,
    Values,
    Undo,
    Redo,
    Again,
    Setup,
    Review,
    Reveal,
    /// One more move of the forcing line.
    Follow,
    Resume,
    Keys,
    Back,
    Quit,
}
