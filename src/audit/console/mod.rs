//! A console game as a bot: it is started afresh for each game, and played through its own prompts.

mod dialogue;
mod drawing;
mod game;
mod lobby;
mod rows;
mod screen;
mod template;
mod trial;

use std::num::NonZeroUsize;
use std::sync::{Mutex, PoisonError};

use noughts_audit::Observer;
use noughts_audit::bot::{Bot, GamePath};
use noughts_core::{Cell, Mark, Position, Size};

pub use dialogue::{Dialogue, Orientation};
use game::Game;
use lobby::Lobby;
pub use template::Template;
use trial::{Attempt, Trial};

use super::fault::Fault;
use super::parallel;
use super::program::Program;

/// The most games at once, for a program that mostly sleeps.
const MOST_GAMES: NonZeroUsize = NonZeroUsize::new(64).unwrap();
/// The games of a round wait for each other at each move, so one for each processor would leave some idle.
const GAMES_A_PROCESSOR: usize = 4;
/// How many run at once while the flags are tried out.
const TRIAL_GAMES: NonZeroUsize = NonZeroUsize::new(8).unwrap();

/// Whether some output seems meant for a person at a keyboard, and not for the audit.
pub fn looks_interactive(stdout: &str, size: Size) -> bool {
    const WORDS: [&str; 8] = ["enter ", "your move", "your turn", "choose", "select", "welcome", "please", "请输入"];
    let text = screen::plain(stdout.as_bytes()).to_lowercase();
    screen::ends_in_prompt(&text) || WORDS.iter().any(|word| text.contains(word)) || drawing::has_board(&text, size)
}

pub struct Console<'a> {
    lobby: Lobby<'a>,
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
        dialogue: Dialogue,
        (start, bot): (Position, Mark),
        width: Option<NonZeroUsize>,
    ) -> Self {
        let lobby = Lobby::new(program, start, &dialogue, bot);
        let trial = Trial { lobby: &lobby, width: width.unwrap_or(TRIAL_GAMES), start };
        let (dialogue, refusal, fitting) = match trial.run(&dialogue, bot) {
            Ok(Attempt { dialogue, elapsed, busy, .. }) => {
                (dialogue, None, (program.processors() as f64 * elapsed.div_duration_f64(busy)).ceil() as usize)
            }
            Err(fault) => (dialogue, Some(fault), 1),
        };
        let fitting = NonZeroUsize::new(fitting.max(GAMES_A_PROCESSOR * program.processors()))
            .unwrap_or(NonZeroUsize::MIN)
            .min(MOST_GAMES);
        Self { lobby, dialogue, refusal, width: width.unwrap_or(fitting), waiting: Mutex::default() }
    }

    /// Goes on with a game that has come this far, or else begins one.
    fn ask(&self, path: &GamePath, games: &Mutex<Vec<(Vec<Cell>, Game<'a>)>>) -> Result<Cell, Fault> {
        self.refusal.clone().map_or(Ok(()), Err)?;
        let (ours, earlier) = path.moves().split_last().map_or((None, &[][..]), |(&last, rest)| (Some(last), rest));
        let running = {
            let mut games = games.lock().unwrap_or_else(PoisonError::into_inner);
            games.iter().position(|(moves, _)| moves == earlier).map(|place| games.swap_remove(place).1)
        };
        let mut game = running.map_or_else(|| self.lobby.begin(&self.dialogue, path.bot()), Ok)?;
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

    fn may_be_a_clash(fault: &Fault) -> bool {
        fault.problem.may_be_a_clash()
    }

    fn picks_starter(&self) -> bool {
        self.lobby.picks_starter()
    }
}
