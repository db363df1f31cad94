//! `noughts prove` and `noughts verify`.

#[cfg(unix)]
mod outputs;
mod stored;

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{Run, noughts};

/// A folder for a proof and its work.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().to_owned()
    }

    /// `WORK` stands for the work folder.
    fn args(&self, words: &str) -> Vec<String> {
        let words = words.split(' ').map(|word| if word == "WORK" { self.path("work") } else { word.to_owned() });
        ["prove".into(), "--output".into(), self.path("proof")].into_iter().chain(words).collect()
    }

    fn prove(&self, words: &str) -> Run {
        noughts(&self.args(words).iter().map(String::as_str).collect::<Vec<_>>(), "")
    }

    /// Runs a line of bash in the folder.
    #[cfg(unix)]
    fn shell(&self, line: &str) -> Run {
        let line = format!("noughts() {{ \"$0\" \"$@\"; }}; {line}");
        let mut bash = Command::new("bash");
        let output = bash.args(["-c", &line, env!("CARGO_BIN_EXE_noughts")]).current_dir(&self.0).output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run { code: output.status.code(), stdout, stderr }
    }

    /// The name of everything in the folder, and the checksum of each file.
    #[cfg(unix)]
    fn files(&self) -> String {
        self.shell("find . -type f -exec cksum {} + -o -print | sort").stdout
    }

    fn verify(&self) -> Run {
        noughts(&["verify", &self.path("proof"), "--format", "json"], "")
    }

    #[track_caller]
    fn proven(&self, words: &str) -> Value {
        let (made, checked) = (self.prove(words), self.verify());
        assert_eq!((made.code, checked.code), (Some(0), Some(0)), "{words}: {}{}", made.stderr, checked.stdout);
        checked.records()[0]["result"].clone()
    }

    fn parts(&self) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.path("work/parts")).into_iter().flatten();
        entries.map(|entry| entry.unwrap().path()).filter(|path| path.extension().is_none()).collect()
    }

    fn has_proof(&self) -> bool {
        Path::new(&self.path("proof")).exists()
    }
}

#[track_caller]
fn assert_refused(run: &Run, words: &str) {
    assert!(run.code == Some(2) && run.stderr.contains(words), "{:?}: {}", run.code, run.stderr);
}

#[test]
fn proves_wins_draws_and_finished_games_in_both_forms_and_in_parts() {
    for (board, result) in [
        ("3x3", "draw"),
        ("4x3 --first o", "O"),
        ("--moves b2,b1", "X"),
        ("XX./OO./X..", "O"),
        ("4x4 -k 3 --rules gravity", "X"),
        ("4x4 --rules gravity", "draw"),
        ("..../XX../OO.. -k 3 --rules gravity --turn o", "O"),
        ("4x3 --rules exact", "X"),
        ("XX.X/OO.O -k 3 --rules exact", "draw"),
        ("6x2 --rules renju", "draw"),
        ("XXX.XX/OXOXOX --rules renju --turn x", "O"),
        ("XX./.../... --turn o", "X"),
        ("OO../..../..../.... --turn o", "draw"),
        ("XXX/.../... --turn x", "X"),
        ("XXX/OO./...", "X"),
        ("XOX/XOO/OXX", "draw"),
        ("2x2 -k 1", "X"),
        ("6x5 -k 4", "X"),
        ("5x5 -k 4", "draw"),
        ("9x9 -k 9", "draw"),
        ("12x11 -k 3", "X"),
    ] {
        for form in ["", " --text", " --work WORK --claim-nodes 1", " --work WORK --claim-nodes 1 --text"] {
            assert_eq!(Desk::new().proven(&format!("{board}{form}")), result, "{board}{form}");
        }
    }
}

#[test]
fn records_name_the_rules_and_a_set_up_position() {
    let desk = Desk::new();
    for run in [desk.prove("XX./... -k 3 --rules exact --turn x --format json"), desk.verify()] {
        let record = &run.records()[0];
        assert!(record["rules"] == "exact" && record["set_up"] == true && record["result"] == "X", "{record}");
    }
}

#[test]
fn a_step_that_does_not_follow_exits_1_and_another_file_exits_2() {
    let desk = Desk::new();
    desk.proven("XX./OO./... --text");
    let text = fs::read_to_string(desk.path("proof")).unwrap();
    fs::write(desk.path("proof"), text.replace("play c1", "play c2")).unwrap();
    assert_refused(&desk.verify(), "line 4 has nothing");
    fs::write(desk.path("proof"), text.replace("play c1", "play a2")).unwrap();
    let run = desk.verify();
    let expected = json!({"valid": false, "board": "XX./OO./...", "k": 3, "first": "X", "rules": "freestyle", "result": "X",
        "step": 3, "position": "XX./OO./...", "reason": "the cell is taken"});
    assert_eq!((run.code, &run.records()[0]), (Some(1), &expected));
    assert_refused(&noughts(&["verify", "-"], "hello"), "not a proof");
    assert_refused(&noughts(&["verify", &desk.path("absent")], ""), "can't open");
}

#[test]
fn a_limit_exits_3_and_leaves_the_old_file_alone() {
    for form in ["", " --work WORK"] {
        let desk = Desk::new();
        desk.proven("3x3 --text");
        let old = fs::read_to_string(desk.path("proof")).unwrap();
        assert_eq!(desk.prove(&format!("9x9 --time-limit 0.05{form}")).code, Some(3));
        assert_eq!(fs::read_to_string(desk.path("proof")).unwrap(), old);
        assert_eq!(fs::read_dir(desk.0.path()).unwrap().count(), 1 + usize::from(!form.is_empty()));
    }
}

#[test]
fn an_output_that_cannot_be_written_is_refused_before_the_search() {
    let desk = Desk::new();
    for output in [desk.path("absent/proof"), desk.path("")] {
        assert_refused(&noughts(&["prove", "9x9", "--output", &output], ""), "can't write");
        assert_refused(
            &noughts(&["prove", "9x9", "--output", &output, "--work", &desk.path("work")], ""),
            "can't write",
        );
    }
}

#[test]
fn a_killed_run_goes_on_and_a_second_run_is_kept_out() {
    let (desk, words) = (Desk::new(), "8x4 --work WORK --claim-nodes 5000 --threads 1");
    fs::create_dir(desk.path("work")).unwrap();
    let lock = fs::File::create(desk.path("work/lock")).unwrap();
    lock.lock().unwrap();
    assert_refused(&desk.prove(words), "another run");
    lock.unlock().unwrap();

    let mut run = Command::new(env!("CARGO_BIN_EXE_noughts"));
    let mut run = run.args(desk.args(words)).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    while desk.parts().len() < 20 {
        assert!(run.try_wait().unwrap().is_none() || desk.parts().len() >= 20);
        std::thread::sleep(Duration::from_millis(1));
    }
    run.kill().and(run.wait()).unwrap();
    // Each part records its own time, so one that was done again would differ.
    let kept: Vec<_> = desk.parts().into_iter().map(|path| (fs::read(&path).unwrap(), path)).collect();
    assert_eq!(desk.proven(words), "draw");
    assert!(kept.iter().all(|(bytes, path)| fs::read(path).unwrap() == *bytes));
}

#[test]
fn damaged_parts_are_done_again() {
    let (desk, words) = (Desk::new(), "7x4 --work WORK --claim-nodes 2000");
    desk.proven(words);
    let parts = desk.parts();
    assert!(parts.len() > 20);
    for (index, path) in parts.iter().enumerate() {
        let mut bytes = fs::read(path).unwrap();
        let middle = bytes.len() / 2;
        match index % 5 {
            0 => bytes.truncate(middle),
            1 => bytes[middle] ^= 1,
            2 => bytes.clear(),
            3 => bytes = fs::read(&parts[(index + 1) % parts.len()]).unwrap(),
            _ => {}
        }
        fs::write(path, bytes).unwrap();
    }
    assert_eq!(desk.proven(words), "draw");
}

/// A limit on the size of files fails a write as a full disk does.
#[test]
#[cfg(unix)]
fn a_run_goes_on_after_a_failed_write() {
    let (desk, words) = (Desk::new(), "7x4 --work WORK --claim-nodes 2000");
    let mut shell = Command::new("sh");
    shell.args(["-c", "trap '' XFSZ; ulimit -f 2; exec \"$@\"", "sh", env!("CARGO_BIN_EXE_noughts")]);
    let output = shell.args(desk.args(words)).output().unwrap();
    assert!(String::from_utf8(output.stderr).unwrap().contains("run the same command again"));
    assert!(output.status.code() == Some(2) && !desk.has_proof() && !desk.parts().is_empty());
    assert_eq!(desk.proven(words), "draw");
}

#[test]
fn a_folder_of_other_work_is_refused() {
    let desk = Desk::new();
    desk.proven("4x4 --work WORK");
    for other in ["4x4 -k 3", "4x4 --first o", "4x3", "4x4 --rules exact", "4x4 --rules gravity"] {
        assert_refused(&desk.prove(&format!("{other} --work WORK")), "another position");
    }
    let label = desk.path("work/noughts-work");
    fs::write(&label, fs::read_to_string(&label).unwrap().replace("work 2", "work 3")).unwrap();
    assert_refused(&desk.prove("4x4 --work WORK"), "another version");
    fs::write(&label, "").unwrap();
    assert_refused(&desk.prove("4x4 --work WORK"), "damaged");
    fs::remove_file(&label).unwrap();
    assert!(desk.prove("4x4 --work WORK").stderr.contains("going on from 1 finished"));
    assert_refused(&noughts(&["prove", "4x4", "-o", &desk.path("proof"), "--work", &desk.path("")], ""), "other files");
}

#[test]
fn work_on_an_open_board_finds_the_win_of_either_side() {
    for (words, winner) in [("f8d7f9h10 --first o", "O"), ("f8d7f9h10", "X"), ("a1h8o1i8a15h9o15i9", "O")] {
        let words = format!("15x15 --moves {words} --work WORK --threads 1 --claim-nodes 20000 --time-limit 300");
        assert_eq!(Desk::new().proven(&words), winner);
    }
}

#[test]
fn wins_on_open_boards_have_proofs_under_exact_and_renju() {
    for words in ["exact", "renju", "exact --work WORK --claim-nodes 20000", "renju --work WORK --claim-nodes 20000"] {
        assert_eq!(Desk::new().proven(&format!("15x15 --moves h8a1i8a15h9o1 --rules {words}")), "X");
    }
}

#[test]
fn a_search_that_thrashes_its_memory_names_the_flag() {
    let desk = Desk::new();
    for args in
        [vec!["solve".into(), "9x9".into()], desk.args("9x9"), desk.args("9x9 --work WORK --claim-nodes 999999999")]
    {
        let mut run = Command::new(env!("CARGO_BIN_EXE_noughts"));
        let run = run.args(args).args(["--memory=1", "--threads=1", "--time-limit=300"]).stdout(Stdio::null());
        let mut run = run.stderr(Stdio::piped()).spawn().unwrap();
        let warned = BufReader::new(run.stderr.take().unwrap()).lines().any(|line| line.unwrap().contains("--memory"));
        run.kill().and(run.wait()).unwrap();
        assert!(warned);
    }
    assert!(!desk.prove("7x4").stderr.contains("--memory"));
}

#[test]
fn an_estimate_is_near_the_number_of_claims_that_a_run_makes() {
    let (desk, limits) = (Desk::new(), "7x4 --claim-nodes 1000 --threads 1");
    let estimate = desk.prove(&format!("{limits} --estimate --format json")).records()[0]["claims"].as_f64().unwrap();
    assert!(!desk.has_proof());
    desk.proven(&format!("{limits} --work WORK"));
    let ratio = estimate / desk.parts().len() as f64;
    assert!((0.3..3.0).contains(&ratio), "{estimate} claims were predicted, and {} made", desk.parts().len());
}
