//! The findings on a bot, for people.

use std::fmt::Write;

use indicatif::HumanCount;
use noughts_audit::bot::{Breakdown, Flaw, Variation, Verdict};

use super::{Protocol, Report};
use crate::audit::conclusion::{NOT_AUDITED, RAN_ALONE};
use crate::audit::console::Orientation;
use crate::audit::line_bot::Lifetime;
use crate::audit::page::Page;
use crate::output::count;
use crate::output::list;

impl Report<'_> {
    pub(super) fn text(&self) -> Page {
        let (verdict, summary) = self.headline();
        let mut page = Page::new(self.status(), verdict, summary);
        match &self.findings.breakdown {
            Some(Breakdown { fault, .. }) if self.usage_error().is_some() => self.show_output(&mut page, fault),
            Some(breakdown) => {
                self.show_breakdown(&mut page, breakdown);
                if let Some(example) =
                    self.findings.example.as_ref().filter(|it| it.mistake.is_some() || self.findings.is_beatable())
                {
                    page.figure(&self.moves_table());
                    self.show_example(&mut page, example);
                }
            }
            None => self.show_findings(&mut page),
        }
        let guess = self.protocol.guess();
        let notes = [self.protocol.note(), guess.as_deref(), self.findings.ran_alone.then_some(RAN_ALONE)];
        notes.into_iter().flatten().for_each(|note| page.paragraph(note));
        page
    }

    /// The headline and where the gravest fault lies, on one line.
    pub fn summary(&self) -> String {
        let (verdict, sentence) = self.headline();
        let mistake = self.findings.example.as_ref().and_then(|example| example.mistake.as_ref());
        let place = match (&self.findings.breakdown, mistake) {
            (Some(Breakdown { path, .. }), _) => format!(" It was asked on {}.", path.position()),
            (None, Some(lesson)) => format!(" On {}, {lesson}", lesson.position()),
            (None, None) => String::new(),
        };
        format!("{verdict}: {sentence}{place}")
    }

    fn show_findings(&self, page: &mut Page) {
        if let Some(example) = &self.findings.example {
            self.show_example(page, example);
        }
        if let Some(Variation { path, cells }) = &self.findings.variation {
            let (position, [first, second]) = (path.position(), cells.map(|cell| self.rules().move_name(cell)));
            page.paragraph(format_args!(
                "The bot varies: on {position} it played {first}, and then {second} when it was asked again. So it \
                 has lines of play that were not tried. To cover them all, make it always choose the same move."
            ));
        }
        if self.findings.picks_starter {
            page.paragraph(
                "The game chooses who starts. It was started again whenever it chose the other side, so audit it with \
                 the other --as too.",
            );
        }
        page.paragraph(self.covered());
        if self.findings.total().games() > 0 {
            page.figure(&self.results_table());
        }
        page.figure(&self.moves_table());
    }

    fn headline(&self) -> (&'static str, String) {
        let total = self.findings.total();
        let (losses, games) = (HumanCount(total.losses), count(total.games(), "game"));
        let doomed = match total.losses {
            0 => String::new(),
            _ => format!(" It loses {losses} of {games}, but only those that are lost before its first move."),
        };
        let flaws =
            [(Flaw::MissedWin, "misses wins"), (Flaw::SlowWin, "delays wins"), (Flaw::HastyLoss, "gives up early")];
        let flaws: Vec<&str> =
            flaws.into_iter().filter(|&(flaw, _)| self.findings.count(flaw) > 0).map(|it| it.1).collect();
        match (self.findings.verdict(), &self.findings.breakdown) {
            (Verdict::Broken, breakdown) => {
                let problem: String = breakdown.iter().map(|it| format!("the bot {}.", it.fault.problem)).collect();
                let before = match self.findings.count(Flaw::LosingMove) {
                    0 => String::new(),
                    moves => format!(" Before that, it made {}.", count(moves, "losing move")),
                };
                if self.usage_error().is_some() { (NOT_AUDITED.1, problem) } else { ("Broken", problem + &before) }
            }
            (Verdict::Perfect, _) => ("Perfect", format!("every move of the bot was a best move.{doomed}")),
            (Verdict::Unbeatable, _) => {
                let never = if total.losses == 0 { "never loses" } else { "never makes a losing move" };
                ("Unbeatable", format!("the bot {never}, but it {}.{doomed}", list(&flaws, "and")))
            }
            (Verdict::Beatable, _) if total.losses == 0 => ("Beatable", "the bot makes a losing move.".to_owned()),
            (Verdict::Beatable, _) => ("Beatable", format!("the bot loses {losses} of {games}.")),
            (Verdict::Inconclusive, _) => {
                let reason = match self.findings.seed() {
                    _ if self.findings.cut_short => "the audit was stopped early",
                    Some(_) => "only a sample of games was played",
                    None if self.findings.variation.is_some() => "the bot varies its answers",
                    None if self.findings.picks_starter => "the game varies who starts",
                    None => &format!("time ran out on some positions; raise {}", self.protocol.time_limit_option()),
                };
                let lost = if total.losses > 0 { format!(" The bot lost {losses} of {games}.") } else { String::new() };
                let found = match self.findings.best {
                    best @ 2.. if self.findings.all_best() => {
                        format!("all {} answers were best moves", HumanCount(best))
                    }
                    _ => "no move was proven to lose".to_owned(),
                };
                ("Inconclusive", format!("{found}, but {reason}.{lost}"))
            }
        }
    }

    fn covered(&self) -> String {
        let games = match self.findings.seed() {
            None if !self.findings.is_exhaustive() => "Only some lines of play were tried".to_owned(),
            None if self.findings.variation.is_some() => "Every reply to its first answers was tried".to_owned(),
            None => "Every line of play was tried".to_owned(),
            Some(seed) => {
                format!(
                    "Not every line of play was tried, only {} from seed {seed},",
                    count(self.findings.total().games(), "game")
                )
            }
        };
        let again = match (self.findings.asked_again, &self.findings.variation) {
            (0, _) | (_, Some(_)) => String::new(),
            (questions, None) => format!(", and answered {} the same way", count(questions, "repeated question")),
        };
        let (rules, first) = (self.findings.start.rules(), self.findings.start.first());
        format!(
            "{games} on {rules}, with {first} starting. The bot was asked {}{again}.",
            count(self.findings.positions, "position")
        )
    }

    fn results_table(&self) -> String {
        let mut table = format!("{:4}{:>10}{:>10}{:>10}{:>10}\n", "", "games", "won", "drawn", "lost");
        for (side, results) in &self.findings.results {
            let numbers = [results.games(), results.wins, results.draws, results.losses];
            let _ = writeln!(
                table,
                "as {side}{}",
                numbers.map(|it| format!(" {:>9}", HumanCount(it).to_string())).concat()
            );
        }
        table
    }

    fn moves_table(&self) -> String {
        let rows = [
            (self.findings.best, "best move", ""),
            (self.findings.count(Flaw::LosingMove), "losing move", " (a draw or a win became a loss)"),
            (self.findings.count(Flaw::MissedWin), "missed win", " (a win became a draw)"),
            (self.findings.count(Flaw::SlowWin), "slow win", " (still a win, but not the fastest)"),
            (self.findings.count(Flaw::HastyLoss), "hasty move", " (already lost, but could have lasted longer)"),
            (self.findings.ungraded, "ungraded move", " (time ran out)"),
        ];
        let width = rows.iter().map(|row| HumanCount(row.0).to_string().len()).max().unwrap_or_default();
        let line = |(number, noun, meaning): (u64, &str, &str)| {
            let margin = width - HumanCount(number).to_string().len();
            format!("{:margin$}{}{meaning}\n", "", count(number, noun))
        };
        rows.into_iter().filter(|row| row.0 > 0).map(line).collect()
    }
}

impl Protocol<'_> {
    pub(super) fn time_limit_option(&self) -> &'static str {
        if matches!(self, Self::Function(_)) { "time_limit" } else { "--time-limit" }
    }

    pub(super) fn guess(&self) -> Option<String> {
        if let Self::HandIn(signature) = self { signature.guess() } else { None }
    }

    /// How the audit departed from its flags to suit the program.
    fn note(&self) -> Option<&'static str> {
        match self {
            Self::Lines { has_switched: false, .. } | Self::Function(_) | Self::HandIn(_) => None,
            Self::Lines { lifetime: Lifetime::Restarted, .. } => Some(
                "It does not answer each line with one flushed line, as --keep-alive needs, so it was started afresh \
                 for each question.",
            ),
            Self::Lines { lifetime: Lifetime::KeptAlive, .. } => {
                Some("It fails when its input ends, so it was kept running, as with --keep-alive.")
            }
            Self::Console { dialogue, .. } => match dialogue.orientation {
                Orientation::AsDrawn => None,
                Orientation::BottomUp => {
                    Some("It counts rows from the bottom. Here a1 is the top left of its drawing.")
                }
                Orientation::Transposed => Some("It takes rows for columns, so they were swapped in --type."),
            },
        }
    }
}
