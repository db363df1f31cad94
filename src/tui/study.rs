//! Stepping through a reviewed game. A person's mistake keeps its answer hidden until it is retried or given up.

use noughts_core::{Cell, Grade, Lesson, Reason, Review};

use crate::play::Seats;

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
}

impl Study {
    /// Opens on a person's blunder, ready to retry it; or else on the move that settled the game, or on a lesser slip.
    /// `None` if no move was made.
    pub fn new(review: Review, seats: Seats) -> Option<Self> {
        let lessons = review.lessons();
        let is_puzzle = |&place: &usize| seats.is_person(lessons[place].mover()) && is_mistake(&lessons[place]);
        let stages = (0..lessons.len()).map(|place| if is_puzzle(&place) { Stage::Hidden } else { Stage::Shown });
        let blunders = (0..lessons.len()).filter(|&place| lessons[place].grade() == Some(Grade::Blunder));
        let blunder = review.deciding().into_iter().chain(blunders).find(is_puzzle);
        let turning_point = review.settled_from().checked_sub(1);
        let place = blunder.or(turning_point).or((0..lessons.len()).find(is_puzzle)).unwrap_or(0);
        lessons.get(place)?;
        let mut study = Self { stages: stages.collect(), review, place };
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

    pub fn is_trying(&self) -> bool {
        matches!(self.stage(), Stage::Trying { .. })
    }

    pub fn step(&mut self, step: isize) {
        self.place = self.place.saturating_add_signed(step).min(self.stages.len() - 1);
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
        let may_hold = !is_mistake(&attempt) && !matches!(attempt.reason(), Reason::AlreadyLost(_));
        let passes = attempt.grade() == Some(Grade::Best) || may_hold && self.lesson().better().is_none();
        self.set(if passes { Stage::Solved(attempt) } else { Stage::Trying { pending: None, missed: Some(attempt) } });
    }

    fn set(&mut self, stage: Stage) {
        self.stages[self.place] = stage;
    }
}

/// On a large board a move is often proven to lose, while no other is proven to do better.
fn is_mistake(lesson: &Lesson) -> bool {
    lesson.better().is_some()
        || matches!(lesson.reason(), Reason::MissesBlock(_) | Reason::AllowsFork { .. } | Reason::AllowsWin)
}
