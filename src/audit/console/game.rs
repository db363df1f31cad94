//! One game against a console program, through its own prompts.

use noughts_core::{Cell, Outcome, Position};

use super::{Dialogue, drawing, screen};
use crate::audit::bot::{Fault, Problem};
use crate::audit::page::cut;
use crate::audit::program::{Crowd, Failure, Pause, Program, Terminal};

/// How many "press Enter to continue" may come in a row.
const MOST_PAUSES: usize = 5;
/// How much of the talk a report shows.
const KEPT_LINES: usize = 40;
const KEPT_WIDTH: usize = 160;

pub struct Game<'a> {
    pub terminal: Terminal<'a>,
    has_begun: bool,
    /// How many lines had been typed when our last move began.
    turn: usize,
}

impl<'a> Game<'a> {
    pub fn start(program: &'a Program, crowd: &'a Crowd) -> Result<Self, Fault> {
        Ok(Self { terminal: Terminal::open(program, crowd).map_err(Problem::Failed)?, has_begun: false, turn: 0 })
    }

    /// Types `ours`, the move that led to `position`, and reads the program's reply.
    pub fn reply(&mut self, dialogue: &Dialogue, position: &Position, ours: Option<Cell>) -> Result<Cell, Fault> {
        let cell = self.talk(dialogue, position, ours).and_then(|cell| Ok(position.play(cell).map(|_| cell)?));
        cell.map_err(|problem| {
            let transcript = screen::transcript(self.terminal.past(), self.terminal.latest());
            let lines: Vec<&str> = transcript.split_inclusive('\n').collect();
            // A flood repeats itself, and its start shows the cause.
            let start = if matches!(problem, Problem::Failed(Failure::Flooded)) {
                lines.iter().rposition(|line| line.ends_with("»\n")).unwrap_or(0).saturating_sub(KEPT_LINES / 2)
            } else {
                lines.len().saturating_sub(KEPT_LINES)
            };
            let kept = lines.iter().skip(start).take(KEPT_LINES).map(|line| cut(line.trim_end(), KEPT_WIDTH) + "\n");
            Fault { problem, stdout: kept.collect(), stderr: String::new() }
        })
    }

    fn talk(&mut self, dialogue: &Dialogue, position: &Position, ours: Option<Cell>) -> Result<Cell, Problem> {
        let is_first_turn = !std::mem::replace(&mut self.has_begun, true);
        for line in dialogue.say.iter().filter(|_| is_first_turn) {
            self.terminal.type_line(line)?;
        }
        if let Some(cell) = ours {
            self.settle()?;
            let announced = dialogue.read.as_ref().filter(|read| is_first_turn && read.has_words());
            if announced.is_some_and(|read| !read.find(&self.text(), position.size()).is_empty()) {
                return Err(Problem::OutOfTurn);
            }
            let lines_before = self.terminal.past().len();
            dialogue.typed(cell, position.size()).split('\n').try_for_each(|line| self.terminal.type_line(line))?;
            self.turn = self.terminal.past().len().min(lines_before + 1);
        }
        loop {
            let pause = self.settle();
            if pause == Err(Failure::Flooded) {
                return Err(Failure::Flooded.into());
            }
            let (shown, text) = (self.shown_move(dialogue, position), self.text());
            match (shown, pause) {
                // Whatever follows the last move, such as a crash at "play again?", is no part of the game.
                (Some(cell), pause) if pause.is_ok() || position.play(cell).is_ok_and(|it| it.outcome().is_some()) => {
                    return Ok(cell);
                }
                (None, Ok(Pause::Likely)) => match self.terminal.listen() {
                    Err(late @ Failure::TimedOut(_)) => return implied_move(&self.text(), position).ok_or(late.into()),
                    heard => drop(heard?),
                },
                (None, Ok(Pause::Certain)) => return implied_move(&text, position).ok_or(Problem::NoMoveShown),
                (_, pause) => return pause.map(|_| implied_move(&text, position))?.ok_or(Problem::Silent),
            }
        }
    }

    /// Waits for a pause that is not a request to press Enter.
    fn settle(&mut self) -> Result<Pause, Failure> {
        for _ in 0..MOST_PAUSES {
            self.terminal.settle()?;
            if !asks_for_enter(&screen::plain(self.terminal.latest())) {
                break;
            }
            self.terminal.type_line("")?;
        }
        self.terminal.settle()
    }

    /// What the program has printed since our last move began.
    fn text(&self) -> String {
        let earlier = self.terminal.past()[self.turn..].iter().map(|exchange| &exchange.printed[..]);
        earlier.chain([self.terminal.latest()]).map(screen::plain).collect::<Vec<_>>().join("\n")
    }

    fn shown_move(&self, dialogue: &Dialogue, position: &Position) -> Option<Cell> {
        if let Some(read) = &dialogue.read {
            // A program may name our move or its own earlier ones in the same words.
            let cells = read.find(&self.text(), position.size());
            let is_free = |cell: &&Cell| position.play(**cell).is_ok();
            let has_stopped = || self.terminal.is_at_rest() && read.has_words();
            return cells.iter().find(is_free).or(cells.last().filter(|_| has_stopped())).copied();
        }
        drawing::next_move(&self.text(), position)
            .or_else(|| drawing::next_move(&screen::painted(self.terminal.past(), self.terminal.latest())?, position))
    }
}

fn asks_for_enter(text: &str) -> bool {
    let prompt = text.trim_end().lines().next_back().unwrap_or_default().to_lowercase();
    let has_any = |words: &[&str]| words.iter().any(|word| prompt.contains(word));
    has_any(&[
        "press enter",
        "press <enter>",
        "press [enter]",
        "hit enter",
        "press return",
        "any key",
        "回车",
        "任意键",
    ]) && has_any(&["continue", "start", "begin", "proceed", "...", "继续", "开始"])
        && !has_any(&["again", "quit", "exit"])
}

/// Many programs don't show a move that ends the game. Where all the moves that fit are as good, any will do.
fn implied_move(text: &str, position: &Position) -> Option<Cell> {
    let (text, winner) = (text.to_lowercase(), position.to_move().map(Outcome::Win));
    let words: Vec<&str> = text.split(|c: char| !c.is_alphabetic()).collect();
    let has_any = |wanted: &[&str]| words.iter().any(|word| wanted.contains(word));
    let claims_win = (has_any(&["win", "wins", "won", "winner", "lose", "loses", "lost", "beat", "beaten"])
        || text.contains(['赢', '胜', '输']) && !text.contains("输入"))
        && !has_any(&["draw", "tie"])
        && !["you win", "you won"].iter().any(|claim| text.contains(claim));
    let winning = position.successors().find(|(_, next)| claims_win && next.outcome() == winner).map(|(cell, _)| cell);
    winning.or(position.moves().next().filter(|_| position.moves().count() == 1 || is_dead(position)))
}

/// Whether every way to play on is a draw. Only the last few cells are tried.
fn is_dead(position: &Position) -> bool {
    match position.outcome() {
        Some(outcome) => outcome == Outcome::Draw,
        None => position.moves().count() <= 4 && position.successors().all(|(_, next)| is_dead(&next)),
    }
}
