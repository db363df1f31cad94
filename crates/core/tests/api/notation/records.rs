//! Games written in generated styles read back as themselves. Damaged, they are the same games or are refused.

use fastrand::Rng;
use noughts_core::notation::{FieldNames, Line, Reader, Splitter};
use noughts_core::{Cell, Game, Mark, Position, Preset, Size, Variant};

fn games(text: &str, reader: Reader) -> Vec<Option<Game>> {
    let mut games = Vec::new();
    let splitter = Splitter::with_fields(reader, FieldNames::new());
    splitter.games(Line::all(text), |entry| games.push(entry.record.ok().and_then(|it| it.game().cloned())));
    games
}

fn random_game(random: &mut Rng, variant: Variant) -> Game {
    let mut game =
        Game::new(Position::start(Preset::Of(variant).rules(Size::new(15, 15).unwrap(), None).unwrap(), Mark::X));
    game.play(Cell::new(7, 7).unwrap()).unwrap();
    for _ in 0..random.usize(2..14) {
        game.play(random.choice(game.position().moves().collect::<Vec<_>>()).unwrap()).unwrap();
    }
    game
}

/// A file of the games, and whether it states their rules. A `§` stands before each move.
fn write(style: usize, games: &[Game]) -> (String, bool) {
    let each = |print: &dyn Fn(usize, Variant, &Game) -> String| -> String {
        games.iter().enumerate().map(|(at, game)| print(at + 1, game.start().rules().variant(), game)).collect()
    };
    let moves = |game: &Game, print: &dyn Fn(usize, Cell) -> String| -> String {
        game.moves().iter().enumerate().map(|(at, &cell)| print(at, cell)).collect()
    };
    let (colour, letter) = (|at: usize| ["B", "W"][at % 2], |at: usize| char::from(b'a' + at as u8));
    let names = |game: &Game| moves(game, &|_, cell| format!("§{cell} "));
    let count = |at: usize| if at.is_multiple_of(2) { format!("\n{}.", at / 2 + 1) } else { String::new() };
    let text = match style {
        0 => each(&|_, _, game| names(game) + "\n"),
        1 => each(&|_, _, game| names(game).replace(' ', "") + "\n"),
        2 => each(&|_, _, game| {
            moves(game, &|at, it| format!("{}(§{},{});", colour(at), it.letter(), it.row() + 1)) + "\n"
        }),
        3 => each(&|at, rules, game| {
            format!(
                "[Round \"{at}\"]\n[Rule \"{rules}\"]\n{}\n\n",
                moves(game, &|at, it| format!("{} §{it}", count(at)))
            )
        }),
        4 => {
            "Club night\nid;Rules;Moves\n".to_owned()
                + &each(&|at, rules, game| format!("{at};{rules};{}\n", names(game)))
        }
        5 => each(&|_, rules, game| format!("{{\"moves\": \"{}\", \"rules\": \"{rules}\"}}\n", names(game))),
        6 => each(&|_, rules, game| {
            format!(
                "(;GM[4]RU[{rules}]\n{})\n",
                moves(game, &|at, it| format!(";{}[§{}{}]", colour(at), it.letter(), letter(it.row())))
            )
        }),
        7 => each(&|_, rules, game| {
            format!(
                "Piskvorky 15x15, 11:11, 0\n{}one\ntwo\n-1\n1,{rules}\n",
                moves(game, &|_, it| format!("§{},{},0\n", it.column() + 1, it.row() + 1))
            )
        }),
        _ => each(&|at, rules, game| {
            format!("<games><rule id=\"{at}\" name=\"{rules}\"/>\n")
                + &format!("<game rule=\"{at}\"><move>{}</move></game></games>\n", names(game))
        }),
    };
    (text, style > 2)
}

#[test]
fn a_written_game_is_read_as_itself_or_refused() {
    let mut random = Rng::with_seed(std::env::var("SEED").map_or(5, |seed| seed.parse().unwrap()));
    for style in (0..9).cycle().take(900) {
        let variant = random.choice([Variant::Freestyle, Variant::Exact, Variant::Renju]).unwrap();
        let written: Vec<Game> = (0..random.usize(1..4)).map(|_| random_game(&mut random, variant)).collect();
        let (marked, states_rules) = write(style, &written);
        let reader = Reader::new().rules((!states_rules).then_some(variant.into()));
        let text = marked.replace('§', "").replace('\n', random.choice(["\n", "\r\n"]).unwrap());
        assert_eq!(games(&text, reader), written.iter().cloned().map(Some).collect::<Vec<_>>(), "{text}");

        // A slip that leaves no move, or a name of other rules.
        let at = random.choice(marked.match_indices('§').collect::<Vec<_>>()).unwrap().0;
        let damaged = match random.u8(..3) {
            0 => format!("{}qq{}", &marked[..at], &marked[at..]),
            1 => format!("{}?{}", &marked[..at], &marked[at + 3..]),
            _ => marked.replacen(variant.as_str(), "pente", 1),
        };
        let text = damaged.replace('§', "");
        let read = games(&text, reader);
        assert!(read.iter().flatten().all(|game| written.contains(game)), "{text}\n{read:?}");
        assert!(read.iter().flatten().count() + 1 >= written.len(), "a bad game cost others:\n{text}");
        assert!(read.len() >= written.len() && (read.contains(&None) || damaged == marked), "a game was lost:\n{text}");
    }
}

#[test]
fn lines_of_moves_are_never_joined_or_parted_by_a_guess() {
    let counts = |text: &str, reader| {
        games(text, reader).iter().map(|it| it.as_ref().map_or(0, |it| it.moves().len())).collect::<Vec<_>>()
    };
    let open = "h8 i9 g7\nc3 d4 e9";
    assert_eq!(counts(open, Reader::new()), [0]);
    assert_eq!(counts(open, Reader::new().game_a_line(Some(true))), [3, 3]);
    assert_eq!(counts(open, Reader::new().game_a_line(Some(false))), [6]);
    for (text, expected) in [
        ("h8 i9 g7\n\nc3 d4 e9", &[3, 3][..]),
        ("1. h8 i9\n2. g7\n1. c3 d9", &[3, 2]),
        ("Game one\nh8 i9 g7\n\nGame two\nh8 i9", &[3, 2]),
        ("Black: Ann\nWhite: Bob\n1 h8 2 i9 3 g7", &[3]),
        ("X: b2\nO: a1\n\nX: c3\nO: c1", &[2, 2]),
        ("Connect Four\n4455 18\n4 1\n44\n3", &[4, 1, 2, 1]),
        ("game1: h8 i9 g7\ngame2: h8 h9", &[3, 2]),
        ("1. h8 i9 g7\n2. h8 h9 j10", &[3, 3]),
        ("[\"h8 i9 g7\", \"c8 d9\"]", &[3, 2]),
        ("[\n \"h8 i9 g7\",\n \"c8 d9\"\n]", &[0]),
        ("Alder\nBirch\n10,10,12\n11,11,30\n10,11,9", &[3]),
        ("{[C5][one][two][2019.10.12];B(H,8)MARK[1];W(I,9)}", &[2]),
    ] {
        assert_eq!(counts(text, Reader::new()), expected, "{text}");
    }
}

#[test]
fn a_forbidden_move_ends_a_record() {
    let record = "(;GM[4]RU[有禁手];B[gh];W[aa];B[ih];W[ca];B[hg];W[ea];B[hi];W[ga];B[hh]";
    let game = Reader::new().game(&format!("{record})"), None).unwrap();
    assert_eq!(game.position().outcome(), Some(noughts_core::Outcome::Win(Mark::O)));
    let error = Reader::new().game(&format!("{record};W[ia])"), None).unwrap_err().to_string();
    assert!(error.contains("move 10: i1") && error.contains("h8 left X lost by a forbidden move"), "{error}");
}

#[test]
fn moves_follow_a_board_unless_they_lead_to_it_or_restate_it() {
    for (moves, expected) in [
        ("b2 a1", "O.O/.X./..X"),
        ("[]", "..O/.../..X"),
        ("c3 c1", "..O/.../..X"),
        ("2", "..O/.../..X"),
        ("a1 b1 a2 b2 c2 a3 b3", "..O/.../..X"),
    ] {
        let position = Reader::new().position(&format!("board,moves\n..O/.../..X,{moves}")).unwrap();
        assert_eq!(position.to_string(), expected, "{moves}");
    }
    assert_eq!(super::boards("Black: b2 c3\nWhite: a1", Reader::new()), ["O../.X./..X"]);
}
