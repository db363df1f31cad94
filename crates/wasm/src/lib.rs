//! The web page's two programs, each a feature: `noughts-core`'s engine, and its reader, which the page loads later.
//!
//! They answer in JSON, and tsify writes the TypeScript types of the answers. Questions come as plain arguments, since
//! a JSON reader would make the download much larger.

#[cfg(feature = "engine")]
mod engine;
mod game;
mod problem;
#[cfg(feature = "reader")]
mod reader;

fn parsed<T: std::str::FromStr>(text: Option<String>) -> Result<Option<T>, T::Err> {
    text.map(|text| text.parse()).transpose()
}
