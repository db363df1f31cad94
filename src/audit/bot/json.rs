//! The findings on a bot, as JSON.

use noughts_audit::bot::{Breakdown, Example, Flaw, GamePath};
use noughts_core::{Cell, Lesson};
use serde_json::{Value, json};

use super::Report;
use crate::audit::conclusion::NOT_AUDITED;
use crate::audit::naming;
use crate::output::why::{Why, names};

impl Report<'_> {
    pub(super) fn json(&self) -> Value {
        let total = self.findings.total();
        let varies = self.findings.variation.as_ref().map(|it| {
            self.with_columns(json!({ "board": it.path.position().to_string(), "played": names(&it.cells) }), &it.cells)
        });
        let example = self.findings.example.as_ref().map(|example| self.example_json(example));
        let lost = self.findings.example.as_ref().map(|example| &example.path);
        let lost = lost.filter(|path| path.is_lost() && self.findings.is_beatable());
        json!({
            "verdict": if self.usage_error().is_some() { NOT_AUDITED.0 } else { self.findings.verdict().as_str() },
            "games": total.games(),
            "wins": total.wins,
            "draws": total.draws,
            "losses": total.losses,
            "size": self.findings.start.size().to_string(),
            "k": self.findings.start.rules().k(),
            "rules": self.rules().variant().as_str(),
            "first": self.findings.start.first().as_str(),
            "sides": self.findings.results.keys().map(|side| side.as_str()).collect::<Vec<_>>(),
            "exhaustive": self.findings.is_exhaustive(),
            "seed": self.findings.seed(),
            "positions": self.findings.positions,
            "asked_again": self.findings.asked_again,
            "best_moves": self.findings.best,
            "losing_moves": self.findings.count(Flaw::LosingMove),
            "missed_wins": self.findings.count(Flaw::MissedWin),
            "slow_wins": self.findings.count(Flaw::SlowWin),
            "hasty_losses": self.findings.count(Flaw::HastyLoss),
            "unknown_moves": self.findings.ungraded,
            "varies": varies,
            "example": self.breakdown_json().or_else(|| example.clone()),
            "earlier_example": self.findings.breakdown.as_ref().and(example),
            "all_best": self.findings.all_best(),
            "too_slow": self.is_too_slow(),
            "picks_starter": self.findings.picks_starter,
            "error": self.usage_error(),
            "lost_as": lost.map(|path| path.bot().as_str()),
            "lost_game": lost.map(|path| names(path.moves())),
            "assumed": self.protocol.guess(),
        })
    }

    fn breakdown_json(&self) -> Option<Value> {
        let Breakdown { path, fault } = self.findings.breakdown.as_ref()?;
        let mut record = self.game_json(path);
        record["input"] = self.input(path.position(), path.moves()).into();
        record["problem"] = fault.problem.to_string().into();
        record["got"] = fault.stdout.as_str().into();
        record["stderr"] = fault.stderr.as_str().into();
        record["advice"] = self.advice(fault).into();
        Some(record)
    }

    fn example_json(&self, Example { path, mistake, .. }: &Example) -> Value {
        let question = |lesson: &Lesson| self.input(lesson.position(), &path.moves()[..lesson.position().ply()]);
        let mut record = self.game_json(path);
        record["lost"] = path.is_lost().into();
        record["input"] = mistake.as_ref().map(question).into();
        record["mistake"] = mistake.as_ref().map(|lesson| self.mistake_json(lesson)).into();
        record
    }

    fn game_json(&self, path: &GamePath) -> Value {
        let record =
            json!({ "bot": path.bot().as_str(), "moves": names(path.moves()), "board": path.position().to_string() });
        self.with_columns(record, path.moves())
    }

    fn mistake_json(&self, lesson: &Lesson) -> Value {
        let mut record = json!({
            "board": lesson.position().to_string(),
            "played": lesson.cell().to_string(),
            "best": lesson.best().map(names),
            "ply": lesson.position().ply() + 1,
            "reason": lesson.to_string(),
            "why": Why::from(lesson),
        });
        if let Some(column) = self.rules().column(lesson.cell()) {
            record["column"] = column.into();
        }
        record
    }

    fn with_columns(&self, mut record: Value, cells: &[Cell]) -> Value {
        if let Some(columns) = naming::columns(self.rules(), cells) {
            record["columns"] = columns.into();
        }
        record
    }
}
