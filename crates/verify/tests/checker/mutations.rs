//! Valid proofs, altered at random. The checker may accept one only if its result is still true.

use fastrand::Rng;

use crate::check;
use crate::forgeries::proof;
use crate::minimax::Minimax;

/// Between them, these use every kind of step.
const VALID: [(&str, &str); 5] = [
    ("X.O/.O./..X 3 X X", "lemma @ X moves X wins play a3 pass play a2 if a2 play b3 end"),
    ("XX./OO./... 3 X not-O", "lemma @ X moves X holds play c1"),
    ("XX./XOO/.O. 3 O X", "lemma @ O moves X wins like c3 name n play a3 if c3 again n if a3 play c1 end"),
    (
        ".../.O./.X. 3 X not-X",
        "lemma @ X moves O holds pass play c3 pairs b1-c1,a1-a2 pass play a3 pairs a1-b1,c1-c2
         if a1 potential if c1 potential dominated",
    ),
    (
        "X.../.O.. 3 X draw",
        "lemma @ X moves X holds play c2 cite\nlemma X.../.OX. O moves X holds pairs b1-c1\n\
         lemma @ X moves O holds pass play b1 potential like b1 play c1 potential end",
    ),
];
const WORDS: &str = "X O wins holds draw not-X not-O play if like pass end dominated cite potential a1 b2 c1 a3 c3 2 3";

fn mutate(text: &str, random: &mut Rng) -> String {
    let mut words: Vec<String> =
        text.replace('\n', " \n ").split(' ').filter(|word| !word.is_empty()).map(String::from).collect();
    let (at, other) = (random.usize(2..words.len()), random.usize(2..words.len()));
    match random.u8(..8) {
        0 => drop(words.drain(at..(at + random.usize(1..5)).min(words.len()))),
        1 => words[at] = words[other].clone(),
        2 => words[at] = random.choice(WORDS.split(' ').collect::<Vec<_>>()).unwrap().into(),
        3 => words[8] = random.choice(["X", "O", "draw", "not-X", "not-O"]).unwrap().into(),
        // The same change to the board wherever it stands, so that the steps are put to the test.
        _ => {
            let mut board = words[2].clone().into_bytes();
            let [from, to] = [(); 2].map(|()| random.usize(..board.len()));
            if board[from] != b'/' && board[to] != b'/' {
                board.swap(from, to);
            }
            return text.replace(&words[2], str::from_utf8(&board).unwrap());
        }
    }
    words.join(" ").replace("\n ", "\n")
}

#[test]
fn no_mutation_proves_what_minimax_denies() {
    let (mut random, mut minimax, mut altered_yet_valid) = (Rng::with_seed(1), Minimax::default(), 0);
    for (header, lemmas) in VALID {
        let valid = proof(header, lemmas);
        assert!(check(&valid).is_ok() && minimax.agrees(&valid), "{valid}{:?}", check(&valid));
        let mut current = valid.clone();
        for _ in 0..3_000 {
            let once = mutate(&current, &mut random);
            let altered =
                if random.bool() && once.split_whitespace().count() > 9 { mutate(&once, &mut random) } else { once };
            if check(&altered).is_ok() {
                assert!(minimax.agrees(&altered), "{altered}");
                altered_yet_valid += usize::from(altered.split_whitespace().ne(valid.split_whitespace()));
                current =
                    if altered.split_whitespace().count() > 9 && random.u8(..8) > 0 { altered } else { valid.clone() };
            }
        }
    }
    assert!(altered_yet_valid > 300, "only {altered_yet_valid} altered proofs were valid");
}
