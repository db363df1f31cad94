//! How to talk to a console game.

use noughts_core::{Cell, Mark, Position, Size};

use super::template::Template;

/// What is typed, and how the replies are found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dialogue {
    /// The answers to its questions before the game.
    pub say: Vec<String>,
    pub typing: Template,
    /// The wordings in which it announces its moves; without any, they are taken from its drawings.
    pub read: Vec<Template>,
    pub orientation: Orientation,
}

/// How the cells that a program is told lie on the board that it draws. The audit names them as they are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Orientation {
    AsDrawn,
    /// It counts rows from the bottom, as a number pad does.
    BottomUp,
    /// Its rows are the template's columns.
    Transposed,
}

impl Dialogue {
    pub(super) fn typed(&self, cell: Cell, size: Size) -> String {
        let (column, row) = match self.orientation {
            Orientation::AsDrawn => (cell.column(), cell.row()),
            Orientation::BottomUp => (cell.column(), size.height() - 1 - cell.row()),
            Orientation::Transposed => (cell.row(), cell.column()),
        };
        self.typing.write(Cell::new(column, row).unwrap_or(cell), size)
    }

    /// The cells that a text names in any of the wordings.
    pub(super) fn announced(&self, text: &str, position: &Position) -> Vec<Cell> {
        self.read.iter().flat_map(|wording| wording.find(text, position)).collect()
    }

    /// Whether a prompt or a board could pass for an announcement by chance.
    pub(super) fn reads_bare_numbers(&self) -> bool {
        !self.read.iter().all(Template::has_words)
    }

    /// Every line that is typed in a game that has had some moves.
    pub fn input(&self, start: &Position, moves: &[Cell], bot: Mark) -> String {
        let (mut lines, mut position) = (self.say.clone(), *start);
        for &cell in moves {
            lines.extend((position.turn() != bot).then(|| self.typed(cell, position.size())));
            position = position.play(cell).unwrap_or(position);
        }
        lines.into_iter().map(|line| line + "\n").collect()
    }
}
