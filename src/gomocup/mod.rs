//! The Gomocup (Piskvork) protocol, by which boards and tournament managers run an engine.

mod brain;
mod clock;
mod request;
mod stones;

use std::io::Write;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use brain::Brain;
use clock::Clock;
use noughts_core::Opponent;
use noughts_core::notation::quote;
use request::{Request, numbers};
use stones::{OURS, Stones, THEIRS, point};

use crate::args::SearchArgs;
use crate::play::{Lines, THINKING_TIME};

const ABOUT: &str = concat!(r#"name="Noughts", version=""#, env!("CARGO_PKG_VERSION"), '"');
/// What the process takes beyond the solver's memory.
const PROCESS_MIB: u64 = 40;

struct Engine {
    brain: Brain,
    search: SearchArgs,
    clock: Clock,
    /// The value of `INFO max_memory`, where 0 is no limit.
    max_memory: u64,
    /// The value of `INFO rule`, unless it is 0.
    other_rule: Option<String>,
    /// `None` until the first `START`. A request that fails leaves it as it was.
    stones: Option<Stones>,
    /// The stones since `BOARD`, or the first fault among them.
    incoming: Option<Result<Stones>>,
}

/// Answers standard input until `END`, or until it ends.
pub fn run(opponent: Opponent, search: SearchArgs, out: &mut impl Write) -> Result<()> {
    let (brain, clock) = (Brain::start(opponent, search)?, Clock::default());
    let mut engine = Engine { brain, search, clock, max_memory: 0, other_rule: None, stones: None, incoming: None };
    for (number, line) in (1_u64..).zip(Lines::of_stdin()) {
        let line = line?;
        let request = Request::read(&line);
        if request == Some(Request::End) {
            break;
        }
        for answer in engine.hear(request, &line, number) {
            writeln!(out, "{answer}")?;
        }
        out.flush()?;
    }
    Ok(())
}

impl Engine {
    /// The lines to send back.
    fn hear(&mut self, request: Option<Request<'_>>, line: &str, number: u64) -> Vec<String> {
        let place = || format!("line {number}");
        let mut answers = Vec::new();
        match (request, self.incoming.take()) {
            (None, incoming) if line.is_empty() => self.incoming = incoming,
            (None, None) => answers.push(format!("UNKNOWN line {number}: {} is no Gomocup command", quote(line))),
            (None, Some(stones)) => {
                let add = |mut stones: Stones| stones.read_stone(line).with_context(place).map(|()| stones);
                self.incoming = Some(stones.and_then(add));
            }
            (Some(Request::Info { key, value }), incoming) => {
                // The manager expects no answer, and would take an ERROR for that to its next question.
                answers.extend(self.set(key, value).err().map(|error| format!("MESSAGE line {number}: {error}")));
                self.incoming = incoming;
            }
            (Some(Request::Board), incoming) => {
                answers.extend(incoming.map(|_| unfinished_board(number)));
                self.incoming = Some(self.stones().map(|stones| stones.cleared()).with_context(place));
            }
            (Some(Request::Done), Some(stones)) => {
                answers.push(or_error(stones.and_then(|stones| self.play(stones).with_context(place))));
            }
            (Some(request), incoming) => {
                answers.extend(incoming.map(|_| unfinished_board(number)));
                answers.push(or_error(self.answer(request).with_context(place)));
            }
        }
        answers
    }

    /// Answers a request that takes one line each way.
    fn answer(&mut self, request: Request<'_>) -> Result<String> {
        let empty = match request {
            Request::Start(side) => {
                let [side] = numbers(side, "a size; write START 15")?;
                Stones::new(side, side)?
            }
            Request::RectStart(sides) => {
                let [width, height] = numbers(sides, "a size; write RECTSTART width,height")?;
                Stones::new(width, height)?
            }
            Request::Restart => self.stones()?.cleared(),
            Request::Begin => {
                let stones = self.stones()?;
                ensure!(stones.is_empty(), "BEGIN opens a game, but the board has stones; send RESTART first");
                return self.play(stones);
            }
            Request::Turn(text) => {
                let mut stones = self.stones()?;
                stones.put(stones.read_cell(text)?, THEIRS)?;
                return self.play(stones);
            }
            Request::TakeBack(text) => {
                let mut stones = self.stones()?;
                stones.take_back(stones.read_cell(text)?)?;
                self.stones = Some(stones);
                return Ok("OK".to_owned());
            }
            Request::About => return Ok(ABOUT.to_owned()),
            _ => bail!("DONE ends a board, but none was begun; send BOARD first"),
        };
        self.stones = Some(empty);
        self.clock.new_game();
        Ok("OK".to_owned())
    }

    fn stones(&self) -> Result<Stones> {
        self.stones.clone().context("there is no board yet; send START first")
    }

    /// Makes our move among `stones`, which then become the board.
    fn play(&mut self, mut stones: Stones) -> Result<String> {
        let asked = Instant::now();
        if let Some(rule) = &self.other_rule {
            bail!("{}; Noughts plays only rule 0, where five or more in a row win", describe_rule(rule));
        }
        let allowance = self.clock.allowance(self.search.time_limit, THINKING_TIME);
        let cell = self.brain.choose(&stones.our_turn()?, asked, allowance).context("the game is over")?;
        stones.put(cell, OURS)?;
        self.stones = Some(stones);
        self.clock.spend(asked.elapsed());
        Ok(point(cell))
    }

    fn set(&mut self, key: &str, value: &str) -> Result<()> {
        // A manager sends a time below zero once the clock has run out.
        let number = || {
            let number = value.parse::<i128>().ok().map(|number| number.clamp(0, u64::MAX.into()) as u64);
            number
                .with_context(|| format!("{key} can't be {}, so it stays as it was; send a whole number", quote(value)))
        };
        match key.to_ascii_lowercase().as_str() {
            "timeout_turn" => self.clock.turn = Some(Duration::from_millis(number()?)),
            "timeout_match" => self.clock.game = Some(Duration::from_millis(number()?)),
            "time_left" => self.clock.left = Some(Duration::from_millis(number()?)),
            "max_memory" => self.limit_memory(number()?),
            "rule" => self.other_rule = (value.parse() != Ok(0)).then(|| value.to_owned()),
            _ => {}
        }
        Ok(())
    }

    fn limit_memory(&mut self, bytes: u64) {
        if std::mem::replace(&mut self.max_memory, bytes) != bytes {
            let mib = if bytes == 0 { u64::MAX } else { (bytes >> 20).saturating_sub(PROCESS_MIB) };
            self.brain.limit(self.search.with_memory_at_most(mib));
        }
    }
}

fn or_error(answer: Result<String>) -> String {
    answer.unwrap_or_else(|error| format!("ERROR {error:#}"))
}

fn unfinished_board(number: u64) -> String {
    format!("ERROR line {number}: the board before this line has no end, and is dropped; end a board with DONE")
}

/// The protocol's rule is a sum of these flags.
fn describe_rule(rule: &str) -> String {
    let flags = rule.parse::<u32>().unwrap_or(0);
    let games = [(4, "renju"), (8, "caro"), (1, "exactly five"), (2, "a continuous game")];
    match games.into_iter().find(|(flag, _)| flags & flag != 0) {
        Some((_, name)) => format!("rule {flags} is {name}, which is another game"),
        None => format!("rule {} is not known", quote(rule)),
    }
}
