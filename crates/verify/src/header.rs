//! A proof's first line, and the claims that it stands for.

use crate::Error;
use crate::game::{Game, Goal, O, Statement, X, side};
use crate::text::Words;
use crate::variant::Variant;

/// What a proof says, on its first line. Nothing here is known to be true until [`crate::Proof::check`] passes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Header {
    /// Rows of `X`, `O` and `.`, joined by `/`.
    pub board: String,
    /// `freestyle`, `gravity`, `exact` or `renju`.
    pub rules: String,
    /// How many in a row win.
    pub k: usize,
    /// The side that moves when the number of marks is even, as the side that started does: `X` or `O`.
    pub first: String,
    /// The side to move, if the position is set up, so that its counts need not fit a game.
    pub turn: Option<String>,
    /// `X`, `O` or `draw`; or `not-X` or `not-O`, if the proof shows only that this side can't force a win.
    pub result: String,
}

fn refuse(reason: &str) -> Error {
    Error::NotAProof(format!("line 1 has {reason}"))
}

impl Header {
    pub(crate) fn read(line: &[u8]) -> Result<Self, Error> {
        let (mut words, owned) = (Words::new(line, 1)?, |word: &str| Some(word.to_owned()));
        words.expect("noughts-proof")?;
        let is_second = !words.skip("1");
        if is_second {
            words.read("1 or 2, the versions that this checker knows", |word| (word == "2").then_some(()))?;
        }
        let board = words.read("a board", owned)?;
        let rules = if is_second {
            words.expect("rules")?;
            words.read(Variant::NAMES, |word| Variant::named(word).and(owned(word)))?
        } else {
            "freestyle".to_owned()
        };
        words.expect("k")?;
        let k = words.read("a number", |word| word.parse().ok().filter(|k: &usize| k.to_string() == word))?;
        let is_set_up = is_second && words.skip("turn");
        if !is_set_up {
            words.expect("first")?;
        }
        let named = words.read("X or O", side)?;
        words.expect("result")?;
        let result = words.read("a result", owned)?;
        if !words.peek().is_empty() || !line.ends_with(b"\n") {
            return Err(Error::NotAProof("line 1 does not end after its result".into()));
        }
        let name = |side: usize| ["X", "O"][side % 2].to_owned();
        let first = name(if is_set_up { named + board.matches(['X', 'O']).count() } else { named });
        Ok(Self { board, rules, k, first, turn: is_set_up.then(|| name(named)), result })
    }

    /// The variant, the width and the height.
    pub(crate) fn layout(&self) -> Result<(Variant, usize, usize), Error> {
        let (width, height) = (self.board.find('/').unwrap_or(0), self.board.split('/').count());
        if ![width, height].iter().all(|side| (2..=26).contains(side)) || !(1..=width.max(height)).contains(&self.k) {
            return Err(Error::NotAProof("line 1 needs sides of 2 to 26, and a k from 1 to the longer side".into()));
        }
        let variant = Variant::named(&self.rules).filter(|&variant| variant != Variant::Renju || self.k == 5);
        Ok((variant.ok_or_else(|| refuse("renju with a k other than 5"))?, width, height))
    }

    /// The claims that add up to the result.
    pub(crate) fn claims<const W: usize>(&self, game: &Game<W>) -> Result<Vec<Statement<W>>, Error> {
        let marks = game.board(&self.board).ok_or_else(|| refuse("no board of X, O and dots in equal rows"))?;
        let first = side(&self.first).ok_or_else(|| refuse("no first player"))?;
        let (mover, winners) =
            ((first + (marks[X] | marks[O]).len()) % 2, [X, O].map(|side| game.has_won(marks, side)));
        if self.turn.is_none() && !matches!(marks[first].len().checked_sub(marks[1 - first].len()), Some(0 | 1)) {
            return Err(refuse("a board on which the sides did not take turns"));
        } else if winners[mover] && (self.turn.is_none() || winners[1 - mover]) {
            return Err(refuse("a board on which play went on after a win"));
        } else if game.has_floating_mark(marks) {
            return Err(refuse("a board with a floating disc"));
        }
        let can_steal = game.variant == Variant::Freestyle && (marks[X] | marks[O]).is_empty();
        let goals = match self.result.as_str() {
            "X" => vec![(X, Goal::Wins)],
            "O" => vec![(O, Goal::Wins)],
            "not-O" => vec![(X, Goal::Holds)],
            "not-X" => vec![(O, Goal::Holds)],
            // Strategy stealing: on the empty board, the first player holds.
            "draw" if can_steal => vec![(1 - first, Goal::Holds)],
            "draw" => vec![(X, Goal::Holds), (O, Goal::Holds)],
            _ => return Err(refuse("no result")),
        };
        if winners == [false; 2] {
            Ok(goals.into_iter().map(|(prover, goal)| Statement { marks, mover, prover, goal }).collect())
        } else if goals.iter().all(|&(prover, _)| winners[prover]) {
            Ok(Vec::new())
        } else {
            Err(Error::Invalid { line: 1, position: self.board.clone(), reason: "the game has ended otherwise".into() })
        }
    }
}
