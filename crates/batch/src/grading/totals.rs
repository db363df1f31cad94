//! The sums of a log, beside those of random play.

use std::collections::BTreeMap;
use std::fmt::Write;

use indicatif::HumanCount;
use noughts_audit::moves::{Class, ClassCounts};
use noughts_core::{Mark, Rules};
use serde_json::{Map, Value, json};

use super::graded::Graded;
use crate::limits::interrupted;
use crate::output::count;
use crate::output::page::Page;
use crate::status::Status;

/// The grades that a random legal move can have.
const LEGAL: [Class; 3] = [Class::Best, Class::Inaccurate, Class::Blunder];

#[derive(Default)]
pub struct Totals {
    all: ClassCounts,
    by_ply: BTreeMap<usize, ClassCounts>,
    /// Each kind of game that was met; there are only some thousands.
    games: Vec<(Rules, Mark)>,
    first_blunder: Option<Graded>,
    first_illegal: Option<Graded>,
    /// The illegal moves whose text names no cell, or several.
    unparsed: u64,
    pub unreadable: u64,
}

impl Totals {
    pub fn add(&mut self, row: Graded) {
        self.all.add(row.class, row.key.chances.as_ref());
        self.by_ply.entry(row.position().ply() + 1).or_default().add(row.class, row.key.chances.as_ref());
        self.unparsed += u64::from(row.is_unparsed());
        let game = (row.position().rules(), row.position().first());
        if !self.games.contains(&game) {
            self.games.push(game);
        }
        match row.class {
            Class::Blunder => drop(self.first_blunder.get_or_insert(row)),
            Class::Illegal => drop(self.first_illegal.get_or_insert(row)),
            _ => {}
        }
    }

    pub fn moves(&self) -> u64 {
        self.all.moves()
    }

    pub fn status(&self) -> Status {
        match self.unreadable {
            1.. => Status::BadInput,
            _ if self.all.of(Class::Blunder) + self.all.of(Class::Illegal) > 0 => Status::Fault,
            _ if self.all.of(Class::Unknown) > 0 || interrupted() => Status::Limit,
            _ => Status::Done,
        }
    }

    pub fn json(&self) -> Value {
        let by_move = self.by_ply.iter().map(|(&ply, counts)| {
            Value::Object([("ply".to_owned(), ply.into())].into_iter().chain(counts_json(counts)).collect())
        });
        let only_game = self.games.first().filter(|_| self.games.len() == 1);
        let mut totals = counts_json(&self.all);
        totals.extend([
            ("unparsed".to_owned(), self.unparsed.into()),
            ("unreadable".to_owned(), self.unreadable.into()),
            ("k".to_owned(), json!(only_game.map(|(rules, _)| rules.k()))),
            ("rules".to_owned(), json!(only_game.map(|(rules, _)| rules.variant().as_str()))),
            ("first".to_owned(), json!(only_game.map(|(_, first)| first.as_str()))),
            ("by_move".to_owned(), by_move.collect()),
        ]);
        totals.into()
    }

    pub fn text(&self) -> Page {
        let (all, moves) = (&self.all, count(self.moves(), "move"));
        let faults = [(Class::Blunder, "blunder"), (Class::Illegal, "illegal move")].into_iter();
        let faults: Vec<_> =
            faults.filter(|it| all.of(it.0) > 0).map(|(class, noun)| count(all.of(class), noun)).collect();
        let (verdict, found) = match self.status() {
            _ if !faults.is_empty() => ("Faulty", faults.join(" and ")),
            Status::Done => ("Sound", "no blunder and no illegal move".to_owned()),
            _ => ("Incomplete", "no proven blunder and no illegal move".to_owned()),
        };
        let games = match &self.games[..] {
            [] => String::new(),
            [(rules, first)] => format!(" on {rules}, with {first} starting"),
            several => format!(" from {} kinds of game (size, k, rules and who started)", several.len()),
        };
        let summary =
            if self.moves() == 0 { "no move was graded.".to_owned() } else { format!("{found} in {moves}{games}.") };
        let mut page = Page::new(self.status(), verdict, summary);
        if interrupted() {
            page.paragraph("The audit was stopped before the end of the file.");
        }
        if self.unreadable > 0 {
            page.paragraph(format_args!(
                "{} could not be read; such rows are not counted as moves.",
                count(self.unreadable, "row")
            ));
        }
        if self.unparsed > 0 {
            let illegal = count(all.of(Class::Illegal), "illegal move");
            page.paragraph(format_args!(
                "In {} of {illegal}, the text does not name one cell.",
                HumanCount(self.unparsed)
            ));
        }
        if self.moves() > 0 {
            page.figure(&self.grades_table());
            page.figure(&self.plies_table());
            let compared = match all.compared() {
                0 => "boards that are unfinished and fully solved, but there were none".to_owned(),
                compared if compared == all.moves() => "the same boards".to_owned(),
                compared => {
                    format!("the boards that are unfinished and fully solved: {} of them", HumanCount(compared))
                }
            };
            page.paragraph(format_args!("\"Random\" is what a random legal move would score on {compared}."));
        }
        self.show_first_faults(&mut page);
        page
    }

    fn grades_table(&self) -> String {
        let meanings = [
            "the top score",
            "the same result, with a worse score",
            "a worse result",
            "no move that can be played",
            "time ran out",
        ];
        let mut table = format!("{:10} {:>11} {:>7} {:>7}\n", "grade", "moves", "share", "random");
        for (class, meaning) in Class::ALL.into_iter().zip(meanings) {
            let (number, part) = (HumanCount(self.all.of(class)).to_string(), share(&self.all, class));
            let random = if LEGAL.contains(&class) { random_share(&self.all, class) } else { String::new() };
            if class != Class::Unknown || self.all.of(class) > 0 {
                let _ = writeln!(table, "{:10} {number:>11} {part:>7} {random:>7}   {meaning}", class.as_str());
            }
        }
        table
    }

    fn plies_table(&self) -> String {
        let line = |ply: &str, moves: &str, cells: [&str; 5]| {
            format!("{ply:10} {moves:>11}{}\n", cells.map(|cell| format!(" {cell:>7}")).concat())
        };
        let mut table = line("move no.", "moves", ["best", "random", "blunder", "random", "illegal"]);
        for (ply, counts) in &self.by_ply {
            let cells = [
                share(counts, Class::Best),
                random_share(counts, Class::Best),
                share(counts, Class::Blunder),
                random_share(counts, Class::Blunder),
                share(counts, Class::Illegal),
            ];
            table +=
                &line(&ply.to_string(), &HumanCount(counts.moves()).to_string(), cells.each_ref().map(String::as_str));
        }
        table
    }

    fn show_first_faults(&self, page: &mut Page) {
        for (noun, row) in [("blunder", &self.first_blunder), ("illegal move", &self.first_illegal)] {
            let Some(row) = row else { continue };
            let reason = row.reason_in_full();
            page.paragraph(format_args!(
                "The first {noun} is on line {}, board {}:\n{reason}",
                row.line,
                row.position()
            ));
        }
        if self.all.of(Class::Best) < self.moves() {
            page.paragraph("Add --rows to see the grade and the reason of each move.");
        }
    }
}

fn counts_json(counts: &ClassCounts) -> Map<String, Value> {
    let found = Class::ALL.map(|class| (class.as_str().to_owned(), counts.of(class).into()));
    let expected =
        LEGAL.map(|class| (class.as_str().to_owned(), ((counts.expected(class) * 1e3).round() / 1e3).into()));
    let random: Map<_, _> = [("moves".to_owned(), counts.compared().into())].into_iter().chain(expected).collect();
    [("moves".to_owned(), counts.moves().into())]
        .into_iter()
        .chain(found)
        .chain([("random".to_owned(), random.into())])
        .collect()
}

fn share(counts: &ClassCounts, class: Class) -> String {
    percent(counts.of(class) as f64, counts.moves())
}

fn random_share(counts: &ClassCounts, class: Class) -> String {
    percent(counts.expected(class), counts.compared())
}

/// Never rounds a part up to all, or down to none.
fn percent(part: f64, whole: u64) -> String {
    match 100.0 * part / whole as f64 {
        _ if whole == 0 => "-".to_owned(),
        1e-9..0.05 => "<0.1%".to_owned(),
        99.95..99.999_999_9 => ">99.9%".to_owned(),
        share => format!("{share:.1}%"),
    }
}
