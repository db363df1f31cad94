//! The searches that the page asks for.

use std::error::Error;

use noughts_core::{self as core, Basis, Monitor, Opponent, Solver};
use serde::{Deserialize, Serialize};
use serde_json::to_string;

use crate::game::Record;
use crate::lesson::{Analysis, Lesson, Review};

/// What a search needs from its surroundings.
pub trait Host: Sync {
    /// The time since the job began.
    fn elapsed_ms(&self) -> f64;
    fn is_cancelled(&self) -> bool;
    /// Told of an unfinished [`Analysis`].
    fn settled(&self, json: &str);
}

/// One flat record: the code behind a tagged enum would make the download larger.
#[derive(Deserialize)]
pub struct Job {
    kind: Kind,
    game: Record,
    /// The time limit.
    ms: f64,
    #[serde(default)]
    level: String,
    #[serde(default)]
    seed: u32,
    #[serde(default)]
    cell: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    /// The opponent's move, at `level` and with `seed`.
    Reply,
    /// The lesson of `cell`.
    Explain,
    Analyse,
    Review,
}

#[derive(Serialize)]
struct Reply {
    lesson: Lesson,
    /// Whether time ran out before the move was proven best.
    unproven: bool,
}

struct Until<'a> {
    host: &'a dyn Host,
    ms: f64,
}

impl Monitor for Until<'_> {
    fn should_stop(&self) -> bool {
        self.host.is_cancelled() || self.host.elapsed_ms() > self.ms
    }

    fn settled(&self, analysis: &core::Analysis) {
        if let Ok(json) = to_string(&Analysis::from(analysis)) {
            self.host.settled(&json);
        }
    }
}

impl Job {
    /// The answer, as JSON.
    pub fn run(&self, solver: &mut Solver, host: &dyn Host) -> Result<String, Box<dyn Error>> {
        let game = self.game.replay()?;
        let position = game.position();
        let limit = Until { host, ms: self.ms };
        Ok(match self.kind {
            Kind::Reply => {
                let opponent = Opponent::new(self.level.parse()?, self.seed.into());
                let reply = opponent.reply(solver, position, &limit).ok_or("the game is over")?;
                to_string(&Reply { lesson: reply.lesson().into(), unproven: reply.basis() == Basis::OutOfTime })
            }
            Kind::Explain => {
                to_string(&Lesson::from(&core::Lesson::search(solver, position, self.cell.parse()?, &limit)?))
            }
            Kind::Analyse => to_string(&Analysis::from(&solver.analyze(position, &limit))),
            Kind::Review => {
                // Positions only get harder on the way back, so each may take a good part of the time that is left.
                let share = || {
                    let now = host.elapsed_ms();
                    Until { host, ms: now + (self.ms - now) / 3.0 }
                };
                to_string(&Review::from(&core::Review::new(solver, &game, share)))
            }
        }?)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, from_str, from_value, json};

    use super::*;

    struct Cancelled(bool);

    impl Host for Cancelled {
        fn elapsed_ms(&self) -> f64 {
            0.0
        }

        fn is_cancelled(&self) -> bool {
            self.0
        }

        fn settled(&self, _json: &str) {}
    }

    fn run(kind: &str, board: &str, k: usize, moves: &[&str], host: &Cancelled) -> Value {
        let game = json!({"board": board, "k": k, "first": "X", "moves": moves, "played": moves.len()});
        let job: Job = from_value(json!({"kind": kind, "game": game, "ms": 1, "level": "perfect"})).unwrap();
        from_str(&job.run(&mut Solver::new(), host).unwrap()).unwrap()
    }

    #[test]
    fn a_review_gives_the_deciding_move_as_data() {
        let review = run("review", "3x3", 3, &["a1", "b2", "c3", "c1"], &Cancelled(false));
        let lesson = &review["lessons"][3];
        assert_eq!(review["deciding"], 3);
        assert_eq!((&lesson["kind"], &lesson["fork"]), (&json!("allows_fork"), &json!("a3")));
        assert_eq!(lesson["after"], json!({"result": "X", "moves": 2}));
    }

    #[test]
    fn a_cancelled_search_claims_nothing() {
        let reply = run("reply", "9x9", 5, &["e5"], &Cancelled(true));
        assert_eq!(reply["unproven"], true);
        assert_eq!(reply["lesson"]["after"], json!({"result": null, "moves": null}));
    }
}
