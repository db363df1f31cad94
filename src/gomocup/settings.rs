//! What the manager sets with `INFO`.

use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use noughts_core::Variant;
use noughts_core::notation::quote;

use super::clock::Clock;
use crate::args::SearchArgs;

/// What the process takes beyond the solver's memory.
const PROCESS_MIB: u64 = 40;
const RULES: &str = "Noughts plays rule 0 (freestyle), 1 (exactly five) and 4 (renju)";
/// Yixin's board numbers renju in its own way.
const YIXINS_RENJU: u32 = 2;

#[derive(Default)]
pub struct Settings {
    pub clock: Clock,
    pub resources: Resources,
    /// The value of `INFO rule`, as it was sent.
    rule: Option<String>,
    /// Whether the manager has used one of Yixin's commands.
    pub is_yixin: bool,
}

/// In both, 0 is no limit.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Resources {
    bytes: u64,
    threads: u64,
}

impl Settings {
    /// Keys that we don't know are ignored, as the protocol asks.
    pub fn set(&mut self, key: &str, value: &str) -> Result<()> {
        // A manager sends a time below zero once the clock has run out.
        let number = || {
            let number = value.parse::<i128>().ok().map(|number| number.clamp(0, u64::MAX.into()) as u64);
            number
                .with_context(|| format!("{key} can't be {}, so it stays as it was; send a whole number", quote(value)))
        };
        match key.to_ascii_lowercase().as_str() {
            "timeout_turn" => self.clock.turn = Some(Duration::from_millis(number()?)),
            "timeout_match" => self.clock.game = Some(Duration::from_millis(number()?)),
            "time_left" => self.clock.set_left(Duration::from_millis(number()?)),
            "max_memory" => self.resources.bytes = number()?,
            "thread_num" => self.resources.threads = number()?,
            "rule" => self.rule = Some(value.to_owned()),
            _ => {}
        }
        Ok(())
    }

    pub fn variant(&self) -> Result<Variant> {
        let rule = self.rule.as_deref().unwrap_or("0");
        match rule.parse().map_err(|_| anyhow!("rule {} is not known; {RULES}", quote(rule)))? {
            YIXINS_RENJU if self.is_yixin => Ok(Variant::Renju),
            bits => Variant::of_gomocup(bits).map_err(|game| anyhow!("rule {bits} is {game}; {RULES}")),
        }
    }
}

impl Resources {
    /// The tighter of these limits and those of the flags.
    pub fn limit(self, search: SearchArgs) -> SearchArgs {
        let or_any = |limit: u64| if limit == 0 { u64::MAX } else { limit };
        let mib = (or_any(self.bytes) >> 20).saturating_sub(PROCESS_MIB);
        search.with_memory_at_most(mib).with_threads_at_most(or_any(self.threads))
    }
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;

    #[derive(Parser)]
    struct Flags {
        #[command(flatten)]
        search: SearchArgs,
    }

    #[test]
    fn the_fewer_threads_hold() {
        for (flag, told, threads) in [("4", "1", 1), ("4", "3", 3), ("2", "8", 2), ("4", "0", 4)] {
            let (mut settings, flags) = (Settings::default(), Flags::parse_from(["gomocup", "--threads", flag]));
            settings.set("THREAD_NUM", told).unwrap();
            assert_eq!(settings.resources.limit(flags.search).threads().get(), threads);
        }
    }
}
