use std::io::{self, Read, Write};
use std::num::NonZeroUsize;

use flate2::write::GzEncoder;
use noughts_verify::{Error, Limits, Proof};

use crate::check;

const HEADER: &str = "noughts-proof 1 X../.O./... k 3 first X result not-X\n";
const LEMMA: &str = "lemma X../.O./... X moves O holds\n  pairs b1-c1,a2-a3,b3-c3\n";

fn gzip(text: &str) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

fn valid() -> String {
    "noughts-proof 1 X.O/.O./..X k 3 first X result X
lemma X.O/.O./..X X moves X wins
  play a3
  pass play a2
  if a2 play b3
  end
"
    .to_owned()
}

/// A text that never ends.
struct Endless(Vec<u8>, usize);

impl Read for Endless {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = (&self.0[self.1..]).read(buffer)?;
        self.1 = (self.1 + count) % self.0.len();
        Ok(count)
    }
}

#[test]
fn reads_text_windows_line_ends_and_gzip_in_several_members() {
    let text = valid();
    for file in [
        text.clone().into(),
        text.replace('\n', "\r\n").into(),
        gzip(&text),
        [gzip(&text[..20]), gzip(&text[20..])].concat(),
    ] {
        assert_eq!(check::<Vec<u8>>(file).unwrap(), 1);
    }
}

#[test]
fn names_and_numbers_have_one_spelling() {
    let named = |name| valid().replace("play a3", &format!("name {name} play a3"));
    assert_eq!(check(named("n-1")).unwrap(), 1);
    for text in [named("lemma"), named("é"), valid().replace("k 3", "k +3"), valid().replace("k 3", "k 03")] {
        assert!(matches!(check(&text), Err(Error::NotAProof(_))), "{text}");
    }
}

#[test]
fn every_truncation_is_refused() {
    for file in [valid().trim_end().into(), gzip(&valid())] {
        (0..file.len()).for_each(|end| assert!(check(&file[..end]).is_err(), "{end} bytes"));
    }
}

#[test]
fn other_files_and_versions_are_no_proofs() {
    let edits = [
        ("proof 1", "proof 2"),
        ("proof 1", "proof 3"),
        ("first X", "turn X"),
        ("proof 1 X.O/.O./..X", "proof 2 X.O/.O./..X rules caro"),
        ("proof 1 X.O/.O./..X", "proof 2 X.O/.O./..X rules renju"),
        ("proof 1 X.O/.O./..X", "proof 2 X.O/.O./..X rules gravity"),
        ("k 3", "k 0"),
        ("k 3", "k 99999999999999999999"),
        ("first X", "first Z"),
        ("result X", "result X and more"),
        ("result X", "result maybe"),
        ("X.O/.O./..X k", "X.O/.O/..X k"),
        ("X.O/.O./..X k", "X.O.O...X k"),
        ("X.O/.O./..X k", "XXO/XO./..X k"),
        ("X.O/.O./..X k", "XXX/OOO/... k"),
        ("lemma X.O/", "lemma X.O./"),
        ("play a3", "play d3"),
        ("play a3", "play a0"),
        ("play a3", "play é3"),
        ("play a3", "name 1 name 2 play a3"),
        ("end", "end end"),
    ];
    let edited = edits.map(|(old, new)| valid().replacen(old, new, 1).into_bytes());
    for file in edited.into_iter().chain([Vec::new(), vec![0xff; 5000], b"XO./.X./...\n".to_vec()]) {
        assert!(matches!(check(&file), Err(Error::NotAProof(_))), "{}", String::from_utf8_lossy(&file));
    }
}

#[test]
fn an_endless_file_is_refused_in_bounded_memory() {
    let limits = Limits { threads: NonZeroUsize::new(2).unwrap(), memory_mib: 8 };
    for filler in [" ", "\n", "\0", "pass play a1 ", "a1-b1,"] {
        let file = [HEADER, LEMMA].concat();
        let file = file.as_bytes().chain(Endless(filler.repeat(1000).into(), 0));
        assert!(matches!(Proof::open(file).unwrap().check(limits), Err(Error::TooLarge)), "{filler:?}");
    }
    assert!(matches!(Proof::open(io::repeat(b'n')).err(), Some(Error::NotAProof(_))));
}

#[test]
fn names_and_citations_count_against_the_memory() {
    let header = "noughts-proof 1 .../.../... k 3 first X result draw\nlemma .../.../... X moves O holds\n";
    for step in ["if a1 cite\n", "if a1 name n play b2 cite\n"] {
        let file = [header, &step.repeat(20_000)].concat();
        let checked = Proof::open(file.as_bytes()).unwrap().check(Limits { memory_mib: 1, ..Limits::default() });
        assert!(matches!(checked, Err(Error::TooLarge)), "{checked:?}");
    }
}

#[test]
fn the_deepest_nesting_fits_the_stack() {
    let board = vec![".".repeat(26); 26].join("/");
    // All cells but one diagonal and one crossing it, so that no line is completed.
    let cells = (0..26).flat_map(|x| (0..26).map(move |y| (x, y))).filter(|(x, y)| x != y && x + y != 25);
    let steps: String = cells.map(|(x, y)| format!("play {}{} pass ", char::from(b'a' + x), y + 1)).collect();
    let file = format!("noughts-proof 1 {board} k 26 first X result X\nlemma {board} X moves X wins {steps}");
    assert!(matches!(check(file), Err(Error::NotAProof(_))));
}

#[test]
fn the_earliest_bad_step_is_named_on_any_number_of_threads() {
    let (text, bad) = (valid(), "lemma .../.../... X moves O holds potential\n");
    let lemmas = text.split_once('\n').unwrap().1.repeat(5_000);
    let file = [&text, &lemmas, bad, &lemmas, bad].concat();
    for threads in [1, 4] {
        let limits = Limits { threads: NonZeroUsize::new(threads).unwrap(), ..Limits::default() };
        let checked = Proof::open(file.as_bytes()).unwrap().check(limits);
        assert!(matches!(checked, Err(Error::Invalid { line: 25_007, .. })), "{checked:?}");
    }
}
