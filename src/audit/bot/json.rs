//! The findings on a bot, as JSON.

use noughts_audit::bot::{Breakdown, Coverage, Example, Flaw};
use noughts_core::Lesson;
use serde_json::{Value, json};

use super::Report;
use crate::audit::conclusion::NOT_AUDITED;
use crate::output::why::{Why, names};

impl Report {
    pub(super) fn json(&self) -> Value {
        let total = self.findings.total();
        let varies = self
            .findings
            .variation
            .as_ref()
            .map(|it| json!({ "board": it.path.position().to_string(), "played": names(&it.cells) }));
        json!({
            "verdict": if self.usage_error().is_some() { NOT_AUDITED.0 } else { self.findings.verdict().as_str() },
            "games": total.games(),
            "wins": total.wins,
            "draws": total.draws,
            "losses": total.losses,
            "size": self.findings.start.size().to_string(),
            "k": self.findings.start.rules().k(),
            "first": self.findings.start.first().as_str(),
            "sides": self.findings.results.keys().map(|side| side.as_str()).collect::<Vec<_>>(),
            "exhaustive": self.findings.is_exhaustive(),
            "seed": if let Coverage::Sample(sample) = self.findings.coverage { Some(sample.seed) } else { None },
            "positions": self.findings.positions,
            "asked_again": self.findings.asked_again,
            "best_moves": self.findings.best,
            "losing_moves": self.findings.count(Flaw::LosingMove),
            "missed_wins": self.findings.count(Flaw::MissedWin),
            "slow_wins": self.findings.count(Flaw::SlowWin),
            "hasty_losses": self.findings.count(Flaw::HastyLoss),
            "unknown_moves": self.findings.ungraded,
            "varies": varies,
            "example": self.breakdown_json().or_else(|| self.findings.example.as_ref().map(example)),
            "earlier_example": self.findings.breakdown.as_ref().and(self.findings.example.as_ref()).map(example),
            "all_best": self.findings.all_best(),
            "too_slow": self.is_too_slow(),
            "picks_starter": self.findings.picks_starter,
            "error": self.usage_error(),
        })
    }

    fn breakdown_json(&self) -> Option<Value> {
        let Breakdown { path, fault } = self.findings.breakdown.as_ref()?;
        Some(json!({
            "bot": path.bot().as_str(),
            "moves": names(path.moves()),
            "board": path.position().to_string(),
            "input": self.input(path.position(), path.moves()),
            "problem": fault.problem.to_string(),
            "got": fault.stdout,
            "stderr": fault.stderr,
            "advice": self.advice(fault),
        }))
    }
}

fn example(Example { path, mistake, .. }: &Example) -> Value {
    let mistake = mistake.as_ref().map(|lesson: &Lesson| {
        json!({
            "board": lesson.position().to_string(),
            "played": lesson.cell().to_string(),
            "best": lesson.best().map(names),
            "ply": lesson.position().ply() + 1,
            "reason": lesson.to_string(),
            "why": Why::from(lesson),
        })
    });
    json!({ "bot": path.bot().as_str(), "moves": names(path.moves()), "mistake": mistake })
}
