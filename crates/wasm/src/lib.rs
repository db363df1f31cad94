//! `noughts-core` for the web page: the rules, the searches and the reader.
//!
//! It answers in JSON, and tsify writes the TypeScript types of the answers. Questions come as plain arguments, since
//! a JSON reader would make the download much larger.

mod engine;
mod game;
mod problem;
mod reader;

fn parsed<T: std::str::FromStr>(text: Option<String>) -> Result<Option<T>, T::Err> {
    text.map(|text| text.parse()).transpose()
}
