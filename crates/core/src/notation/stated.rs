//! What a text says of its game, in a field, a tag or a caption.

use super::cell::Numbering;
use super::error::ReadError;
use super::symbols::is_nothing;
use super::text::{is_one_of, letters, normalize, quote, whole_number, words};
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

/// Reads `O to move`, `Rules: renju`, `k=4`, or our own `4x4, 3 in a row, X started`. Other words state nothing.
pub fn caption(line: &str) -> Result<Stated, ReadError> {
    let (mut stated, line) = (Stated::default(), line.trim_matches(['#', '%', '/', '*', ' ']));
    if let Some((name, value)) = line.split_once(':')
        && let Some(key @ (Key::Rules | Key::Rule | Key::Game | Key::Size)) = Key::of(name)
    {
        stated.take(key, value.trim_matches(['*', ' ', '.']))?;
    }
    let turns = [("轮到", " turn "), ("黑先", " x to move "), ("白先", " o to move "), ("黑", " x "), ("白", " o ")];
    let plain = turns.iter().fold(line.to_ascii_lowercase(), |line, (word, plain)| line.replace(word, plain));
    let words: Vec<&str> = words(&plain).filter(|word| !is_one_of(word, &["is", "player", "of", "for"])).collect();
    let size = |word: &str| word.parse::<Size>().ok();
    // "You have two in a row!" states no rule.
    let is_heading = words.iter().any(|word| size(word).is_some());
    let is_goal =
        plain.starts_with("get ") || [". get ", "first to ", "goal", "objective"].iter().any(|it| plain.contains(it));
    let is_terse = words.len() <= 5 && !line.contains('!');
    for at in 0..words.len() {
        match words[at..] {
            [k, "in", "a", "row", ref rest @ ..]
                if matches!(rest, ["to", "win", ..] | ["wins", ..]) || is_heading || is_goal =>
            {
                stated.k = number(k).or(stated.k)
            }
            [k, "in", "a", "row", ..] if is_terse => stated.k = number(k).filter(|&k| k > 2),
            [name @ ("k" | "inarow" | "rules"), value, ..]
                if plain.replace(" =", "=").contains(&format!("{name}=")) =>
            {
                Key::of(name).map_or(Ok(()), |key| stated.take(key, value))?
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
    let is_denied = words.iter().any(|word| is_one_of(word, &["not", "no", "unlike", "like", "than"]));
    if stated.rules.is_none() && words.len() <= 16 && !is_denied {
        stated.rules = rules_among(line, &[NAMES])?;
    }
    let is_brief = words.len() <= 4 || is_heading;
    let worded =
        |(mover, wording)| (mover, if is_brief || wording == Wording::ToMove { wording } else { Wording::Aside });
    Ok(Stated { turn: turn(&words).map(worded), ..stated })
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
    let spelled = || Some(["three", "four", "five", "six"].iter().position(|name| *name == word)? + 3);
    word.parse().ok().or_else(spelled)
}
