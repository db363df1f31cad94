use serde_json::json;

use crate::support::noughts;

#[test]
fn counts_positions_and_games() {
    let counts = json!({
        "positions": 5478, "unique": 765, "finished": 958, "games": 255_168,
        "x_wins": 131_184, "o_wins": 77_904, "draws": 46_080, "k": 3, "first": "X", "rules": "freestyle",
    });
    assert_eq!(noughts(&["table", "3x3", "--count"], "").records(), [counts]);
}

#[test]
fn its_rows_read_back_as_the_records_of_analyze() {
    let table = noughts(&["table", "3x3", "--unique", "--first", "o"], "").stdout;
    assert_eq!(table.lines().count(), 1 + 765);
    let analysed = noughts(&["analyze", "--file", "-", "--format", "csv"], table.clone()).stdout;
    assert_eq!(analysed.replace(",error,input_line,", ",").replace(",,,freestyle", ",freestyle"), table);
    let json = noughts(&["table", "3x3", "--unique", "--first", "o", "--format", "json"], "").stdout;
    assert_eq!(noughts(&["analyze", "--file", "-", "--format", "csv"], json).stdout, analysed);
}

#[test]
fn refuses_a_board_that_does_not_fit() {
    for (args, fix) in
        [(["table", "4x4", "--memory", "2"], "--memory 11"), (["table", "7x7", "-k", "5"], "at most 20 cells")]
    {
        let run = noughts(&args, "");
        assert_eq!((run.code, &*run.stdout), (Some(2), ""));
        assert!(run.stderr.contains(fix), "{}", run.stderr);
    }
}
