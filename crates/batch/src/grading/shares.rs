//! Shares and their intervals, for people.

use indicatif::HumanCount;
use noughts_audit::moves::Share;

pub fn number(count: u64) -> String {
    HumanCount(count).to_string()
}

pub fn share(share: Share) -> String {
    percent(share.count as f64, share.of)
}

pub fn at_random(share: Share) -> String {
    percent(share.at_random, share.of)
}

/// Rounded outwards.
pub fn interval(share: Share) -> String {
    let words = |[low, high]: [f64; 2]| format!("{:.1}-{:.1}%", (low * 1e3).floor() / 10.0, (high * 1e3).ceil() / 10.0);
    share.interval().map_or_else(|| "-".to_owned(), words)
}

/// Never rounds a part up to all, or down to none.
pub fn percent(part: f64, whole: u64) -> String {
    match 100.0 * part / whole as f64 {
        _ if whole == 0 => "-".to_owned(),
        1e-9..0.05 => "<0.1%".to_owned(),
        99.95..99.999_999_9 => ">99.9%".to_owned(),
        share => format!("{share:.1}%"),
    }
}

/// The headings of what [`figures`] gives.
pub const FIGURES: [&str; 5] = ["moves", "of", "share", "95% interval", "random"];

pub fn figures(of: Share) -> [String; 5] {
    [number(of.count), number(of.of), share(of), interval(of), at_random(of)]
}
