use crate::support::noughts;

const SAMPLE: &str = "3\n1 2 1\n2 1 2\n0 0 0\n2 1 1\n0 2 1\n0 0 2\n0 0 0\n0 0 0\n0 0 0\n";

#[test]
fn answers_the_sample_however_it_was_saved() {
    let texts = [
        SAMPLE.to_owned(),
        SAMPLE.trim().replace('\n', " "),
        SAMPLE.replace('\n', "\r\n"),
        SAMPLE.replace('\n', "\r"),
        SAMPLE.replace(' ', "\u{a0}"),
        SAMPLE.replace([' ', '\n'], "\u{3000}"),
        format!("\u{feff}{SAMPLE}"),
    ];
    let utf16 = [
        format!("\u{feff}{SAMPLE}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        format!("\u{feff}{SAMPLE}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for input in texts.map(String::into_bytes).into_iter().chain(utf16) {
        let run = noughts(&["judge"], input.clone());
        assert_eq!((run.code, &*run.stdout, &*run.stderr), (Some(0), "3\n-4\n0\n", ""), "{}", input.escape_ascii());
    }
}

#[test]
fn warns_once_of_boards_with_o_to_move() {
    let run = noughts(&["judge"], "2  1 0 0 0 0 0 0 0 0  1 1 0 2 2 0 1 0 0");
    assert_eq!((run.code, &*run.stdout, run.stderr.matches("warning").count()), (Some(0), "0\n-4\n", 1));
}

#[test]
fn stops_at_a_fault_after_the_answers_before_it() {
    for (input, answers, message) in [
        ("", "", "the input is empty"),
        ("x", "", "line 1: \"x\" is not a count"),
        ("1\n0 0 0\n3 0 0\n0 0 0\n", "", "line 3: 3 is not a cell; use 0, 1 or 2"),
        ("1\n120\n000\n000\n", "", "line 2: 120 is not a cell; use 0, 1 or 2, with spaces"),
        ("2\n0 0 0 0 0 0 0 0 0\n1 1 0 0 0 0 0 0 0\n", "0\n", "line 3: in board 2, X has moved twice"),
        ("1\n2 0 0 0 0 0 0 0 0\n", "", "O has one more mark"),
        ("2\n0 0 0 0 0 0 0 0 0\n1 2\n", "0\n", "line 3: the input ends with 2 of the 9 numbers of board 2"),
        ("1\n0 0 0 0 0 0 0 0 0\n0 0 0 0 0 0 0 0 0\n", "0\n", "line 3: 0 comes after the last board"),
    ] {
        let run = noughts(&["judge"], input);
        assert_eq!((run.code, &*run.stdout), (Some(2), answers), "{input}");
        assert!(run.stderr.contains(message), "{input}: {}", run.stderr);
    }
}

#[test]
fn suspects_a_count_that_is_fused_with_the_first_row() {
    let run = noughts(&["judge"], SAMPLE.replacen('\n', "", 1));
    assert!(run.code == Some(2) && run.stderr.contains("31 looks like the count 3 fused"), "{}", run.stderr);
}
