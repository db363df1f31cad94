//! Grades a log or a policy.

mod graded;
mod grader;
pub mod rows;
mod totals;

pub use graded::Row;
pub use grader::Grader;
pub use totals::Totals;
