//! Makes a book from the proof of a win on an empty board: `book PROOF OUTPUT`. `scripts/books` makes them all.

use std::collections::HashSet;
use std::error::Error;
use std::{env, fs};

use noughts_core::{Book, BookMove, Cell, Mark, NodeBudget, Position, Preset, Rules, Size, Solver, Unlimited};
use noughts_verify::{Limits, Place, Strategy};

const LARGEST_SMALL_BOARD: usize = 64;
/// On a small board, a position stays out of the book if a new solver proves it in this many nodes.
const QUICK_NODES: u64 = 40_000;
/// A larger board has too many positions to try, so one stays out if the rest of its proof has few moves. The book
/// takes the first of these bounds at which it fits.
const SMALL_PROOFS: [u32; 10] = [200, 300, 400, 500, 650, 800, 1000, 1500, 2000, 3000];
const MOST_BYTES: usize = 450 << 10;

/// A [`BookMove`], with the size of its proof.
#[derive(Default)]
struct Node {
    cell: Option<u8>,
    size: u32,
    answers: Vec<(u8, Node)>,
    otherwise: Option<Box<Node>>,
}

struct Maker {
    size: Size,
    /// The positions that the book reaches already. It finds them in any order of moves, and under any symmetry.
    reached: HashSet<Vec<(usize, usize, bool)>>,
}

fn main() -> Result<(), Box<dyn Error>> {
    let [proof, output] = &env::args().skip(1).collect::<Vec<_>>()[..] else { return Err("give PROOF OUTPUT".into()) };
    let strategy = Strategy::new(&fs::read(proof)?, Limits::default())?;
    let header = strategy.header();
    let rows: Vec<&str> = header.board.split('/').collect();
    let size = Size::new(rows[0].len(), rows.len())?;
    let rules: Rules = header.rules.parse::<Preset>()?.rules(size, Some(header.k))?;
    let (first, winner): (Mark, Mark) = (header.first.parse()?, header.result.parse()?);
    let place = strategy.start().filter(|_| !header.board.contains(['X', 'O'])).ok_or("the board is not empty")?;
    let (mut maker, start) = (Maker { size, reached: HashSet::new() }, Some(Position::start(rules, first)));
    let root = if winner == first { maker.play(&place, start) } else { maker.answers(&place, start) };
    for bound in SMALL_PROOFS {
        let bytes = Book::new(rules, root.pruned(bound)).to_bytes().ok_or("a book can't hold these rules")?;
        if bytes.len() <= MOST_BYTES {
            println!("{output}: {} bytes, at a bound of {bound} moves if the board is large", bytes.len());
            return Ok(fs::write(output, bytes)?);
        }
    }
    Err("the book is too large".into())
}

impl Node {
    /// Without the moves whose proofs are no larger than `bound`.
    fn pruned(&self, bound: u32) -> BookMove {
        let kept = |node: &Self| (node.size > bound).then(|| node.pruned(bound));
        let otherwise = self.otherwise.as_deref().and_then(kept).map(Box::new);
        // A reply that is left to the search must not get the answer to all others.
        let answer =
            |(reply, node): &(u8, Self)| Some((*reply, kept(node).or(otherwise.is_some().then(BookMove::default))?));
        BookMove { cell: self.cell, answers: self.answers.iter().filter_map(answer).collect(), otherwise }
    }
}

/// A position is `None` after a pass, which stands for many replies.
impl Maker {
    fn play(&mut self, place: &Place, position: Option<Position>) -> Node {
        let cell = place.cell().expect("a hard position is no leaf");
        let place = place.after_move().expect("nor does its move end the game");
        let position = position.map(|position| after(&position, cell).expect("no cell is dead so early"));
        Node { cell: Some(cell as u8), ..self.answers(&place, position) }
    }

    fn answers(&mut self, place: &Place, position: Option<Position>) -> Node {
        let area = self.size.area();
        let (otherwise, replies) = match place.after_pass().filter(|_| area > LARGEST_SMALL_BOARD) {
            Some((next, uncovered)) if uncovered.len() < area => (self.answer(&next, None).map(Box::new), uncovered),
            _ => (None, (0..area).collect()),
        };
        let mut answers = Vec::new();
        for reply in replies {
            let next = position.and_then(|position| after(&position, reply));
            if next.is_some() == position.is_some() {
                let answer = place.after_reply(reply).and_then(|place| self.answer(&place, next));
                answers.extend(answer.or(otherwise.is_some().then(Node::default)).map(|node| (reply as u8, node)));
            }
        }
        Node { answers, otherwise, ..Node::default() }
    }

    /// The winner's move, unless a search can do without it or the book has it elsewhere.
    fn answer(&mut self, place: &Place, position: Option<Position>) -> Option<Node> {
        let is_small = self.size.area() <= LARGEST_SMALL_BOARD;
        let size = if is_small { u32::MAX } else { place.size(SMALL_PROOFS[SMALL_PROOFS.len() - 1] + 1) };
        let is_quick =
            |position| Solver::new().solve(&position, &NodeBudget::new(QUICK_NODES, &Unlimited)).is_complete();
        let is_needed = size > SMALL_PROOFS[0]
            && position.is_none_or(|position| self.reached.insert(canonical(&position)))
            && !(is_small && position.is_some_and(is_quick));
        is_needed.then(|| Node { size, ..self.play(place, position) })
    }
}

fn after(position: &Position, index: usize) -> Option<Position> {
    position.play(position.size().cell(index)?).ok()
}

/// The marks, turned to the least of their images.
fn canonical(position: &Position) -> Vec<(usize, usize, bool)> {
    let size = position.size();
    let kinds = match position.rules() {
        rules if rules.is_by_column() => 2,
        _ if size.width() == size.height() => 8,
        _ => 4,
    };
    let marks: Vec<(Cell, Mark)> = size.cells().filter_map(|cell| Some((cell, position.board().get(cell)?))).collect();
    let image = |kind: u8| {
        let turn = |&(cell, mark): &(Cell, Mark)| {
            let x = if kind & 1 == 0 { cell.column() } else { size.width() - 1 - cell.column() };
            let y = if kind & 2 == 0 { cell.row() } else { size.height() - 1 - cell.row() };
            if kind & 4 == 0 { (x, y, mark == Mark::X) } else { (y, x, mark == Mark::X) }
        };
        let mut image: Vec<_> = marks.iter().map(turn).collect();
        image.sort_unstable();
        image
    };
    (0..kinds).map(image).min().unwrap_or_default()
}
