//! One game against a console program, through its own prompts.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use noughts_core::{Cell, Mark, Outcome, Position};

use super::dialogue::Dialogue;
use super::template::Template;
use super::{drawing, screen};
use crate::audit::fault::{Fault, Problem};
use crate::audit::page::cut;
use crate::audit::program::{Failure, Pause, Program, Terminal};

/// How many "press Enter to continue" may come in a row.
const MOST_PAUSES: usize = 5;
/// How much of the talk a report shows.
const KEPT_LINES: usize = 40;
const KEPT_WIDTH: usize = 160;

pub struct Game<'a> {
    pub terminal: Terminal<'a>,
    /// How many lines had been typed when our last move began.
    turn: usize,
    /// Whether, in any game, it has named our move or its own earlier ones in the words of its replies.
    names_old_moves: Arc<AtomicBool>,
}

impl<'a> Game<'a> {
    /// Starts the program, and answers its questions.
    pub fn start(program: &'a Program, dialogue: &Dialogue, names_old_moves: Arc<AtomicBool>) -> Result<Self, Fault> {
        let mut game = Self { terminal: Terminal::open(program).map_err(Problem::Failed)?, turn: 0, names_old_moves };
        let said = dialogue.say.iter().try_for_each(|line| game.terminal.type_line(line));
        said.map_err(|failure| game.fault(failure.into()))?;
        Ok(game)
    }

    /// Whether the program has moved if it is to start, and has not otherwise.
    pub fn starts_as_agreed(&mut self, dialogue: &Dialogue, start: &Position, bot: Mark) -> Result<bool, Fault> {
        if start.to_move() == Some(bot) {
            return match self.talk(dialogue, start, None) {
                Ok(_) => Ok(true),
                // One that has ended did not wait for us.
                Err(Problem::NoMoveShown) => Ok(self.settle() == Ok(Pause::Ended)),
                Err(problem) => Err(self.fault(problem)),
            };
        }
        self.settle().map_err(|failure| self.fault(failure.into()))?;
        Ok(dialogue.reads_bare_numbers() || self.shown_move(dialogue, start).is_none())
    }

    /// Types `ours`, the move that led to `position`, and reads the program's reply.
    pub fn reply(&mut self, dialogue: &Dialogue, position: &Position, ours: Option<Cell>) -> Result<Cell, Fault> {
        let cell = self.talk(dialogue, position, ours).and_then(|cell| Ok(position.play(cell).map(|_| cell)?));
        cell.map_err(|problem| self.fault(problem))
    }

    fn fault(&self, problem: Problem) -> Fault {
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
    }

    fn talk(&mut self, dialogue: &Dialogue, position: &Position, ours: Option<Cell>) -> Result<Cell, Problem> {
        if let Some(cell) = ours {
            self.settle()?;
            let may_have_started = position.ply() == 1 && !dialogue.reads_bare_numbers();
            if may_have_started && !dialogue.announced(&self.text(), position).is_empty() {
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
                    Err(late @ Failure::TimedOut(_)) => {
                        let text = self.text();
                        let problem = if screen::ends_in_prompt(&text) { Problem::NoMoveShown } else { late.into() };
                        return implied_move(&text, position).ok_or(problem);
                    }
                    heard => drop(heard?),
                },
                (_, Ok(_)) => return implied_move(&text, position).ok_or(Problem::NoMoveShown),
                // Some games end with an exit code that tells the result.
                (None, Err(Failure::Crashed(status))) if status.code().is_some() && announces_end(&text) => {
                    return implied_move(&text, position).ok_or(Failure::Crashed(status).into());
                }
                (_, Err(failure)) => return Err(failure.into()),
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
        if !dialogue.read.is_empty() {
            let cells = dialogue.announced(&self.text(), position);
            let (legal, illegal): (Vec<Cell>, Vec<Cell>) = cells.iter().partition(|&&cell| position.play(cell).is_ok());
            self.names_old_moves.fetch_or(!legal.is_empty() && !illegal.is_empty(), Relaxed);
            // A taken cell is its move only if nothing else can explain it.
            let is_certain =
                self.terminal.is_at_rest() && !dialogue.reads_bare_numbers() && !self.names_old_moves.load(Relaxed);
            // Every column that has room is a legal move, so there the reply is told from our own by coming last.
            let reply =
                if dialogue.read.iter().any(Template::names_only_a_column) { legal.last() } else { legal.first() };
            return reply.or(illegal.last().filter(|_| is_certain)).copied();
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

/// Whether the last line tells how the game ended, and is not an error's.
fn announces_end(text: &str) -> bool {
    let text = text.to_lowercase();
    let mut last_words = text.trim_end().lines().next_back().unwrap_or_default().split(|c: char| !c.is_alphabetic());
    last_words.any(|word| ["win", "wins", "won", "lose", "lost", "draw", "tie"].contains(&word))
        && !["error", "exception", "panicked"].iter().any(|word| text.contains(word))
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
