//! Checks every lemma, and that every claim which the header or a lemma relies on has one.

use std::collections::HashMap;
use std::io::Read;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::thread;

use crate::game::{Claim, Game, Goal, Reduced, side};
use crate::steps::Checker;
use crate::text::{Batches, Memory, Words};
use crate::{Error, Header, Limits};

/// Steps nest twice for each cell of the board, at most.
const STACK_BYTES: usize = 16 << 20;
const NO_PANIC: &str = "no thread panics";

/// The claims that add up to the header's result.
fn roots<const W: usize>(game: &Game<W>, header: &Header) -> Result<Vec<Claim<W>>, Error> {
    let refuse = |reason: &str| Error::NotAProof(format!("line 1 has {reason}"));
    let marks = game.board(&header.board).ok_or_else(|| refuse("no board of X, O and dots in equal rows"))?;
    let first = side(&header.first).ok_or_else(|| refuse("no first player"))?;
    let mover = match marks[first].len().checked_sub(marks[1 - first].len()) {
        Some(0) => first,
        Some(1) => 1 - first,
        _ => return Err(refuse("a board on which the sides did not take turns")),
    };
    if game.has_line(marks[mover]) {
        return Err(refuse("a board on which play went on after a win"));
    }
    let goals = match header.result.as_str() {
        "X" => vec![(0, Goal::Wins)],
        "O" => vec![(1, Goal::Wins)],
        "not-O" => vec![(0, Goal::Holds)],
        "not-X" => vec![(1, Goal::Holds)],
        // Strategy stealing: on the empty board, the first player holds.
        "draw" if (marks[0] | marks[1]).is_empty() => vec![(1 - first, Goal::Holds)],
        "draw" => vec![(0, Goal::Holds), (1, Goal::Holds)],
        _ => return Err(refuse("no result")),
    };
    if !game.has_line(marks[1 - mover]) {
        Ok(goals.into_iter().map(|(prover, goal)| Claim { marks, mover, prover, goal }).collect())
    } else if goals.iter().all(|&(prover, _)| prover != mover) {
        Ok(Vec::new())
    } else {
        Err(Error::Invalid { line: 1, position: header.board.clone(), reason: "the game has ended otherwise".into() })
    }
}

pub fn check<const W: usize>(
    game: Game<W>,
    header: &Header,
    text: impl Read + Send,
    limits: Limits,
) -> Result<u64, Error> {
    let roots = roots(&game, header)?;
    let (left, failed) = (AtomicUsize::new(limits.memory_mib.saturating_mul(1 << 20)), AtomicBool::new(false));
    let batches = Mutex::new(Batches::new(text, 2));
    // A claim maps to a line that cites it, until a lemma proves it.
    let cited: HashMap<Reduced<W>, Option<u64>> = roots.into_iter().map(|root| (game.reduce(root), Some(1))).collect();
    let ledger = Mutex::new((cited, Memory::new(&left)));
    let work = || {
        while !failed.load(Relaxed) {
            let mut memory = Memory::new(&left);
            let (text, line) = batches.lock().expect(NO_PANIC).next(&mut memory)?;
            if text.is_empty() {
                break;
            }
            let mut checker = Checker::new(&game, Words::new(&text, line)?, memory);
            checker.lemmas()?;
            let (claims, memory) = &mut *ledger.lock().expect(NO_PANIC);
            for &(claim, cited_on) in &checker.claims {
                let known = claims.len();
                // `None` is the least, so a proof outranks every citation.
                claims.entry(claim).and_modify(|line| *line = cited_on.min(*line)).or_insert(cited_on);
                // A map that grows holds its old table and a new one of twice the size.
                memory.take((claims.len() - known) * 7 * size_of_val(&(claim, cited_on)) / 2)?;
            }
        }
        Ok(())
    };
    let work = || work().inspect_err(|_| failed.store(true, Relaxed));
    let errors = thread::scope(|scope| {
        let spawn = |_| thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
        let threads = (0..limits.threads.get()).map(spawn).collect::<Result<Vec<_>, _>>()?;
        Ok::<Vec<Error>, Error>(threads.into_iter().filter_map(|thread| thread.join().expect(NO_PANIC).err()).collect())
    })?;
    if let Some(error) = errors.into_iter().min_by_key(Error::rank) {
        return Err(error);
    }
    let (claims, _) = ledger.into_inner().expect(NO_PANIC);
    match claims.iter().filter_map(|(claim, &line)| Some((line?, claim.usable))).min() {
        None => Ok(claims.len() as u64),
        Some((line, usable)) => {
            let position = if line == 1 { header.board.clone() } else { game.spell(usable, '#', '.') };
            Err(Error::Invalid { line, position, reason: "no lemma proves what is claimed of this position".into() })
        }
    }
}
