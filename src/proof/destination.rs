//! Where `--output` sends a proof. The only file that a proof ever replaces is another proof.

use std::fs::{self, File, Metadata};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use noughts_verify::Proof;

use super::folder;

/// Names for a file that is open already, and that the shell may have opened to append to.
const DESCRIPTORS: [&str; 3] = ["/dev/fd", "/dev/stderr", "/proc"];

pub enum Destination {
    Stdout,
    /// A pipe, a terminal or an open file, to which the proof is appended.
    Stream(PathBuf),
    /// A new file, an empty one or a proof, with its links followed.
    File(PathBuf),
}

impl Destination {
    pub fn of(path: &Path) -> Result<Self> {
        let existing = fs::metadata(path).ok();
        if path == Path::new("-") || existing.as_ref().is_some_and(system::is_stdout) {
            return Ok(Self::Stdout);
        }
        let is_descriptor = DESCRIPTORS.iter().any(|name| path.starts_with(name));
        if existing.is_some_and(|file| system::is_stream(&file) || file.is_file() && is_descriptor) {
            return Ok(Self::Stream(path.to_owned()));
        }
        ensure_replaceable(path)?;
        let resolved = fs::canonicalize(path).or_else(|_| std::path::absolute(path));
        Ok(Self::File(resolved.with_context(|| format!("can't write {}; give --output a name", path.display()))?))
    }
}

/// Fails unless writing a file of this name would lose nothing but a proof.
pub fn ensure_replaceable(path: &Path) -> Result<()> {
    let name = path.display();
    ensure!(!folder::owns(path), "can't write {name}, which belongs to a --work folder; give --output another name");
    let obstacle = match fs::metadata(path) {
        Err(_) if path.is_symlink() => "a link that leads nowhere",
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(()),
        Err(error) => bail!("can't write {name}: {error}; give --output another name"),
        Ok(file) if file.is_dir() => "a folder",
        Ok(file) if !file.is_file() => "a device",
        Ok(file) if file.permissions().readonly() => "read-only",
        Ok(file) if file.len() == 0 || File::open(path).is_ok_and(|file| Proof::open(file).is_ok()) => return Ok(()),
        Ok(_) => "not a proof and would be lost",
    };
    bail!("can't write {name}, which is {obstacle}; give --output another name")
}

#[cfg(unix)]
mod system {
    use std::os::fd::AsFd;
    use std::os::unix::fs::{FileTypeExt, MetadataExt};

    use super::{File, Metadata, io};

    pub fn is_stdout(file: &Metadata) -> bool {
        let stdout = io::stdout().as_fd().try_clone_to_owned().and_then(|stdout| File::from(stdout).metadata());
        stdout.is_ok_and(|stdout| (stdout.dev(), stdout.ino()) == (file.dev(), file.ino()))
    }

    pub fn is_stream(file: &Metadata) -> bool {
        file.file_type().is_fifo() || file.file_type().is_char_device()
    }
}

#[cfg(not(unix))]
mod system {
    use super::Metadata;

    pub fn is_stdout(_: &Metadata) -> bool {
        false
    }

    pub fn is_stream(file: &Metadata) -> bool {
        !file.is_file() && !file.is_dir()
    }
}
