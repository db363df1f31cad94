//! A folder of programs, such as a class hands in.

mod language;
pub mod table;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result, ensure};

use super::conclusion::{Conclusion, NOT_AUDITED};
use crate::output;
use crate::status::Status;

/// Papers, data, and what compilers leave behind.
const NOT_PROGRAMS: [&str; 14] =
    ["class", "csv", "doc", "docx", "h", "hpp", "in", "json", "md", "o", "pdf", "png", "pyc", "txt"];

/// A file, or a folder that holds one program.
pub struct Entry {
    pub name: String,
    path: PathBuf,
}

/// The programs in a folder, by name.
pub fn entries(folder: &Path) -> Result<Vec<Entry>> {
    let paths = listing(folder)
        .with_context(|| format!("can't read the folder {folder:?}; --folder takes a folder of programs"))?;
    let entry = |path: PathBuf| Entry { name: path.file_name().unwrap_or_default().to_string_lossy().into(), path };
    let (others, programs): (Vec<Entry>, Vec<Entry>) =
        paths.into_iter().map(entry).partition(|entry| NOT_PROGRAMS.contains(&extension(&entry.path).as_str()));
    if !others.is_empty() {
        let names: Vec<String> = others.iter().map(|entry| format!("{:?}", entry.name)).collect();
        output::warning(format_args!("left out what is no program: {}", output::list(&names, "and")));
    }
    ensure!(!programs.is_empty(), "{folder:?} holds no program; give it a file or a folder for each");
    Ok(programs)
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
    /// The command that runs it: `pattern` with its path in place of `{}` or at the end, or else one for its language.
    ///
    /// What has to be compiled goes into `scratch`.
    pub fn command(&self, pattern: &[OsString], scratch: &Path) -> Result<Vec<OsString>, Box<Conclusion>> {
        if pattern.is_empty() {
            return language::prepare(&self.path, scratch);
        }
        let fill = |word: &OsString| match word.to_str().filter(|text| text.contains("{}")) {
            Some(text) => text.split("{}").map(OsString::from).collect::<Vec<_>>().join(self.path.as_os_str()),
            None => word.clone(),
        };
        let command: Vec<OsString> = pattern.iter().map(fill).collect();
        Ok(if command == pattern { [pattern, &[self.path.clone().into()]].concat() } else { command })
    }
}

fn not_audited(reason: &str) -> Box<Conclusion> {
    Conclusion::bare(Status::BadInput, NOT_AUDITED, reason).into()
}
