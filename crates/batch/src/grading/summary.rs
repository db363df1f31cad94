//! The totals of a whole log, and of each value of the fields that `--by` names.

use std::collections::HashMap;

use noughts_audit::moves::Class;
use noughts_core::notation::Kept;

use super::graded::Graded;
use super::totals::{FIELDS, NESTED_FIELDS, Totals};
use crate::output::page::escape;
use crate::pipeline::kept::{self, KeptFields, csv_field};

#[derive(Default)]
pub struct Summary {
    pub totals: Totals,
    pub(super) first_blunder: Option<Graded>,
    pub(super) first_illegal: Option<Graded>,
    pub(super) by: KeptFields,
    /// In the order of their first rows.
    pub(super) groups: Vec<Group>,
    places: HashMap<Vec<String>, usize>,
}

pub(super) struct Group {
    values: Vec<Kept>,
    pub totals: Totals,
}

impl Group {
    /// Its values as text that is safe to print.
    pub fn labels(&self) -> impl Iterator<Item = String> {
        self.values.iter().map(|value| escape(&kept::plain(value)))
    }
}

impl Summary {
    /// Each row must then come with the values of the fields `by`.
    pub fn new(by: &[String]) -> Self {
        Self { by: KeptFields::new(by, &format!("{FIELDS},{NESTED_FIELDS}")), ..Self::default() }
    }

    pub(super) fn add(&mut self, row: Graded, values: &[Kept]) {
        self.totals.add(&row);
        if let Some(totals) = self.group(values) {
            totals.add(&row);
        }
        match row.class {
            Class::Blunder => drop(self.first_blunder.get_or_insert(row)),
            Class::Illegal => drop(self.first_illegal.get_or_insert(row)),
            _ => {}
        }
    }

    /// A row too broken to show its fields belongs to no group.
    pub(super) fn add_unreadable(&mut self, values: &[Kept]) {
        self.totals.unreadable += 1;
        if values.iter().any(|value| *value != Kept::Missing)
            && let Some(totals) = self.group(values)
        {
            totals.unreadable += 1;
        }
    }

    fn group(&mut self, values: &[Kept]) -> Option<&mut Totals> {
        let values = Some(0..self.by.names().len())
            .filter(|fields| !fields.is_empty())?
            .map(|at| values.get(at).unwrap_or(&Kept::Missing));
        let key = values.clone().map(|value| kept::plain(value).trim().to_owned()).collect();
        let place = *self.places.entry(key).or_insert(self.groups.len());
        if place == self.groups.len() {
            self.groups.push(Group { values: values.cloned().collect(), totals: Totals::default() });
        }
        Some(&mut self.groups[place].totals)
    }

    /// The place among the fields of one that no row has.
    pub fn absent_field(&self) -> Option<usize> {
        let is_absent = |&at: &usize| self.groups.iter().all(|group| group.values[at] == Kept::Missing);
        (0..self.by.names().len()).filter(|_| self.totals.moves() > 0).find(is_absent)
    }

    pub fn json(&self) -> String {
        let record = |group: &Group| {
            let pair = |(name, value): (&String, &Kept)| format!("{}:{},", serde_json::json!(name), kept::json(value));
            let own: String = self.by.names().iter().zip(&group.values).map(pair).collect();
            group.totals.json().to_string().replacen('{', &format!("{{{own}"), 1)
        };
        match self.by.names() {
            [] => self.totals.json().to_string(),
            _ => self.groups.iter().map(record).collect::<Vec<_>>().join("\n"),
        }
    }

    pub fn csv(&self) -> String {
        let line = |labels: Vec<String>, rest: &str| {
            labels.iter().map(|label| csv_field(label) + ",").collect::<String>() + rest
        };
        let header = line(self.by.names().iter().map(|name| escape(name)).collect(), FIELDS);
        let whole = self.by.names().is_empty().then(|| self.totals.csv());
        let rows = self.groups.iter().map(|group| line(group.labels().collect(), &group.totals.csv()));
        [header].into_iter().chain(whole).chain(rows).collect::<Vec<_>>().join("\n")
    }
}
