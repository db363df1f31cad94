//! Lines of moves, which are a game each or one game together, and the tags above them.

use crate::notation::list::{self, Token};
use crate::notation::text::{has_only, is_digit, is_named, prose, words};
use crate::notation::{Expect, Findings, Found, GameError, ReadError, Setup, Stated, caption, cell};

/// More lines than the longest game has moves.
const MOST_LINES: usize = 600;
/// An editor wraps no shorter line.
const WRAP_WIDTH: usize = 60;

/// What a line that may be moves shows by itself.
#[derive(Clone, Copy, Debug, Default)]
pub struct Shape {
    pub names: usize,
    pub numbers: usize,
    /// The number of its first move, if it has one.
    count: Option<usize>,
    has_side_first: bool,
}

impl Shape {
    pub fn of(line: &str) -> Option<Self> {
        let (text, _) = line.contains(is_digit).then(|| list::plain(line))?;
        let tokens: Vec<Token> = list::tokens(&text).into_iter().filter(|token| *token != Token::Edge).collect();
        let total = |is: fn(&Token) -> bool| tokens.iter().filter(|token| is(token)).count();
        let (names, numbers) = (total(|it| matches!(it, Token::Name(_))), total(|it| matches!(it, Token::Number(_))));
        let (first, others) = (*tokens.first()?, total(|it| matches!(it, Token::Other(_))));
        // `a1 X c1` is a row whose empty cells name themselves.
        let is_own = |(at, word)| cell::name(word).is_none_or(|cell| cell.column() == at);
        let mut rows = words(line).filter_map(cell::name).map(|cell| cell.row());
        let is_row = rows.next().is_some_and(|row| rows.all(|other| other == row)) && words(line).count() > 2;
        let is_row = is_row && !line.contains(':') && words(line).enumerate().all(is_own);
        // `X23` is one too, and `V1,V2,V3` are labels.
        let is_row = is_row || names > 0 && has_only(line, b"XOxoV0123456789 ,;|\t");
        let is_list = names > others && !matches!(first, Token::Other(_)) || others == 0 && names + numbers > 0;
        let cells = line.split(|c: char| c.is_ascii_alphabetic()).skip(1).filter(|it| it.starts_with(is_digit)).count();
        // `Free cells: a1 b2 c3` are no moves.
        let name = line.split_once(':').map(|(name, _)| name).filter(|name| !list::names_a_game(name));
        let is_named = name.is_some_and(|name| list::tokens(name).iter().any(|it| matches!(it, Token::Other(_))));
        let is_list = (is_list || others == 1 && (cells > 2 || names > 0 && first == Token::Count(1))) && !is_named;
        // A lone number before a whole game numbers the game.
        let is_counted = names + numbers <= 2 || names == 0 || total(|it| matches!(it, Token::Count(_))) > 1;
        let count = if let Token::Count(count) = first { is_counted.then_some(count) } else { None };
        let (names, has_side_first) = (if others > 0 { cells } else { names }, matches!(first, Token::Side(_)));
        (is_list && !is_row && !prose::is_comment(line)).then_some(Self { names, numbers, count, has_side_first })
    }
}

/// The name and the value of `[Event "club night"]`.
pub fn tag(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line.trim().strip_prefix('[')?.strip_suffix("\"]")?.split_once(" \"")?;
    ((name.len() > 1 || is_named(name, "k")) && name.chars().all(char::is_alphanumeric)).then_some((name, value))
}

/// The lines whose game may still go on.
#[derive(Default)]
pub struct Lists {
    /// The first line of the tags, and what they state.
    tags: Option<(u64, Result<Stated, ReadError>)>,
    held: Vec<(u64, String, Shape)>,
    /// Whether the lines have shown that they are a game each.
    is_game_a_line: bool,
    has_scores: bool,
}

impl Lists {
    pub fn is_empty(&self) -> bool {
        self.held.is_empty() && self.tags.is_none()
    }

    pub fn tag(&mut self, number: u64, (name, value): (&str, &str), out: &mut Findings) {
        if !self.held.is_empty() {
            self.flush(out);
        }
        let (_, stated) = self.tags.get_or_insert((number, Ok(Stated::default())));
        let key = if is_named(name, "rule") { "rules".into() } else { name.to_ascii_lowercase() };
        *stated = stated.clone().and_then(|mut stated| stated.take(&key, value).map(|_| stated));
        out.skip(number);
    }

    pub fn push(&mut self, number: u64, text: &str, shape: Shape, out: &mut Findings) {
        if let Some(games) = list::games_in(text) {
            self.flush(out);
            let game = |text: &str| Found::new(number, Ok(Setup::game(Stated::default(), text.to_owned())));
            return games.into_iter().for_each(|text| out.add_titled(game(text)));
        }
        let is_spaced = self.held.windows(2).take(1).all(|pair| pair[0].0 + 1 < pair[1].0);
        let is_next_move = is_spaced && self.is_one_move(shape, out) && self.is_sheet(out);
        let goes_on = shape.count.is_some_and(|count| count > 1) || is_next_move;
        let follows_gap = self.held.last().is_some_and(|(last, ..)| last + 1 < number);
        self.is_game_a_line |= self.held.len() == MOST_LINES;
        if !self.held.is_empty() && shape.count == Some(1) || follows_gap && !goes_on || self.held.len() == MOST_LINES {
            self.flush(out);
        }
        // Among Pons's lines, `4 1` is one move and its score.
        let scored = list::without_score(text.trim_end()).filter(|_| out.is_gravity());
        self.has_scores |= scored.is_some_and(|moves| moves.len() > 1);
        self.held.push((number, scored.filter(|_| self.has_scores).unwrap_or(text).to_owned(), shape));
        // A program that asks through a pipe waits for its answer.
        let is_asked = out.expect == Expect::Boards && text.len() < WRAP_WIDTH;
        let is_whole = self.is_game_a_line || self.has_scores || is_asked;
        if out.reader.game_a_line.unwrap_or(is_whole && self.held.len() == 1 && !self.is_sheet(out)) {
            self.flush(out);
        }
    }

    /// Takes a line of words that touches a game of several lines, so that a damaged move can't cut it in two.
    pub fn absorbs(&mut self, number: u64, line: &str, plain: &str, out: &Findings) -> bool {
        if self.is_empty() || caption(plain) != Ok(Stated::default()) {
            return false;
        } else if self.held.is_empty() {
            self.held.push((number, String::new(), Shape::default()));
        }
        let touches = |start: u64, text: &str| start + text.lines().count() as u64 == number && text.len() < 10_000;
        let last = self.is_sheet(out).then(|| self.held.last_mut()).flatten();
        last.filter(|(start, text, _)| touches(*start, text)).map(|(_, text, _)| text.extend(["\n", line])).is_some()
    }

    fn is_one_move(&self, shape: Shape, out: &Findings) -> bool {
        let is_pair = out.reader.given.numbering.is_some_and(|numbering| numbering.is_pair());
        shape.names == 1 || shape.names == 0 && shape.numbers == 1 + usize::from(is_pair)
    }

    /// Whether the lines held are laid out as one game: under tags, numbered, by sides, or a move a line.
    fn is_sheet(&self, out: &Findings) -> bool {
        let is_part = |(_, text, shape): &(u64, String, Shape)| {
            let is_one = self.is_one_move(*shape, out)
                && (shape.names == 1 || words(text).all(|word| word.len() < 3 - usize::from(out.is_gravity())));
            shape.count.is_some() || is_one || shape.has_side_first && text.matches([':', '(']).count() <= 2
        };
        self.tags.is_some() || self.held.first().is_some_and(|it| it.2.count.is_some() || self.held.iter().all(is_part))
    }

    pub fn flush(&mut self, out: &mut Findings) {
        if self.is_empty() {
            return;
        }
        let (is_sheet, tags, held) = (self.is_sheet(out), self.tags.take(), std::mem::take(&mut self.held));
        let start = tags.as_ref().map_or_else(|| held[0].0, |tags| tags.0);
        let stated = tags.map_or(Ok(Stated::default()), |(_, stated)| stated);
        let texts: Vec<&str> = held.iter().map(|(_, text, _)| text.as_str()).collect();
        let whole = stated.map(|stated| Setup::game(stated, texts.join("\n")));
        let is_legal = || whole.clone().and_then(|setup| out.settle(setup)).is_ok();
        let is_fused = |text: &&str| words(text).next().is_some_and(|word| word.len() > 3);
        let is_paired = out.expect != Expect::Boards && held.iter().all(|(.., it)| it.names.max(it.numbers) <= 2);
        let is_one = is_sheet || held.len() < 2 || out.reader.game_a_line == Some(false);
        if !is_one && (texts.iter().all(is_fused) && texts[0].len() < WRAP_WIDTH || !is_legal()) {
            let game = |text| Ok(Setup::game(Stated::default(), text));
            return held.into_iter().for_each(|(line, text, _)| out.add_titled(Found::new(line, game(text))));
        }
        let whole = if is_one || is_paired { whole } else { Err(GameError::OneOrSeveral.into()) };
        out.add_titled(Found::new(start, whole));
    }
}
