//! Audits a bot by playing against it.

mod breakdown;
mod examiner;
mod findings;
mod json;
mod player;
mod route;
mod sample;
mod text;
mod walk;

use noughts_core::{Mark, Position};

use examiner::{Examiner, Stopped};
use findings::{Coverage, Findings, Results};
pub use player::{Mode, Player};
use route::Route;
pub use sample::Sample;

use crate::args::SearchArgs;
use crate::output::progress::Progress;

/// How many questions are asked again after a walk, whose verdict rests on the bot never varying.
const AGAIN_AFTER_WALK: usize = 48;
const AGAIN_AFTER_SAMPLE: usize = 6;

/// Plays the games of the sample, or without one every line of play.
pub fn audit(
    player: Player,
    start: Position,
    sides: &[Mark],
    sample: Option<Sample>,
    search: SearchArgs,
    progress: &Progress,
) -> Findings {
    let findings = Findings {
        start,
        command: player.program.command_line(),
        keep_alive: matches!(player.mode, Mode::KeepAlive(_)),
        coverage: sample.map_or(Coverage::EveryLine, |sample| Coverage::Sample { seed: sample.seed }),
        cut_short: false,
        results: sides.iter().map(|&side| (side, Results::default())).collect(),
        positions: 0,
        asked_again: 0,
        best: 0,
        ungraded: 0,
        flaws: Default::default(),
        variation: None,
        breakdown: None,
        loss: None,
        example: None,
    };
    let mut examiner = Examiner::new(player, search, progress, findings);
    let starts: Vec<Route> = sides.iter().map(|&side| Route::new(start, side)).collect();
    examiner.findings.cut_short = examine(&mut examiner, &starts, sample).is_err();
    examiner.findings.example = examiner.example();
    examiner.findings
}

fn examine(examiner: &mut Examiner, starts: &[Route], sample: Option<Sample>) -> Result<(), Stopped> {
    match sample {
        Some(sample) => sample::play(examiner, starts, sample)?,
        None => walk::every_line(examiner, starts)?,
    }
    examiner.ask_again(if sample.is_some() { AGAIN_AFTER_SAMPLE } else { AGAIN_AFTER_WALK })?;
    examiner.punish()
}
