//! `noughts prove --estimate`.

use anyhow::Result;
use indicatif::HumanBytes;
use noughts_core::proof::ProveError;
use noughts_core::{Monitor, Position};
use serde_json::json;

use super::Prove;
use crate::output::count;
use crate::proof::estimate::{Cost, Sampler};
use crate::proof::meter::{Meter, duration};
use crate::proof::work;

impl Prove {
    pub(super) fn predict(&self, position: &Position, meter: &Meter, monitor: &dyn Monitor) -> Result<String> {
        let solver = self.search.on_one_thread().solver();
        let mut sampler = Sampler::new(solver, self.claim_nodes.unwrap_or(work::claim_nodes(0)));
        let mut costs = Vec::new();
        while costs.len() < self.samples as usize {
            meter.tick(|| format!("{} of {} samples", costs.len(), self.samples));
            match sampler.sample(position, monitor) {
                Err(ProveError::Stopped) if costs.len() >= 2 => break,
                cost => costs.push(cost?),
            }
        }
        let (samples, timed) = (costs.len(), sampler.claims_timed());
        let Cost { seconds, bytes, claims } =
            costs.iter().fold(Cost::default(), |mean, &cost| mean.plus(cost, 1.0 / samples as f64));
        let squares: f64 = costs.iter().map(|cost| (cost.seconds - seconds).powi(2)).sum();
        let error = (squares / (samples * (samples - 1)) as f64).sqrt();
        let on_all = match self.search.threads().get() {
            1 => String::new(),
            threads => format!(", or {} on {threads}", duration(seconds / threads as f64)),
        };
        let text = format!(
            "Estimate: {} on one thread (standard error {}){on_all}, for {} and {} of proof.\n\
             It rests on {samples} samples, which timed {}. A few hard claims that they missed could cost far more.",
            duration(seconds),
            duration(error),
            count(claims.round() as u64, "claim"),
            HumanBytes(bytes as u64),
            count(timed as u64, "claim"),
        );
        let record = json!({ "thread_seconds": seconds, "standard_error": error, "claims": claims.round(), "bytes": bytes.round(), "samples": samples });
        Ok(self.summary(position, text, record))
    }
}
