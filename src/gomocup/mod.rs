//! The Gomocup (Piskvork) protocol, by which boards and tournament managers run an engine.

mod brain;
mod clock;
mod manager;
mod request;
mod settings;
mod stones;

use std::io::Write;
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};
use brain::Brain;
use manager::Manager;
use noughts_core::Opponent;
use noughts_core::notation::quote;
use request::{Request, numbers};
use settings::Settings;
use stones::{OURS, Stones, THEIRS, point};

use crate::args::SearchArgs;
use crate::play::THINKING_TIME;

const ABOUT: &str = concat!(r#"name="Noughts", version=""#, env!("CARGO_PKG_VERSION"), '"');

struct Engine {
    manager: Manager,
    opponent: Opponent,
    /// The flags, which can only tighten the manager's limits.
    search: SearchArgs,
    /// `None` until the first move of a game, or the first under new limits.
    brain: Option<Brain>,
    settings: Settings,
    /// `None` until the first `START`. A request that fails leaves it as it was.
    stones: Option<Stones>,
    block: Option<Block>,
    has_ended: bool,
}

/// Lines that lead up to a `DONE`.
enum Block {
    /// The stones so far, or the first fault among them.
    Board { stones: Result<Stones>, wants_move: bool },
    /// Whatever follows a command that we don't know, and have answered so.
    Unknown,
}

/// Answers standard input until `END`, or until it ends.
pub fn run(opponent: Opponent, search: SearchArgs, out: &mut impl Write) -> Result<()> {
    let mut engine = Engine {
        manager: Manager::listen()?,
        opponent,
        search,
        brain: None,
        settings: Settings::default(),
        stones: None,
        block: None,
        has_ended: false,
    };
    for number in 1.. {
        let Some(line) = engine.manager.next() else { break };
        let answers = engine.hear(&line?, number);
        if engine.has_ended {
            break;
        }
        answers.iter().try_for_each(|answer| writeln!(out, "{answer}"))?;
        out.flush()?;
    }
    Ok(())
}

impl Engine {
    /// The lines to send back.
    fn hear(&mut self, line: &str, number: u64) -> Vec<String> {
        let place = || format!("line {number}");
        let mut answers = Vec::new();
        self.settings.is_yixin |= line.get(..2).is_some_and(|start| start.eq_ignore_ascii_case("yx"));
        self.block = match (Request::read(line), self.block.take()) {
            (None, block) if line.is_empty() => block,
            (None, Some(Block::Board { stones, wants_move })) => {
                let add = |mut stones: Stones| stones.read_stone(line).with_context(place).map(|()| stones);
                Some(Block::Board { stones: stones.and_then(add), wants_move })
            }
            (None, Some(Block::Unknown)) if !line.starts_with(char::is_alphabetic) => Some(Block::Unknown),
            (None, _) => {
                answers.push(format!("UNKNOWN line {number}: {} is no command that Noughts knows", quote(line)));
                Some(Block::Unknown)
            }
            (Some(Request::Info { key, value }), block) => {
                // The manager expects no answer, and would take an ERROR for that to its next question.
                answers.extend(self.set(key, value).err().map(|error| format!("MESSAGE line {number}: {error}")));
                block
            }
            (Some(Request::Done), Some(Block::Unknown)) => None,
            (Some(Request::Done), Some(Block::Board { stones, wants_move })) => {
                match stones {
                    Ok(stones) if !wants_move => self.stones = Some(stones),
                    stones => answers.push(or_error(stones.and_then(|stones| self.play(stones).with_context(place)))),
                }
                None
            }
            (Some(request), block) => {
                answers.extend(matches!(block, Some(Block::Board { .. })).then(|| unfinished_board(number)));
                answers.extend(self.answer(request).with_context(place).transpose().map(or_error));
                matches!(request, Request::Board | Request::SetBoard).then(|| Block::Board {
                    stones: self.stones().map(|stones| stones.cleared()).with_context(place),
                    wants_move: request == Request::Board,
                })
            }
        };
        answers
    }

    /// The answer to a request of one line, if it has one.
    fn answer(&mut self, request: Request<'_>) -> Result<Option<String>> {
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
                return self.play(stones).map(Some);
            }
            Request::Turn(text) => {
                let mut stones = self.stones()?;
                stones.put(stones.read_cell(text)?, THEIRS)?;
                return self.play(stones).map(Some);
            }
            Request::TakeBack(text) => {
                let mut stones = self.stones()?;
                stones.take_back(stones.read_cell(text)?)?;
                self.stones = Some(stones);
                return Ok(Some("OK".to_owned()));
            }
            Request::About => return Ok(Some(ABOUT.to_owned())),
            Request::ShowForbidden => return self.forbidden().map(Some),
            Request::Done => bail!("DONE ends a board, but none was begun; send BOARD first"),
            Request::Board | Request::SetBoard | Request::Stop | Request::Info { .. } | Request::End => {
                self.has_ended = request == Request::End;
                return Ok(None);
            }
        };
        (self.stones, self.brain) = (Some(empty), None);
        self.settings.clock.new_game();
        Ok(Some("OK".to_owned()))
    }

    fn stones(&self) -> Result<Stones> {
        self.stones.clone().context("there is no board yet; send START first")
    }

    /// Makes our move among `stones`, which then become the board.
    fn play(&mut self, mut stones: Stones) -> Result<String> {
        let asked = Instant::now();
        let position = stones.our_turn(self.settings.variant()?)?;
        let allowance = self.settings.clock.allowance(self.search.time_limit, THINKING_TIME);
        let search = self.settings.resources.limit(self.search);
        let brain = self.brain.take().map_or_else(|| Brain::start(self.opponent, search), Ok)?;
        let cell = self.brain.insert(brain).choose(&position, asked, allowance, || self.manager.interruption(asked));
        self.has_ended = cell.is_none();
        let cell = cell.context("the manager has ended the engine")?;
        stones.put(cell, OURS)?;
        self.stones = Some(stones);
        self.settings.clock.spend(asked.elapsed());
        Ok(point(cell))
    }

    fn set(&mut self, key: &str, value: &str) -> Result<()> {
        let resources = self.settings.resources;
        self.settings.set(key, value)?;
        self.brain.take_if(|_| resources != self.settings.resources);
        Ok(())
    }

    /// The cells that the side to move may not play, as two digits for each of x and y.
    fn forbidden(&self) -> Result<String> {
        let position = self.stones()?.our_turn(self.settings.variant()?)?;
        let cells = position.forbidden().into_iter().filter(|&(cell, _)| position.play(cell).is_err());
        Ok(format!(
            "FORBID {}.",
            cells.map(|(cell, _)| format!("{:02}{:02}", cell.column(), cell.row())).collect::<String>()
        ))
    }
}

fn or_error(answer: Result<String>) -> String {
    answer.unwrap_or_else(|error| format!("ERROR {error:#}"))
}

fn unfinished_board(number: u64) -> String {
    format!("ERROR line {number}: the board before this line has no end, and is dropped; end a board with DONE")
}
