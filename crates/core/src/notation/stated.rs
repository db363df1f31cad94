//! What a text says of its game, in a field, a tag or a caption.

use super::text::{ascii, is_named, is_one_of, letters, quote, whole_number, words};
use super::{Numbering, ReadError, symbols::is_nothing};
use crate::{Mark, Outcome, Preset, RulesError, Size, Variant};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stated {
    pub size: Option<Size>,
    pub k: Option<usize>,
    pub rules: Option<Preset>,
    pub first: Option<Mark>,
    pub turn: Option<(Mark, Wording)>,
    pub result: Option<Outcome>,
    pub numbering: Option<Numbering>,
    /// Whether the marks were placed at will.
    pub is_set_up: bool,
}

/// How surely a text names the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wording {
    /// `to_move`, or "O to move".
    ToMove,
    /// `player`, or "O's turn". Some logs mean the side that has just moved.
    Player,
    /// A longer sentence, which may speak of an earlier board.
    Aside,
}

/// The name of a field or a tag as [`Stated::take`] knows it, if it states anything.
pub fn key(name: &str) -> Option<String> {
    Some(letters(name).collect::<String>()).filter(|key| Stated::default().take(key, "x") != Ok(false))
}

impl Stated {
    /// These statements, with those of `other` in their gaps.
    pub fn or(self, other: Self) -> Self {
        Self {
            size: self.size.or(other.size),
            k: self.k.or(other.k),
            rules: self.rules.or(other.rules),
            first: self.first.or(other.first),
            turn: self.turn.or(other.turn),
            result: self.result.or(other.result),
            numbering: self.numbering.or(other.numbering),
            is_set_up: self.is_set_up || other.is_set_up,
        }
    }

    /// Takes the value of a field, and says whether its key is known. An empty value states nothing.
    pub fn take(&mut self, key: &str, value: &str) -> Result<bool, ReadError> {
        let value = ascii(value.trim());
        let wrong = |name, wanted| ReadError::Field(name, quote(&value), wanted);
        let number = || whole_number(&value).and_then(|number| usize::try_from(number).ok());
        // Beside a player 0 the number 1 is O, so it counts only where a side is demanded.
        let by_number = |numbers: &[i16], side| whole_number(&value).filter(|it| numbers.contains(it)).map(|_| side);
        let named = || side(&value).or_else(|| by_number(&[2, -1], Mark::O));
        let demanded = |name| named().or_else(|| by_number(&[1], Mark::X)).ok_or_else(|| wrong(name, "x or o"));
        let (is_true, gravity) = (|| is_one_of(&value, "true 1"), Some(Variant::Gravity.into()));
        let k = || number().ok_or_else(|| wrong("k", "a whole number, such as 3"));
        match key {
            _ if is_nothing(&value) => {}
            "size" | "boardsize" => self.size = number().map_or_else(|| value.parse(), |it| Size::new(it, it)).ok(),
            "k" | "winlength" | "winlen" | "ninrow" | "ninarow" | "connectn" => self.k = Some(k()?),
            // ConnectX's `k` implies gravity.
            "inarow" => (self.k, self.rules, self.numbering) = (Some(k()?), gravity, Some(Numbering::Column)),
            "rules" | "ruleset" => self.rules = rules(&value)?.or(self.rules),
            "rule" if is_one_of(&value, "standard") => self.rules = rules(&value)?,
            // These may name rules, or anything else.
            "rule" | "variant" | "game" | "gametype" => self.rules = self.rules.or(rules_among(&value, true)?),
            "gravity" => self.rules = gravity.filter(|_| is_true()).or(self.rules),
            "first" | "firstplayer" => self.first = Some(demanded("first")?),
            "xisnext" => self.turn = Some((if is_true() { Mark::X } else { Mark::O }, Wording::ToMove)),
            "tomove" => self.turn = Some((demanded("to_move")?, Wording::ToMove)),
            "turn" | "toplay" | "sidetomove" | "nextplayer" | "next" | "whoseturn" | "playertomove" | "currentturn" => {
                self.turn = side(&value).map(|side| (side, Wording::ToMove)).or(self.turn)
            }
            "player" | "currentplayer" | "mark" | "side" | "color" | "colour" => {
                self.turn = self.turn.or(named().map(|side| (side, Wording::Player)))
            }
            "result" | "winner" => self.result = result(&value).or(self.result),
            _ => return Ok(false),
        }
        Ok(true)
    }
}

/// The side that a mark or a colour names.
pub fn side(word: &str) -> Option<Mark> {
    let sides = [("x b black r red 黑 黑方", Mark::X), ("o w white y yellow 白 白方", Mark::O)];
    sides.into_iter().find_map(|(names, side)| is_one_of(word, names).then_some(side))
}

/// `1-0`, `B+R`, `white`, `X wins` or `draw`.
pub fn result(text: &str) -> Option<Outcome> {
    match text.to_ascii_lowercase().as_str() {
        "1-0" => Some(Outcome::Win(Mark::X)),
        "0-1" => Some(Outcome::Win(Mark::O)),
        "1/2-1/2" | "draw" | "tie" => Some(Outcome::Draw),
        text => side(text.split('+').next()?.trim_end_matches(" wins").trim_end_matches(" won")).map(Outcome::Win),
    }
}

/// Rules, their names that count even in a sentence, and those that count only in a field. We don't play `None`.
const NAMES: [(Option<Preset>, &str, &str); 7] = [
    (None, "pente,ninuki,ultimate tic,ultimate tictactoe,super tic,notakto", "go,caro,ultimate,othello,reversi"),
    (None, "connect 6,connect six,misere,misère,六子棋", "popout,qubic"),
    (Some(Preset::Of(Variant::Freestyle)), "freestyle,free style,无禁,無禁", ""),
    (Some(Preset::Of(Variant::Renju)), "renju,有禁,连珠,連珠", "rif,yamaguchi,taraguchi,soosyrv,sakata,tarannikov"),
    (Some(Preset::Of(Variant::Exact)), "exactly 5,exactly five,exact rules", "exact,standard gomoku,gomoku standard"),
    (Some(Preset::ConnectFour), "connect 4,connect four,connectfour,四子棋", ""),
    (Some(Preset::Of(Variant::Gravity)), "gravity rules,connectx", "gravity"),
];

/// The first rules that some words name.
pub fn rules_among(text: &str, is_field: bool) -> Result<Option<Preset>, ReadError> {
    // `Renju15` is two words, and Chinese has no spaces.
    let mut spaced = String::from(" ");
    for next in text.chars().map(|c| if c.is_alphanumeric() { c.to_ascii_lowercase() } else { ' ' }).chain([' ']) {
        spaced.extend((spaced.ends_with(char::is_alphabetic) && next.is_ascii_digit()).then_some(' '));
        spaced.push(next);
    }
    let is_word = |(at, name): (usize, &str)| spaced[..at].ends_with(' ') && spaced[at + name.len()..].starts_with(' ');
    let has = |name: &&str| spaced.contains(name) && (!name.is_ascii() || spaced.match_indices(name).any(is_word));
    let short = NAMES.iter().filter(|_| is_field).map(|&(rules, _, names)| (rules, names));
    let mut known = NAMES.iter().map(|&(rules, names, _)| (rules, names)).chain(short);
    let named = known.find_map(|(rules, names)| Some((rules, names.split_terminator(',').find(has)?)));
    let unknown = |name| RulesError::Unknown(quote(if text.len() < 24 { text.trim() } else { name })).into();
    named.map(|(rules, name)| rules.ok_or_else(|| unknown(name))).transpose()
}

/// The rules in a field that is meant to name them, perhaps by Gomocup's number.
fn rules(text: &str) -> Result<Option<Preset>, ReadError> {
    if let Some(variant) = Variant::ALL.into_iter().find(|variant| variant.as_str() == text) {
        return Ok(Some(variant.into()));
    }
    let name: String = letters(text).filter(|c| !c.is_ascii_digit()).collect();
    match text.parse().ok().map(Variant::of_gomocup) {
        Some(variant) => Ok(Some(variant.map_err(|name| RulesError::Unknown(quote(name)))?.into())),
        None if name == "standard" => Ok(Some(Variant::Exact.into())),
        // These leave open whether six in a row win.
        None if is_one_of(&name, "gomoku 五子棋 tictactoe classic swap gomokuswap") => Ok(None),
        None => match rules_among(text, true)? {
            // A prompt may explain the game under this name.
            None if text.split(' ').count() < 5 => Err(RulesError::Unknown(quote(text)).into()),
            rules => Ok(rules),
        },
    }
}

/// Reads `O to move`, `Rules: renju`, `k=4`, or our own `4x4, 3 in a row, X started`. Other words state nothing.
pub fn caption(line: &str) -> Result<Stated, ReadError> {
    let (mut stated, line) = (Stated::default(), line.trim_matches(['#', '%', '/', '*', ' ']));
    let is_key = |name: &str| is_named(name, "rules|ruleset|rule|variant|game|gametype|size|boardsize");
    if let Some((name, value)) = line.split_once(':').filter(|(name, _)| is_key(name)) {
        stated.take(&letters(name).collect::<String>(), value.trim_matches(['*', ' ', '.']))?;
    }
    let turns = [("轮到", " turn "), ("黑先", " x to move "), ("白先", " o to move "), ("黑", " x "), ("白", " o ")];
    let plain = turns.iter().fold(line.to_ascii_lowercase(), |line, (word, plain)| line.replace(word, plain));
    let words: Vec<&str> = words(&plain).filter(|word| !is_one_of(word, "is player of for")).collect();
    let size = |word: &str| word.parse::<Size>().ok();
    // "You have two in a row!" states no rule.
    let is_heading = words.iter().any(|word| size(word).is_some());
    let has = |phrases: &str| phrases.split(',').any(|phrase| plain.contains(phrase));
    let is_rule = is_heading || plain.starts_with("get ") || has(". get ,first to ,goal,objective");
    let is_terse = words.len() <= 5 && !line.contains('!');
    for at in 0..words.len() {
        match words[at..] {
            [k, "in", "a", "row", ref rest @ ..] if is_rule || matches!(rest, ["to", "win", ..] | ["wins", ..]) => {
                stated.k = number(k).or(stated.k)
            }
            [k, "in", "a", "row", ..] if is_terse => stated.k = number(k).filter(|&k| k > 2),
            [key @ ("k" | "inarow" | "rules"), it, ..] if has(&format!("{key}=,{key} =")) => {
                _ = stated.take(key, it)?
            }
            [mover, "started" | "starts" | "began", ..] | [mover, "goes" | "went" | "moves" | "moved", "first", ..] => {
                stated.first = side(mover).or(stated.first)
            }
            ["win", "length", k, ..] | ["connect", k] => stated.k = number(k).or(stated.k),
            ["first", mover, ..] if plain.contains("first=") || words.len() == 2 => stated.first = side(mover),
            ["set", "up", ..] if is_heading => stated.is_set_up = true,
            [word, ref rest @ ..] if is_terse || matches!(rest, ["board" | "grid", ..] | [_, "in", "a", "row", ..]) => {
                stated.size = size(word).or(stated.size)
            }
            _ => {}
        }
    }
    let is_denied = words.iter().any(|word| is_one_of(word, "not no unlike like than"));
    if stated.rules.is_none() && words.len() <= 16 && !is_denied {
        stated.rules = rules_among(line, false)?;
    }
    let is_aside = |wording| words.len() > 4 && !is_heading && wording != Wording::ToMove;
    let turn = turn(&words).map(|(side, wording)| (side, if is_aside(wording) { Wording::Aside } else { wording }));
    Ok(Stated { turn, ..stated })
}

/// `O to move`, `X's turn` or `Next player: O`.
fn turn(words: &[&str]) -> Option<(Mark, Wording)> {
    (0..words.len()).find_map(|at| {
        let wording = match (&words[..at], &words[at + 1..]) {
            (_, ["to", "move" | "play" | "go", ..]) | ([.., "to", "move" | "play"], []) => Wording::ToMove,
            (_, ["s", "turn" | "move" | "go", ..] | ["turn" | "next", ..] | ["moves", "next", ..]) => Wording::Player,
            ([.., "turn" | "next" | "current"] | [.., "next", "move" | "play"], []) => Wording::Player,
            _ => return None,
        };
        Some((side(words[at])?, wording))
    })
}

fn number(word: &str) -> Option<usize> {
    word.parse().ok().or_else(|| Some(["three", "four", "five", "six"].iter().position(|name| *name == word)? + 3))
}
