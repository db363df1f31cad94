//! Where a proof goes, and what it leaves alone.

use std::fs;
use std::os::unix::fs::symlink;

use super::Desk;

const GAME: &str = "(;GM[4]SZ[15];B[fh];W[dg];B[fi];W[hj])\n";

#[test]
fn no_file_but_a_proof_is_replaced() {
    for line in [
        "noughts prove 3x3 -o game.sgf",
        "noughts prove 3x3 -o game.sgf --work work",
        "noughts prove 3x3 -o link",
        "noughts prove 3x3 -o dangling",
        "noughts prove 3x3 -o guarded",
    ] {
        let desk = Desk::new();
        fs::write(desk.path("game.sgf"), GAME).unwrap();
        symlink("game.sgf", desk.path("link")).and_then(|()| symlink("absent", desk.path("dangling"))).unwrap();
        assert_eq!(desk.shell("noughts prove 2x2 -k 2 -o guarded && chmod a-w guarded").code, Some(0));
        let before = desk.files();
        super::assert_refused(&desk.shell(line), "give --output another name");
        assert_eq!(desk.files(), before, "{line}");
    }
}

#[test]
fn the_files_of_a_work_folder_are_not_replaced() {
    let desk = Desk::new();
    desk.proven("4x4 --work WORK");
    symlink("work/lock", desk.path("link")).unwrap();
    let (before, part) = (desk.files(), desk.parts()[0].display().to_string());
    for output in ["work/lock", "work/noughts-work", "work/parts/new", "work/parts/../lock", "link", &part] {
        for work in ["", "--work work"] {
            super::assert_refused(&desk.shell(&format!("noughts prove 4x4 {work} -o {output}")), "--work folder");
        }
    }
    assert_eq!(desk.files(), before);
    super::assert_refused(&desk.shell("noughts prove 4x4 --work new -o new/lock"), "--work folder");
    assert_eq!(desk.shell("noughts prove 4x4 --work work -o work/4x4.proof").code, Some(0));
}

#[test]
fn a_proof_or_an_empty_file_is_replaced_through_a_link() {
    let line = ": > p && ln -s p link && noughts prove 3x3 -o p && noughts prove 4x3 -o link && noughts verify p";
    assert!(Desk::new().shell(line).stdout.contains("X can force a win on the empty 4x3"));
}

#[test]
fn a_file_that_takes_the_name_during_the_search_is_kept_and_so_is_the_proof() {
    let desk = Desk::new();
    let line = "noughts prove 8x4 --threads 1 -o p & until ls *.partial; do :; done; echo mine > p; wait $!";
    super::assert_refused(&desk.shell(line), "the proof is in");
    assert_eq!(desk.shell("cat p; noughts verify *.partial").stdout.get(..10), Some("mine\nValid"));
}

#[test]
fn an_open_file_is_appended_to() {
    for output in ["- >>", "/dev/stdout >>", "/dev/stderr 2>>", "/dev/fd/3 3>>"] {
        let line = format!("echo first > log; noughts prove 3x3 --text -o {output} log; head -1 log");
        let run = Desk::new().shell(&format!("{line} && tail -n +2 log | noughts verify -"));
        assert!(run.code == Some(0) && run.stdout.contains("first\nValid"), "{output}: {}{}", run.stdout, run.stderr);
    }
}

#[test]
fn a_proof_is_verified_unless_that_is_declined() {
    for (words, verified) in [("4x4", true), ("4x4 --work WORK", true), ("4x4 --no-verify", false)] {
        let run = Desk::new().prove(&format!("{words} --format json"));
        assert_eq!((run.code, &run.records()[0]["verified"]), (Some(0), &verified.into()), "{words}");
    }
}

/// The checksum of a part is no secret, so only the check of the whole proof finds this.
#[test]
fn a_proof_that_fails_its_check_is_not_written() {
    let desk = Desk::new();
    desk.proven("4x4 --work WORK");
    let mut part = fs::read(&desk.parts()[0]).unwrap();
    part.truncate(part.iter().position(|&byte| byte == b'\n').unwrap() + 1);
    let mut sum = flate2::Crc::new();
    sum.update(&part);
    fs::write(&desk.parts()[0], [&part[..], &sum.sum().to_le_bytes()].concat()).unwrap();
    fs::remove_file(desk.path("proof")).unwrap();
    let run = desk.prove("4x4 --work WORK");
    assert!(run.code == Some(1) && run.stderr.contains("no lemma") && !desk.has_proof(), "{}", run.stderr);
}

#[cfg(target_os = "linux")]
#[test]
fn lack_of_memory_is_no_verdict() {
    let desk = Desk::new();
    desk.proven("8x4");
    let run = desk.shell("noughts verify proof --memory 1");
    assert!(run.code == Some(3) && run.stdout.is_empty() && run.stderr.contains("raise --memory"), "{}", run.stderr);
    let runs =
        [2, 3, 4, 6, 8, 16, 32, 64].map(|mib| desk.shell(&format!("ulimit -d {}; noughts verify proof", mib << 10)));
    for run in &runs {
        assert!(matches!(run.code, Some(0 | 3)) && !run.stderr.contains("damaged"), "{:?} {}", run.code, run.stderr);
    }
    assert_eq!((runs[0].code, runs[7].code), (Some(3), Some(0)));
}
