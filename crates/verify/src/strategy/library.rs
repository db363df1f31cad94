//! The text of every lemma, compressed, and the lemmas that were read lately.

use std::collections::HashMap;
use std::io::{Read, Write};
use std::ops::Range;
use std::sync::atomic::AtomicUsize;
use std::sync::{Arc, Mutex, PoisonError};

use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;

use super::lemma::{Lemma, read};
use super::{Claim, WORDS};
use crate::game::{Game, Reduced};
use crate::steps::statement;
use crate::text::{Batches, Memory, Words};
use crate::{Error, Limits};

/// The steps that stay in memory, apart from those of one more lemma.
const KEPT_STEPS: usize = 1 << 18;

/// Reads a lemma's text, with the narrowest sets that fit the board.
type Reader = Box<dyn Fn(&[u8]) -> Option<Lemma> + Send + Sync>;

/// Lemmas by their block and their start in it.
type Lemmas = HashMap<(usize, usize), Arc<Lemma>>;

pub(super) struct Library {
    blocks: Vec<Box<[u8]>>,
    /// Each lemma's block, and where its text lies in that.
    index: HashMap<Reduced<WORDS>, (usize, Range<usize>)>,
    reader: Reader,
    /// With their number of steps.
    recent: Mutex<(Lemmas, usize)>,
}

impl Library {
    pub fn new(game: &Game<WORDS>, k: usize, text: impl Read, limits: Limits) -> Result<Self, Error> {
        let left = AtomicUsize::new(limits.memory_mib.saturating_mul(1 << 20));
        let (mut batches, mut memory) = (Batches::new(text, 2), Memory::new(&left));
        let (mut blocks, mut index) = (Vec::new(), HashMap::new());
        loop {
            let (batch, _) = batches.next(&mut Memory::new(&left))?;
            if batch.is_empty() {
                return Ok(Self { blocks, index, reader: reader(game, k), recent: Mutex::default() });
            }
            let (text, mut starts) = without_indentation(&batch);
            starts.push(text.len());
            for span in starts.windows(2).map(|ends| ends[0]..ends[1]) {
                let claim = statement(game, &mut Words::new(&text[span.clone()], 0)?)?;
                index.insert(game.reduce(claim), (blocks.len(), span));
            }
            let mut encoder = DeflateEncoder::new(Vec::new(), Compression::fast());
            encoder.write_all(&text)?;
            let block: Box<[u8]> = encoder.finish()?.into();
            memory.take(block.len() + 3 * starts.len() * size_of::<(Reduced<WORDS>, [usize; 3])>())?;
            blocks.push(block);
        }
    }

    /// The lemma that serves a citation.
    pub fn serving(&self, game: &Game<WORDS>, claim: Claim) -> Option<Arc<Lemma>> {
        let reduced = game.reduce(claim);
        let (block, span) = self.index.get(&reduced.as_win()).or_else(|| self.index.get(&reduced))?;
        let (recent, steps) = &mut *self.recent.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(lemma) = recent.get(&(*block, span.start)) {
            return Some(Arc::clone(lemma));
        } else if *steps > KEPT_STEPS {
            (*recent, *steps) = Default::default();
        }
        let mut text = vec![0; span.end];
        DeflateDecoder::new(&*self.blocks[*block]).read_exact(&mut text).ok()?;
        let lemma = Arc::new((self.reader)(&text[span.start..])?);
        *steps += lemma.steps.len();
        recent.insert((*block, span.start), Arc::clone(&lemma));
        Some(lemma)
    }
}

/// The words with one space after each, and where each lemma starts. No other word is `lemma`.
fn without_indentation(batch: &[u8]) -> (Vec<u8>, Vec<usize>) {
    let (mut text, mut starts) = (Vec::new(), Vec::new());
    for word in batch.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()) {
        starts.extend((word == b"lemma").then_some(text.len()));
        text.extend_from_slice(word);
        text.push(b' ');
    }
    (text, starts)
}

fn reader(game: &Game<WORDS>, k: usize) -> Reader {
    fn of<const W: usize>(game: Game<W>) -> Reader {
        Box::new(move |text| read(&game, text))
    }
    let Game { variant, width, height, .. } = *game;
    if width * height <= 256 {
        of(Game::<4>::new(variant, width, height, k))
    } else {
        of(Game::<WORDS>::new(variant, width, height, k))
    }
}
