//! Grades the moves of a log or a policy, beside random play.

use noughts_core::{Analysis, Cell, Grade, Position, Urgency};

/// The standard deviations that a 95% interval reaches to each side.
pub(crate) const Z_95: f64 = 1.959_964;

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
    /// Those of the moves that came with their chances.
    with_chances: [u64; Class::ALL.len()],
    /// What random play would do on the boards of the legal moves, and of the illegal ones.
    expected: [[f64; Class::ALL.len()]; 2],
}

impl ClassCounts {
    /// Counts a move, with the chances of its position if they are known.
    pub fn add(&mut self, class: Class, chances: Option<&Chances>) {
        self.counts[class as usize] += 1;
        if let Some(Chances(chances)) = chances {
            let sums = &mut self.expected[usize::from(class == Class::Illegal)];
            sums.iter_mut().zip(chances).for_each(|(sum, chance)| *sum += chance);
            self.with_chances[class as usize] += 1;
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
    pub fn compared(&self) -> u64 {
        self.with_chances.iter().sum()
    }

    /// How many of the compared moves random play would put in a class, on average.
    pub const fn expected(&self, class: Class) -> f64 {
        self.expected[0][class as usize] + self.expected[1][class as usize]
    }

    /// A class's share of the legal moves that came with their chances, beside that of random play on those boards.
    pub fn like_for_like(&self, class: Class) -> Share {
        let of = self.compared() - self.with_chances[Class::Illegal as usize];
        let count = if class == Class::Illegal { 0 } else { self.with_chances[class as usize] };
        Share { count, of, at_random: self.expected[0][class as usize] }
    }
}

/// How often something happened, and how often it would have with random legal moves on the same boards.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Share {
    /// The times that it happened.
    pub count: u64,
    /// The times that it could have.
    pub of: u64,
    /// The count that random play has on average.
    pub at_random: f64,
}

impl Share {
    /// Wilson's 95% interval, from 0 to 1, if there is anything to count.
    ///
    /// ```
    /// let [low, high] = noughts_audit::moves::Share { count: 1, of: 10, at_random: 0.0 }.interval().unwrap();
    /// assert_eq!(format!("{low:.3} {high:.3}"), "0.018 0.404");
    /// ```
    pub fn interval(self) -> Option<[f64; 2]> {
        let (count, of, z2) = (self.count as f64, self.of as f64, Z_95 * Z_95);
        let reach = Z_95 * (count * (of - count) / of + z2 / 4.0).sqrt();
        let end = |reach: f64| ((count + z2 / 2.0 + reach) / (of + z2)).clamp(0.0, 1.0);
        (self.of > 0).then(|| [end(-reach), end(reach)])
    }
}

/// A win in one or a forced block that a position holds.
#[derive(Clone, Debug, PartialEq)]
pub struct Urgent {
    /// Which of the two it is.
    pub urgency: Urgency,
    /// The moves that make it.
    pub cells: Vec<Cell>,
    /// The chance that a random legal move misses it.
    chance_to_miss: f64,
}

impl Urgent {
    /// `None` if the position has neither. It needs no search.
    pub fn of(position: &Position) -> Option<Self> {
        let (urgency, cells) = position.urgent_moves()?;
        Some(Self { urgency, chance_to_miss: 1.0 - cells.len() as f64 / position.moves().count() as f64, cells })
    }

    /// An illegal move, `None`, misses it too.
    pub fn is_missed_by(&self, played: Option<Cell>) -> bool {
        played.is_none_or(|cell| !self.cells.contains(&cell))
    }

    /// Counts a move in a share of misses.
    pub fn count(&self, played: Option<Cell>, misses: &mut Share) {
        misses.count += u64::from(self.is_missed_by(played));
        misses.of += 1;
        misses.at_random += self.chance_to_miss;
    }
}
