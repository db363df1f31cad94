//! What a line of words states.

use super::error::ReadError;
use super::stated::{Key, NAMES, Stated, Wording, rules_among, side};
use super::text::{is_one_of, words};
use crate::{Mark, Size};

/// Reads `O to move`, `Rules: renju`, `k=4`, or our own `4x4, 3 in a row, X started`. Other words state nothing.
pub fn read(line: &str) -> Result<Stated, ReadError> {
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
