//! The games of a match as lines of JSON, which `review` and `audit moves` read.

use std::collections::BTreeMap;
use std::fs::{File, OpenOptions};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::json;

use super::Played;
use crate::output::why::names;

const VERSION: u32 = 1;
/// How every version's lines begin.
const OPENING: &str = r#"{"match_version":"#;

/// Writes the games in the order of the schedule, each as soon as those before it have ended.
pub struct SavedGames {
    file: File,
    path: PathBuf,
    players: Vec<String>,
    written: u64,
    waiting: BTreeMap<u64, Played>,
}

impl SavedGames {
    /// Adds to the games that the file has, and refuses one that holds anything else.
    pub fn open(path: &Path, players: Vec<String>) -> Result<Self> {
        let mut start = Vec::new();
        if path.is_file() {
            let read = File::open(path).and_then(|file| file.take(OPENING.len() as u64).read_to_end(&mut start));
            read.with_context(|| format!("can't read {path:?}"))?;
        }
        ensure!(
            start.is_empty() || start == OPENING.as_bytes(),
            "{path:?} holds something other than the games of a match; choose another file"
        );
        let file = OpenOptions::new().create(true).append(true).open(path);
        let file = file.with_context(|| format!("can't save the games to {path:?}"))?;
        Ok(Self { file, path: path.to_owned(), players, written: 0, waiting: BTreeMap::new() })
    }

    pub(super) fn add(&mut self, played: Played) -> Result<()> {
        self.waiting.insert(played.pairing.number, played);
        while let Some(played) = self.waiting.remove(&self.written) {
            self.write(&played)?;
            self.written += 1;
        }
        Ok(())
    }

    /// Writes the games that came after one which Ctrl-C cut short.
    pub(super) fn finish(self) -> Result<()> {
        self.waiting.values().try_for_each(|played| self.write(played))
    }

    fn write(&self, Played { pairing, game, outcome, forfeit }: &Played) -> Result<()> {
        // It was forfeited at once, and `review` would refuse it.
        if game.moves().is_empty() {
            return Ok(());
        }
        let rules = game.start().rules();
        let record = json!({
            "match_version": VERSION,
            "number": pairing.number + 1,
            "x_player": self.players[pairing.players[0]],
            "o_player": self.players[pairing.players[1]],
            "size": rules.size().to_string(),
            "k": rules.k(),
            "rules": rules.variant().as_str(),
            "first": game.start().first().as_str(),
            "opening_moves": pairing.opening.moves().len(),
            "moves": names(game.moves()),
            "result": outcome.as_str(),
            "forfeit": forfeit,
        });
        let written = (&self.file).write_all(format!("{record}\n").as_bytes());
        written.with_context(|| format!("can't save the games to {:?}", self.path))
    }
}
