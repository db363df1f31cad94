//! Runs a program in its own folder, where it finds the files beside it.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{self, Path, PathBuf};

/// The folder of a program whose `last_words` name a file that lies beside it, and not where it was run.
pub fn missed_by(command: &[OsString], last_words: &str) -> Option<PathBuf> {
    let files = || command.iter().map(Path::new).filter(|path| path.is_file());
    let is_missed = |name: &OsStr| {
        let is_named =
            |name: &str| last_words.split(|c: char| c.is_whitespace() || "'\":/".contains(c)).any(|word| word == name);
        name.to_str().is_some_and(is_named) && !Path::new(name).exists() && files().all(|file| !file.ends_with(name))
    };
    let has_missed_file =
        |folder: &&Path| fs::read_dir(folder).into_iter().flatten().flatten().any(|it| is_missed(&it.file_name()));
    path::absolute(files().rev().filter_map(Path::parent).find(has_missed_file)?).ok()
}

/// A command whose paths mean the same in any folder.
pub fn anchored(command: &[OsString]) -> Vec<OsString> {
    let anchor = |(place, word): (usize, &OsString)| {
        let text = word.to_string_lossy();
        // A program's bare name is looked up on the PATH, and a bare word is seldom meant as a file.
        let is_path = text.contains(path::is_separator) || place > 0 && text.contains('.');
        path::absolute(word).ok().filter(|path| is_path && path.exists()).map_or_else(|| word.clone(), Into::into)
    };
    command.iter().enumerate().map(anchor).collect()
}
