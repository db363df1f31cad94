//! A folder of programs, such as a class hands in.

mod copy;
mod language;
pub mod table;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result, ensure};

use super::conclusion::{Conclusion, NOT_AUDITED};
use super::home;
use crate::status::Status;

/// Papers, data, and what compilers leave behind.
const NOT_PROGRAMS: [&str; 14] =
    ["class", "csv", "doc", "docx", "h", "hpp", "in", "json", "md", "o", "pdf", "png", "pyc", "txt"];

/// A file, or a folder that holds one program.
pub struct Entry {
    pub name: String,
    path: PathBuf,
}

/// A command, and the folder in which it runs.
pub type Launch = (Vec<OsString>, PathBuf);

/// All that a folder holds, by name.
pub fn entries(folder: &Path) -> Result<Vec<Entry>> {
    let paths = listing(folder)
        .with_context(|| format!("can't read the folder {folder:?}; --folder takes a folder of programs"))?;
    let entry = |path: PathBuf| Entry { name: path.file_name().unwrap_or_default().to_string_lossy().into(), path };
    let entries: Vec<Entry> = paths.into_iter().map(entry).collect();
    ensure!(
        !entries.iter().all(Entry::is_document),
        "{folder:?} holds no program; give it a file or a folder for each"
    );
    Ok(entries)
}

/// What a folder holds, in order, but for what is hidden. The paths are absolute, so none looks like a flag.
fn listing(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths =
        fs::read_dir(std::path::absolute(folder)?)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    let is_hidden = |name: &str| name.starts_with('.') || ["__pycache__", "__MACOSX", "node_modules"].contains(&name);
    paths.retain(|path| !is_hidden(&path.file_name().unwrap_or_default().to_string_lossy()));
    paths.sort();
    Ok(paths)
}

fn extension(path: &Path) -> String {
    path.extension().filter(|_| !path.is_dir()).unwrap_or_default().to_string_lossy().to_lowercase()
}

impl Entry {
    fn is_document(&self) -> bool {
        NOT_PROGRAMS.contains(&extension(&self.path).as_str())
    }

    /// Copies it into `scratch`. It is run by `pattern`, with the copy's path in place of `{}` or at the end, or else
    /// as its language needs.
    pub fn prepare(&self, pattern: &[OsString], scratch: &Path) -> Result<Launch, Box<Conclusion>> {
        if self.is_document() {
            return Err(Conclusion::bare(Status::Done, NOT_AUDITED, "it is a document or data, and no program.").into());
        }
        let path = std::path::absolute(scratch.join("copy")).and_then(|to| copy::with_neighbours(&self.path, &to));
        let path = path
            .map_err(|error| not_audited(&format!("it can't be copied: {error}; check its permissions and TMPDIR")))?;
        let folder = language::working_folder(&path);
        if pattern.is_empty() {
            return Ok((language::prepare(&path, scratch)?, folder));
        }
        let fill = |word: &OsString| match word.to_str().filter(|text| text.contains("{}")) {
            Some(text) => text.split("{}").map(OsString::from).collect::<Vec<_>>().join(path.as_os_str()),
            None => word.clone(),
        };
        let pattern = home::anchored(pattern);
        let command: Vec<OsString> = pattern.iter().map(fill).collect();
        Ok((if command == pattern { [pattern, vec![path.into()]].concat() } else { command }, folder))
    }
}

fn not_audited(reason: &str) -> Box<Conclusion> {
    Conclusion::bare(Status::BadInput, NOT_AUDITED, reason).into()
}
