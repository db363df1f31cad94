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
use crate::proof::check;
use crate::status::{self, OutOfRoom, Status};

/// Check a proof, without the solver
#[derive(Args, Debug)]
#[command(after_help = "Example:\n  noughts prove 7x7 --output 7x7.proof && noughts verify 7x7.proof\n\n\
    Exits 0 if the proof is valid, 1 if a step does not follow, 2 if the file is no proof, and 3 if memory ran out.")]
pub struct Verify {
    /// A proof, compressed or as text; - is standard input
    file: PathBuf,
    /// How to print the verdict
    #[arg(long, value_enum, default_value_t)]
    format: TextOrJson,
    /// How many threads to check on [default: all cores]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Give up on a proof that needs more memory than this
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
        let asked = self.threads.and_then(|threads| NonZeroUsize::new(threads.into()));
        let threads = asked.or(thread::available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN);
        let limits = check::limits(threads, self.memory as usize);
        let refusal = |error| match error {
            Error::TooLarge if limits.memory_mib < self.memory as usize => anyhow!(OutOfRoom(
                "the check needs more memory than the system allows, so there is no verdict; raise its limit"
            ))
            .context(name.to_string()),
            Error::TooLarge => {
                anyhow!(OutOfRoom("the check needs more memory, so there is no verdict; raise --memory"))
                    .context(name.to_string())
            }
            Error::NoThread(_) => anyhow!(status::NO_THREAD),
            _ => anyhow!("{name}: {error}; give a whole file that `noughts prove` wrote"),
        };
        let proof = Proof::open(file).map_err(refusal)?;
        let header = proof.header().clone();
        let checked = proof.check(limits);
        let Header { board, rules, k, first, result, .. } = &header;
        let mut record = json!({ "valid": checked.is_ok(), "board": board, "k": k, "first": first, "rules": rules, "result": result });
        if header.turn.is_some() {
            record["set_up"] = true.into();
        }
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
        status::reach(status);
        match self.format {
            TextOrJson::Json => writeln!(io::stdout(), "{record}"),
            TextOrJson::Text => writeln!(io::stdout(), "{text}"),
        }?;
        Ok(status)
    }
}

fn statement(Header { board, rules, k, first, turn, result, .. }: &Header) -> String {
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
    let rules = if rules == "freestyle" { String::new() } else { format!(" under {rules} rules") };
    let side = turn.as_ref().map_or(format!("{first} first"), |turn| format!("{turn} to move"));
    format!("{result} on {place}{rules}, with {k} in a row and {side}")
}
