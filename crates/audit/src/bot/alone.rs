//! Copies of a bot that run side by side may disturb each other, as through a scratch file. So a fault counts only if
//! it comes back when the bot runs alone.

use noughts_core::Cell;

use super::Bot;
use super::findings::BotFindings;
use super::path::GamePath;

/// How often a question is asked, to see the bot vary by itself.
const REPEATS: usize = 8;

/// A bot that gets one question at a time.
pub struct Alone<'a, B>(pub &'a mut B);

impl<B: Bot> Bot for Alone<'_, B> {
    type Fault = B::Fault;

    const PLAYS_WHOLE_GAMES: bool = B::PLAYS_WHOLE_GAMES;

    fn choose(&mut self, game: &GamePath) -> Result<Cell, B::Fault> {
        self.0.choose(game).and_then(|cell| game.checked(cell))
    }

    fn picks_starter(&self) -> bool {
        self.0.picks_starter()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Heard {
    Move(Cell),
    Fault,
    /// It left the game before the question.
    Detour,
}

impl<B: Bot> Alone<'_, B> {
    /// Whether the gravest of the findings comes back.
    pub fn confirms(&mut self, findings: &BotFindings<B::Fault>) -> bool {
        if let Some(breakdown) = &findings.breakdown {
            return !B::may_be_a_clash(&breakdown.fault) || self.ask(&breakdown.path) == Heard::Fault;
        } else if let Some(variation) = &findings.variation {
            let first = self.ask(&variation.path);
            return first == Heard::Detour || (1..REPEATS).any(|_| self.ask(&variation.path) != first);
        }
        let Some(example) = &findings.example else { return true };
        let is_suspect = |cell| example.mistake.as_ref().is_none_or(|mistake| mistake.cell() == cell);
        let turns = example.path.turns();
        turns.iter().filter(|turn| is_suspect(turn.cell)).all(|turn| self.ask(&turn.path) == Heard::Move(turn.cell))
    }

    fn ask(&mut self, question: &GamePath) -> Heard {
        for turn in question.turns().iter().filter(|_| B::PLAYS_WHOLE_GAMES) {
            match self.choose(&turn.path) {
                Ok(cell) if cell == turn.cell => {}
                Ok(_) => return Heard::Detour,
                Err(_) => return Heard::Fault,
            }
        }
        self.choose(question).map_or(Heard::Fault, Heard::Move)
    }
}
