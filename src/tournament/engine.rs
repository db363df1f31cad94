//! The manager's side of the Gomocup protocol.

use std::thread;
use std::time::{Duration, Instant};

use noughts_core::notation::{Numbering, quote, read_cell};
use noughts_core::{Cell, Game, Position, Rules, Variant};

use crate::audit::fault::{Fault, Problem};
use crate::audit::program::{Process, Program, Reply};

/// Some engines ignore a request that follows their answer at once.
const BREATH: Duration = Duration::from_millis(5);
/// The protocol's value of `time_left` where a game has no limit.
const NO_LIMIT: i32 = i32::MAX;

pub struct Engine<'a> {
    program: &'a Program,
    thinking_time: Duration,
    process: Option<Process<'a>>,
    /// Whether it has moved in the present game, and so knows all but the last move.
    pub is_in_game: bool,
    last_answer: Instant,
}

impl<'a> Engine<'a> {
    pub fn new(program: &'a Program, thinking_time: Duration) -> Self {
        Self { program, thinking_time, process: None, is_in_game: false, last_answer: Instant::now() }
    }

    pub fn choose(&mut self, game: &Game) -> Result<Cell, Fault> {
        self.ask_for_move(game).inspect(|_| self.is_in_game = true).inspect_err(|_| self.process = None)
    }

    fn ask_for_move(&mut self, game: &Game) -> Result<Cell, Fault> {
        let position = game.position();
        let point = |cell: Cell| Numbering::ColRow.write(cell, position.size());
        let stone = |(before, cell): (&Position, Cell)| {
            format!("{},{}\n", point(cell), if before.turn() == position.turn() { 1 } else { 2 })
        };
        let request = match game.moves().last() {
            None => "BEGIN".to_owned(),
            Some(&cell) if self.is_in_game => format!("TURN {}", point(cell)),
            Some(_) => format!("BOARD\n{}DONE", game.history().map(stone).collect::<String>()),
        };
        let settings = if self.is_in_game { String::new() } else { self.start_game(position.rules())? };
        let answer = self.ask(&format!("{settings}INFO time_left {NO_LIMIT}\n{request}"))?;
        let cell =
            read_cell(&answer, position.size(), Some(Numbering::ColRow)).map_err(|_| refusal(&answer, "a move"))?;
        Ok(position.play(cell).map(|_| cell)?)
    }

    /// Clears its board, and gives the lines that state the terms. An engine need not know `RESTART`.
    fn start_game(&mut self, rules: Rules) -> Result<String, Fault> {
        let is_ok = |answer: &str| answer.to_ascii_uppercase().starts_with("OK");
        if self.process.is_none() || !self.ask("RESTART").is_ok_and(|answer| is_ok(&answer)) {
            self.process = None;
            self.process = Some(self.program.start().map_err(Problem::Failed)?.ignoring(is_remark));
            let (width, height) = (rules.size().width(), rules.size().height());
            let request =
                if width == height { format!("START {width}") } else { format!("RECTSTART {width},{height}") };
            let answer = self.ask(&request)?;
            if !is_ok(&answer) {
                return Err(refusal(&answer, &format!("OK to {request}")));
            }
        }
        let rule = (0..8).find(|&bits| Variant::of_gomocup(bits) == Ok(rules.variant())).unwrap_or_default();
        let milliseconds = self.thinking_time.as_millis().min(NO_LIMIT as u128);
        Ok(format!("INFO rule {rule}\nINFO timeout_match 0\nINFO timeout_turn {milliseconds}\nINFO thread_num 1\n"))
    }

    fn ask(&mut self, lines: &str) -> Result<String, Fault> {
        thread::sleep(BREATH.saturating_sub(self.last_answer.elapsed()));
        let reply = self.process.as_mut().and_then(|process| process.ask(&format!("{lines}\n")));
        self.last_answer = Instant::now();
        let Reply { stdout, stderr, failure } = reply.ok_or(Problem::Silent)?;
        match failure.map(Problem::Failed).or(stdout.trim().is_empty().then_some(Problem::Silent)) {
            Some(problem) => Err(Fault { problem, stdout, stderr }),
            None => Ok(stdout.trim().to_owned()),
        }
    }
}

impl Drop for Engine<'_> {
    fn drop(&mut self) {
        if let Some(process) = self.process.take() {
            process.dismiss("END\n");
        }
    }
}

/// Whether a line answers no request, as `MESSAGE`, `DEBUG` and an engine's banner don't.
fn is_remark(line: &[u8]) -> bool {
    let line = line.trim_ascii().to_ascii_uppercase();
    let is_move = line.iter().all(|byte| b"0123456789-, ".contains(byte)) && line.contains(&b',');
    !is_move && !["OK", "ERROR", "UNKNOWN"].iter().any(|word| line.starts_with(word.as_bytes()))
}

fn refusal(answer: &str, wanted: &str) -> Fault {
    Problem::Described(format!("answered {} instead of {wanted}", quote(answer))).into()
}
