//! The folder of `--work`.
//!
//! ```text
//! noughts-work    the version, the position and its rules
//! lock            held by the one run that may use the folder
//! parts/HASH      each finished claim
//! ```

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use noughts_core::{Position, Variant, proof};

use super::part::Part;
use super::partial;
use super::question::Question;

const LABEL: &str = "noughts-work";
const OWN_NAMES: [&str; 4] = [LABEL, "lock", "parts", "lost+found"];

pub struct Folder {
    parts: PathBuf,
    /// The system lets go of it however the process ends.
    _lock: File,
}

impl Folder {
    /// Makes the folder, or takes up one that holds work on the same position.
    pub fn open(path: &Path, position: &Position) -> Result<Self> {
        let (name, parts) = (path.display(), path.join("parts"));
        let unusable = || format!("can't use {name} for --work");
        fs::create_dir_all(path).with_context(unusable)?;
        let is_foreign = |entry: fs::DirEntry| !OWN_NAMES.iter().any(|own| entry.file_name() == *own);
        let has_other_files = fs::read_dir(path).with_context(unusable)?.flatten().any(is_foreign);
        ensure!(
            path.join(LABEL).exists() || !has_other_files,
            "{name} holds other files; give --work a new or empty folder"
        );
        let lock = File::options().create(true).append(true).open(path.join("lock")).with_context(unusable)?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => bail!("another run is using {name}; wait for it to end, or stop it"),
            locked => locked.map_err(io::Error::from).with_context(unusable)?,
        }
        fs::create_dir_all(&parts).with_context(unusable)?;
        let folder = Self { parts, _lock: lock };
        let label = format!("{LABEL} 2 {}\n", proof::describe(position));
        match fs::read(path.join(LABEL)) {
            Ok(found) if found == label.as_bytes() => {}
            Ok(found) if Some(&found) != first_version_label(position).as_ref() => {
                bail!(mismatch(path, &String::from_utf8_lossy(&found)))
            }
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error).with_context(unusable),
            // The parts of version 1 are read as they are.
            _ => folder.replace(&path.join(LABEL), label.as_bytes(), true).with_context(unusable)?,
        }
        partial::remove_all_in(&folder.parts).with_context(unusable)?;
        Ok(folder)
    }

    /// FNV-1a, since a board can be too long for a file's name. A part repeats its question, so a clash can't mislead.
    fn path_of(&self, question: &Question) -> PathBuf {
        let step = |hash: u128, byte| (hash ^ u128::from(byte)).wrapping_mul(1 << 88 | 0x13b);
        self.parts.join(format!(
            "{:032x}",
            question.name_in_folder().bytes().fold(0x6c62_272e_07bb_0142_62b8_2175_6295_c58d, step)
        ))
    }

    /// `None` if the part is missing or damaged.
    pub fn load(&self, question: &Question) -> Option<Part> {
        Part::from_bytes(*question, &fs::read(self.path_of(question)).ok()?)
    }

    /// A part that a power cut leaves incomplete fails its checksum, so it need not wait for the disk.
    pub fn keep(&self, part: &Part) -> Result<()> {
        let path = self.path_of(&part.question);
        let advice = "the finished parts are kept, so mend that and run the same command again";
        self.replace(&path, &part.to_bytes(), false)
            .with_context(|| format!("can't write {} ({advice})", path.display()))
    }

    fn replace(&self, path: &Path, bytes: &[u8], sync: bool) -> io::Result<()> {
        let mut file = partial::create_in(&self.parts)?;
        file.write_all(bytes)?;
        if sync {
            file.as_file().sync_all()?;
        }
        Ok(file.persist(path).map(drop)?)
    }
}

/// Whether a path is, or would be, one of a work folder's own files.
pub fn owns(path: &Path) -> bool {
    let folder = |path: &Path| fs::canonicalize(std::path::absolute(path).ok()?.parent()?).ok();
    let is_own = |path: &Path| {
        let is_named = OWN_NAMES.iter().any(|own| path.file_name().is_some_and(|name| name == *own));
        is_named && folder(path).is_some_and(|folder| folder.join(LABEL).exists())
    };
    let path = fs::canonicalize(path).unwrap_or(path.to_owned());
    is_own(&path) || folder(&path).is_some_and(|folder| is_own(&folder))
}

fn first_version_label(position: &Position) -> Option<Vec<u8>> {
    let label = format!("{LABEL} 1 {position} k {} first {}\n", position.rules().k(), position.first());
    (position.rules().variant() == Variant::Freestyle).then(|| label.into_bytes())
}

fn mismatch(path: &Path, label: &str) -> String {
    let name = path.display();
    let other = |flags: String| {
        format!("{name} holds work on another position or rules, {}; give --work another folder", flags.escape_debug())
    };
    match label.split_whitespace().collect::<Vec<_>>()[..] {
        [LABEL, "1", board, "k", k, "first", first] => {
            other(format!("{board} --rules freestyle -k {k} --first {first}"))
        }
        [LABEL, "2", board, "rules", rules, "k", k, "turn", turn] => {
            other(format!("{board} --rules {rules} -k {k} --turn {turn}"))
        }
        [LABEL, version, ..] if !["1", "2"].contains(&version) => {
            format!("{name} holds work of another version of noughts; use that version, or give --work another folder")
        }
        _ => format!(
            "{} is damaged; if the folder's work is on this position, remove that file",
            path.join(LABEL).display()
        ),
    }
}
