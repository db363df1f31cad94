//! Hands claims to another program, such as the Python package's Dask client, which has them worked on elsewhere.
//!
//! Standard output gets a line for each claim: `{"claim":N,"args":[...]}`. The other program runs `noughts` with those
//! arguments, and sends back `N LENGTH`, a line end, and the bytes that it printed.

use std::collections::HashMap;
use std::io::{self, BufRead, Read, Write};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, ensure};

use super::part::{Part, Question};

#[derive(Default)]
pub struct Relay {
    /// How many claims have been sent, and those that have not come back.
    sent: Mutex<(u64, HashMap<u64, Question>)>,
}

impl Relay {
    pub fn send(&self, question: Question, nodes: u64) -> io::Result<()> {
        let number = {
            let (count, open) = &mut *self.sent.lock().unwrap_or_else(PoisonError::into_inner);
            *count += 1;
            open.insert(*count, question);
            *count
        };
        let Question { position, attacker } = question;
        let (k, first) = (position.rules().k(), position.first());
        let args = format!("prove {position} -k {k} --first {first} --attacker {attacker} --claim-nodes {nodes}");
        writeln!(
            io::stdout(),
            "{}",
            serde_json::json!({ "claim": number, "args": args.split(' ').collect::<Vec<_>>() })
        )
    }

    pub fn receive(&self) -> Result<Part> {
        let (mut input, mut line, mut bytes) = (io::stdin().lock(), String::new(), Vec::new());
        ensure!(input.by_ref().take(64).read_line(&mut line)? > 0, "the workers have gone; run the same command again");
        let frame =
            line.trim().split_once(' ').and_then(|(number, length)| number.parse().ok().zip(length.parse().ok()));
        let (number, length) = frame.with_context(|| format!("expected a claim's number and length, not {line:?}"))?;
        input.take(length).read_to_end(&mut bytes)?;
        let question = self.sent.lock().unwrap_or_else(PoisonError::into_inner).1.remove(&number);
        let question = question.with_context(|| format!("claim {number} is not under way"))?;
        Part::from_bytes(question, &bytes)
            .context("a worker's part is damaged or of another version; install the same noughts on every machine")
    }
}
