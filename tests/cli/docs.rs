//! The manual's examples do what it says.

use std::fs;
use std::path::{Path, PathBuf};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn pages() -> Vec<PathBuf> {
    let docs = fs::read_dir(Path::new(ROOT).join("docs")).unwrap().map(|entry| entry.unwrap().path());
    docs.filter(|path| path.is_file()).chain([Path::new(ROOT).join("README.md")]).collect()
}

/// A line of `...` stands for any lines.
#[cfg(unix)]
fn matches(shown: &[&str], printed: &[&str]) -> bool {
    match shown {
        [] => printed.is_empty(),
        ["...", rest @ ..] => (0..=printed.len()).any(|skipped| matches(rest, &printed[skipped..])),
        [line, rest @ ..] => printed.first() == Some(line) && matches(rest, &printed[1..]),
    }
}

#[test]
#[cfg(unix)]
fn console_examples_print_what_is_shown() {
    use std::env;
    use std::process::Command;

    let installed = Path::new(env!("CARGO_BIN_EXE_noughts")).parent().unwrap();
    let path = format!("{}:{}", installed.display(), env::var("PATH").unwrap());
    let mut examples = 0;
    for page in pages() {
        for block in fs::read_to_string(&page).unwrap().split("```console\n$ ").skip(1) {
            let lines: Vec<&str> = block.lines().take_while(|&line| line != "```").collect();
            let mut shell = Command::new("sh");
            shell.args(["-c", lines[0]]).current_dir(ROOT).env("PATH", &path).env("PYTHONDONTWRITEBYTECODE", "1");
            let output = shell.output().unwrap();
            let printed = String::from_utf8(output.stdout).unwrap();
            let is_right = output.status.success() && matches(&lines[1..], &printed.lines().collect::<Vec<_>>());
            assert!(is_right, "in {}, `{}` printed:\n{printed}", page.display(), lines[0]);
            examples += 1;
        }
    }
    assert!(examples >= 8, "only {examples} examples were found");
}

#[test]
fn links_lead_to_files() {
    for page in pages() {
        for link in fs::read_to_string(&page).unwrap().split("](").skip(1) {
            let target = link.split([')', '#']).next().unwrap();
            assert!(target.is_empty() || page.with_file_name(target).exists(), "{} links to {target}", page.display());
        }
    }
}

#[test]
fn the_rust_example_is_the_one_that_the_library_runs_as_a_doctest() {
    let read = |page: &str| fs::read_to_string(Path::new(ROOT).join(page)).unwrap();
    let readme = read("README.md");
    let (example, _) = readme.split_once("```rust\n").unwrap().1.split_once("```").unwrap();
    assert!(read("crates/core/README.md").contains(example));
}
