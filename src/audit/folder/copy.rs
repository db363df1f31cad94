//! A temporary copy of one program, in which it may read and write as it likes.

use std::path::{Path, PathBuf};
use std::{fs, io};

/// The files beside a program that are at most this large are copied whether or not it seems to use them.
const SMALL_BYTES: u64 = 256 << 10;

/// Copies a file or a folder into `to`, with what it may use of the things beside it. Gives the path of the copy.
pub fn with_neighbours(program: &Path, to: &Path) -> io::Result<PathBuf> {
    let text = if program.is_file() { fs::read(program)? } else { Vec::new() };
    let place = |path: &Path| to.join(path.file_name().unwrap_or_default());
    fs::create_dir(to)?;
    for neighbour in fs::read_dir(program.parent().unwrap_or(program))? {
        let path = neighbour?.path();
        let name = path.file_stem().unwrap_or_default().as_encoded_bytes();
        let is_small = path.metadata().is_ok_and(|it| it.is_file() && it.len() <= SMALL_BYTES);
        if path != program && (is_small || has_word(&text, name)) {
            // Another's file that can't be read is no reason to leave this program out.
            let _ = tree(&path, &place(&path), &mut Vec::new());
        }
    }
    tree(program, &place(program), &mut Vec::new())?;
    Ok(place(program))
}

fn has_word(text: &[u8], word: &[u8]) -> bool {
    let is_letter = |at: Option<usize>| at.and_then(|at| text.get(at)).is_some_and(u8::is_ascii_alphanumeric);
    memchr::memmem::find_iter(text, word).any(|at| !is_letter(at.checked_sub(1)) && !is_letter(Some(at + word.len())))
}

/// Links are copied as what they lead to, so that nothing is written through one. `above` holds the open folders.
fn tree(from: &Path, to: &Path, above: &mut Vec<PathBuf>) -> io::Result<()> {
    if from.is_file() {
        fs::copy(from, to)?;
    } else if from.is_dir() && !from.ends_with(".git") {
        let real = from.canonicalize()?;
        if above.iter().any(|open| open.starts_with(&real)) {
            return Ok(());
        }
        fs::create_dir(to)?;
        above.push(real);
        for entry in fs::read_dir(from)? {
            let name = entry?.file_name();
            tree(&from.join(&name), &to.join(&name), above)?;
        }
        above.pop();
    }
    Ok(())
}
