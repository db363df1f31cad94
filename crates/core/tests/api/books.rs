//! The opponent's books.

use std::collections::HashSet;
use std::fs;

use fastrand::Rng;
use noughts_core::{
    Basis, Book, BookError, Cell, Level, Mark, NodeBudget, Opponent, Outcome, Position, Preset, Rules, Solver,
    Unlimited, Value,
};

/// Under half of the nodes that any of the searches has in a second.
const NODES_A_MOVE: u64 = 200_000;

fn files() -> Vec<Vec<u8>> {
    let folder = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/books")).unwrap();
    let mut files: Vec<_> = folder.map(|entry| fs::read(entry.unwrap().path()).unwrap()).collect();
    files.sort();
    files
}

fn rules(name: &str, size: &str, k: usize) -> Rules {
    name.parse::<Preset>().unwrap().rules(size.parse().unwrap(), Some(k)).unwrap()
}

#[test]
fn every_book_is_built_in_and_all_are_small() {
    for bytes in files() {
        let book = Book::from_bytes(&bytes).unwrap();
        assert!(Book::built_in(book.rules()) == Some(&book) && book.to_bytes() == Some(bytes), "{}", book.rules());
    }
    assert!(files().concat().len() <= 500 << 10);
    assert!(Book::built_in(rules("exact", "15x15", 5)).or(Book::built_in(rules("gravity", "6x7", 4))).is_none());
}

#[test]
fn a_changed_book_is_refused() {
    let bytes = files().into_iter().min_by_key(Vec::len).unwrap();
    for place in 0..bytes.len() {
        let mut changed = bytes.clone();
        changed[place] ^= 2;
        assert_eq!(
            Book::from_bytes(&changed),
            Err(if place == 12 { BookError::Version(3) } else { BookError::Damaged })
        );
        assert_eq!(Book::from_bytes(&bytes[..place]), Err(BookError::Damaged));
    }
}

/// The positions just past the book, after each of its moves in one game. The defence plays near the other marks, and
/// stays in the book for as long as it can.
fn ends_of_book(book: &Book, mut position: Position, random: &mut Rng) -> Vec<Position> {
    let mut ends = Vec::new();
    loop {
        if let Some(cell) = book.winning_move(&position) {
            position = position.play(cell).unwrap();
        }
        let marked: Vec<Cell> = position.size().cells().filter(|&cell| position.board().get(cell).is_some()).collect();
        let distance = |from: &Cell, to: &Cell| to.row().abs_diff(from.row()).max(to.column().abs_diff(from.column()));
        let is_near = |(cell, _): &(Cell, Position)| {
            position.rules().is_by_column() || marked.iter().any(|to| distance(cell, to) <= 2)
        };
        let nexts = position.successors().filter(is_near).map(|(_, next)| next);
        let (inside, outside): (Vec<_>, Vec<_>) = nexts.partition(|next| book.winning_move(next).is_some());
        ends.extend(outside);
        let Some(next) = random.choice(inside) else { return ends };
        position = next;
    }
}

/// The nodes in which a new solver proves that the side to move wins.
fn nodes_to_win(position: &Position) -> u64 {
    let solution = Solver::new().solve(position, &NodeBudget::new(NODES_A_MOVE, &Unlimited));
    assert_eq!(solution.outcome(), Some(Outcome::Win(position.turn())), "{position}");
    solution.nodes()
}

#[test]
fn a_short_search_proves_the_win_wherever_a_book_ends() {
    let mut random = Rng::with_seed(1);
    let games = std::env::var("BOOK_GAMES").map_or(2, |games| games.parse().unwrap());
    let books: Vec<Book> = files().iter().map(|bytes| Book::from_bytes(bytes).unwrap()).collect();
    let turned = books.iter().filter(|book| book.rules() == rules("freestyle", "9x4", 4));
    let turned = turned.map(|book| (book, rules("freestyle", "4x9", 4)));
    for (book, rules) in books.iter().map(|book| (book, book.rules())).chain(turned) {
        let games = if rules.k() == 5 { 5 * games } else { games };
        let starts = [Mark::X, Mark::O].into_iter().cycle().take(games).map(|first| Position::start(rules, first));
        let ends: HashSet<Position> = starts.flat_map(|start| ends_of_book(book, start, &mut random)).collect();
        println!("{rules}: {} ends, at most {} nodes", ends.len(), ends.iter().map(nodes_to_win).max().unwrap());
    }
}

#[test]
fn the_opponent_keeps_the_win_to_the_end() {
    let (mut random, opponent) = (Rng::with_seed(2), Opponent::new(Level::Perfect, 0));
    for rules in [rules("freestyle", "15x15", 5), rules("gravity", "7x6", 4), rules("freestyle", "9x4", 4)] {
        let start = Position::start(rules, Mark::X);
        let opening = opponent.reply(&mut Solver::new(), &start, &|| true).unwrap();
        assert_eq!((opening.basis(), opening.lesson().after()), (Basis::Strategy, Value::Won(Mark::X)));
        assert_eq!(Solver::new().solve(&start, &NodeBudget::new(1000, &Unlimited)).outcome(), None);
        let ends = ends_of_book(Book::built_in(rules).unwrap(), start, &mut random);
        let mut position = ends.into_iter().max_by_key(nodes_to_win).unwrap();
        let (mut solvers, mut most_nodes) = ([Solver::new(), Solver::new()], NODES_A_MOVE);
        while let Some(mover) = position.to_move() {
            let limit = NodeBudget::new(most_nodes, &Unlimited);
            let reply = opponent.reply(&mut solvers[mover as usize], &position, &limit).unwrap();
            assert!(mover == Mark::O || reply.lesson().after().outcome() == Some(Outcome::Win(Mark::X)), "{position}");
            // After the first search, the solver remembers the win.
            (position, most_nodes) = (position.play(reply.cell()).unwrap(), NODES_A_MOVE / 10);
        }
        assert_eq!(position.outcome(), Some(Outcome::Win(Mark::X)));
    }
}
