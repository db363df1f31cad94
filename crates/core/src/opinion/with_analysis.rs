//! An analysis and an opinion within one limit.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::Opinion;
use crate::{Analysis, Monitor, Position, Solver};

impl Opinion {
    /// Analyses a position. If its result is still unproven when `handover` stops, the rest of the monitor's time goes
    /// to an opinion of the best `top` moves.
    pub fn with_analysis(
        solver: &mut Solver,
        position: &Position,
        top: usize,
        handover: &dyn Monitor,
        monitor: &dyn Monitor,
    ) -> (Analysis, Option<Self>) {
        let analysis = solver.analyze(position, &UnlessProven { is_proven: false.into(), handover, monitor });
        let opinion = Self::of_analysis(&analysis, top, monitor);
        (analysis, opinion)
    }
}

struct UnlessProven<'a> {
    is_proven: AtomicBool,
    handover: &'a dyn Monitor,
    monitor: &'a dyn Monitor,
}

impl Monitor for UnlessProven<'_> {
    fn should_stop(&self) -> bool {
        self.monitor.should_stop() || !self.is_proven.load(Relaxed) && self.handover.should_stop()
    }

    fn searched(&self, nodes: u64) {
        self.monitor.searched(nodes);
    }

    fn memory_turned_over(&self) {
        self.monitor.memory_turned_over();
    }

    fn settled(&self, analysis: &Analysis) {
        self.is_proven.store(analysis.value().outcome().is_some(), Relaxed);
        self.monitor.settled(analysis);
    }
}
