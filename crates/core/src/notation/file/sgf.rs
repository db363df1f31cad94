//! The Smart Game Format: `(;GM[4]SZ[15];B[hh];W[ii])`. Black is X, and `aa` is a1. Only the main line is read.

use sgf_parse::{GameTree, SgfNode, SgfProp};

use crate::notation::stated::{rules_among, side};
use crate::notation::text::{is_one_of, quote};
use crate::notation::{Findings, Found, Line, MAX_RECORD_BYTES, ReadError, Reading, Setup, Stated, Wording, damaged};
use crate::{Board, Cell, RulesError, Size};

/// The parser frees its tree by recursion, so the depth must be bounded.
const MOST_NODES: usize = 2000;

/// The standard properties whose text or markup may look like points.
const STONELESS: &str =
    "AN AP AR BR BT C CP CR DD GC L LB LC LN M MA N ON OT PB PC PW RO SL SO SQ TB TR TW US VW WR WT";

/// Reads the games that start on this line.
pub fn read(mut line: Line, out: &mut Findings) {
    let (mut start, mut main_line, mut is_main, mut nodes) = (line.number, String::new(), true, 0);
    let (mut depth, mut is_in_value, mut is_escaped) = (0, false, false);
    loop {
        for next in line.text.chars().chain((!line.is_cut).then_some('\n')) {
            let is_syntax = !is_in_value;
            is_in_value = if is_in_value { is_escaped || next != ']' } else { next == '[' };
            is_escaped = !is_escaped && next == '\\';
            match next {
                '(' if is_syntax && depth == 0 => (start, depth, is_main, nodes) = (line.number, 1, true, 0),
                _ if depth == 0 => is_in_value = false,
                // The first closing bracket ends the first variation at every branch.
                '(' if is_syntax => depth += 1,
                ')' if is_syntax && depth > 1 => (depth, is_main) = (depth - 1, false),
                ')' if is_syntax => {
                    let too_long = || Err(damaged(&main_line, "a game of at most 2,000 nodes and 1 MiB"));
                    let setup = if nodes > MOST_NODES { too_long() } else { game(&main_line, out) };
                    out.add_titled(Found::new(start, setup));
                    (depth, main_line) = (0, String::new());
                }
                _ if main_line.len() > MAX_RECORD_BYTES => nodes = usize::MAX,
                _ if is_main => {
                    nodes += usize::from(is_syntax && next == ';');
                    main_line.push(next);
                }
                _ => {}
            }
        }
        let next = (depth > 0 || line.is_cut).then(|| out.source.next()).flatten();
        // A game that breaks off costs only itself.
        let starts_game = |text: &str| text.get(..5).is_some_and(|it| is_one_of(it, "(;GM[ (;FF[ (;CA[ (;SZ[ (;AP["));
        match next {
            Some(next) if line.is_cut || !starts_game(&next.text) => line = next,
            next => break out.source.unread(next),
        }
    }
    if depth > 0 {
        out.add(Found::fault(start, damaged("", "a closing )")));
    }
}

/// Each property of the main line, as its name and its values.
fn properties<P: SgfProp>(root: &SgfNode<P>) -> Vec<(String, Vec<String>)> {
    let value = |text: &str| text.split_once('[').map_or(text, |(_, value)| value).trim().to_owned();
    let values = |text: &str| text.trim_end_matches(']').split(']').map(value).collect();
    root.main_variation().flat_map(SgfNode::properties).map(|it| (it.identifier(), values(&it.to_string()))).collect()
}

fn game(nodes: &str, out: &Findings) -> Result<Setup, ReadError> {
    let properties = match sgf_parse::parse(&format!("({nodes})")).as_deref() {
        Ok([GameTree::GoGame(root)]) => properties(root),
        Ok([GameTree::Unknown(root)]) => properties(root),
        _ => return Err(damaged(nodes, "nodes such as ;B[hh];W[ii]")),
    };
    let value = |wanted: &str| properties.iter().find(|(name, _)| name == wanted).map(|(_, values)| values[0].as_str());
    let sides = value("SZ").map(|sides| sides.split_once(':').unwrap_or((sides, sides)));
    let size = sides.map(|(width, height)| format!("{width}x{height}").parse()).transpose()?;
    let size = size.or(out.reader.given.size).unwrap_or(Size::GOMOKU);
    let mut stated = Stated { size: Some(size), ..Stated::default() };
    // Editors of Go write their own defaults into records of other games.
    let has_go_rules = value("RU").is_some_and(|it| is_one_of(it, "japanese chinese korean aga nz"));
    stated.take("rules", value("RU").filter(|_| !has_go_rules).unwrap_or_default())?;
    stated.take("result", value("RE").unwrap_or_default())?;
    let is_like_go = has_go_rules || value("KM").or(value("HA")).is_some() || size.width() == 19;
    match value("GM") {
        Some("4") => {}
        None if !is_like_go || stated.rules.or(out.reader.given.rules).is_some() && !has_go_rules => {}
        None | Some("1") => return Err(RulesError::Unknown(quote("Go")).into()),
        Some(other) => return Err(RulesError::Unknown(quote(&format!("GM[{other}]"))).into()),
    }
    let (mut marks, mut moves) = (vec![None; size.area()], String::new());
    for (name, value) in properties.iter().flat_map(|(name, values)| values.iter().map(move |value| (name, value))) {
        let wrong = |expected| damaged(&format!("{name}[{value}]"), expected);
        let cell = |text| point(text, size).ok_or_else(|| wrong("a point of the board"));
        match name.as_str() {
            "B" | "W" if is_one_of(value, "swap resign") => {}
            "B" | "W" if value.is_empty() || is_one_of(value, "pass tt") && cell(value).is_err() => moves += "pass ",
            "B" | "W" => moves += &format!("{name}:{} ", cell(value)?),
            "AB" | "AW" | "AE" if moves.is_empty() => {
                let (from, to) = value.split_once(':').unwrap_or((value, value));
                let (from, to) = (cell(from)?, cell(to)?);
                for row in from.row()..=to.row() {
                    (from.column()..=to.column()).for_each(|at| marks[row * size.width() + at] = side(&name[1..]));
                }
            }
            "PL" if moves.is_empty() => stated.turn = side(value).map(|side| (side, Wording::ToMove)),
            "AB" | "AW" | "AE" => return Err(wrong("a move")),
            "GN" | "EV" => _ = rules_among(value, false)?,
            _ if is_one_of(name, STONELESS) => {}
            _ if value.split([',', ':']).all(|text| cell(text).is_ok()) => Err(wrong("a stone in B, W, AB or AW"))?,
            _ => {}
        }
    }
    let board = Board::from_fn(size, |cell| marks[size.index_of(cell)]);
    let stated = Stated { is_set_up: board.empty_count() < size.area(), ..stated };
    Ok(Setup { stated, moves: Some(moves), ..Reading::of(board).into() })
}

fn point(value: &str, size: Size) -> Option<Cell> {
    let rank = |at: usize| Some(value.as_bytes()[at].to_ascii_lowercase().checked_sub(b'a')?.into());
    (value.len() == 2).then(|| Cell::new(rank(0)?, rank(1)?))?.filter(|&cell| size.index(cell).is_some())
}
