//! Stepping through a reviewed game. A person's mistake keeps its answer hidden until it is retried or given up.

use noughts_core::session::{Puzzle, Seats, first_stop};
use noughts_core::{Cell, Lesson, Review, Step};

pub enum Stage {
    /// A mistake whose answer is not shown yet.
    Hidden,
    Trying {
        /// The move being graded.
        pending: Option<Cell>,
        /// The last try, which was not a best move.
        missed: Option<Lesson>,
    },
    /// The retry found a best move; or, where none is known, a move that is not found to lose.
    Solved(Lesson),
    Shown,
}

pub struct Study {
    review: Review,
    /// One for each move.
    stages: Vec<Stage>,
    place: usize,
    /// How many moves of the forcing line are on the board.
    followed: usize,
}

impl Study {
    /// Opens on the move that teaches most, ready to retry it if it is a puzzle; `None` if no move was made.
    pub fn new(review: Review, seats: Seats) -> Option<Self> {
        let stage = |lesson| if Puzzle::of(lesson, seats).is_some() { Stage::Hidden } else { Stage::Shown };
        let (stages, place) = (review.lessons().iter().map(stage), first_stop(&review, seats));
        review.lessons().get(place)?;
        let mut study = Self { stages: stages.collect(), review, place, followed: 0 };
        study.retry();
        Some(study)
    }

    pub const fn review(&self) -> &Review {
        &self.review
    }

    pub const fn place(&self) -> usize {
        self.place
    }

    pub fn lesson(&self) -> &Lesson {
        &self.review.lessons()[self.place]
    }

    pub fn stage(&self) -> &Stage {
        &self.stages[self.place]
    }

    /// The lesson on the board: the try that passed, or else the move played.
    pub fn shown(&self) -> &Lesson {
        if let Stage::Solved(found) = self.stage() { found } else { self.lesson() }
    }

    pub fn forcing_line(&self) -> Vec<Step> {
        self.shown().forcing_line()
    }

    /// The moves of the forcing line that are on the board.
    pub fn followed(&self) -> Vec<Step> {
        self.forcing_line().into_iter().take(self.followed).collect()
    }

    /// Puts the next move of the forcing line on the board, or after the last takes them all off.
    pub fn follow(&mut self) {
        self.followed = (self.followed + 1) % (self.forcing_line().len() + 1);
    }

    pub fn is_trying(&self) -> bool {
        matches!(self.stage(), Stage::Trying { .. })
    }

    pub fn step(&mut self, step: isize) {
        self.place = self.place.saturating_add_signed(step).min(self.stages.len() - 1);
        self.followed = 0;
    }

    pub fn retry(&mut self) {
        if let Stage::Hidden = self.stage() {
            self.set(Stage::Trying { pending: None, missed: None });
        }
    }

    pub fn stop_trying(&mut self) {
        self.set(Stage::Hidden);
    }

    pub fn reveal(&mut self) {
        self.set(Stage::Shown);
    }

    pub fn attempt(&mut self, cell: Cell) {
        self.set(Stage::Trying { pending: Some(cell), missed: None });
    }

    pub fn grade(&mut self, attempt: Lesson) {
        let played = self.lesson();
        // A try's short search may not prove again what the review has.
        let attempt = if attempt.cell() == played.cell() { played.clone() } else { attempt };
        let passes = Puzzle::of(played, Seats::Both).is_some_and(|puzzle| puzzle.judge(&attempt).passes());
        self.set(if passes { Stage::Solved(attempt) } else { Stage::Trying { pending: None, missed: Some(attempt) } });
    }

    fn set(&mut self, stage: Stage) {
        (self.stages[self.place], self.followed) = (stage, 0);
    }
}
