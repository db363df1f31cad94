#![doc = include_str!("../README.md")]

mod cache;
pub mod dataset;
mod heuristic;
pub mod notation;
mod opinion;
mod opponent;
mod patterns;
mod picture;
pub mod policy;
mod random;
mod ranking;
#[cfg(feature = "serde")]
pub mod report;
mod review;
mod rules;
pub mod session;
mod solver;
mod sorting;
mod table;
mod tactics;
mod tutor;
mod work;

pub use cache::Cache;
pub use opinion::{Candidate, Chance, Opinion};
#[doc(hidden)]
pub use opponent::BookMove;
pub use opponent::{Basis, Book, BookError, Level, Opponent, ParseLevelError, Reply};
pub use picture::Picture;
pub use review::Review;
pub use rules::{
    Board, Cell, Foul, Game, Grade, Mark, MoveError, MoveName, Outcome, ParseMarkError, Position, PositionError,
    Preset, Rules, RulesError, Score, Size, Urgency, Value, Variant,
};
#[cfg(feature = "fit")]
#[doc(hidden)]
pub use solver::full_width::draws::fit::ProofSizeFitting;
pub use solver::{Analysis, Detail, Label, Monitor, MoveLabel, NodeBudget, Solution, Solver, Unlimited, proof};
pub use table::{Census, Table, TableError};
pub use tutor::{Fork, Lesson, Reason, Shape, Step, Threat, Trap};
#[cfg(feature = "fit")]
#[doc(hidden)]
pub use {heuristic::fit, solver::gravity::connect_four::fit::fit_connect_four};
