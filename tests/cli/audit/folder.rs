//! A folder of programs, in one table.

use std::fs;

use tempfile::TempDir;

#[cfg(unix)]
use super::LEARNER;
use super::PATIENT;
use crate::support::{Run, noughts};

pub fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

fn audit(words: &str, folder: &TempDir, command: &[&str]) -> Run {
    let flags = ["--timeout", PATIENT, "--folder", folder.path().to_str().unwrap(), "--"];
    noughts(&[&["audit"], &words.split(' ').collect::<Vec<_>>()[..], &flags, command].concat(), "")
}

#[test]
fn each_program_is_built_and_run_as_its_language_needs() {
    let java = "package ttt;\n// This class is public.\npublic class Main {\n  public static class Node {}\n  \
                public static void main(String[] a) { System.out.println(\"b2\"); }\n}";
    let class = folder(&[
        ("ada/bot.py", include_str!("../../../examples/python/bot.py")),
        ("ada/tictactoe.py", include_str!("../../../examples/python/tictactoe.py")),
        ("bo/src/bot.cpp", include_str!("../../../examples/cpp/bot.cpp")),
        ("bo/src/minimax.hpp", include_str!("../../../examples/cpp/minimax.hpp")),
        ("cy.java", java),
        ("di.c", "int main() { return missing; }"),
        ("ed/one.py", ""),
        ("ed/two.py", ""),
        ("fay.c", "int best(void) { return 4; }"),
        ("marks.txt", ""),
        (".hidden.py", ""),
    ]);
    let run = audit("bot --keep-alive --as x --threads 1 --format json", &class, &[]);
    let records = run.records();
    let rows: Vec<_> = records.iter().map(|row| [&row["program"], &row["verdict"]]).collect();
    let expected = [
        ["ada", "perfect"],
        ["bo", "perfect"],
        ["cy.java", "broken"],
        ["di.c", "compile_error"],
        ["ed", "not_audited"],
        ["fay.c", "not_audited"],
        ["marks.txt", "not_audited"],
    ];
    assert_eq!(rows, expected);
    assert!(records[2]["positions"] == 1 && records[3]["error"].as_str().unwrap().contains("missing"), "{records:?}");
    assert!(run.code == Some(2) && run.stderr.contains("2 of 7"), "{}", run.stderr);
    assert_eq!(fs::read_dir(class.path().join("ada")).unwrap().count(), 2);
}

#[cfg(unix)]
#[test]
fn a_command_runs_each_file_and_names_stay_text() {
    let class = folder(&[
        ("=1+1,\"x\"", "short-sighted"),
        ("李雷", "perfect"),
        ("crash\u{1b}[2J", "crashes"),
        ("mia", "takes-turns"),
    ]);
    let command = ["sh", "-c", r#"exec "$0" bot "$(cat "$1")""#, &LEARNER, "{}"];
    let run = audit("bot --keep-alive --format csv", &class, &command);
    let rows: Vec<_> = csv::Reader::from_reader(run.stdout.as_bytes()).records().map(Result::unwrap).collect();
    let first: Vec<&str> = rows[0].iter().take(6).collect();
    assert_eq!(
        (run.code, rows.len(), first),
        (Some(1), 4, vec!["'=1+1,\"x\"", "beatable", "775", "471", "189", "115"])
    );
    insta::assert_snapshot!("table", audit("bot --keep-alive", &class, &command).stdout);
}

#[cfg(unix)]
#[test]
fn solutions_get_a_table_too() {
    let class = folder(&[("a.sh", &format!("exec '{}' solve negated", *LEARNER)), ("b.sh", "exit 3")]);
    insta::assert_snapshot!("solutions", audit("contest --format csv", &class, &[]).stdout);
}

#[cfg(unix)]
#[test]
fn each_program_has_its_own_copy_of_the_files_beside_it() {
    let bot =
        |file: &str| format!("test \"$(cat {file})\" = b2 && echo spoilt > {file} && exec '{}' bot perfect", *LEARNER);
    let class = folder(&[
        ("ada.sh", &bot("book.txt")),
        ("bo.sh", &bot("book.txt")),
        ("book.txt", "b2"),
        ("cy/src/main.sh", &bot("own.txt")),
        ("cy/src/own.txt", "b2"),
        ("di/src/main.sh", &bot("data/own.txt")),
        ("di/data/own.txt", "b2"),
        ("ed.sh", &bot("cy/src/own.txt")),
    ]);
    let run = audit("bot --keep-alive --as x --format json", &class, &[]);
    let verdicts: Vec<_> = run.records().iter().map(|row| row["verdict"].clone()).collect();
    assert_eq!(verdicts, ["perfect", "perfect", "not_audited", "perfect", "perfect", "perfect"]);
    assert_eq!(run.code, Some(0));
    for file in ["book.txt", "cy/src/own.txt", "di/data/own.txt"] {
        assert_eq!(fs::read_to_string(class.path().join(file)).unwrap(), "b2");
    }
}

#[cfg(unix)]
#[test]
fn a_command_keeps_its_own_relative_paths() {
    let run = audit(
        "bot --keep-alive --as x --format json",
        &folder(&[("ada", "")]),
        &["python3", "-B", "examples/python/bot.py"],
    );
    assert_eq!(run.records()[0]["verdict"], "perfect");
}

#[test]
fn a_folder_with_no_programs_is_bad_input() {
    let run = audit("contest", &folder(&[]), &[]);
    assert!(run.code == Some(2) && run.stderr.contains("holds no program"), "{}", run.stderr);
    assert!(noughts(&["audit", "bot", "examples"], "").stderr.contains("put --folder before it"));
}
