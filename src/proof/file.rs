//! A proof's file, which appears whole or not at all.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result};
use flate2::Compression;
use flate2::read::MultiGzDecoder;
use flate2::write::GzEncoder;
use tempfile::TempPath;

/// One gzip member. Members that follow each other make a gzip file, so threads and machines compress on their own.
pub fn compress(text: &[u8]) -> io::Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::new(6));
    encoder.write_all(text)?;
    encoder.finish()
}

pub struct ProofFile {
    file: Mutex<File>,
    /// The file being written, and its name to be. A pipe or a device is written directly.
    pending: Option<(TempPath, PathBuf)>,
    is_text: bool,
    bytes: AtomicU64,
}

impl ProofFile {
    pub fn create(path: &Path, is_text: bool) -> Result<Self> {
        let open = || -> io::Result<_> {
            if fs::metadata(path).is_ok_and(|existing| !existing.is_file()) {
                return Ok((File::create(path)?, None));
            }
            // A link is followed, not replaced.
            let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
            let mut builder = tempfile::Builder::new();
            let builder = builder.prefix("noughts-proof-").suffix(".partial");
            let (file, temporary) =
                builder.make_in(path.parent().unwrap_or(&path), |path| File::create_new(path))?.into_parts();
            Ok((file, Some((temporary, path))))
        };
        let (file, pending) = open()
            .with_context(|| format!("can't write {}; give --output a file in a folder that exists", path.display()))?;
        Ok(Self { file: Mutex::new(file), pending, is_text, bytes: AtomicU64::new(0) })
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
        let copied = io::copy(&mut bytes, &mut *self.file.lock().unwrap_or_else(PoisonError::into_inner))?;
        self.bytes.fetch_add(copied, Relaxed);
        Ok(())
    }

    pub fn bytes(&self) -> u64 {
        self.bytes.load(Relaxed)
    }

    /// Gives the file its name, and returns its size. Dropping it instead removes it.
    pub fn finish(self) -> io::Result<u64> {
        let bytes = self.bytes();
        if let Some((temporary, path)) = self.pending {
            self.file.into_inner().unwrap_or_else(PoisonError::into_inner).sync_all()?;
            temporary.persist(path)?;
        }
        Ok(bytes)
    }
}
