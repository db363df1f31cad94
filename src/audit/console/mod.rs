//! A console game as a bot: it is started afresh for each game, and played through its own prompts.

mod drawing;
mod game;
mod rows;
mod screen;
mod template;
mod trial;

use std::num::NonZeroUsize;
use std::sync::{Mutex, PoisonError};

use noughts_audit::Observer;
use noughts_audit::bot::{Bot, GamePath};
use noughts_core::{Cell, Mark, Position, Size};

use game::Game;
pub use template::Template;
use trial::{Attempt, Trial};

use super::bot::Fault;
use super::parallel;
use super::program::{Crowd, Program};

/// The most games at once, for a program that mostly sleeps.
const MOST_GAMES: NonZeroUsize = NonZeroUsize::new(64).unwrap();
/// The games of a round wait for each other at each move, so one for each processor would leave some idle.
const GAMES_A_PROCESSOR: usize = 4;
/// How many run at once while the flags are tried out.
const TRIAL_GAMES: NonZeroUsize = NonZeroUsize::new(8).unwrap();

/// How to talk to a program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dialogue {
    /// The answers to its questions before the game.
    pub say: Vec<String>,
    pub typing: Template,
    /// How it announces its moves; without this they are taken from its drawings.
    pub read: Option<Template>,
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
    fn typed(&self, cell: Cell, size: Size) -> String {
        let (column, row) = match self.orientation {
            Orientation::AsDrawn => (cell.column(), cell.row()),
            Orientation::BottomUp => (cell.column(), size.height() - 1 - cell.row()),
            Orientation::Transposed => (cell.row(), cell.column()),
        };
        self.typing.write(Cell::new(column, row).unwrap_or(cell), size)
    }

    /// Every line that is typed to come to the bot's turn after some moves.
    pub fn input(&self, moves: &[Cell], size: Size) -> String {
        let ours = moves.iter().rev().step_by(2).rev().map(|&cell| self.typed(cell, size));
        self.say.iter().cloned().chain(ours).map(|line| line + "\n").collect()
    }
}

/// Whether some output seems meant for a person at a keyboard, and not for the audit.
pub fn looks_interactive(stdout: &str, stderr: &str, size: Size) -> bool {
    const WORDS: [&str; 8] = ["enter ", "your move", "your turn", "choose", "select", "welcome", "please", "请输入"];
    let text = screen::plain(format!("{stdout}\n{stderr}").as_bytes()).to_lowercase();
    let ends_in_prompt = stdout.trim_end().ends_with([':', '?', '>', '：', '？']);
    ends_in_prompt || WORDS.iter().any(|word| text.contains(word)) || drawing::has_board(&text, size)
}

pub struct Console<'a> {
    program: &'a Program,
    crowd: &'a Crowd,
    pub dialogue: Dialogue,
    /// Why no game can be played, if the trial games showed that.
    refusal: Option<Fault>,
    width: NonZeroUsize,
    /// The games that wait for our move, after these moves.
    waiting: Mutex<Vec<(Vec<Cell>, Game<'a>)>>,
}

impl<'a> Console<'a> {
    /// Tries out the dialogue. Without a `width`, enough games run at once to keep the processors busy.
    pub fn new(
        program: &'a Program,
        crowd: &'a Crowd,
        dialogue: Dialogue,
        (start, bot): (Position, Mark),
        width: Option<NonZeroUsize>,
    ) -> Self {
        let trial = Trial { program, crowd, width: width.unwrap_or(TRIAL_GAMES), start };
        let (dialogue, refusal, fitting) = match trial.run(&dialogue, bot) {
            Ok(Attempt { dialogue, elapsed, busy, .. }) => {
                (dialogue, None, (crowd.processors as f64 * elapsed.div_duration_f64(busy)).ceil() as usize)
            }
            Err(fault) => (dialogue, Some(fault), 1),
        };
        let fitting = NonZeroUsize::new(fitting.max(GAMES_A_PROCESSOR * crowd.processors))
            .unwrap_or(NonZeroUsize::MIN)
            .min(MOST_GAMES);
        Self { program, crowd, dialogue, refusal, width: width.unwrap_or(fitting), waiting: Mutex::default() }
    }

    /// Goes on with a game that has come this far, or else begins one.
    fn ask(&self, path: &GamePath, games: &Mutex<Vec<(Vec<Cell>, Game<'a>)>>) -> Result<Cell, Fault> {
        self.refusal.clone().map_or(Ok(()), Err)?;
        let (ours, earlier) = path.moves().split_last().map_or((None, &[][..]), |(&last, rest)| (Some(last), rest));
        let running = {
            let mut games = games.lock().unwrap_or_else(PoisonError::into_inner);
            games.iter().position(|(moves, _)| moves == earlier).map(|place| games.swap_remove(place).1)
        };
        let mut game = running.map_or_else(|| Game::start(self.program, self.crowd), Ok)?;
        let cell = game.reply(&self.dialogue, path.position(), ours)?;
        self.waiting.lock().unwrap_or_else(PoisonError::into_inner).push(([path.moves(), &[cell]].concat(), game));
        Ok(cell)
    }

    /// Takes the games that some question continues, and ends the others.
    fn continued_by(&mut self, paths: &[&GamePath]) -> Mutex<Vec<(Vec<Cell>, Game<'a>)>> {
        let mut games = std::mem::take(self.waiting.get_mut().unwrap_or_else(PoisonError::into_inner));
        games.retain(|(moves, _)| paths.iter().any(|path| path.moves().starts_with(moves)));
        games.into()
    }
}

impl Bot for Console<'_> {
    type Fault = Fault;

    const PLAYS_WHOLE_GAMES: bool = true;

    fn choose(&mut self, game: &GamePath) -> Result<Cell, Fault> {
        let games = self.continued_by(&[game]);
        self.ask(game, &games)
    }

    fn choose_all(&mut self, paths: &[&GamePath], observer: &dyn Observer) -> Vec<Result<Cell, Fault>> {
        let games = self.continued_by(paths);
        let work = |path: &&GamePath| Some(self.ask(path, &games)).inspect(|_| observer.stepped());
        parallel::until(paths, self.width, work, Result::is_err)
    }

    fn parallelism(&self) -> NonZeroUsize {
        self.width
    }
}
