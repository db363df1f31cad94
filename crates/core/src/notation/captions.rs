//! Which record the words of a caption belong to.

use super::error::ReadError;
use super::setup::{Found, Setup};
use super::stated::{Stated, Wording, caption};

/// A file puts its captions on the side of its boards that it starts with.
#[derive(Clone, Debug, Default)]
pub struct Captions {
    /// For the next record.
    above: Stated,
    /// For all that follow.
    lasting: Stated,
    /// Rules that we don't play, which hold until others are named.
    refusal: Option<ReadError>,
    /// For the last record, unless the next stands directly under this line.
    below: Option<(Result<Stated, ReadError>, Option<u64>)>,
    has_led: bool,
    turns_lead: bool,
    /// The last blank line.
    pub last_gap: u64,
}

impl Captions {
    /// The size that was stated for the next board.
    pub const fn size(&self) -> Option<crate::Size> {
        self.above.size
    }

    pub const fn rules(&self) -> Option<crate::Preset> {
        self.lasting.rules
    }

    /// Whether the boards have headings such as our own, which other words may stand around.
    pub const fn has_heading(&self) -> bool {
        self.lasting.size.is_some() && self.lasting.k.is_some()
    }

    /// Takes a line of words, and says whether it states anything.
    pub fn take(&mut self, number: u64, line: &str, has_records: bool, last: Option<&mut Found>) -> bool {
        let read = caption(line);
        if read == Ok(Stated::default()) {
            // After a prompt and the move that was typed, the turn has passed.
            self.above.turn.take_if(|turn| turn.1 != Wording::ToMove && line.contains(|c: char| c.is_ascii_digit()));
            return false;
        }
        self.close(last, None);
        let stated = read.clone().unwrap_or_default();
        let is_sure = stated.turn.is_none_or(|turn| turn.1 == Wording::ToMove);
        let rules_lead = self.lasting != Stated::default() || self.refusal.is_some();
        let led_before = if stated.turn.is_some() { self.turns_lead } else { rules_lead };
        let is_heading = stated.size.and(stated.k).is_some() || is_sure && line.trim_end().ends_with(':');
        if !has_records || led_before || is_heading {
            self.lead(read);
        } else {
            self.below = Some((read, (self.last_gap + 1 == number && is_sure).then_some(number)));
        }
        true
    }

    fn lead(&mut self, read: Result<Stated, ReadError>) {
        self.has_led = true;
        let Ok(stated) = read else { return self.refusal = read.err() };
        let is_heading = stated.size.and(stated.k).is_some();
        self.refusal.take_if(|_| stated.rules.is_some());
        self.lasting =
            stated.or(if is_heading && self.has_heading() { Stated::default() } else { self.lasting }).lasting();
        self.above = stated.or(self.above);
        self.turns_lead |= stated.turn.is_some();
    }

    /// Gives a caption that followed a record to that one, or to the one that starts on the line `next`.
    pub fn close(&mut self, last: Option<&mut Found>, next: Option<u64>) {
        let Some(below) = self.below.take() else { return };
        match (below, last) {
            ((read, Some(line)), _) if Some(line + 1) == next => self.lead(read),
            ((Ok(stated), _), Some(Found { setup: Ok(setup), .. })) => setup.stated = setup.stated.or(stated),
            ((Err(error), _), Some(last)) => last.setup = Err(error),
            (below, None) => self.below = Some(below),
            _ => {}
        }
    }

    /// Gives the last record what no later one took.
    pub fn finish(&mut self, last: Option<&mut Found>) {
        self.below.get_or_insert((Ok(Stated { size: None, ..self.above }), None));
        self.close(last, None);
    }

    pub fn apply(&mut self, setup: &mut Setup) -> Result<(), ReadError> {
        if !self.has_led {
            return Ok(());
        }
        let mut lasting = self.lasting;
        if let Some(reading) = &setup.reading
            && lasting.size.take().is_some_and(|size| size != reading.board.size())
        {
            (lasting.k, lasting.first) = (None, None);
        }
        setup.stated = setup.stated.or(std::mem::take(&mut self.above)).or(lasting);
        self.refusal.clone().filter(|_| setup.stated.rules.is_none()).map_or(Ok(()), Err)
    }
}
