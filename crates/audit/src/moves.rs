//! Grades the moves of a log or a policy, beside random play.

use noughts_core::{Analysis, Cell, Grade};

/// A grade, or why a move has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    /// It has the top score.
    Best,
    /// It keeps the result, with a worse score.
    Inaccurate,
    /// It worsens the result.
    Blunder,
    /// It can't be played.
    Illegal,
    /// The search stopped before its grade was proven.
    Unknown,
}

impl Class {
    /// Every class, from the best.
    pub const ALL: [Self; 5] = [Self::Best, Self::Inaccurate, Self::Blunder, Self::Illegal, Self::Unknown];

    /// Its name in lower case.
    pub const fn as_str(self) -> &'static str {
        ["best", "inaccurate", "blunder", "illegal", "unknown"][self as usize]
    }

    /// The class of a move in an analysed position.
    pub fn of(analysis: &Analysis, cell: Cell) -> Self {
        let legal = analysis.position().to_move().zip(analysis.value_of(cell));
        legal.map_or(Self::Illegal, |(mover, after)| Grade::of(mover, analysis.value(), after).into())
    }
}

impl From<Option<Grade>> for Class {
    fn from(grade: Option<Grade>) -> Self {
        grade.map_or(Self::Unknown, |grade| match grade {
            Grade::Best => Self::Best,
            Grade::Inaccurate => Self::Inaccurate,
            Grade::Blunder => Self::Blunder,
        })
    }
}

/// The chance of each class for a random legal move in one position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Chances([f64; Class::ALL.len()]);

impl Chances {
    /// `None` unless the position has moves, and all of them have a grade.
    pub fn of(analysis: &Analysis) -> Option<Self> {
        let (mut chances, moves) = ([0.0; Class::ALL.len()], analysis.moves());
        for &(cell, _) in moves {
            chances[Class::of(analysis, cell) as usize] += 1.0 / moves.len() as f64;
        }
        (!moves.is_empty() && chances[Class::Unknown as usize] == 0.0).then_some(Self(chances))
    }

    /// The chance of one class.
    pub const fn get(&self, class: Class) -> f64 {
        self.0[class as usize]
    }
}

/// How many moves fell in each class, and how many would have with random play.
#[derive(Clone, Copy, Debug, Default)]
pub struct ClassCounts {
    counts: [u64; Class::ALL.len()],
    expected: [f64; Class::ALL.len()],
    compared: u64,
}

impl ClassCounts {
    /// Counts a move, with the chances of its position if they are known.
    pub fn add(&mut self, class: Class, chances: Option<&Chances>) {
        self.counts[class as usize] += 1;
        if let Some(Chances(chances)) = chances {
            self.expected.iter_mut().zip(chances).for_each(|(sum, chance)| *sum += chance);
            self.compared += 1;
        }
    }

    /// All the moves.
    pub fn moves(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// The moves of one class.
    pub const fn of(&self, class: Class) -> u64 {
        self.counts[class as usize]
    }

    /// How many moves came with their chances.
    pub const fn compared(&self) -> u64 {
        self.compared
    }

    /// How many of the compared moves random play would put in a class, on average.
    pub const fn expected(&self, class: Class) -> f64 {
        self.expected[class as usize]
    }
}
