//! Checks every lemma, and that every claim which the header or a lemma relies on has one.

use std::collections::HashMap;
use std::io::Read;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::thread;

use crate::game::{Game, Reduced};
use crate::steps::Checker;
use crate::text::{Batches, Memory, Words};
use crate::{Error, Header, Limits};

/// Steps nest twice for each cell of the board, at most.
const STACK_BYTES_PER_CELL: usize = 24 << 10;
const LEAST_STACK_BYTES: usize = 256 << 10;
const NO_PANIC: &str = "no thread panics";

pub fn check<const W: usize>(
    game: Game<W>,
    header: &Header,
    text: impl Read + Send,
    limits: Limits,
) -> Result<u64, Error> {
    let roots = header.claims(&game)?;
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
    let stack_bytes = LEAST_STACK_BYTES + STACK_BYTES_PER_CELL * game.width * game.height;
    let errors: Vec<Error> = thread::scope(|scope| {
        let spawn = || thread::Builder::new().stack_size(stack_bytes).spawn_scoped(scope, work);
        let mut threads = vec![spawn().map_err(Error::NoThread)?];
        // Fewer threads only take longer.
        threads.extend((1..limits.threads.get()).map_while(|_| spawn().ok()));
        Ok::<_, Error>(threads.into_iter().filter_map(|thread| thread.join().expect(NO_PANIC).err()).collect())
    })?;
    if let Some(error) = errors.into_iter().min_by_key(Error::rank) {
        return Err(error);
    }
    let (claims, _) = ledger.into_inner().expect(NO_PANIC);
    let is_proven = |claim: &Reduced<W>| claims.get(claim) == Some(&None);
    let open = claims.iter().filter_map(|(claim, &line)| Some((line?, claim)));
    match open.filter(|(_, claim)| !is_proven(&claim.as_win())).map(|(line, claim)| (line, claim.usable)).min() {
        None => Ok(claims.values().filter(|line| line.is_none()).count() as u64),
        Some((line, usable)) => {
            let position = if line == 1 { header.board.clone() } else { game.spell(usable, '#', '.') };
            Err(Error::Invalid { line, position, reason: "no lemma proves what is claimed of this position".into() })
        }
    }
}
