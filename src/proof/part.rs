//! One claim of a long proof: the work on it, and the bytes that record the result.

use std::io::Read;
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use anyhow::{Result, ensure};
use noughts_core::proof::{Claim, ProveError};
use noughts_core::{Monitor, NodeBudget, Solver, Variant};
use noughts_verify::Limits;

use super::check;
use super::file::compress;
use super::question::Question;

/// What came of the work on a question.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Summary {
    /// Whether the attacker wins; `None` if the search outran its budget, so that the question is to be split.
    pub answer: Option<bool>,
    pub nodes: u64,
    pub seconds: f64,
}

const ANSWERS: [(&str, Option<bool>); 3] = [("wins", Some(true)), ("fails", Some(false)), ("split", None)];

pub struct Part {
    pub question: Question,
    pub summary: Summary,
    /// The proof of the answer, compressed and without a header.
    pub lemmas: Vec<u8>,
}

impl Part {
    /// Searches for about `nodes` nodes, and proves the answer if it finds one.
    pub fn make(
        question: Question,
        nodes: u64,
        solver: &mut Solver,
        monitor: &dyn Monitor,
    ) -> Result<Self, ProveError> {
        let (start, limit) = (Instant::now(), if question.can_be_split() { nodes } else { u64::MAX });
        let budget = NodeBudget::new(limit, monitor);
        let answer = solver.can_win(&question.position, question.attacker, &budget);
        let lemmas = Mutex::new(Vec::new());
        if let Some(wins) = answer {
            solver.prove(&Claim::answering(&question.position, question.attacker, wins), monitor, &|text| {
                let member = compress(text)?;
                lemmas.lock().unwrap_or_else(PoisonError::into_inner).extend(member);
                Ok(())
            })?;
        } else if monitor.should_stop() {
            return Err(ProveError::Stopped);
        }
        let summary = Summary { answer, nodes: budget.spent(), seconds: start.elapsed().as_secs_f64() };
        Ok(Self { question, summary, lemmas: lemmas.into_inner().unwrap_or_else(PoisonError::into_inner) })
    }

    pub fn verify(&self, limits: Limits, monitor: &dyn Monitor) -> Result<()> {
        let Question { position, attacker } = &self.question;
        match self.summary.answer {
            Some(wins) => {
                let header = compress(Claim::answering(position, *attacker, wins).header().as_bytes())?;
                check::watched(header.chain(&self.lemmas[..]), limits, monitor).ok_or(ProveError::Stopped)??;
            }
            None => ensure!(self.question.can_be_split(), "it has neither an answer nor moves to split it by"),
        }
        Ok(())
    }

    /// A line of text, the lemmas, and the CRC-32 of both.
    pub fn to_bytes(&self) -> Vec<u8> {
        let Summary { answer, nodes, seconds } = self.summary;
        let answer = ANSWERS.iter().find(|(_, known)| *known == answer).map_or("", |(word, _)| word);
        let mut bytes =
            format!("{}{answer} nodes {nodes} seconds {seconds:.6}\n", heading(&self.question)).into_bytes();
        bytes.extend(&self.lemmas);
        bytes.extend(checksum(&bytes));
        bytes
    }

    /// `None` if the bytes are damaged, or belong to another question, other rules or a later version.
    pub fn from_bytes(question: Question, bytes: &[u8]) -> Option<Self> {
        let (bytes, _) = bytes.split_last_chunk().filter(|(bytes, sum)| checksum(bytes) == **sum)?;
        let mut headings = [heading(&question)].into_iter().chain(first_version_heading(&question));
        let bytes = headings.find_map(|heading| bytes.strip_prefix(heading.as_bytes()))?;
        let (line, lemmas) = bytes.split_at(memchr::memchr(b'\n', bytes)? + 1);
        let words: Vec<&str> = str::from_utf8(line).ok()?.split_whitespace().collect();
        let [answer, "nodes", nodes, "seconds", seconds] = words[..] else { return None };
        let &(_, answer) = ANSWERS.iter().find(|(word, _)| *word == answer)?;
        let summary = Summary { answer, nodes: nodes.parse().ok()?, seconds: seconds.parse().ok()? };
        Some(Self { question, summary, lemmas: lemmas.to_vec() })
    }
}

fn heading(question: &Question) -> String {
    format!("noughts-part 2 {question} answer ")
}

fn first_version_heading(question: &Question) -> Option<String> {
    let is_freestyle = question.position.rules().variant() == Variant::Freestyle;
    is_freestyle.then(|| format!("noughts-part 1 {} answer ", question.name_in_folder()))
}

fn checksum(bytes: &[u8]) -> [u8; 4] {
    let mut crc = flate2::Crc::new();
    crc.update(bytes);
    crc.sum().to_le_bytes()
}
