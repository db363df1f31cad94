//! The answers to the contest problem.

use std::io::{self, Write};
use std::num::NonZeroUsize;

use anyhow::{Result, anyhow};
use noughts_core::{Mark, Position, PositionError, Rules, Solver};

use crate::input::contest::{Code, Parser};
use crate::input::text::Text;
use crate::output;

/// Prints the score of each board as it arrives.
pub fn print_scores(mut text: Text) -> Result<()> {
    let (mut parser, mut answers, mut out) = (Parser::default(), Answers::new(), Vec::new());
    loop {
        let chunk = text.next_chunk()?;
        let read = parser.feed(chunk, |code| answers.write(code, &mut out));
        let mut stdout = io::stdout().lock();
        let written = stdout.write_all(&out).and_then(|()| stdout.flush());
        out.clear();
        read?;
        written?;
        if chunk.is_empty() {
            return Ok(());
        }
    }
}

/// The line to print for each board, filled in by the solver when the board first comes up.
struct Answers {
    /// Up to three bytes of text and then their count, which is 0 until the board is scored.
    lines: Vec<[u8; 4]>,
    solver: Solver,
    warned: bool,
}

impl Answers {
    fn new() -> Self {
        Self { lines: vec![[0; 4]; Code::COUNT], solver: Solver::with_limits(NonZeroUsize::MIN, 1), warned: false }
    }

    #[inline]
    fn write(&mut self, code: Code, out: &mut Vec<u8>) -> Result<()> {
        if self.lines[code.index()][3] == 0 {
            self.lines[code.index()] = self.score(code)?;
        }
        let line = self.lines[code.index()];
        // A copy of fixed length has no branch to mispredict.
        let end = out.len() + usize::from(line[3]);
        out.extend_from_slice(&line);
        out.truncate(end);
        Ok(())
    }

    #[cold]
    fn score(&mut self, code: Code) -> Result<[u8; 4]> {
        let board = code.board();
        let position = Position::new(board, Rules::CLASSIC, Mark::X).map_err(|error| match error {
            PositionError::OtherStarted(_) => {
                anyhow!("O has one more mark, but X starts here; use 1 for X and 2 for O")
            }
            error => error.into(),
        })?;
        if position.ply() % 2 == 1 && !std::mem::replace(&mut self.warned, true) {
            output::warning(format_args!(
                "X moved last on {board}, but the contest promises X's turn; such boards get their true score"
            ));
        }
        let text = format!("{}\n", self.solver.score(&position));
        let mut line = [text.len() as u8; 4];
        line[..text.len()].copy_from_slice(text.as_bytes());
        Ok(line)
    }
}
