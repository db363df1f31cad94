//! Short games that try out the flags before the audit, and look for better ones if they fail.
//!
//! Without them, a wrong flag would pass for a broken bot.

use std::num::NonZeroUsize;
use std::time::Duration;

use noughts_core::{Cell, Mark, Position};

use super::dialogue::{Dialogue, Orientation};
use super::drawing;
use super::lobby::Lobby;
use crate::audit::fault::{Fault, Problem};
use crate::audit::parallel;
use crate::audit::program::shell_word;

const TEMPLATES: [&str; 16] = [
    "{index1}",
    "{index}",
    "{row} {col}",
    "{row1} {col1}",
    "{row},{col}",
    "{row1},{col1}",
    r"{row}\n{col}",
    r"{row1}\n{col1}",
    "{row}{col}",
    "{row1}{col1}",
    "{cell}",
    "{CELL}",
    "{col} {row}",
    "{col1} {row1}",
    "{col},{row}",
    "{col1},{row1}",
];
const COLUMN_TEMPLATES: [&str; 4] = ["{col1}", "{col}", "{letter}", "{LETTER}"];
const ANSWERS: [&str; 7] = ["y", "n", "1", "2", "X", "O", ""];
/// Two boards that follow our moves can't be chance. Without boards, only whole games show that both sides agree.
const CONVINCING_REPLIES: usize = 2;

pub struct Trial<'a> {
    pub lobby: &'a Lobby<'a>,
    /// How many games may run at once.
    pub width: NonZeroUsize,
    pub start: Position,
}

/// How far the trial games of a dialogue came.
pub struct Attempt {
    pub dialogue: Dialogue,
    bot: Mark,
    /// How many of our moves got a reply in the game that failed, and why it failed.
    failure: Option<(usize, Fault)>,
    /// The time that the games took, and the part of it that the program computed.
    pub elapsed: Duration,
    pub busy: Duration,
}

impl Attempt {
    fn progress(&self) -> usize {
        self.failure.as_ref().map_or(usize::MAX, |(replies, _)| *replies)
    }
}

impl Trial<'_> {
    /// The dialogue to audit with, or why there is none.
    pub fn run(&self, dialogue: &Dialogue, bot: Mark) -> Result<Attempt, Fault> {
        let given = self.attempt(dialogue.clone(), bot);
        let Some((replies, fault)) = given.failure.clone() else { return Ok(given) };
        let has_typed = fault.stdout.contains('«');
        if matches!(fault.problem, Problem::Failed(_)) && !has_typed {
            return Err(fault);
        }
        let attempt = |(dialogue, bot): &(Dialogue, Mark)| Some(self.attempt(dialogue.clone(), *bot));
        let others = parallel::until(&self.alternatives(dialogue, bot), self.width, attempt, |it| it.failure.is_none());
        // An alternative must do clearly better, since a bot that throws dice fails sooner in some games.
        let better = others.into_iter().rev().max_by_key(Attempt::progress);
        let better = better.filter(|other| other.failure.is_none() || replies == 0 && other.progress() > 0);
        let advice = match better {
            Some(other) if other.dialogue.orientation != Orientation::AsDrawn => return Ok(other),
            Some(other) => format!("try {}", changed_flag(dialogue, bot, &other)),
            None if replies > 0 => return Ok(given),
            None if fault.problem.is_timeout() => return Err(fault),
            None => guess(dialogue, &fault, self.start),
        };
        Err(Fault { problem: Problem::Misunderstood { problem: fault.problem.into(), advice }, ..fault })
    }

    /// The likeliest first. Each differs from what was given in one way.
    fn alternatives(&self, given: &Dialogue, bot: Mark) -> Vec<(Dialogue, Mark)> {
        let (size, has_gravity) = (self.start.size(), self.start.rules().is_by_column());
        let orientations = [Orientation::BottomUp, Orientation::Transposed].into_iter();
        let fits =
            |&it: &Orientation| given.read.is_empty() && (it == Orientation::BottomUp || size.width() == size.height());
        let turned = orientations
            .filter(fits)
            .filter(|_| !has_gravity)
            .map(|orientation| Dialogue { orientation, ..given.clone() });
        let templates: &[&str] = if has_gravity { &COLUMN_TEMPLATES } else { &TEMPLATES };
        let typed = templates.iter().flat_map(|text| text.parse()).map(|typing| Dialogue { typing, ..given.clone() });
        let more = ANSWERS.iter().map(|&line| [&given.say[..], &[line.to_owned()]].concat());
        let said = given.say.split_last().map(|(_, fewer)| fewer.to_vec()).into_iter().chain(more);
        let changed = typed.chain(said.map(|say| Dialogue { say, ..given.clone() })).filter(|other| other != given);
        let other_side = (given.clone(), bot.other());
        turned.map(|it| (it, bot)).chain([other_side]).chain(changed.map(|it| (it, bot))).collect()
    }

    /// Plays one game from the top right and one from the bottom left. Any turn of the board moves those corners.
    fn attempt(&self, dialogue: Dialogue, bot: Mark) -> Attempt {
        let mut attempt = Attempt { dialogue, bot, failure: None, elapsed: Duration::ZERO, busy: Duration::ZERO };
        let mut cells: Vec<Cell> = self.start.size().cells().collect();
        cells.sort_by_key(|cell| cell.row() as isize - cell.column() as isize);
        attempt.failure = self.play(&mut attempt, &cells).err().or_else(|| {
            cells.reverse();
            self.play(&mut attempt, &cells).err()
        });
        attempt
    }

    fn play(&self, attempt: &mut Attempt, preferred: &[Cell]) -> Result<(), (usize, Fault)> {
        let mut game = self.lobby.begin(&attempt.dialogue, attempt.bot).map_err(|fault| (0, fault))?;
        let (mut position, mut ours, mut replies) = (self.start, None, 0);
        while let Some(mover) = position.to_move()
            && (replies < CONVINCING_REPLIES || !attempt.dialogue.read.is_empty())
        {
            let cell = if mover == attempt.bot {
                let cell = game.reply(&attempt.dialogue, &position, ours).map_err(|fault| (replies, fault))?;
                replies += usize::from(ours.is_some());
                Some(cell)
            } else {
                ours = preferred.iter().copied().find(|&cell| position.play(cell).is_ok());
                ours
            };
            position = cell.and_then(|cell| position.play(cell).ok()).expect("both sides' moves are legal");
        }
        attempt.elapsed += game.terminal.elapsed;
        attempt.busy += game.terminal.busy;
        Ok(())
    }
}

fn changed_flag(given: &Dialogue, bot: Mark, Attempt { dialogue, bot: side, .. }: &Attempt) -> String {
    match dialogue.say.last() {
        _ if *side != bot => {
            format!("--as {}, since X is whoever starts unless --first says otherwise", side.as_str().to_lowercase())
        }
        _ if dialogue.typing != given.typing => format!("--type {}", shell_word(&dialogue.typing.to_string())),
        Some(line) if dialogue.say.len() > given.say.len() => format!("one more answer: --say {}", shell_word(line)),
        _ => "it without the last --say".to_owned(),
    }
}

/// The likeliest flag, when no one change helped.
fn guess(dialogue: &Dialogue, fault: &Fault, start: Position) -> String {
    const QUESTIONS: [&str; 12] =
        ["name", "first", "y/n", "yes", "x or o", "x/o", "level", "difficulty", "mode", "symbol", "先手", "难度"];
    let unanswered = fault.stdout.splitn(dialogue.say.len() + 1, "»\n").last().unwrap_or_default();
    let before_move = unanswered.split('«').next().unwrap_or_default().trim_end();
    let prompt = before_move.lines().next_back().unwrap_or_default().to_lowercase();
    if QUESTIONS.iter().any(|word| prompt.contains(word)) {
        "it seems to ask a question before the game; add a --say for each such answer, in order"
    } else if !dialogue.read.is_empty() {
        "check that --read has the words in which it announces a move, and that --read and --type count as it does"
    } else if !drawing::has_board(&fault.stdout, start.size()) {
        "no board of this size was recognised; check --size and --rules, or give the words in which it announces a move, as in \
         --read 'Computer plays {cell}'"
    } else {
        "check --type, --say and --as against its prompts; if it only announces its moves, add --read"
    }
    .to_owned()
}
