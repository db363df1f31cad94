//! The proof that `--proof` names.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use noughts_core::proof::Goal;
use noughts_core::{Board, Cell, Mark, Monitor, Opponent, Position, Preset, Reply, Rules, Size, Solver};
use noughts_verify::{Error, Header, Limits, Proof, Strategy};

use crate::status::OutOfRoom;

/// More than any first line takes, even when it is compressed.
const HEAD_BYTES: u64 = 1 << 16;

/// A valid proof, for the opponent to follow.
pub struct GivenProof {
    strategy: Strategy,
    start: Position,
}

impl GivenProof {
    /// Reads a proof and checks it. `suits` is asked of its position first, since the check can take minutes.
    pub fn open(path: &Path, limits: Limits, suits: &mut dyn FnMut(&Position) -> Result<()>) -> Result<Self> {
        let name = path.display();
        let refusal = |error| match error {
            Error::TooLarge | Error::NoThread(_) => {
                anyhow!(OutOfRoom("there is too little memory to check the proof; raise --memory"))
                    .context(name.to_string())
            }
            Error::Invalid { .. } => {
                anyhow!("{name}: the proof is not valid: {error}; make it again with `noughts prove`")
            }
            _ => anyhow!("{name}: {error}; give a whole file that `noughts prove` wrote"),
        };
        let (file, mut bytes) = (File::open(path).with_context(|| format!("can't open {name}"))?, Vec::new());
        let read = |most: u64, bytes: &mut Vec<u8>| {
            (&file).take(most).read_to_end(bytes).with_context(|| format!("can't read {name}")).map(|read| read as u64)
        };
        read(HEAD_BYTES, &mut bytes)?;
        let start = position(Proof::open(&bytes[..]).map_err(refusal)?.header())
            .with_context(|| format!("{name} is no proof of a game that can be played"))?;
        suits(&start)?;
        let most = (limits.memory_mib as u64).saturating_mul(1 << 20);
        ensure!(read(most, &mut bytes)? < most, refusal(Error::TooLarge));
        Ok(Self { strategy: Strategy::new(&bytes, limits).map_err(refusal)?, start })
    }

    /// As [`open`](Self::open), for any game and with the checker's usual limits.
    pub fn open_any(path: &Path) -> Result<Self> {
        Self::open(path, Limits::default(), &mut |_| Ok(()))
    }

    /// The position that it is about.
    pub const fn start(&self) -> &Position {
        &self.start
    }

    /// The side that it proves to win, if any.
    pub fn winner(&self) -> Option<Mark> {
        self.strategy.header().result.parse().ok()
    }

    /// The opponent's move, which follows the proof wherever that covers the position; `None` if the game is over.
    pub fn reply(
        &self,
        opponent: Opponent,
        solver: &mut Solver,
        position: &Position,
        monitor: &dyn Monitor,
    ) -> Option<Reply> {
        let goal = if self.winner().is_some() { Goal::Wins } else { Goal::Holds };
        match self.moves(position) {
            Some(cells) => opponent.reply_among(solver, position, &cells, goal, monitor),
            None => opponent.reply(solver, position, monitor),
        }
    }

    fn moves(&self, position: &Position) -> Option<Vec<Cell>> {
        let mover = position.to_move().filter(|_| position.rules() == self.start.rules())?;
        let indices = self.strategy.moves(&position.to_string(), mover.as_str())?;
        indices.into_iter().map(|index| position.size().cell(index)).collect()
    }

    /// Whether a game from some position of the same rules can meet the proof's strategy.
    pub fn is_about(&self, position: &Position) -> bool {
        let leads_to = |from: &Position, to: &Position| {
            from.size().cells().all(|cell| from.board().get(cell).is_none_or(|mark| to.board().get(cell) == Some(mark)))
        };
        leads_to(position, &self.start) || leads_to(&self.start, position) || self.moves(position).is_some()
    }
}

/// Refuses a proof of one game for another.
pub fn ensure_same_game(proven: Rules, played: Rules) -> Result<()> {
    ensure!(
        proven == played,
        "the proof is for {proven}, but the game is {played}; give a proof of this game, or play on {} with k {} \
         and the rules {}",
        proven.size(),
        proven.k(),
        proven.variant()
    );
    Ok(())
}

fn position(header: &Header) -> Result<Position> {
    let rows: Vec<&[u8]> = header.board.split('/').map(str::as_bytes).collect();
    let size = Size::new(rows[0].len(), rows.len())?;
    let mark = |cell: Cell| match rows[cell.row()].get(cell.column()) {
        Some(b'X') => Some(Mark::X),
        Some(b'O') => Some(Mark::O),
        _ => None,
    };
    let (board, rules) = (Board::from_fn(size, mark), header.rules.parse::<Preset>()?.rules(size, Some(header.k))?);
    Ok(match &header.turn {
        Some(turn) => Position::set_up(board, rules, turn.parse()?)?,
        None => Position::new(board, rules, header.first.parse()?)?,
    })
}
