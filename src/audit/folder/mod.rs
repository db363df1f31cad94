//! A folder of programs, such as a class hands in.

mod copy;
mod language;
pub mod table;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result, ensure};

use super::conclusion::{Conclusion, NOT_AUDITED};
use super::hand_in::HandIn;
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

    /// Gives the path of the copy.
    fn copy_into(&self, scratch: &Path) -> Result<PathBuf, Box<Conclusion>> {
        if self.is_document() {
            return Err(Conclusion::bare(Status::Done, NOT_AUDITED, "it is a document or data, and no program.").into());
        }
        let path = std::path::absolute(scratch.join("copy")).and_then(|to| copy::with_neighbours(&self.path, &to));
        path.map_err(|error| not_audited(&format!("it can't be copied: {error}; check its permissions and TMPDIR")))
    }

    /// Copies it into `scratch`. A lone Python file stands for the function's file, whatever it is called.
    pub fn prepare_function(
        &self,
        hand_in: &HandIn,
        python: &[OsString],
        scratch: &Path,
    ) -> Result<Launch, Box<Conclusion>> {
        let (path, wanted) = (self.copy_into(scratch)?, &hand_in.function.file);
        let file = match extension(&path).as_str() {
            _ if path.is_dir() => find(&path, wanted)?,
            "py" => path,
            _ => return Err(not_audited("it is neither a folder nor a Python file; if it is an archive, unpack it")),
        };
        Ok((hand_in.command(python, &file), file.parent().unwrap_or(scratch).to_owned()))
    }

    /// Copies it into `scratch`. It is run by `pattern`, with the copy's path in place of `{}` or at the end, or else
    /// as its language needs.
    pub fn prepare(&self, pattern: &[OsString], scratch: &Path) -> Result<Launch, Box<Conclusion>> {
        let path = self.copy_into(scratch)?;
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

/// The file that lies least deep in a folder, of those whose path ends in `wanted`, in any case.
fn find(folder: &Path, wanted: &Path) -> Result<PathBuf, Box<Conclusion>> {
    let lower = |path: &Path| PathBuf::from(path.to_string_lossy().to_lowercase());
    let (ending, mut level) = (lower(wanted.strip_prefix(".").unwrap_or(wanted)), vec![folder.to_owned()]);
    while !level.is_empty() {
        level = level.iter().flat_map(|path| listing(path).unwrap_or_default()).collect();
        match level.iter().filter(|path| lower(path).ends_with(&ending) && path.is_file()).collect::<Vec<_>>()[..] {
            [] => {}
            [file] => return Ok(file.clone()),
            [one, other, ..] => {
                let [one, other] = [one, other].map(|path| path.strip_prefix(folder).unwrap_or(path).display());
                return Err(not_audited(&format!("it holds both {one} and {other}; remove one")));
            }
        }
    }
    Err(not_audited(&format!("it holds no file called {}.", wanted.display())))
}

fn not_audited(reason: &str) -> Box<Conclusion> {
    Conclusion::bare(Status::BadInput, NOT_AUDITED, reason).into()
}
