//! Grades a log or a policy.

mod graded;
mod grader;
mod report;
mod rows;
mod totals;

pub use grader::Grader;
pub use report::Report;
pub use totals::Totals;
