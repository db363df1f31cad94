//! `noughts bot`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use noughts_core::notation::{Numbering, ReadError, Reader, quote};
use noughts_core::{Basis, Level, Mark, Opponent, Position, Preset};

use crate::args::{SearchArgs, numbering_parser};
use crate::output;
use crate::play::{self, Lines, Thinker, ensure_same_game, level_parser};
use crate::status::{self, Status};

/// Be the opponent of another program: read a board and a mark, and print a move
#[derive(Args, Debug)]
#[command(after_help = "Each line in is a board and the mark to play; each line out is a cell, or \"error: ...\".\n\
    It thinks for at most 1 second a move, unless --time-limit says otherwise.\n\n\
    Examples:\n  echo 'X../.O./... X' | noughts bot\n  echo '7x6 X' | noughts bot --rules connect4 --notation column")]
pub struct Bot {
    /// How many in a row win [default: the shorter side, kept within 3 to 5]
    #[arg(short, value_name = "K")]
    k: Option<usize>,
    /// freestyle, gravity, connect4, exact or renju [default: freestyle]
    #[arg(long, value_name = "NAME")]
    rules: Option<Preset>,
    /// Print each move as numbers, instead of a name such as b2
    #[arg(long, value_parser = numbering_parser())]
    notation: Option<Numbering>,
    /// How well to play
    #[arg(long, value_parser = level_parser(), ignore_case = true, default_value_t)]
    level: Level,
    /// Chooses among equal moves
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Follow this proof's strategy wherever it covers the position; it is verified first
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
    #[command(flatten)]
    search: SearchArgs,
}

impl Bot {
    pub fn run(self) -> Result<Status> {
        let proof = play::proof(self.proof.as_deref(), self.level, self.search, &mut |start| {
            ensure_same_game(start.rules(), self.rules.unwrap_or_default().rules(start.size(), self.k)?)
        })?;
        let proven_game = proof.as_ref().map(|proof| proof.start().rules());
        let (opponent, mut thinker) = (Opponent::new(self.level, self.seed), Thinker::new(&self.search, proof));
        let mut out = io::stdout().lock();
        for (number, line) in (1_u64..).zip(Lines::of_stdin()) {
            let reply = self.position(&line?).and_then(|position| {
                let is_column = matches!(self.notation, Some(Numbering::Column | Numbering::Column1));
                ensure!(
                    !is_column || position.rules().is_by_column(),
                    "a column names a move only under gravity; add --rules gravity or connect4, or change --notation"
                );
                proven_game.map_or(Ok(()), |proven| ensure_same_game(proven, position.rules()))?;
                let reply = thinker.reply(opponent, &position);
                Ok((reply.context("the game is over; send a board with a move left")?, position.size()))
            });
            match reply {
                Ok((reply, size)) => {
                    match self.notation {
                        Some(numbering) => writeln!(out, "{}", numbering.write(reply.cell(), size))?,
                        None => writeln!(out, "{}", reply.cell())?,
                    }
                    if reply.basis() == Basis::OutOfTime {
                        let doubt = match reply.lesson().after().outcome() {
                            Some(_) => "keeps the result, but that it is the best move is unproven",
                            None => "is unproven",
                        };
                        output::warning(format_args!("line {number}: time ran out, so {} {doubt}", reply.cell()));
                    }
                }
                Err(error) => {
                    status::reach(Status::BadInput);
                    writeln!(out, "error: line {number}: {}", error.to_string().replace('\n', " "))?;
                }
            }
            out.flush()?;
        }
        Ok(Status::Done)
    }

    fn position(&self, line: &str) -> Result<Position> {
        let parts = line.rsplit_once(char::is_whitespace);
        let (board, mover) =
            parts.and_then(|(board, mark)| Some((board, mark.parse::<Mark>().ok()?))).with_context(|| {
                format!("{} is not a board and the mark to play; write a line like X../.O./... X", quote(line))
            })?;
        let (reader, board) = (Reader::new().k(self.k).rules(self.rules), board.trim());
        match reader.to_move(Some(mover)).position(board) {
            Err(ReadError::WrongTurn(_)) => {
                let (position, other) = (reader.infer_first().position(board)?, mover.other());
                ensure!(
                    position.to_move().is_none(),
                    "{mover} has one more mark, so it is {other}'s turn; send {other}"
                );
                Ok(position)
            }
            position => Ok(position?),
        }
    }
}
