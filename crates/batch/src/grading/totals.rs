//! The sums of a log, beside those of random play.

use std::collections::BTreeMap;

use noughts_audit::moves::{Class, ClassCounts, Share};
use noughts_core::{Mark, Rules, Urgency};
use serde_json::{Map, Value, json};

use super::graded::Graded;
use crate::limits::interrupted;
use crate::status::Status;

/// The grades that a random legal move can have.
pub(super) const LEGAL: [Class; 3] = [Class::Best, Class::Inaccurate, Class::Blunder];

/// The keys of [`Totals::json`] and the columns of [`Totals::csv`].
pub(super) const FIELDS: &str = "moves,best,inaccurate,blunder,illegal,unknown,unparsed,unreadable,compared,\
    best_share,best_low,best_high,best_random,blunder_share,blunder_low,blunder_high,blunder_random,\
    missed_wins_in_one,wins_in_one,missed_wins_low,missed_wins_high,missed_blocks,blocks,missed_blocks_low,missed_blocks_high";
/// The keys that only [`Totals::json`] has.
pub(super) const NESTED_FIELDS: &str = "random,intervals,k,rules,first,by_move";

#[derive(Default)]
pub struct Totals {
    pub(super) all: ClassCounts,
    pub(super) by_ply: BTreeMap<usize, ClassCounts>,
    pub(super) missed_wins: Share,
    pub(super) missed_blocks: Share,
    /// Each kind of game that was met; there are only some thousands.
    pub(super) games: Vec<(Rules, Mark)>,
    /// The illegal moves whose text names no cell, or several.
    pub(super) unparsed: u64,
    /// Whether the moves were only glanced at, so that their grades were never sought.
    pub(super) is_unsearched: bool,
    pub unreadable: u64,
}

impl Totals {
    pub(super) fn add(&mut self, row: &Graded) {
        self.all.add(row.class, row.key.chances.as_ref());
        self.by_ply.entry(row.position().ply() + 1).or_default().add(row.class, row.key.chances.as_ref());
        self.unparsed += u64::from(row.is_unparsed());
        self.is_unsearched = row.key.analysis().is_none();
        if let Some(urgent) = &row.key.urgent {
            let misses = if urgent.urgency == Urgency::Win { &mut self.missed_wins } else { &mut self.missed_blocks };
            urgent.count(row.cell(), misses);
        }
        let game = (row.position().rules(), row.position().first());
        if !self.games.contains(&game) {
            self.games.push(game);
        }
    }

    pub fn moves(&self) -> u64 {
        self.all.moves()
    }

    /// What makes the audit fail, with its name. Without a search, a miss stands in for a blunder.
    pub(super) fn faults(&self) -> Vec<(u64, &'static str)> {
        let mut faults = vec![(self.all.of(Class::Blunder), "blunder"), (self.all.of(Class::Illegal), "illegal move")];
        if self.is_unsearched {
            faults.extend([(self.missed_wins.count, "missed win"), (self.missed_blocks.count, "missed block")]);
        }
        faults.into_iter().filter(|fault| fault.0 > 0).collect()
    }

    pub fn status(&self) -> Status {
        match self.unreadable {
            1.. => Status::BadInput,
            _ if !self.faults().is_empty() => Status::Fault,
            _ if self.all.of(Class::Unknown) > 0 && !self.is_unsearched || interrupted() => Status::Limit,
            _ => Status::Done,
        }
    }

    /// Of all moves. A random legal move is never illegal.
    pub(super) fn illegal(&self) -> Share {
        Share { count: self.all.of(Class::Illegal), of: self.moves(), at_random: 0.0 }
    }

    pub(super) fn json(&self) -> Value {
        let by_move = self.by_ply.iter().map(|(&ply, counts)| {
            Value::Object([("ply".to_owned(), ply.into())].into_iter().chain(counts_json(counts)).collect())
        });
        let only_game = self.games.first().filter(|_| self.games.len() == 1);
        let grades = LEGAL.map(|class| (class.as_str(), self.all.like_for_like(class)));
        let others = [
            ("illegal", self.illegal()),
            ("missed_wins_in_one", self.missed_wins),
            ("missed_blocks", self.missed_blocks),
        ];
        let interval =
            |(key, share): (&str, Share)| (key.to_owned(), json!(share.interval().map(|it| it.map(rounded))));
        let mut totals = counts_json(&self.all);
        let rest = [
            ("unparsed", self.unparsed.into()),
            ("unreadable", self.unreadable.into()),
            ("missed_wins_in_one", self.missed_wins.count.into()),
            ("wins_in_one", self.missed_wins.of.into()),
            ("missed_blocks", self.missed_blocks.count.into()),
            ("blocks", self.missed_blocks.of.into()),
            ("intervals", Value::Object(grades.into_iter().chain(others).map(interval).collect())),
            ("k", json!(only_game.map(|(rules, _)| rules.k()))),
            ("rules", json!(only_game.map(|(rules, _)| rules.variant().as_str()))),
            ("first", json!(only_game.map(|(_, first)| first.as_str()))),
            ("by_move", by_move.collect()),
        ];
        totals.extend(rest.map(|(key, value)| (key.to_owned(), value)));
        totals.into()
    }

    pub(super) fn csv(&self) -> String {
        let part = |part: f64, of: u64| if of == 0 { String::new() } else { rounded(part / of as f64).to_string() };
        let ends = |share: Share| share.interval().map(|it| it.map(|end| rounded(end).to_string())).unwrap_or_default();
        let [best, blunder] = [Class::Best, Class::Blunder].map(|class| self.all.like_for_like(class));
        let counts = [self.moves()].into_iter().chain(Class::ALL.map(|class| self.all.of(class)));
        let mut fields: Vec<String> =
            counts.chain([self.unparsed, self.unreadable, best.of]).map(|it| it.to_string()).collect();
        for share in [best, blunder] {
            fields.extend([part(share.count as f64, share.of), ends(share).join(","), part(share.at_random, share.of)]);
        }
        for share in [self.missed_wins, self.missed_blocks] {
            fields.extend([share.count.to_string(), share.of.to_string(), ends(share).join(",")]);
        }
        fields.join(",")
    }
}

fn rounded(share: f64) -> f64 {
    (share * 1e4).round() / 1e4
}

fn counts_json(counts: &ClassCounts) -> Map<String, Value> {
    let object = |moves: u64, classes: &[Class], value: &dyn Fn(Class) -> Value| -> Map<String, Value> {
        let values = classes.iter().map(|&class| (class.as_str().to_owned(), value(class)));
        [("moves".to_owned(), moves.into())].into_iter().chain(values).collect()
    };
    let mean = |count: f64| Value::from((count * 1e3).round() / 1e3);
    let alike = counts.like_for_like(Class::Best).of;
    let mut compared = object(alike, &LEGAL, &|class| counts.like_for_like(class).count.into());
    compared.insert(
        "random".to_owned(),
        object(alike, &LEGAL, &|class| mean(counts.like_for_like(class).at_random)).into(),
    );
    let mut all = object(counts.moves(), &Class::ALL, &|class| counts.of(class).into());
    all.insert("random".to_owned(), object(counts.compared(), &LEGAL, &|class| mean(counts.expected(class))).into());
    all.insert("compared".to_owned(), compared.into());
    all
}
