//! The input of CCF CSP 201803-4: a count, then that many boards of nine numbers.

use anyhow::{Result, anyhow, bail};
use noughts_core::notation::quote;
use noughts_core::{Board, Mark, Size};

const CELLS: u32 = 9;
/// No count is longer, so a longer word is refused before it ends.
const LONGEST_WORD: usize = 64;

/// A 3x3 board as a number in base 3, with a1 as its first digit.
#[derive(Clone, Copy, Debug)]
pub struct Code(u32);

impl Code {
    pub const COUNT: usize = 3_usize.pow(CELLS);

    pub fn index(self) -> usize {
        self.0 as usize
    }

    pub fn board(self) -> Board {
        let mut place = 3_u32.pow(CELLS);
        Board::from_fn(Size::CLASSIC, |_| {
            place /= 3;
            [None, Some(Mark::X), Some(Mark::O)][(self.0 / place % 3) as usize]
        })
    }
}

/// Reads the input in chunks that may break anywhere.
#[derive(Debug, Default)]
pub struct Parser {
    count: Option<u64>,
    /// The boards still to come; 0 until the count is read.
    left: u64,
    code: u32,
    cells: u32,
    /// The start of a word that is not a lone digit, or that the last chunk did not finish.
    word: Vec<u8>,
    /// The first bytes of the input.
    head: Vec<u8>,
    line_feeds: usize,
    returns: usize,
}

impl Parser {
    /// Tells `take` of each board that the chunk finishes. An empty chunk ends the input.
    pub fn feed(&mut self, chunk: &[u8], mut take: impl FnMut(Code) -> Result<()>) -> Result<()> {
        self.head.extend(chunk.iter().take(LONGEST_WORD - self.head.len()));
        let mut at = 0;
        let result = if chunk.is_empty() { self.finish_word(&mut take) } else { self.scan(chunk, &mut at, &mut take) };
        self.line_feeds += memchr::memchr_iter(b'\n', &chunk[..at]).count();
        if self.line_feeds == 0 {
            self.returns += memchr::memchr_iter(b'\r', &chunk[..at]).count();
        }
        let line = 1 + if self.line_feeds == 0 { self.returns } else { self.line_feeds };
        let result = result.map_err(|error| anyhow!("line {line}: {error}"));
        result.and_then(|()| if chunk.is_empty() { self.check_end() } else { Ok(()) }).map_err(|error| match self.fused_count() {
            Some((count, cell)) => anyhow!("line 1: {count}{cell} looks like the count {count} fused with the first cell; put a line break between them"),
            None => error,
        })
    }

    /// The count and the first cell, if the first line is like `31 2 1`: a row, with the count stuck to its front.
    fn fused_count(&self) -> Option<(u64, u64)> {
        let line = self.head.split(|&byte| byte == b'\n' || byte == b'\r').next()?;
        let cells = str::from_utf8(line).ok()?.split_whitespace().count();
        let number = self.count.filter(|number| *number >= 10 && number % 10 <= 2)?;
        (line.len() < LONGEST_WORD && cells % 3 == 0).then_some((number / 10, number % 10))
    }

    /// Leaves `at` at the end of the chunk, or at the fault.
    fn scan(&mut self, chunk: &[u8], at: &mut usize, take: &mut impl FnMut(Code) -> Result<()>) -> Result<()> {
        while let Some(&byte) = chunk.get(*at) {
            if self.left > 0 && self.word.is_empty() {
                if self.cells == 0
                    && let Some((code, length)) = whole_board(&chunk[*at..])
                {
                    *at += length - 1;
                    self.finish_board(code, take)?;
                    *at += 1;
                    continue;
                }
                if let [digit @ b'0'..=b'2', b' ' | b'\t'..=b'\r', ..] = chunk[*at..] {
                    self.add_cell((digit - b'0').into(), take)?;
                    *at += 2;
                    continue;
                }
            }
            // DOS ends a file with Ctrl-Z.
            if !matches!(byte, b' ' | b'\t'..=b'\r' | 0x1a) {
                self.add_byte(byte, take)?;
            } else if !self.word.is_empty() {
                self.finish_word(take)?;
            }
            *at += 1;
        }
        Ok(())
    }

    fn add_cell(&mut self, digit: u32, take: &mut impl FnMut(Code) -> Result<()>) -> Result<()> {
        (self.code, self.cells) = (3 * self.code + digit, self.cells + 1);
        if self.cells < CELLS {
            return Ok(());
        }
        self.cells = 0;
        let code = Code(std::mem::take(&mut self.code));
        self.finish_board(code, take)
    }

    #[inline]
    fn finish_board(&mut self, code: Code, take: &mut impl FnMut(Code) -> Result<()>) -> Result<()> {
        self.left -= 1;
        take(code).map_err(|error| anyhow!("in board {}, {error}", self.count.unwrap_or(0) - self.left))
    }

    fn add_byte(&mut self, byte: u8, take: &mut impl FnMut(Code) -> Result<()>) -> Result<()> {
        self.word.push(byte);
        let gap = match self.word.utf8_chunks().last().map(|last| (last.valid().chars().next_back(), last.invalid())) {
            Some((Some(last), [])) if last.is_whitespace() || ['\u{feff}', '\u{200b}'].contains(&last) => {
                last.len_utf8()
            }
            _ => 0,
        };
        self.word.truncate(self.word.len() - gap);
        if gap > 0 || self.word.len() > LONGEST_WORD { self.finish_word(take) } else { Ok(()) }
    }

    fn finish_word(&mut self, take: &mut impl FnMut(Code) -> Result<()>) -> Result<()> {
        if self.word.is_empty() {
            return Ok(());
        }
        if str::from_utf8(&self.word).is_err() && self.word.len() <= LONGEST_WORD {
            bail!("the input is not UTF-8; save it as UTF-8");
        }
        let narrow =
            |c: char| if ('０'..='９').contains(&c) { char::from(b'0' + (c as u32 - '０' as u32) as u8) } else { c };
        let word: String = String::from_utf8_lossy(&self.word).chars().map(narrow).collect();
        self.word.clear();
        let is_number =
            word.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit()) && word.len() < LONGEST_WORD;
        let shown = || if is_number { word.clone() } else { quote(&word) };
        match (self.count, word.as_bytes()) {
            (None, _) => {
                let unfit = |_| anyhow!("{} is not a count; start with the number of boards, such as 1", shown());
                self.left = word.parse().map_err(unfit)?;
                self.count = Some(self.left);
                Ok(())
            }
            (Some(count), _) if self.left == 0 => {
                bail!("{} comes after the last board; the first number, {count}, must be the count of boards", shown())
            }
            (_, [digit @ b'0'..=b'2']) => self.add_cell((digit - b'0').into(), take),
            (_, [b'0'..=b'2', _, ..]) => bail!("{} is not a cell; use 0, 1 or 2, with spaces between", shown()),
            _ => bail!("{} is not a cell; use 0, 1 or 2", shown()),
        }
    }

    fn check_end(&self) -> Result<()> {
        let Some(count) = self.count else {
            bail!("line 1: the input is empty; give the count of boards, then nine numbers for each")
        };
        if self.left == 0 {
            return Ok(());
        }
        let (line, board) = (self.line_feeds.max(self.returns).max(1), count - self.left + 1);
        bail!(
            "line {line}: the input ends with {} of the 9 numbers of board {board}; add the rest, or check that the \
             first number, {count}, is the count of boards",
            self.cells
        )
    }
}

/// The board that text starts with and its length in bytes, if it is laid out as nearly all are.
#[inline]
fn whole_board(text: &[u8]) -> Option<(Code, usize)> {
    if let Some(code) = tidy_board(text.first_chunk()?) {
        return Some((code, 18));
    }
    // Each row may have a return or a space before its line feed.
    let mut tidy = [b' '; 18];
    for (row, tidy_row) in text.first_chunk::<21>()?.chunks_exact(7).zip(tidy.chunks_exact_mut(6)) {
        let [cells @ .., b'\r' | b' ', b'\n'] = row else { return None };
        tidy_row[..5].copy_from_slice(cells);
    }
    Some((tidy_board(&tidy)?, 21))
}

/// Reads nine digits with one space or line feed after each, a machine word at a time.
#[inline]
fn tidy_board(text: &[u8; 18]) -> Option<Code> {
    const LANES: u64 = 0x0001_0001_0001_0001;
    /// Multiplying by this leaves the four lanes' value in base 3 in the top lane.
    const BASE_3: u64 = 1 | 3 << 16 | 9 << 32 | 27 << 48;
    let four_cells = |bytes: &[u8]| {
        let word = u64::from_le_bytes(*bytes.first_chunk()?);
        let (digits, gaps) = ((word & (0xff * LANES)) ^ (0x30 * LANES), word >> 8 & (0xff * LANES));
        // A lane carries into its ninth bit if it is above 2, or differs from the byte that it is tested for.
        let differs = |byte: u8| (gaps ^ (u64::from(byte) * LANES)) + 0xff * LANES;
        let faults = ((digits + 0xfd * LANES) | differs(b' ') & differs(b'\n')) & (0x100 * LANES);
        (faults == 0).then_some((digits.wrapping_mul(BASE_3) >> 48) as u32)
    };
    let [.., last @ b'0'..=b'2', b' ' | b'\n'] = *text else { return None };
    Some(Code(243 * four_cells(text)? + 3 * four_cells(&text[8..])? + u32::from(last - b'0')))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &[u8], chunk_length: usize) -> (Vec<String>, Option<String>) {
        let (mut parser, mut boards) = (Parser::default(), Vec::new());
        let result = text.chunks(chunk_length).chain([&[][..]]).try_for_each(|chunk| {
            parser.feed(chunk, |code| {
                boards.push(code.board().to_string());
                Ok(())
            })
        });
        (boards, result.err().map(|error| error.to_string()))
    }

    #[test]
    fn chunks_may_break_anywhere() {
        let text = "2\n1 2 0\n0 1 0\n0 0 2\n１\u{a0}0\u{3000}0\r\n0\t2 0\r\n0 0 1".as_bytes();
        for length in 1..=text.len() {
            assert_eq!(read(text, length), (vec!["XO./.X./..O".into(), "X../.O./..X".into()], None));
        }
    }

    #[test]
    fn the_fast_path_agrees_with_the_slow_one_on_any_byte() {
        for sample in ["1\n1 2 0\n0 1 0\n2 0 2\n", "1\n1 2 0\r\n0 1 0 \n2 0 2\r\n"] {
            for (at, byte) in (2..sample.len()).flat_map(|at| (0..=u8::MAX).map(move |byte| (at, byte))) {
                let mut text = sample.as_bytes().to_vec();
                text[at] = byte;
                assert_eq!(read(&text, text.len()), read(&text, 1), "{}", text.escape_ascii());
            }
        }
    }
}
