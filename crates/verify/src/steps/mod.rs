//! The rules: whether the steps of one lemma follow.

mod exact;
mod freestyle;
mod gravity;
mod pairs;

use std::collections::HashMap;

use crate::Error;
use crate::cells::Cells;
use crate::game::{Game, Goal, Reduced, Statement, side};
use crate::text::{Memory, Words};
use crate::variant::Variant;

/// Nested sets Z1 to Z4. A step's claim stays true if the opponent is given extra marks that complete no line,
/// provided that fewer than i of them lie in each Zi.
type Zones<const W: usize> = [Cells<W>; 4];

pub struct Checker<'a, const W: usize> {
    game: &'a Game<W>,
    words: Words<'a>,
    memory: Memory<'a>,
    /// The live cells of the lemma being checked.
    live_cells: usize,
    /// The finished steps of that lemma that have a name.
    named: HashMap<&'a str, (Statement<W>, Zones<W>)>,
    /// Each claim cited, with its line, and each claim proven, with none.
    pub claims: Vec<(Reduced<W>, Option<u64>)>,
    /// The steps so far, if they are wanted for playing by them.
    finished: Option<Vec<Finished<'a, W>>>,
}

/// A step that follows.
pub struct Finished<'a, const W: usize> {
    pub claim: Statement<W>,
    /// The text from its first word on, after any name.
    pub words: Words<'a>,
    pub is_named: bool,
    /// How many steps had finished when it began.
    pub first_below: usize,
    pub zones: Zones<W>,
}

/// Reads `lemma BOARD SIDE moves SIDE wins|holds`.
pub fn statement<const W: usize>(game: &Game<W>, words: &mut Words) -> Result<Statement<W>, Error> {
    words.expect("lemma")?;
    let marks = words.read("a board of the proof's size", |word| game.board(word))?;
    let mover = words.read("X or O", side)?;
    words.expect("moves")?;
    let prover = words.read("X or O", side)?;
    let goal = if words.skip("wins") { Goal::Wins } else { words.expect("holds").map(|()| Goal::Holds)? };
    Ok(Statement { marks, mover, prover, goal })
}

impl<'a, const W: usize> Checker<'a, W> {
    pub fn new(game: &'a Game<W>, words: Words<'a>, memory: Memory<'a>) -> Self {
        Self { game, words, memory, live_cells: 0, named: HashMap::new(), claims: Vec::new(), finished: None }
    }

    /// Checks the lemmas, and returns their steps in the order in which they end.
    pub fn finished_steps(mut self) -> Result<Vec<Finished<'a, W>>, Error> {
        self.finished = Some(Vec::new());
        self.lemmas()?;
        Ok(self.finished.unwrap_or_default())
    }

    /// Checks the step of each lemma, trusting its citations for now.
    pub fn lemmas(&mut self) -> Result<(), Error> {
        while !self.words.peek().is_empty() {
            let claim = statement(self.game, &mut self.words)?;
            let reduced = self.game.reduce(claim);
            (self.live_cells, self.named) = (reduced.live_cells(), HashMap::new());
            self.step(claim)?;
            self.record(reduced, None)?;
        }
        Ok(())
    }

    fn step(&mut self, claim: Statement<W>) -> Result<Zones<W>, Error> {
        // Batches are cut at `lemma`, so that word can't be a name.
        let is_name = |word: &&str| *word != "lemma" && word.bytes().all(|byte| byte.is_ascii_graphic());
        let name = self.words.skip("name").then(|| self.words.read("a name", |word| Some(word).filter(is_name)));
        let name = name.transpose()?;
        let start = self.finished.as_ref().map(|finished| (self.words.clone(), finished.len()));
        let zones = match self.words.peek() {
            "cite" => self.cite(claim),
            "again" => self.again(claim),
            "pairs" => self.pairs(claim),
            "potential" => self.potential(claim),
            "follow" if self.game.variant == Variant::Gravity => self.follow(claim),
            "full" => self.full(claim),
            _ if claim.mover == claim.prover => self.play(claim),
            _ => match self.game.variant {
                Variant::Freestyle => self.replies(claim),
                Variant::Gravity => self.drops(claim),
                Variant::Exact | Variant::Renju => self.exact_replies(claim),
            },
        }?;
        if let Some(name) = name {
            self.memory.take(4 * size_of::<(&str, Statement<W>, Zones<W>)>())?;
            self.named.insert(name, (claim, zones));
        }
        if let (Some(finished), Some((words, first_below))) = (&mut self.finished, start) {
            finished.push(Finished { claim, words, is_named: name.is_some(), first_below, zones });
        }
        Ok(zones)
    }

    /// `play CELL STEP`: the prover moves. No step follows a move that completes a line.
    fn play(&mut self, claim: Statement<W>) -> Result<Zones<W>, Error> {
        self.words.expect("play")?;
        let cell = self.reachable_cell(claim)?;
        let (next, mut relied_on) = (claim.after(cell), cell);
        for index in cell.iter() {
            let ruling = self.game.ruling(claim.marks, claim.prover, index)?;
            self.require(!ruling.is_forbidden, claim, "the cell is forbidden")?;
            // More marks of O only take fours and threes away, unless they make a false three true.
            relied_on = relied_on | if ruling.is_recursive { ruling.reads } else { Cells::NONE };
        }
        let zones = if self.game.has_won(next.marks, claim.prover) { [Cells::NONE; 4] } else { self.step(next)? };
        Ok(zones.map(|zone| zone | relied_on))
    }

    /// `potential`: the sum of 2^-n over the opponent's needs of n cells is below 1, or below 1/2 on its turn.
    fn potential(&mut self, claim: Statement<W>) -> Result<Zones<W>, Error> {
        const ONE: u64 = 1 << 32;
        self.words.expect("potential")?;
        let needs = self.game.needs(claim.marks, 1 - claim.prover);
        let potential: u64 = needs.iter().map(|need| ONE >> need.len()).sum();
        let limit = if claim.mover == claim.prover { ONE } else { ONE / 2 };
        self.require(claim.goal == Goal::Holds, claim, "the potential proves no win")?;
        self.require(potential < limit, claim, "the potential is too high")?;
        // Under gravity the prover always has some move, and any will do once the opponent has no line left.
        let can_answer = self.game.variant.moves_freely(claim.prover)
            || needs.is_empty() && !self.game.variant.has_forbidden_cells(claim.prover);
        self.require(can_answer, claim, "the prover may not answer on any cell")?;
        Ok([Cells::union(&needs); 4])
    }

    /// `full`: the game has ended in a draw.
    fn full(&mut self, claim: Statement<W>) -> Result<Zones<W>, Error> {
        self.words.expect("full")?;
        self.require(claim.goal == Goal::Holds, claim, "a full board proves no win")?;
        self.require(self.game.empty(claim.marks).is_empty(), claim, "the board is not full")?;
        Ok([Cells::ALL; 4])
    }

    /// `cite`: some lemma proves an equivalent claim. It must have fewer live cells, so that citations form no circle.
    fn cite(&mut self, claim: Statement<W>) -> Result<Zones<W>, Error> {
        self.words.expect("cite")?;
        let reduced = self.game.reduce(claim);
        self.require(
            reduced.live_cells() < self.live_cells,
            claim,
            "a lemma may cite only a position with fewer live cells",
        )?;
        self.record(reduced, Some(self.words.line()))?;
        Ok([Cells::ALL; 4])
    }

    /// `again NAME`: a finished step of this lemma proved the very same claim.
    fn again(&mut self, claim: Statement<W>) -> Result<Zones<W>, Error> {
        self.words.expect("again")?;
        let step = self.named.get(self.words.read("a name", Some)?).filter(|(proven, _)| *proven == claim);
        step.map(|&(_, zones)| zones)
            .ok_or_else(|| self.invalid(claim, "no finished step of that name has this position"))
    }

    fn reachable_cell(&mut self, claim: Statement<W>) -> Result<Cells<W>, Error> {
        let cell = self.words.read("a cell of the board", |word| self.game.cell(word))?;
        self.require(cell.within(self.game.empty(claim.marks)), claim, "the cell is taken")?;
        self.require(cell.within(self.game.reachable(claim.marks)), claim, "the cell below is empty")?;
        Ok(cell)
    }

    fn record(&mut self, claim: Reduced<W>, cited_on: Option<u64>) -> Result<(), Error> {
        self.memory.take(2 * size_of_val(&(claim, cited_on)))?;
        self.claims.push((claim, cited_on));
        Ok(())
    }

    fn require(&self, follows: bool, claim: Statement<W>, otherwise: &str) -> Result<(), Error> {
        if follows { Ok(()) } else { Err(self.invalid(claim, otherwise)) }
    }

    fn unanswered(&self, claim: Statement<W>, cell: usize) -> Error {
        self.invalid(claim, &format!("{} is not answered", self.game.cell_name(cell)))
    }

    fn invalid(&self, claim: Statement<W>, reason: &str) -> Error {
        Error::Invalid {
            line: self.words.line(),
            position: self.game.spell(claim.marks, '.', '?'),
            reason: reason.into(),
        }
    }
}
