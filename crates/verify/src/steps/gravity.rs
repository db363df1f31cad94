//! The opponent's turn under gravity, where turns count, so that each legal move is answered on its own, or all
//! by one list of answers.

use super::{Checker, Zones};
use crate::Error;
use crate::cells::Cells;
use crate::game::{Goal, Statement};

impl<const W: usize> Checker<'_, W> {
    /// `if CELL STEP... end`: each legal move is listed, or lets the prover win at once.
    pub(super) fn drops(&mut self, claim: Statement<W>) -> Result<Zones<W>, Error> {
        let (game, Statement { marks, mover, prover, .. }) = (self.game, claim);
        let mut unlisted = game.reachable(marks);
        self.require(!unlisted.is_empty(), claim, "the board is full")?;
        self.require(
            (game.completions(marks, mover) & unlisted).is_empty(),
            claim,
            "the opponent can complete a line",
        )?;
        while self.words.skip("if") {
            let cell = self.reachable_cell(claim)?;
            self.step(claim.after(cell))?;
            unlisted = unlisted - cell;
        }
        self.words.read("if or end", |word| (word == "end").then_some(()))?;
        let wins = game.completions(marks, prover);
        for cell in unlisted.iter() {
            let loses_at_once = !(wins & game.reachable(claim.after(Cells::of([cell])).marks)).is_empty();
            if !loses_at_once {
                return Err(self.unanswered(claim, cell));
            }
        }
        Ok([Cells::ALL; 4])
    }

    /// `follow CELL,CELL-CELL,...`: the prover answers the cell under each *claimed* cell with that cell, and each cell
    /// of a pair with the other. Otherwise it makes any move that is not under a claimed cell.
    pub(super) fn follow(&mut self, claim: Statement<W>) -> Result<Zones<W>, Error> {
        let (game, Statement { marks, mover, prover, goal }) = (self.game, claim);
        self.words.expect("follow")?;
        let item = |word: &str| match word.split_once('-') {
            Some((one, other)) => Some(game.cell(one)? | game.cell(other)?).filter(|pair| pair.len() == 2),
            None => game.cell(word),
        };
        let list = |word: &str| word.splitn(64 * W, ',').map(item).collect::<Option<Vec<_>>>();
        let items = self.words.read("cells and pairs such as a1,b6-c6", list)?;
        let (singles, pairs): (Vec<_>, Vec<_>) = items.into_iter().partition(|item| item.len() == 1);
        let (empty, playable, claimed) = (game.empty(marks), game.reachable(marks), Cells::union(&singles));
        let up = |cells: Cells<W>| cells.shifted_back(game.width);
        self.require(mover != prover, claim, "the prover is to move")?;
        self.require(claimed.within(empty - playable), claim, "a claimed cell needs an empty cell under it")?;
        let is_answerable =
            |&pair: &Cells<W>| pair.within(playable) || pair.within(empty) && !(pair & up(pair)).is_empty();
        self.require(pairs.iter().all(is_answerable), claim, "a pair is neither playable nor stacked")?;
        let cells = Cells::of(claimed.iter().map(|cell| cell + game.width)) | claimed | Cells::union(&pairs);
        self.require(cells.len() == 2 * (singles.len() + pairs.len()), claim, "a cell is paired twice")?;

        let wins_with = |cells: Cells<W>| game.has_won(marks.map(|own| own | cells), prover);
        self.require(goal == Goal::Holds || wins_with(claimed), claim, "the claimed cells complete no line")?;
        for need in game.winning_needs(marks, mover) {
            let under = || Cells::of(need.iter().flat_map(|cell| (cell..game.width * game.height).step_by(game.width)));
            let is_stopped = !(need & claimed).is_empty()
                || pairs.iter().any(|pair| pair.within(need))
                || wins_with(claimed & under());
            self.require(is_stopped, claim, "a line is not stopped")?;
        }
        self.require(
            !self.may_be_in_zugzwang(claim, claimed),
            claim,
            "the prover may have to play under a claimed cell",
        )?;
        Ok([Cells::ALL; 4])
    }

    /// Whether an odd number of moves can leave each column full or just short of a claim, and not all of them full.
    fn may_be_in_zugzwang(&self, claim: Statement<W>, claimed: Cells<W>) -> bool {
        let (game, empty) = (self.game, self.game.empty(claim.marks));
        let wins = game.completions(claim.marks, claim.prover);
        // The parity of the moves that fill the columns so far, and the parities that leave at least one at a claim.
        let (mut all_full, mut stuck) = (Some(0), [false; 2]);
        for column in 0..game.width {
            let cells = (0..game.height).rev().map(|row| row * game.width + column).filter(|&cell| empty.has(cell));
            let (mut at_claims, mut full) = ([false; 2], Some(cells.clone().count() % 2));
            for (cells_under, cell) in cells.enumerate().filter(|&(_, cell)| claimed.has(cell)) {
                at_claims[(cells_under - 1) % 2] = true;
                // The game ends before this column gets any further.
                if wins.has(cell) {
                    full = None;
                    break;
                }
            }
            stuck = [0, 1].map(|total| {
                (0..2).any(|before| {
                    let here = total ^ before;
                    stuck[before] && (at_claims[here] || full == Some(here))
                        || all_full == Some(before) && at_claims[here]
                })
            });
            all_full = all_full.zip(full).map(|(before, here)| before ^ here);
        }
        stuck[1]
    }
}
