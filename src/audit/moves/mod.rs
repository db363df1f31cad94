//! Grades a log or a policy.

mod grader;
pub mod rows;
mod totals;

pub use grader::{Grader, Row};
pub use totals::Totals;
