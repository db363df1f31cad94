//! Our side of the talk with `host.py`.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use noughts_audit::bot::{Bot, GamePath, Repeat};
use noughts_core::notation::{CellError, Numbering, read_move};
use noughts_core::{Cell, Mark, Position};

use crate::audit::fault::{Fault, Problem};
use crate::audit::line_bot::question;
use crate::audit::page::escape;
use crate::audit::program::{Process, Program, Reply};

/// A question is quick if it took no more than this part of the function's time, or less than the time after it.
const QUICK: (u32, Duration) = (1000, Duration::from_micros(200));

/// How the function is called, in Python's spelling.
#[derive(Clone, Debug, Default)]
pub struct Signature {
    pub name: String,
    /// X, O and an empty cell, once the file is loaded.
    symbols: Option<[String; 3]>,
    takes_mark: bool,
    /// Whether the file left some of its symbols unstated.
    is_guess: bool,
}

impl Signature {
    /// The function's arguments in a position; nothing if its file could not be loaded.
    pub fn arguments(&self, position: &Position) -> String {
        let Some(symbols) = &self.symbols else { return String::new() };
        let symbol = |mark: Option<Mark>| symbols[mark.map_or(2, |mark| mark as usize)].as_str();
        let cells: Vec<&str> = position.size().cells().map(|cell| symbol(position.board().get(cell))).collect();
        let rows: Vec<String> = cells.chunks(position.size().width()).map(|row| row.join(", ")).collect();
        let mark = if self.takes_mark { format!(", {}", symbol(position.to_move())) } else { String::new() };
        format!("[[{}]]{mark}", rows.join("], ["))
    }

    /// What was assumed, if the file does not state its symbols.
    pub fn guess(&self) -> Option<String> {
        let [x, o, empty] = self.symbols.as_ref().filter(|_| self.is_guess)?.each_ref().map(|it| escape(it));
        Some(format!("It was given {x} and {o}, and {empty} for an empty cell; --symbols names others."))
    }
}

pub struct FunctionBot<'a> {
    program: &'a Program,
    numbering: Option<Numbering>,
    process: Option<Process<'a>>,
    pub signature: Signature,
    /// The time of each first answer, and whether it drew on chance.
    calls: HashMap<Position, (Duration, bool)>,
    spent: Duration,
}

impl<'a> FunctionBot<'a> {
    pub fn new(program: &'a Program, name: &str, numbering: Option<Numbering>) -> Self {
        let signature = Signature { name: name.to_owned(), ..Signature::default() };
        Self { program, numbering, process: None, signature, calls: HashMap::new(), spent: Duration::ZERO }
    }

    fn load(&mut self) -> Result<Process<'a>, Fault> {
        let mut process = self.program.start().map_err(Problem::Failed)?;
        let [x, o, empty, takes_mark, is_guess] = fields("ready", process.ask("\n"))?;
        self.signature.symbols = Some([x, o, empty]);
        (self.signature.takes_mark, self.signature.is_guess) = (takes_mark == "True", is_guess == "True");
        Ok(process)
    }

    /// Without a notation, two numbers are a row and a column, and one is an index or a column, all from 0.
    fn read(&self, text: &str, position: &Position) -> Result<Cell, CellError> {
        let usual = match text.contains(',') {
            true => Numbering::RowCol,
            false if position.rules().is_by_column() => Numbering::Column,
            false => Numbering::Index,
        };
        read_move(text, position, self.numbering.or(Some(usual)))
    }
}

impl Bot for FunctionBot<'_> {
    type Fault = Fault;

    fn choose(&mut self, game: &GamePath) -> Result<Cell, Fault> {
        let (position, mut process) = (game.position(), self.process.take().map_or_else(|| self.load(), Ok)?);
        let began = Instant::now();
        let [text, returned, threw_dice] = fields("move", process.ask(&question(position)))?;
        self.process = Some(process);
        self.spent += began.elapsed();
        self.calls.entry(*position).or_insert((began.elapsed(), threw_dice == "True"));
        self.read(&text, position).map_err(|error| {
            let why = match error {
                CellError::OffBoard { .. } => "which is off the board",
                _ => "which is not a cell",
            };
            Problem::Described(format!("returned {}, {why}", escape(&returned))).into()
        })
    }

    /// A plain minimax spends half of its time on the empty board, so each repeat of that would cost half an audit.
    fn repeat(&self, position: &Position) -> Repeat {
        match self.calls.get(position) {
            Some(&(time, threw_dice)) if time > QUICK.1.max(self.spent / QUICK.0) => {
                if threw_dice {
                    Repeat::UntilItVaries
                } else {
                    Repeat::Never
                }
            }
            _ => Repeat::Always,
        }
    }
}

/// The fields of the host's answer, if that is of the kind wanted.
fn fields<const N: usize>(wanted: &str, reply: Option<Reply>) -> Result<[String; N], Fault> {
    // There is no reply after Ctrl-C, and then the audit ignores the fault.
    let Reply { stdout, stderr, failure } = reply.ok_or(Problem::Silent)?;
    let (kind, rest) = stdout.trim_end_matches(['\r', '\n']).split_once('\t').unwrap_or_default();
    let parts = <[String; N]>::try_from(rest.split('\t').map(str::to_owned).collect::<Vec<_>>());
    let problem = match (failure, kind, parts) {
        (Some(failure), ..) => Problem::Failed(failure),
        (None, _, Ok(parts)) if kind == wanted => return Ok(parts),
        (None, "fault", _) => Problem::Described(escape(rest)),
        (None, "unfit", _) => Problem::Uncallable(escape(rest)),
        (None, ..) => Problem::Silent,
    };
    Err(Fault { problem, stdout: String::new(), stderr })
}
