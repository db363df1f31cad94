//! `noughts verify`.

use std::fs::File;
use std::io::{self, Read, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::thread;

use anyhow::{Context, Result, anyhow};
use clap::{Args, value_parser};
use indicatif::HumanCount;
use noughts_verify::{Error, Header, Limits, Proof};
use serde_json::json;

use crate::args::TextOrJson;
use crate::status::Status;

/// Check a proof, without the solver
#[derive(Args, Debug)]
#[command(after_help = "Example:\n  noughts prove 7x7 --output 7x7.proof && noughts verify 7x7.proof\n\n\
    Exits 0 if the proof is valid, 1 if a step does not follow, and 2 if the file is no proof.")]
pub struct Verify {
    /// A proof, compressed or as text; - is standard input
    file: PathBuf,
    /// How to print the verdict
    #[arg(long, value_enum, default_value_t)]
    format: TextOrJson,
    /// How many threads to check on [default: all cores]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Refuse a proof that needs more memory than this
    #[arg(long, value_name = "MIB", default_value_t = Limits::default().memory_mib as u32, value_parser = value_parser!(u32).range(1..))]
    memory: u32,
}

impl Verify {
    pub fn run(self) -> Result<Status> {
        let name = self.file.display();
        let file: Box<dyn Read + Send> = match self.file.to_str() {
            Some("-") => Box::new(io::stdin()),
            _ => Box::new(File::open(&self.file).with_context(|| format!("can't open {name}"))?),
        };
        let refusal = |error| match error {
            Error::TooLarge => {
                anyhow!("{name}: {error}; if you trust it to be a proof, raise --memory from {}", self.memory)
            }
            _ => anyhow!("{name}: {error}; give a whole file that `noughts prove` wrote"),
        };
        let proof = Proof::open(file).map_err(refusal)?;
        let header = proof.header().clone();
        let asked = self.threads.and_then(|threads| NonZeroUsize::new(threads.into()));
        let threads = asked.or(thread::available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN);
        let checked = proof.check(Limits { threads, memory_mib: self.memory as usize });
        let Header { board, k, first, result, .. } = &header;
        let mut record = json!({ "valid": checked.is_ok(), "board": board, "k": k, "first": first, "result": result });
        let (status, text) = match checked {
            Ok(lemmas) => {
                record["lemmas"] = lemmas.into();
                let plural = if lemmas == 1 { "" } else { "s" };
                (Status::Done, format!("Valid: {}.\nChecked {} lemma{plural}.", statement(&header), HumanCount(lemmas)))
            }
            Err(Error::Invalid { line, position, reason }) => {
                let text = format!("Invalid: the step on line {line} does not follow, at {position}: {reason}.");
                (record["step"], record["position"], record["reason"]) = (line.into(), position.into(), reason.into());
                (Status::Fault, format!("{text}\nSo this file does not show that {}.", statement(&header)))
            }
            Err(error) => return Err(refusal(error)),
        };
        // A closed pipe must not turn an invalid proof into exit code 0.
        let _ = match self.format {
            TextOrJson::Json => writeln!(io::stdout(), "{record}"),
            TextOrJson::Text => writeln!(io::stdout(), "{text}"),
        };
        Ok(status)
    }
}

fn statement(Header { board, k, first, result, .. }: &Header) -> String {
    let rows: Vec<&str> = board.split('/').collect();
    let place = if board.contains(['X', 'O']) {
        board.clone()
    } else {
        format!("the empty {}x{} board", rows[0].len(), rows.len())
    };
    let result = match (result.as_str(), result.strip_prefix("not-")) {
        ("draw", _) => "neither side can force a win".to_owned(),
        (_, Some(side)) => format!("{side} can't force a win"),
        (side, None) => format!("{side} can force a win"),
    };
    format!("{result} on {place}, with {k} in a row and {first} first")
}
