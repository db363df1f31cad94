//! The findings on a bot, as JSON.

use noughts_core::Lesson;
use serde_json::{Value, json};

use super::findings::{Coverage, Example, Findings, Flaw, Verdict};
use super::player::question;
use crate::output::why::{Why, names};

impl Findings {
    pub fn json(&self) -> Value {
        let total = self.total();
        let verdict = match self.verdict() {
            Verdict::Perfect => "perfect",
            Verdict::Unbeatable => "unbeatable",
            Verdict::Beatable => "beatable",
            Verdict::Broken => "broken",
            Verdict::Inconclusive => "inconclusive",
        };
        let varies =
            self.variation.as_ref().map(|it| json!({ "board": it.position.to_string(), "played": names(&it.cells) }));
        json!({
            "verdict": verdict,
            "games": total.games(),
            "wins": total.wins,
            "draws": total.draws,
            "losses": total.losses,
            "size": self.start.size().to_string(),
            "k": self.start.rules().k(),
            "first": self.start.first().as_str(),
            "sides": self.results.keys().map(|side| side.as_str()).collect::<Vec<_>>(),
            "exhaustive": self.coverage == Coverage::EveryLine && !self.cut_short,
            "seed": if let Coverage::Sample { seed } = self.coverage { Some(seed) } else { None },
            "positions": self.positions,
            "asked_again": self.asked_again,
            "best_moves": self.best,
            "losing_moves": self.count(Flaw::LosingMove),
            "missed_wins": self.count(Flaw::MissedWin),
            "slow_wins": self.count(Flaw::SlowWin),
            "hasty_losses": self.count(Flaw::HastyLoss),
            "unknown_moves": self.ungraded,
            "varies": varies,
            "example": self.breakdown_json().or_else(|| self.example.as_ref().map(example)),
        })
    }

    fn breakdown_json(&self) -> Option<Value> {
        let (route, breakdown) = self.breakdown.as_ref()?;
        Some(json!({
            "bot": route.bot().as_str(),
            "moves": names(route.moves()),
            "board": route.position().to_string(),
            "input": question(route.position()),
            "problem": breakdown.problem.to_string(),
            "got": breakdown.stdout,
            "stderr": breakdown.stderr,
        }))
    }
}

fn example(Example { route, mistake, .. }: &Example) -> Value {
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
    json!({ "bot": route.bot().as_str(), "moves": names(route.moves()), "mistake": mistake })
}
