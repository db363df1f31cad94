//! The general search. It asks the rules what is legal and who has won, so it is right under every variant.

use super::monitor::{Monitor, Stopped};
use super::shared::parallel::{Halt, Worker};
use super::shared::table::{Entry, Key};
use super::shared::{Answer, Question, SearchContext};
use crate::ranking::{self, Weights};
use crate::rules::bits::Bits;
use crate::rules::geometry::LineMasks;
use crate::rules::{CellSet, Symmetry};
use crate::tactics::View;
use crate::{Cell, Mark, Outcome, Position};

/// With more marks than this, a search seldom meets a rotation or mirror of a position that it knows.
const MARKS_WORTH_TURNING: usize = 12;

/// Searches for about `budget` nodes a thread. Asking again resumes from what the table kept.
pub(super) fn ask(
    context: &mut SearchContext,
    position: &Position,
    question: Question,
    budget: u64,
    monitor: &dyn Monitor,
) -> Result<Answer, Stopped> {
    let (rules, attacker) = (position.rules(), question.attacker);
    let lines = context.lines(rules).clone();
    let symmetries = if position.ply() <= MARKS_WORTH_TURNING { Symmetry::of(rules) } else { Vec::new() };
    let search = |worker: Worker| {
        Search { worker, attacker, lines: &lines, symmetries: &symmetries }.visit(position, question.moves, false)
    };
    match context.run(rules, monitor, budget, search, search) {
        Ok(answer) => Ok(answer),
        Err(Halt::Paused) => Ok(Answer::Open),
        Err(Halt::Stopped) => Err(Stopped),
    }
}

struct Search<'a> {
    worker: Worker<'a>,
    attacker: Mark,
    lines: &'a LineMasks,
    symmetries: &'a [Symmetry],
}

impl Search<'_> {
    /// Whether the attacker wins within `moves`. With `may_defer`, it is `Open` if another thread is at work on it.
    fn visit(&mut self, position: &Position, moves: u32, may_defer: bool) -> Result<Answer, Halt> {
        let start = self.worker.count_node()?;
        let Some(mover) = position.to_move() else {
            let has_won = position.outcome() == Some(Outcome::Win(self.attacker));
            return Ok(if has_won { Answer::Wins(0) } else { Answer::Fails });
        };
        let (attacking, empty) = (mover == self.attacker, position.board().empty_count() as u32);
        let (moves, view) = (moves.min((empty + u32::from(attacking)) / 2), View::new(position, mover, self.lines));
        if moves == 0 || is_hopeless(position, View::new(position, self.attacker, self.lines), moves) {
            return Ok(Answer::Fails);
        } else if view.winning_cells().any() {
            return Ok(if attacking { Answer::Wins(1) } else { Answer::Fails });
        }
        let key = self.key(position);
        match self.worker.table().get(key) {
            Some(Entry { wins: Some(known), .. }) if known <= moves => return Ok(Answer::Wins(known)),
            Some(Entry { fails, .. }) if fails >= moves => return Ok(Answer::Fails),
            _ => {}
        }
        let Some(_reserved) = self.worker.reserve(key, empty, may_defer) else { return Ok(Answer::Open) };
        let answer = self.expand(position, self.candidates(position, view), moves - u32::from(attacking))?;
        let work = (self.worker.nodes() - start + 1).ilog2() + 1;
        let entry = match answer {
            Answer::Wins(wins) => Entry { fails: 0, wins: Some(wins), work },
            Answer::Fails | Answer::Open => Entry { fails: moves, wins: None, work },
        };
        self.worker.store(key, entry);
        Ok(answer)
    }

    /// The attacker needs one move that wins, and the defender one that holds. Moves left out lose at once.
    fn expand(&mut self, position: &Position, mut cells: Vec<Cell>, moves_after: u32) -> Result<Answer, Halt> {
        let (attacking, mut slowest) = (position.turn() == self.attacker, 1);
        for may_defer in [true, false] {
            for (rank, cell) in std::mem::take(&mut cells).into_iter().enumerate() {
                let next = position.play(cell).expect("the candidates are legal");
                match self.visit(&next, moves_after, may_defer && rank > 0)? {
                    Answer::Wins(moves) if attacking => return Ok(Answer::Wins(moves + 1)),
                    Answer::Wins(moves) => slowest = slowest.max(moves),
                    Answer::Fails if attacking => {}
                    Answer::Fails => return Ok(Answer::Fails),
                    Answer::Open => cells.push(cell),
                }
            }
        }
        Ok(if attacking { Answer::Fails } else { Answer::Wins(slowest) })
    }

    /// The legal moves from the most promising. A threat stands until its cell is taken, so it leaves at most one.
    fn candidates(&self, position: &Position, view: View) -> Vec<Cell> {
        let threats = view.flipped().winning_cells();
        if threats.any() {
            let blocks = position.size().cells_in(threats.when(!threats.several()));
            blocks.filter(|&cell| position.play(cell).is_ok()).collect()
        } else {
            ranking::ranked_moves(position, self.lines, Weights::BestLine, &|_| 0)
        }
    }

    /// Up to 64 cells, the key holds the whole position; above that it is a hash.
    fn key(&self, position: &Position) -> Key {
        let marks = position.board().masks();
        let symmetries = if position.ply() <= MARKS_WORTH_TURNING { self.symmetries } else { &[] };
        let [x, o]: [CellSet; 2] = symmetries.iter().map(|it| marks.map(|set| it.apply(set))).fold(marks, Ord::min);
        // The full-width search salts its keys with 0 to 3.
        let (game, kind) = (position.rules().code(), 4 + 2 * self.attacker as u64 + position.turn() as u64);
        let mut key = Key::default().mix([game, kind]).mix([kind, game]);
        for word in (1..position.size().area().div_ceil(64)).rev() {
            key = key.mix([x.word(word), o.word(word)]).mix([0, 0]);
        }
        key.mix([x.word(0), o.word(0)])
    }
}

/// Whether the attacker's lines are too few to win within `moves`. `view` is the attacker's.
fn is_hopeless(position: &Position, view: View, moves: u32) -> bool {
    let (rules, defender) = (position.rules(), view.side().other());
    // A defender with fouls can lose without a line against it.
    !rules.has_fouls(defender) && {
        let potential = view.potential(moves) << u32::from(position.turn() != defender);
        // The strategy of Erdős and Selfridge needs a free choice of cell.
        potential == 0 || potential < View::CERTAIN && rules.reachable(view.empty) == view.empty
    }
}
