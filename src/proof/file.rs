//! A proof's file, which appears whole or not at all.

use std::env;
use std::fs::File;
use std::io::{self, Read, Write};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, anyhow};
use flate2::Compression;
use flate2::read::MultiGzDecoder;
use flate2::write::GzEncoder;
use tempfile::NamedTempFile;

use super::destination::{Destination, ensure_replaceable};
use super::partial;

/// One gzip member. Members that follow each other make a gzip file, so threads and machines compress on their own.
pub fn compress(text: &[u8]) -> io::Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::new(6));
    encoder.write_all(text)?;
    encoder.finish()
}

/// A proof that is being written. Nothing reaches its destination before `deliver`, and dropping it removes it.
pub struct ProofFile<'a> {
    draft: Mutex<NamedTempFile>,
    destination: &'a Destination,
    is_text: bool,
    bytes: AtomicU64,
}

impl<'a> ProofFile<'a> {
    pub fn create(destination: &'a Destination, is_text: bool) -> Result<Self> {
        let draft = match destination {
            Destination::File(path) => {
                ensure_replaceable(path)?;
                partial::create_in(path.parent().unwrap_or(path)).with_context(|| {
                    format!("can't write {}; give --output a file in a folder that exists", path.display())
                })?
            }
            Destination::Stdout | Destination::Stream(_) => {
                partial::create_in(&env::temp_dir()).context("can't write a temporary file; set TMPDIR to a folder")?
            }
        };
        Ok(Self { draft: Mutex::new(draft), destination, is_text, bytes: AtomicU64::new(0) })
    }

    pub fn add_text(&self, text: &[u8]) -> io::Result<()> {
        if self.is_text { self.append(text) } else { self.append(&compress(text)?[..]) }
    }

    pub fn add_compressed(&self, members: &[u8]) -> io::Result<()> {
        if self.is_text && !members.is_empty() {
            self.append(MultiGzDecoder::new(members))
        } else {
            self.append(members)
        }
    }

    fn append(&self, mut bytes: impl Read) -> io::Result<()> {
        let copied = io::copy(&mut bytes, &mut *self.draft.lock().unwrap_or_else(PoisonError::into_inner))?;
        self.bytes.fetch_add(copied, Relaxed);
        Ok(())
    }

    pub fn bytes(&self) -> u64 {
        self.bytes.load(Relaxed)
    }

    /// What has been written, from its start.
    pub fn reopen(&self) -> io::Result<File> {
        self.draft.lock().unwrap_or_else(PoisonError::into_inner).reopen()
    }

    pub fn deliver(self) -> Result<()> {
        // Not an `io::Error`: a reader that left before the end has no proof, so that is no quiet ending.
        let send = |out: &mut dyn Write| {
            let sent = self.reopen().and_then(|mut proof| io::copy(&mut proof, out)).and_then(|_| out.flush());
            sent.map_err(|error| anyhow!("can't write the whole proof: {error}"))
        };
        match self.destination {
            Destination::Stdout => send(&mut io::stdout().lock()),
            Destination::Stream(path) => {
                let stream = File::options().append(true).open(path);
                send(&mut stream.with_context(|| format!("can't write {}", path.display()))?)
            }
            Destination::File(path) => {
                let draft = self.draft.into_inner().unwrap_or_else(PoisonError::into_inner);
                draft.as_file().sync_all().with_context(|| format!("can't write {}", path.display()))?;
                // The search may have taken hours, in which another file has got the name.
                if let Err(refusal) = ensure_replaceable(path) {
                    return Err(anyhow!("{refusal}; the proof is in {}", draft.keep()?.1.display()));
                }
                draft.persist(path).map(drop).with_context(|| format!("can't write {}", path.display()))
            }
        }
    }
}
