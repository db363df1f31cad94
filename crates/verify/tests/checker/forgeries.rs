//! Proofs of false results, each of which breaks one rule only.

use noughts_verify::Error;

use crate::check;
use crate::minimax::Minimax;

/// The header's words are the board, k, the first player and the result. `lemma @` stands for a lemma on that board.
pub fn proof(header: &str, lemmas: &str) -> String {
    let [board, k, first, result] = header.split(' ').collect::<Vec<_>>()[..] else { panic!("{header}") };
    format!("noughts-proof 1 {board} k {k} first {first} result {result}\n{}\n", lemmas.replace('@', board))
}

#[track_caller]
fn assert_stopped_by(rule: &str, header: &str, lemmas: &str) {
    let proof = proof(header, lemmas);
    assert!(!Minimax::default().agrees(&proof), "the result is true");
    match check(&proof) {
        Err(Error::Invalid { reason, .. }) => assert!(reason.contains(rule), "{reason}"),
        other => panic!("{other:?}"),
    }
}

macro_rules! forgeries {
    ($($name:ident: $rule:expr, $header:expr, $lemmas:expr;)*) => {$(
        #[test]
        fn $name() {
            assert_stopped_by($rule, $header, $lemmas);
        }
    )*};
}

/// O wins here by a fork at a1.
const O_FORKS: &str = ".O./OXX/... 3 O not-O";

forgeries! {
    a_move_on_a_taken_cell: "taken", "XXO/.O./... 3 X X", "lemma @ X moves X wins play c1";
    a_fork_that_ignores_a_threat: "can complete a line", "X../OO./..X 3 X X",
        "lemma @ X moves X wins play c1 pass play b1 if b1 play c2 end";
    a_win_on_a_full_board: "no move is answered", "XOX/XOO/OX. 3 X X", "lemma @ X moves X wins play c3 end";
    a_reply_left_out: "not answered", "XX./.O./... 3 X X", "lemma @ O moves X wins if a2 play c1 end";

    domination_that_forgets_the_provers_lines: "c1 is not answered", "XX./OOX/..O 3 O X",
        "lemma @ O moves X wins pass play c1 dominated";
    domination_that_forgets_the_opponents_lines: "a1 is not answered", O_FORKS,
        "lemma @ O moves X holds pass play a1 pairs a3-b3 if a3 play a1 potential if b3 play a1 potential dominated";

    a_win_by_pairs: "proves no win", "XOX/XOO/OX. 3 X X", "lemma @ X moves X wins pairs a1-b1";
    pairs_that_share_a_cell: "paired twice", O_FORKS, "lemma @ O moves X holds pairs a1-c1,a1-a3,b3-c3";
    a_cell_paired_with_itself: "paired twice", "XX./OO./... 3 X not-X", "lemma @ X moves O holds pairs c1-c1,a3-b3";
    a_line_without_a_pair: "no pair", O_FORKS, "lemma @ O moves X holds pairs a1-c1,b3-c3";
    a_pair_on_a_mark: "no pair", O_FORKS, "lemma @ O moves X holds pairs b1-c1,a1-a2,b3-c3";
    a_spare_outside_its_line: "no pair", O_FORKS,
        "lemma @ O moves X holds pass play a3 pairs a1-c1-c3 pass play a1 pairs a3-b3-c3 end";
    a_spare_from_a_pair_without_one: "not answered", "X.XOO/OOXXX/X...O/.XOXO/.OX.O 4 X not-X",
        "lemma @ X moves O holds pass play b3 pairs d3-d5,c3-a5 pass play c3 pairs d3-d5 pass play d3 pairs c3-a5
         pass play a5 pairs d3-d5,b3-c3-d3 pass play d5 pairs c3-a5,b3-d3-c3 end";
    spares_in_a_circle: "not answered", "..X../X.OO./XXXO./O.OXX/O.OXO 4 X not-X",
        "lemma @ X moves O holds pass play a1 pairs b1-d1-e1,b2-b4,e1-e2-e3 pass play a1 pairs d1-e1,b1-b2-b4,e2-e3,b4-b5-b2
         pass play b2 pairs a1-b1-d1,d1-e1-b1,e2-e3 end";

    a_win_by_potential: "proves no win", "XOX/XOO/OX. 3 X X", "lemma @ X moves X wins potential";
    a_potential_of_a_half_on_the_opponents_turn: "too high", "XX./OOX/XOO 3 X not-X", "lemma @ X moves O holds potential";
    a_potential_of_one_on_the_provers_turn: "too high", "XX./XOO/.O. 3 O not-X", "lemma @ O moves O holds potential";

    a_result_without_a_lemma: "no lemma", ".../.../... 3 X X", "";
    a_citation_without_a_lemma: "no lemma", ".../.../... 3 X X", "lemma @ X moves X wins play b2 cite";
    a_lemma_that_cites_itself: "fewer live cells", ".../.../... 3 X X", "lemma @ X moves X wins cite";
    mirror_images_that_cite_each_other: "fewer live cells", "X../.../... 3 X X",
        "lemma @ O moves X wins cite\nlemma ..X/.../... O moves X wins cite";
    a_lemma_with_another_goal: "no lemma", "XOX/XOO/OX. 3 X X", "lemma @ X moves X holds potential";
    a_lemma_for_another_prover: "no lemma", "XX./OO./... 3 X O", "lemma @ X moves X wins play c1";
    a_lemma_with_another_turn: "no lemma", "XX./OO./... 3 X O", "lemma @ O moves O wins play c2";
    a_lemma_with_other_marks: "no lemma", "X..O/OO.X 3 O X", "lemma X..O/XX.O X moves X wins play c2";

    a_name_from_another_position: "no finished step", "XX./.O./... 3 X X",
        "lemma @ O moves X wins pass name w play c1 if c1 again w end";
    a_step_that_names_itself: "no finished step", ".../.../... 3 X X", "lemma @ X moves X wins name w again w";

    a_zone_without_the_provers_move: "c1 is not answered", "XX./.O./... 3 X X", "lemma @ O moves X wins pass play c1 end";
    a_zone_without_the_opponents_threats: "not answered", "X../.O./..X 3 X X",
        "lemma @ O moves X wins
         pass play c1 pass play b1 if b1 play c2 end
         pass play a3 pass play a2 if a2 play b3 end end";
    a_zone_without_the_listed_replies: "not answered", "..../O..O/X..X 3 O X",
        "lemma @ O moves X wins
         pass play b2 pass play c1 if c1 play b1 pass play b3 if b3 play c2 end end
         pass play c2 pass play b1 if b1 play c1 pass play c3 if c3 play b2 end end end";
    a_zone_that_allows_one_extra_mark_under_two_passes: "not answered",
        "........../........../........../........../.......... 3 O X",
        "lemma @ O moves X wins
         pass play c3 pass play b3 pass play a3 if a3 play d3 end pass play c2 pass play c1 if c1 play c4 end end
         pass play h3 pass play g3 pass play f3 if f3 play i3 end pass play h2 pass play h1 if h1 play h4 end end end";
    a_zone_without_its_pairs: "not answered", O_FORKS,
        "lemma @ O moves X holds pass play a1 pairs a3-b3 pass play a3 pairs a1-c1 end";
    a_zone_without_the_lines_of_its_potential: "not answered", O_FORKS,
        "lemma @ O moves X holds pass play a1 potential pass play a3 potential end";
    a_zone_from_a_citation: "not answered", O_FORKS,
        "lemma @ O moves X holds pass play a1 cite pass play a3 cite end
lemma XO./OXX/... O moves X holds potential
lemma .O./OXX/X.. O moves X holds potential";
    a_zone_from_dominated_replies: "is not answered", "O.OXX/...O./X.XOO/OOXXX/X.OOX 4 O not-O",
        "lemma @ O moves X holds pass play c2 pass play b3 potential dominated if c2 play b2 if b3 play b2 end";
    a_name_without_its_zone: "not answered", O_FORKS, "lemma @ O moves X holds pass name n play a1 potential pass again n end";

    stealing_after_the_first_move: "no lemma", "XX./OO./X.. 3 X draw", "lemma @ O moves O holds play c2";
    stealing_by_the_second_player: "no lemma", "../.. 2 X draw",
        "lemma @ X moves X holds play a1 pass play b1 if b1 play a2 end";
    a_draw_after_a_win: "ended otherwise", "XXX/OO./... 3 X draw", "";
}

/// X could complete six at once, but first makes `waits` idle moves, and O has a line that needs `needs` cells.
fn dawdling(waits: usize, needs: usize) -> String {
    let line = format!("{}{}X", "O".repeat(6 - needs), ".".repeat(needs));
    // Every line of these rows is blocked. They balance the marks.
    let ballast = format!("OOOXO../{:.<3}X...", "O".repeat(needs - 2));
    let board = format!(".XXXXX./{line}/...X.../{ballast}");
    let mut answers = "if a1 play g1 if g1 play a1 end".to_owned();
    let mut steps = format!("pass play a1 {answers}");
    for cell in &["a3", "b3", "c3", "e3"][..waits] {
        answers = format!("if {cell} play a1 {answers}");
        steps = format!("pass play {cell} {steps} {answers}");
    }
    proof(&format!("{board} 6 X X"), &format!("lemma @ O moves X wins {steps}"))
}

/// Z3 and Z4 matter only to a line that the opponent completes under four passes or more. No board that minimax can
/// solve turns on that, so here the result is true and the strategy is false: X lets O win the race.
#[test]
fn a_strategy_that_loses_a_race_is_stopped_by_the_zone_of_that_length() {
    for needs in 2..=5 {
        assert_eq!(check(dawdling(needs - 2, needs)).unwrap(), 1);
        let lost = check(dawdling(needs - 1, needs));
        assert!(matches!(&lost, Err(Error::Invalid { reason, .. }) if reason.contains("not answered")), "{lost:?}");
    }
}

/// X does hold here, but not by ignoring two marks on the top row.
#[test]
fn a_spare_serves_for_one_extra_mark_only() {
    let checked = |steps: &str| check(proof("...XO/.XO.X 3 X not-O", &format!("lemma @ O moves X holds {steps}")));
    let ignoring_one = "pass play d2 pairs a1-b1-c1 if d2 pairs a1-b1 end";
    assert!(checked(ignoring_one).is_ok());
    let refusal = checked(&format!("pass play a2 {ignoring_one} if a2 pairs a1-b1 end")).unwrap_err();
    assert!(refusal.to_string().contains("a1 is not answered"), "{refusal}");
}
