//! What wrong answers have in common, in words.

use noughts_audit::contest::Pattern;

const RULE: &str = "A win scores the empty cells at the end plus one: positive for X, negative for O.";

pub fn sentence(pattern: Pattern) -> String {
    match pattern {
        Pattern::NoOutput => {
            "No failing run printed anything. Read standard input, and print the scores to standard output.".into()
        }
        Pattern::Layout => "The scores are right, but not the way they are printed. The contest wants one whole \
                            number a line and nothing else: no prompt, no 3.0 and no -0."
            .into(),
        Pattern::LineCount => {
            "No failing run printed one line for each board. Print the scores, and nothing else.".into()
        }
        Pattern::CarriedOver => "The first board of a run is never wrong. Is something left over from the board \
                                 before, such as a global variable or a cache?"
            .into(),
        Pattern::Finished => {
            "On every failing board O has won already. Look for a winner before trying any move.".into()
        }
        Pattern::LastCell => {
            "X wins every failing board with the last cell. Look for a winner before calling a full board a draw."
                .into()
        }
        Pattern::Early(fewest) => format!(
            "Every failing board has at least {fewest} empty cells. Does the search stop early, or take a shortcut?"
        ),
        Pattern::Draws => "Every failing board is a draw.".into(),
        Pattern::XWins => "Every failing board is a win for X.".into(),
        Pattern::OWins => "Every failing board is a win for O.".into(),
        Pattern::SameAnswer(answer) => format!("Every wrong answer is {answer}."),
        Pattern::WrongSign => format!("Every wrong answer has the wrong sign. {RULE}"),
        Pattern::OffByOne => format!("Every wrong answer is off by one. {RULE}"),
        Pattern::RightWinner => format!("Every wrong answer names the right winner. {RULE} So the winner hurries."),
    }
}
