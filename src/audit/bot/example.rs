//! The game that shows a bot's gravest flaw, for people.

use noughts_audit::bot::{Example, GamePath};
use noughts_core::{Cell, Lesson};

use super::Report;
use crate::audit::naming;
use crate::audit::page::{ALARM, Page};
use crate::output::grid::{self, Label};
use crate::output::list;

impl Report<'_> {
    pub(super) fn show_example(&self, page: &mut Page, Example { path, mistake, lost_by }: &Example) {
        let is_defeat = path.is_lost() && (self.findings.is_beatable() || mistake.is_none());
        if is_defeat {
            let is_shortest =
                self.findings.is_exhaustive() && self.findings.variation.is_none() && self.findings.ungraded == 0;
            let which = if is_shortest { "A shortest game" } else { "The shortest game found" };
            page.paragraph(format_args!("{which} that beats it, with the bot as {}:", path.bot()));
            page.figure(&game(path, mistake.as_ref()));
        }
        let Some(lesson) = mistake else {
            let held = match self.findings.is_beatable() {
                true if self.findings.start.strategy_stealer() == Some(path.bot()) => {
                    "Whoever starts can always avoid a loss, but"
                }
                true => "The bot could have avoided this loss, but",
                false => "This loss may not have been avoidable:",
            };
            let bound = lost_by.map(|ply| format!(" By move {ply} the game was lost, whatever the bot played."));
            return page.paragraph(format_args!(
                "{held} time ran out before any one move was proven to lose.{} Raise {} to look further back.",
                bound.unwrap_or_default(),
                self.protocol.time_limit_option()
            ));
        };
        let (position, best) = (lesson.position(), lesson.best().unwrap_or_default());
        let when = match &path.moves()[..position.ply()] {
            moves @ [_, ..] if !is_defeat => format!("For example, after {}", naming::sequence(self.rules(), moves)),
            _ => format!("At move {}", position.ply() + 1),
        };
        page.paragraph(format_args!("{when}, the bot played {} (?):", self.rules().move_name(lesson.cell())));
        page.figure(&grid::labelled(position, |cell| match cell {
            _ if cell == lesson.cell() => Label { text: format!("{}?", lesson.mover()), style: ALARM },
            _ if best.contains(&cell) => Label { text: "+".to_owned(), style: anstyle::AnsiColor::Green.on_default() },
            _ => Label::of_mark(position.board().get(cell)),
        }));
        let best: Vec<_> = best.iter().map(|&cell| self.rules().move_name(cell)).collect();
        let right = if best.is_empty() { String::new() } else { format!("\nBest (+): {}.", list(&best, "or")) };
        page.paragraph(format_args!("{lesson}{right}"));
        self.show_question(page, position, &path.moves()[..position.ply()]);
    }
}

/// The last board with the moves numbered, and the moves as a list.
fn game(path: &GamePath, mistake: Option<&Lesson>) -> String {
    let (end, faulty) = (path.position(), mistake.map(Lesson::cell));
    let flag = |cell: Cell| if faulty == Some(cell) { "?" } else { "" };
    let board = grid::labelled(end, |cell| {
        let Label { text, style } = Label::of_mark(end.board().get(cell));
        let number = path.moves().iter().position(|&other| other == cell).map(|place| (place + 1).to_string());
        let text = format!("{text}{}{}", number.unwrap_or_default(), flag(cell));
        Label { text, style: if faulty == Some(cell) { ALARM } else { style } }
    });
    let moves: Vec<String> =
        path.moves().iter().map(|&cell| format!("{:#}{}", end.rules().move_name(cell), flag(cell))).collect();
    let winner = path.bot().other();
    format!("{board}{}", textwrap::fill(&format!("Moves: {}, and {winner} has won.", moves.join(" ")), 78))
}
