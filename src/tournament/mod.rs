//! Plays the games of a match between levels, bots and Gomocup engines.

mod engine;
mod entrant;
mod player;
mod saved;
pub mod table;

use std::num::NonZeroUsize;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

use anyhow::{Context, Result};
use noughts_audit::tournament::{Pairing, Schedule, Standings};
use noughts_core::{Game, Outcome};

pub use entrant::{Conditions, Entrant, Entry};
use player::Player;
pub use saved::SavedGames;

use crate::limits::{self, interrupted};
use crate::output::progress::Progress;
use crate::status::NO_THREAD;

const STACK_BYTES: usize = 8 << 20;

/// A game that was played to its end, or to a forfeit.
pub struct Played {
    pairing: Pairing,
    game: Game,
    outcome: Outcome,
    /// What the side to move did instead of a move, as the rest of a sentence that begins with its name.
    forfeit: Option<String>,
}

/// The games that one player lost by a crash, an illegal move or a late one.
#[derive(Clone, Default)]
pub struct Forfeits {
    pub count: u64,
    /// The number of the first such game, from 1, and what the player did in it.
    pub first: Option<(u64, String)>,
}

/// All that is known of a match so far.
pub struct Ledger {
    pub standings: Standings,
    pub forfeits: Vec<Forfeits>,
    pub games: u64,
    saved: Option<SavedGames>,
    /// A full disk stops the match.
    pub saving: Result<()>,
}

impl Ledger {
    fn add(&mut self, played: Played) {
        self.games += 1;
        self.standings.add(&played.pairing, played.outcome);
        if let Some(problem) = &played.forfeit {
            let forfeits = &mut self.forfeits[played.pairing.players[played.game.position().turn() as usize]];
            let latest = (played.pairing.number + 1, problem.clone());
            forfeits.count += 1;
            forfeits.first = forfeits.first.take().into_iter().chain([latest]).min();
        }
        if let Some(Err(error)) = self.saved.as_mut().map(|saved| saved.add(played)) {
            (self.saved, self.saving) = (None, Err(error));
            limits::interrupt();
        }
    }
}

/// Plays until the schedule ends, or Ctrl-C. Each thread has a copy of every player, and plays one game at a time.
pub fn play(
    entrants: &[Entrant],
    schedule: Schedule,
    threads: NonZeroUsize,
    saved: Option<SavedGames>,
    progress: &Progress,
) -> Result<Ledger> {
    let (standings, forfeits) = (Standings::new(entrants.len()), vec![Forfeits::default(); entrants.len()]);
    let ledger = Mutex::new(Ledger { standings, forfeits, games: 0, saved, saving: Ok(()) });
    let schedule = Mutex::new(schedule);
    let next = || locked(&schedule).next().filter(|_| !interrupted());
    let work = || {
        let mut players: Vec<Player> = entrants.iter().map(Player::of).collect();
        while let Some(played) = next().and_then(|pairing| referee(pairing, &mut players)) {
            locked(&ledger).add(played);
            progress.count_records(1);
        }
    };
    thread::scope(|scope| {
        let spawn = |_| thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work).map(drop);
        // With fewer threads it only takes longer.
        (0..threads.get()).map(spawn).reduce(Result::or).unwrap_or(Ok(())).context(NO_THREAD)
    })?;
    let mut ledger = ledger.into_inner().unwrap_or_else(PoisonError::into_inner);
    if let Some(saved) = ledger.saved.take() {
        ledger.saving = saved.finish();
    }
    Ok(ledger)
}

/// `None` after Ctrl-C, which may have cut a player's thinking short.
fn referee(pairing: Pairing, players: &mut [Player]) -> Option<Played> {
    let mut game = pairing.opening.clone();
    pairing.players.iter().for_each(|&place| players[place].begin_game());
    let (outcome, forfeit) = loop {
        if let Some(outcome) = game.position().outcome() {
            break (outcome, None);
        }
        let mover = game.position().turn();
        let choice = players[pairing.players[mover as usize]].choose(&game, pairing.round);
        if let Err(fault) = choice.and_then(|cell| Ok(game.play(cell)?)) {
            break (Outcome::Win(mover.other()), Some(fault.to_string()));
        }
    };
    (!interrupted()).then_some(Played { pairing, game, outcome, forfeit })
}

fn locked<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
