//! Plays by a proof, against any defence.

use super::Start;
use super::proof::{Answer, Plan, Win, replies_up_to_symmetry};
use super::zone::Marks;
use crate::Mark;
use crate::patterns::{PatternBoard, Threat};
use crate::rules::CellSet;
use crate::rules::bits::Bits;
use crate::sorting::sort_short_list;

/// What the attacker has in hand while the defender moves.
#[derive(Clone, Copy)]
pub(super) enum Strategy<'a> {
    /// The fours that are left. With none, it has a fork or a four on the board.
    Fours(&'a [u16]),
    Answers(&'a [Answer]),
}

impl<'a> Strategy<'a> {
    pub fn of(plan: &'a Plan) -> Self {
        match plan {
            Plan::Fours(fours) => Self::Fours(fours),
            Plan::Answers(answers) => Self::Answers(answers),
        }
    }

    /// The attacker's moves from here, or a few less.
    pub fn moves(self) -> u32 {
        match self {
            Self::Fours(fours) => fours.len() as u32,
            Self::Answers(answers) => answers.iter().map(|answer| answer.win.moves()).max().unwrap_or(0),
        }
    }

    /// A win's move, and the strategy after it.
    pub fn after(win: &'a Win) -> (usize, Option<Self>) {
        (win.cell.into(), Some(Self::of(win.then.plan())))
    }

    /// The attacker's move once the defender has moved, and its strategy after that unless the game ends.
    pub fn next(self, board: &PatternBoard, attacker: Mark) -> (usize, Option<Self>) {
        self.after_pass(board, attacker).expect("a proof answers every reply")
    }

    /// The same after a pass. Under exact and renju, a proof that lists every reply may have no answer to that.
    pub fn after_pass(self, board: &PatternBoard, attacker: Mark) -> Option<(usize, Option<Self>)> {
        if board.count(attacker, Threat::Five) > 0 {
            return Some((board.cells(attacker, Threat::Five).first(), None));
        } else if board.has_fork(attacker) && board.count(attacker.other(), Threat::Five) == 0 {
            return Some((board.forks(attacker).first(), Some(Self::Fours(&[]))));
        }
        match self {
            Self::Fours(fours) => fours.split_first().map(|(&four, rest)| (four.into(), Some(Self::Fours(rest)))),
            Self::Answers(answers) => {
                let (marks, mut wins) =
                    (Marks::of(board, attacker), Vec::from_iter(answers.iter().map(|answer| &answer.win)));
                wins.retain(|win| win.has_its_cells(&marks));
                sort_short_list(&mut wins, |win| win.moves());
                wins.into_iter().find(|win| win.holds(&marks, board.rows())).map(Self::after)
            }
        }
    }

    /// The reply with the longest answer, or else the likeliest; `None` if every cell is forbidden.
    fn longest_defence(self, board: &PatternBoard, attacker: Mark) -> Option<usize> {
        let allowed = |cells: CellSet| Some(board.allowed(attacker.other(), cells)).filter(|cells| cells.any());
        if let Some(blocks) = allowed(board.cells(attacker, Threat::Five)) {
            return Some(blocks.first());
        }
        let answers = if let Self::Answers(answers) = self { answers } else { &[] };
        // A four only puts off the choice, and would pad the line.
        let (delays, mut ranked) = (board.cells(attacker.other(), Threat::Four), Vec::new());
        let replies = replies_up_to_symmetry(board).unwrap_or_else(|| board.plausible_moves(attacker.other()));
        board.rank(attacker.other(), allowed(replies).or_else(|| allowed(board.empty()))?, i32::MAX, &mut ranked);
        let length =
            |cell: u16| answers.iter().find(|answer| answer.reply == Some(cell)).map(|answer| answer.win.moves());
        let cells = ranked.iter().rev().map(|scored| scored.cell);
        cells.max_by_key(|&cell| (!delays.has(cell.into()), length(cell))).map(usize::from)
    }
}

/// The moves of both sides to the end of the game. The board is left as it was.
pub(super) fn line(board: &mut PatternBoard, attacker: Mark, start: &Start) -> Vec<usize> {
    let (first, mut strategy) = start.strategy();
    let mut line = Vec::from_iter(first);
    line.iter().for_each(|&cell| board.play(cell, attacker));
    while let Some(current) = strategy
        && let Some(reply) = current.longest_defence(board, attacker)
    {
        board.play(reply, attacker.other());
        let (cell, next) = current.next(board, attacker);
        board.play(cell, attacker);
        line.extend([reply, cell]);
        strategy = next;
    }
    line.iter().for_each(|_| board.undo());
    line
}

impl Start {
    /// The attacker's move if it has the first, and its strategy from there unless that ends the game.
    pub(super) fn strategy(&self) -> (Option<usize>, Option<Strategy<'_>>) {
        match self {
            Self::Five(cell) => (Some(*cell), None),
            Self::Win(win) => (Some(win.cell.into()), Strategy::after(win).1),
            Self::Loss(loss) => (None, Some(Strategy::of(loss.plan()))),
        }
    }
}
