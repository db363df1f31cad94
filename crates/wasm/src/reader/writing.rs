//! A game as the text of a file.

use noughts_core::{Cell, Game, Mark, Outcome, Position, Variant};
use serde::Serialize;
use tsify::Tsify;

type Writer = fn(&Game) -> String;

/// A game in one format.
#[derive(Serialize, Tsify)]
pub struct Written {
    /// The extension of its files.
    #[tsify(type = r#""txt" | "sgf" | "psq" | "json""#)]
    format: &'static str,
    text: String,
}

impl Written {
    /// The game in each format that holds all of it.
    pub fn all(game: &Game) -> Vec<Self> {
        let (start, rules) = (game.start(), game.start().rules());
        let is_gomoku = rules.k() == 5 && !rules.is_by_column();
        let is_whole = start.ply() == 0 && !game.moves().is_empty();
        let formats: [(_, Writer, _); 4] = [
            ("txt", move_list, is_whole),
            ("sgf", sgf, is_gomoku),
            ("psq", psq, is_gomoku && is_whole && start.first() == Mark::X),
            ("json", json, true),
        ];
        formats.into_iter().filter(|it| it.2).map(|(format, write, _)| Self { format, text: write(game) }).collect()
    }
}

fn each_move(game: &Game, write: &dyn Fn(&Position, Cell) -> String, between: &str) -> String {
    game.history().map(|(position, cell)| write(position, cell)).collect::<Vec<_>>().join(between)
}

fn move_list(game: &Game) -> String {
    let (rules, first) = (game.start().rules(), game.start().first());
    let (variant, size, k) = (rules.variant(), rules.size(), rules.k());
    let moves = each_move(game, &|_, cell| cell.to_string(), " ");
    format!("[Rules \"{variant}\"]\n[Size \"{size}\"]\n[K \"{k}\"]\n[First \"{first}\"]\n{moves}\n")
}

fn sgf(game: &Game) -> String {
    let (start, size) = (game.start(), game.start().size());
    let colour = |side| if side == Mark::X { 'B' } else { 'W' };
    let point = |cell: Cell| format!("[{}{}]", cell.letter(), char::from(b'a' + cell.row() as u8));
    let height = if size.height() == size.width() { String::new() } else { format!(":{}", size.height()) };
    let mut root = format!("FF[4]GM[4]SZ[{}{height}]RU[{}]", size.width(), start.rules().variant());
    for side in [Mark::X, Mark::O].into_iter().filter(|&side| start.board().count(side) > 0) {
        root.extend(['A', colour(side)]);
        root.extend(size.cells().filter(|&cell| start.board().get(cell) == Some(side)).map(point));
    }
    let moves = each_move(game, &|position, cell| format!(";{}{}", colour(position.turn()), point(cell)), "");
    format!("(;{root}PL[{}]{moves})\n", colour(start.turn()))
}

/// Its last line is Gomocup's: the winner, and the league that names the rules.
fn psq(game: &Game) -> String {
    let moves = each_move(game, &|_, cell| format!("{},{},0", cell.column() + 1, cell.row() + 1), "\n");
    let winner = match game.position().outcome() {
        Some(Outcome::Win(Mark::X)) => 1,
        Some(Outcome::Win(Mark::O)) => 2,
        Some(Outcome::Draw) | None => 0,
    };
    let league = match game.start().rules().variant() {
        Variant::Freestyle | Variant::Gravity => "Freestyle",
        Variant::Exact => "Standard",
        Variant::Renju => "Renju",
    };
    format!("Piskvorky {}, 11:11, 0\n{moves}\nX\nO\n-1\n{winner},{league}\n", game.start().size())
}

fn json(game: &Game) -> String {
    let (start, rules) = (game.start(), game.start().rules());
    let (variant, k) = (rules.variant(), rules.k());
    let (key, side) = if start.is_set_up() { ("to_move", start.turn()) } else { ("first", start.first()) };
    let moves = each_move(game, &|_, cell| format!("\"{cell}\""), ",");
    let moves = if moves.is_empty() { moves } else { format!(",\"moves\":[{moves}]") };
    format!("{{\"rules\":\"{variant}\",\"k\":{k},\"board\":\"{start}\",\"{key}\":\"{side}\"{moves}}}\n")
}

#[cfg(test)]
mod tests {
    use noughts_core::{Board, Preset};

    use super::*;
    use crate::reader::reading::Given;

    #[test]
    fn every_format_reads_back_as_the_same_game() {
        let mut starts = Vec::new();
        for (variant, size, k) in Variant::ALL.into_iter().flat_map(|it| [(it, "15x15", 5), (it, "7x6", 5)]).chain([
            (Variant::Freestyle, "3x3", 3),
            (Variant::Freestyle, "7x6", 4),
            (Variant::Gravity, "7x6", 4),
        ]) {
            let rules = Preset::from(variant).rules(size.parse().unwrap(), Some(k)).unwrap();
            for empty in [Mark::X, Mark::O].map(|first| Position::start(rules, first)) {
                let (_, begun) = empty.successors().last().unwrap();
                let is_x = |cell: Cell| cell.row() + 1 == rules.size().height() && cell.column() < 2;
                let two_of_x = Board::from_fn(rules.size(), |cell| is_x(cell).then_some(Mark::X));
                starts.extend([empty, begun, Position::set_up(two_of_x, rules, empty.first()).unwrap()]);
            }
        }
        for (start, moves) in starts.into_iter().flat_map(|start| [0, 1, 2, 5].map(|moves| (start, moves))) {
            let mut game = Game::new(start);
            for place in 0..moves {
                _ = game.position().moves().nth(place % 3).map(|cell| game.play(cell));
            }
            for Written { text, .. } in Written::all(&game) {
                let read = Given::default().read(&text).unwrap_or_else(|problem| panic!("{text}: {problem}"));
                assert_eq!(read.game().cloned().unwrap_or_else(|| Game::new(*read.position())), game, "{text}");
            }
        }
    }
}
