//! Grades a log or a policy.

mod graded;
mod grader;
mod report;
mod rows;
mod shares;
mod summary;
mod text;
mod totals;

pub use grader::Grader;
pub use report::Report;
pub use summary::Summary;
pub use totals::Totals;
