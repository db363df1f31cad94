//! The totals of a log, for people.

use noughts_audit::moves::{Class, ClassCounts, Share};

use super::shares::{FIGURES, at_random, figures, number, percent, share};
use super::summary::{Group, Summary};
use super::totals::{LEGAL, Totals};
use crate::limits::interrupted;
use crate::output::page::{Page, aligned, escape};
use crate::output::{count, list};
use crate::status::Status;

const FOOTING: &str = "Grades are compared over the legal moves on fully solved boards, and misses over the boards with \
    a win in one or a forced block. \"Random\" is what a random legal move would score on just those boards.";
const FOOTING_OF_MISSES: &str = "Misses are counted over the boards with a win in one or a forced block. \"Random\" is \
    what a random legal move would score on just those boards.";

/// A share of a log's moves, with its name.
type Measure = (&'static str, Share);

impl Summary {
    pub fn text(&self) -> Page {
        let (mut page, totals) = (self.totals.opening(), &self.totals);
        if totals.moves() == 0 {
            return page;
        } else if self.groups.is_empty() {
            totals.show(&mut page);
        } else {
            self.show_groups(&mut page);
        }
        page.paragraph(if totals.is_unsearched { FOOTING_OF_MISSES } else { FOOTING });
        for (noun, row) in [("blunder", &self.first_blunder), ("illegal move", &self.first_illegal)] {
            let Some(row) = row.as_ref().filter(|_| self.groups.is_empty()) else { continue };
            let (line, board, reason) = (row.line, row.position(), row.reason_in_full());
            page.paragraph(format_args!("The first {noun} is on line {line}, board {board}:\n{reason}"));
        }
        if totals.all.of(Class::Best) < totals.moves() && self.groups.is_empty() {
            page.paragraph("Add --rows to see the grade and the reason of each move.");
        }
        page
    }

    /// A table of counts, and then one for each measure, so that the groups stand under each other.
    fn show_groups(&self, page: &mut Page) {
        let names = || self.by.names().iter().map(|name| escape(name));
        let table = |headings: &[&str], cells: &dyn Fn(&Totals) -> Vec<String>| {
            let header = names().chain(headings.iter().map(|&heading| heading.to_owned())).collect();
            let line = |group: &Group| {
                let labels = group.labels().map(|label| if label.is_empty() { "(none)".to_owned() } else { label });
                labels.chain(cells(&group.totals)).collect()
            };
            aligned([header].into_iter().chain(self.groups.iter().map(line)).collect(), names().count()..usize::MAX)
        };
        if !self.totals.is_unsearched {
            let counts = |it: &Totals| {
                [it.moves()].into_iter().chain(Class::ALL.map(|class| it.all.of(class))).map(number).collect()
            };
            page.figure(&table(&[&["moves"], &Class::ALL.map(Class::as_str)[..]].concat(), &counts));
        }
        for (at, (name, whole)) in self.totals.measures().into_iter().enumerate() {
            if whole.of > 0 && name != Class::Inaccurate.as_str() {
                page.figure(&table(&[&[name], &FIGURES[1..]].concat(), &|it| figures(it.measures()[at].1).into()));
            }
        }
    }
}

impl Totals {
    /// The verdict, and what the reader must know before the tables.
    fn opening(&self) -> Page {
        let faults: Vec<_> = self.faults().into_iter().map(|(number, noun)| count(number, noun)).collect();
        let (verdict, found) = match self.status() {
            _ if !faults.is_empty() => ("Faulty", list(&faults, "and")),
            _ if self.is_unsearched => ("Not searched", "no missed win, missed block or illegal move".to_owned()),
            Status::Done => ("Sound", "no blunder and no illegal move".to_owned()),
            _ => ("Incomplete", "no proven blunder and no illegal move".to_owned()),
        };
        let games = match &self.games[..] {
            [] => String::new(),
            [(rules, first)] => format!(" on {rules}, with {first} starting"),
            several => format!(" from {} kinds of game (size, k, rules and who started)", several.len()),
        };
        let summary = match self.moves() {
            0 => "no move was graded.".to_owned(),
            moves => format!("{found} in {}{games}.", count(moves, "move")),
        };
        let mut page = Page::new(self.status(), verdict, summary);
        if interrupted() {
            page.paragraph("The audit was stopped before the end of the file.");
        }
        if self.unreadable > 0 {
            let rows = count(self.unreadable, "row");
            page.paragraph(format_args!("{rows} could not be read; such rows are not counted as moves."));
        }
        if self.unparsed > 0 {
            let illegal = count(self.all.of(Class::Illegal), "illegal move");
            page.paragraph(format_args!("In {} of {illegal}, the text does not name one cell.", number(self.unparsed)));
        }
        page
    }

    fn measures(&self) -> [Measure; 6] {
        let [best, inaccurate, blunder] = LEGAL.map(|class| (class.as_str(), self.all.like_for_like(class)));
        let (wins, blocks) = (("missed win", self.missed_wins), ("missed block", self.missed_blocks));
        [best, inaccurate, blunder, ("illegal", self.illegal()), wins, blocks]
    }

    fn show(&self, page: &mut Page) {
        let table = |headings: &[&str], rows: Vec<Vec<String>>, last_number: usize| {
            let header = headings.iter().map(|&heading| heading.to_owned()).collect();
            aligned([vec![header], rows].concat(), 1..last_number + 1)
        };
        if !self.is_unsearched {
            page.figure(&table(&["grade", "moves", "share"], self.grade_rows(), 2));
        }
        let row = |(name, share): Measure| [name.to_owned()].into_iter().chain(figures(share)).collect();
        let measures = self.measures().into_iter().filter(|(_, share)| share.of > 0).map(row).collect();
        page.figure(&table(&[&["compared"], &FIGURES[..]].concat(), measures, 5));
        if !self.is_unsearched {
            let headings = ["move no.", "moves", "illegal", "compared", "best", "random", "blunder", "random"];
            page.figure(&table(&headings, self.by_ply.iter().map(|(&ply, counts)| ply_row(ply, counts)).collect(), 7));
        }
    }

    fn grade_rows(&self) -> Vec<Vec<String>> {
        let meanings = [
            "the top score",
            "the same result, with a worse score",
            "a worse result",
            "no move that can be played",
            "time ran out",
        ];
        let row = |(class, meaning): (Class, &str)| {
            let moves = self.all.of(class);
            let cells = vec![class.as_str().into(), number(moves), percent(moves as f64, self.moves()), meaning.into()];
            (class != Class::Unknown || moves > 0).then_some(cells)
        };
        Class::ALL.into_iter().zip(meanings).filter_map(row).collect()
    }
}

fn ply_row(ply: usize, counts: &ClassCounts) -> Vec<String> {
    let [best, blunder] = [Class::Best, Class::Blunder].map(|class| counts.like_for_like(class));
    let illegal = percent(counts.of(Class::Illegal) as f64, counts.moves());
    let counted = [ply.to_string(), number(counts.moves()), illegal, number(best.of)];
    [counted, [share(best), at_random(best), share(blunder), at_random(blunder)]].concat()
}
