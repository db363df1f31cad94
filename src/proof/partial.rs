//! A file that is written under another name, and so appears whole or not at all.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use tempfile::NamedTempFile;

const PREFIX: &str = "noughts-proof-";
const SUFFIX: &str = ".partial";

/// `persist` gives it its name, and dropping it removes it. It has the permissions of any new file.
pub fn create_in(folder: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new().prefix(PREFIX).suffix(SUFFIX).make_in(folder, |path| File::create_new(path))
}

/// Removes what killed runs have left in a folder that no other run is using.
pub fn remove_all_in(folder: &Path) -> io::Result<()> {
    let is_partial = |name: &str| name.starts_with(PREFIX) && name.ends_with(SUFFIX);
    let entries = fs::read_dir(folder)?.flatten();
    let mut left = entries.filter(|entry| entry.file_name().to_str().is_some_and(is_partial));
    left.try_for_each(|entry| fs::remove_file(entry.path()))
}
