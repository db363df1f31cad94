//! The ratings and the cross table of a match.

use indicatif::HumanCount;
use noughts_audit::bot::Results;
use noughts_audit::tournament::Rating;
use noughts_core::Position;
use serde_json::json;

use super::{Entrant, Forfeits, Ledger};
use crate::output::count;
use crate::output::page::{aligned, escape};
use crate::output::review::wrapping;
use crate::pipeline::kept::csv_field;

const CSV_COLUMNS: &str = "name,games,wins,draws,losses,forfeits,elo,elo_error,points,first_forfeit";

/// The players, from the strongest.
pub struct Table<'a> {
    ledger: &'a Ledger,
    rows: Vec<Row<'a>>,
}

struct Row<'a> {
    place: usize,
    name: &'a str,
    results: Results,
    forfeits: &'a Forfeits,
    rating: Option<Rating>,
}

impl Row<'_> {
    fn elo(&self) -> Option<i64> {
        self.rating.map(|rating| rating.elo.round() as i64)
    }

    /// Rounded up, so that it never claims to be exact.
    fn elo_error(&self) -> Option<i64> {
        self.rating.map(|rating| rating.error.ceil() as i64)
    }

    fn points(&self) -> f64 {
        self.results.wins as f64 + self.results.draws as f64 / 2.0
    }

    fn counts(&self) -> [u64; 5] {
        let Results { wins, draws, losses } = self.results;
        [self.results.games(), wins, draws, losses, self.forfeits.count]
    }

    fn first_forfeit(&self) -> Option<String> {
        self.forfeits.first.as_ref().map(|(game, problem)| format!("In game {game}, it {problem}."))
    }
}

impl<'a> Table<'a> {
    pub fn new(entrants: &'a [Entrant], ledger: &'a Ledger) -> Self {
        let row = |(place, rating): (usize, Option<Rating>)| Row {
            place,
            name: &entrants[place].name,
            results: ledger.standings.total(place),
            forfeits: &ledger.forfeits[place],
            rating,
        };
        let mut rows: Vec<Row> = ledger.standings.ratings().into_iter().enumerate().map(row).collect();
        rows.sort_by_key(|row| std::cmp::Reverse(row.elo()));
        Self { ledger, rows }
    }

    pub fn text(&self, start: &Position, planned: u64) -> String {
        let games = match self.ledger.games {
            games if games == planned => count(games, "game"),
            games => format!("Stopped after {} of {}", HumanCount(games), count(planned, "game")),
        };
        let forfeits = self.rows.iter().filter_map(|row| {
            let games = count(row.forfeits.count, "game");
            Some(format!("{} forfeited {games}. {}", escape(row.name), row.first_forfeit()?))
        });
        let blocks = [
            format!("{games} on {}, with {} starting.", start.rules(), start.first()),
            self.cross_table(),
            self.ratings(),
            "The ratings average 0, and \"error\" gives their 95% intervals.".to_owned(),
        ];
        blocks.into_iter().chain(forfeits.map(|it| textwrap::fill(&it, wrapping(80)))).collect::<Vec<_>>().join("\n\n")
    }

    fn cross_table(&self) -> String {
        let headings = ["won-drawn-lost".to_owned()].into_iter().chain(self.rows.iter().map(|row| escape(row.name)));
        let line = |row: &Row| {
            let cell = |other: &Row| match self.ledger.standings.between(row.place, other.place) {
                _ if other.place == row.place => "-".to_owned(),
                Results { wins, draws, losses } => format!("{wins}-{draws}-{losses}"),
            };
            [escape(row.name)].into_iter().chain(self.rows.iter().map(cell)).collect()
        };
        aligned([headings.collect()].into_iter().chain(self.rows.iter().map(line)).collect(), 1..usize::MAX)
    }

    fn ratings(&self) -> String {
        let headings = ["player", "elo", "error", "points", "games", "won", "drawn", "lost", "forfeits"];
        let line = |row: &Row| {
            let rated = row.elo().zip(row.elo_error()).map(|(elo, error)| {
                let share = 100.0 * row.points() / row.results.games() as f64;
                [elo.to_string(), format!("±{error}"), format!("{share:.1}%")]
            });
            let counts = row.counts().map(|count| HumanCount(count).to_string());
            [escape(row.name)].into_iter().chain(rated.unwrap_or_default()).chain(counts).collect()
        };
        aligned([headings.map(String::from).into()].into_iter().chain(self.rows.iter().map(line)).collect(), 1..9)
    }

    pub fn json(&self) -> String {
        let record = |row: &Row| {
            let against = self.rows.iter().filter(|other| other.place != row.place).map(|other| {
                let Results { wins, draws, losses } = self.ledger.standings.between(row.place, other.place);
                json!({ "name": other.name, "wins": wins, "draws": draws, "losses": losses })
            });
            let [games, wins, draws, losses, forfeits] = row.counts();
            let record = json!({
                "name": row.name,
                "games": games,
                "wins": wins,
                "draws": draws,
                "losses": losses,
                "forfeits": forfeits,
                "elo": row.elo(),
                "elo_error": row.elo_error(),
                "points": row.points(),
                "first_forfeit": row.first_forfeit(),
                "against": against.collect::<Vec<_>>(),
            });
            record.to_string()
        };
        self.rows.iter().map(record).collect::<Vec<_>>().join("\n")
    }

    pub fn csv(&self) -> String {
        let line = |row: &Row| {
            let [elo, error] = [row.elo(), row.elo_error()].map(|it| it.map(|it| it.to_string()).unwrap_or_default());
            let (name, counts) = (csv_field(&escape(row.name)), row.counts().map(|it| it.to_string()).join(","));
            let forfeit = csv_field(&row.first_forfeit().unwrap_or_default());
            format!("\n{name},{counts},{elo},{error},{},{forfeit}", row.points())
        };
        CSV_COLUMNS.to_owned() + &self.rows.iter().map(line).collect::<String>()
    }
}
