//! Spells the steps of a proof.

use super::claim::Goal;
use crate::rules::bits::Bits;
use crate::{Mark, Size};

/// How much text a writer collects for the sink. A compressor starts afresh on each batch.
pub(crate) const BATCH_BYTES: usize = 1 << 20;

pub(crate) struct Text {
    pub bytes: Vec<u8>,
    size: Size,
    /// Each cell's name, by index.
    names: Vec<String>,
    /// How many lists of replies are open.
    depth: usize,
}

impl Text {
    pub fn new(size: Size) -> Self {
        Self { bytes: Vec::new(), size, names: size.cells().map(|cell| cell.to_string()).collect(), depth: 0 }
    }

    /// Starts a lemma about the marks of X and O. Its step follows, and then `end_lemma`.
    pub fn lemma<B: Bits>(&mut self, [x, o]: [B; 2], mover: Mark, prover: Mark, goal: Goal) {
        self.bytes.extend(b"lemma");
        let width = self.size.width();
        for row in 0..self.size.height() {
            self.bytes.push(if row == 0 { b' ' } else { b'/' });
            let symbol = |index| b".XO"[usize::from(x.has(index)) + 2 * usize::from(o.has(index))];
            self.bytes.extend((row * width..(row + 1) * width).map(symbol));
        }
        self.word(mover.as_str()).word("moves").word(prover.as_str());
        self.word(if goal == Goal::Wins { "wins" } else { "holds" });
        if mover == prover {
            self.bytes.extend(b"\n ");
        }
    }

    pub fn end_lemma(&mut self) {
        self.bytes.push(b'\n');
    }

    #[inline]
    pub fn word(&mut self, word: &str) -> &mut Self {
        self.bytes.push(b' ');
        self.bytes.extend(word.as_bytes());
        self
    }

    #[inline]
    fn cell_after(&mut self, separator: u8, index: usize) -> &mut Self {
        self.bytes.push(separator);
        self.bytes.extend(self.names[index].as_bytes());
        self
    }

    pub fn play(&mut self, index: usize) -> &mut Self {
        self.word("play").cell_after(b' ', index)
    }

    /// Each pair comes with its spare, or with no cell. With no pairs the opponent has no line, and so no potential.
    pub fn pairs<B: Bits>(&mut self, pairs: impl Iterator<Item = (B, B)>) {
        let mut pairs = pairs.peekable();
        self.word(if pairs.peek().is_some() { "pairs" } else { "potential" });
        for (count, (pair, spare)) in pairs.enumerate() {
            self.cell_after(if count == 0 { b' ' } else { b',' }, pair.first());
            self.cell_after(b'-', pair.without_first().first());
            if spare.any() {
                self.cell_after(b'-', spare.first());
            }
        }
    }

    /// Under gravity: claims, which are single cells, and pairs.
    pub fn follow<B: Bits>(&mut self, answers: &[B]) {
        self.word("follow");
        for (count, answer) in answers.iter().enumerate() {
            self.cell_after(if count == 0 { b' ' } else { b',' }, answer.first());
            if answer.several() {
                self.cell_after(b'-', answer.without_first().first());
            }
        }
    }

    /// Starts a list of the opponent's replies.
    pub fn open(&mut self) -> &mut Self {
        self.depth += 1;
        self
    }

    fn line(&mut self, word: &str) -> &mut Self {
        self.bytes.push(b'\n');
        self.bytes.resize(self.bytes.len() + 2 * self.depth - 1, b' ');
        self.word(word)
    }

    pub fn pass(&mut self) -> &mut Self {
        self.line("pass")
    }

    /// A reply. One that `covers` also answers the moves outside its zone.
    pub fn reply(&mut self, index: usize, covers: bool) -> &mut Self {
        self.line(if covers { "like" } else { "if" }).cell_after(b' ', index)
    }

    /// Ends a list of replies, in which every move is answered, or else is `dominated`.
    pub fn close(&mut self, dominated: bool) {
        self.line(if dominated { "dominated" } else { "end" });
        self.depth -= 1;
    }

    /// Starts the replies to a threat: any move but the block loses to it. The step after the block follows.
    pub fn threat(&mut self, block: usize) -> &mut Self {
        self.open().pass().play(block).reply(block, false)
    }

    /// A move that makes two threats, and all the replies to it.
    pub fn fork(&mut self, fork: usize, [one, other]: [usize; 2]) {
        self.play(fork).threat(one).play(other).close(false);
    }
}
