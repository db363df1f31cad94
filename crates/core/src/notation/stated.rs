//! What a text says of its game, in a field, a tag or a caption.

use super::cell::Numbering;
use super::error::ReadError;
use super::symbols::is_nothing;
use super::text::{is_one_of, letters, normalize, quote, whole_number};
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

/// A field or a tag that states something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Size,
    K,
    /// ConnectX's `k`, which implies gravity.
    InARow,
    Rules,
    /// These may name rules, or anything else.
    Rule,
    Game,
    First,
    ToMove,
    Turn(Wording),
    Result,
    /// These are true or false.
    Gravity,
    XIsNext,
}

impl Key {
    pub fn of(name: &str) -> Option<Self> {
        Some(match letters(name).collect::<String>().as_str() {
            "size" | "boardsize" => Self::Size,
            "k" | "winlength" | "winlen" | "ninrow" | "ninarow" | "connectn" => Self::K,
            "inarow" => Self::InARow,
            "rules" | "ruleset" => Self::Rules,
            "rule" => Self::Rule,
            "variant" | "game" | "gametype" => Self::Game,
            "first" | "firstplayer" => Self::First,
            "gravity" => Self::Gravity,
            "xisnext" => Self::XIsNext,
            "tomove" => Self::ToMove,
            "turn" | "toplay" | "sidetomove" | "nextplayer" | "next" | "whoseturn" | "playertomove" | "currentturn" => {
                Self::Turn(Wording::ToMove)
            }
            "player" | "currentplayer" | "mark" | "side" | "color" | "colour" => Self::Turn(Wording::Player),
            "result" | "winner" => Self::Result,
            _ => return None,
        })
    }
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

    /// What holds for the later boards of a file too.
    pub fn lasting(self) -> Self {
        Self { turn: None, result: None, is_set_up: false, ..self }
    }

    /// Takes the value of a field. An empty one states nothing.
    pub fn take(&mut self, key: Key, value: &str) -> Result<(), ReadError> {
        let value = normalize::ascii(value.trim());
        let wrong = |name, wanted| ReadError::Field(name, quote(&value), wanted);
        let number = || whole_number(&value).and_then(|number| usize::try_from(number).ok());
        // Beside a player 0 the number 1 is O, so it counts only where a side is demanded.
        let by_number = |numbers: &[i16], side| whole_number(&value).filter(|it| numbers.contains(it)).map(|_| side);
        let named = || side(&value).or_else(|| by_number(&[2, -1], Mark::O));
        let demanded = |name| named().or_else(|| by_number(&[1], Mark::X)).ok_or_else(|| wrong(name, "x or o"));
        match key {
            _ if is_nothing(&value) => {}
            Key::Size => self.size = number().map_or_else(|| value.parse(), |side| Size::new(side, side)).ok(),
            Key::K => self.k = Some(number().ok_or_else(|| wrong("k", "a whole number, such as 3"))?),
            Key::InARow => {
                (self.rules, self.numbering) = (Some(Variant::Gravity.into()), Some(Numbering::Column));
                self.take(Key::K, &value)?;
            }
            Key::Rules => self.rules = rules(&value)?.or(self.rules),
            Key::Rule if is_one_of(&value, &["standard"]) => self.rules = rules(&value)?,
            Key::Game | Key::Rule => self.rules = self.rules.or(rules_among(&value, &[NAMES, SHORT_NAMES])?),
            Key::Gravity => {
                self.rules = is_one_of(&value, &["true", "1"]).then_some(Variant::Gravity.into()).or(self.rules)
            }
            Key::XIsNext => self.take(Key::ToMove, if is_one_of(&value, &["true", "1"]) { "x" } else { "o" })?,
            Key::First => self.first = Some(demanded("first")?),
            Key::ToMove => self.turn = Some((demanded("to_move")?, Wording::ToMove)),
            Key::Turn(Wording::ToMove) => self.turn = side(&value).map(|side| (side, Wording::ToMove)).or(self.turn),
            Key::Turn(wording) => self.turn = self.turn.or(named().map(|side| (side, wording))),
            Key::Result => self.result = result(&value).or(self.result),
        }
        Ok(())
    }
}

/// The side that a mark or a colour names.
pub fn side(word: &str) -> Option<Mark> {
    const NAMES: [(&str, &str); 7] =
        [("x", "o"), ("b", "w"), ("black", "white"), ("r", "y"), ("red", "yellow"), ("黑", "白"), ("黑方", "白方")];
    let is = |name: &str, side| name.eq_ignore_ascii_case(word).then_some(side);
    NAMES.into_iter().find_map(|(first, second)| is(first, Mark::X).or_else(|| is(second, Mark::O)))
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

/// Names of rules, with commas between. `None` stands for games that we don't play.
pub type Names = &'static [(Option<Preset>, &'static str)];

/// These mean rules even in a sentence.
pub const NAMES: Names = &[
    (None, "pente,ninuki,ultimate tic,ultimate tictactoe,super tic,connect 6,connect six,misere,misère,notakto,六子棋"),
    (Some(Preset::Of(Variant::Freestyle)), "freestyle,free style,无禁,無禁"),
    (Some(Preset::Of(Variant::Renju)), "renju,有禁,连珠,連珠"),
    (Some(Preset::Of(Variant::Exact)), "exactly 5,exactly five,exact rules"),
    (Some(Preset::ConnectFour), "connect 4,connect four,connectfour,四子棋"),
    (Some(Preset::Of(Variant::Gravity)), "gravity rules,connectx"),
];
/// These do only as the value of a field.
const SHORT_NAMES: Names = &[
    (None, "go,caro,ultimate,othello,reversi,popout,qubic"),
    (Some(Preset::Of(Variant::Renju)), "rif,yamaguchi,taraguchi,soosyrv,sakata,tarannikov"),
    (Some(Preset::Of(Variant::Exact)), "exact,standard gomoku,gomoku standard"),
    (Some(Preset::Of(Variant::Gravity)), "gravity"),
];

/// The first rules of the lists that some words name.
pub fn rules_among(text: &str, lists: &[Names]) -> Result<Option<Preset>, ReadError> {
    // `Renju15` is two words, and Chinese has no spaces.
    let mut spaced = String::from(" ");
    for next in text.chars().map(|c| if c.is_alphanumeric() { c.to_ascii_lowercase() } else { ' ' }).chain([' ']) {
        spaced.extend((spaced.ends_with(char::is_alphabetic) && next.is_ascii_digit()).then_some(' '));
        spaced.push(next);
    }
    let is_word = |(at, name): (usize, &str)| spaced[..at].ends_with(' ') && spaced[at + name.len()..].starts_with(' ');
    let has = |name: &&str| spaced.contains(name) && (!name.is_ascii() || spaced.match_indices(name).any(is_word));
    let mut known = lists.iter().copied().flatten();
    let named = known.find_map(|&(rules, names)| Some((rules, names.split(',').find(has)?)));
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
        None if ["gomoku", "五子棋", "tictactoe", "classic", "swap", "gomokuswap"].contains(&name.as_str()) => {
            Ok(None)
        }
        None => match rules_among(text, &[NAMES, SHORT_NAMES])? {
            // A prompt may explain the game under this name.
            None if text.split(' ').count() < 5 => Err(RulesError::Unknown(quote(text)).into()),
            rules => Ok(rules),
        },
    }
}
