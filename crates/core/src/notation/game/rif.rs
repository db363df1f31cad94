//! The XML of the Renju International Federation's database. Entities are never expanded.
//!
//! ```text
//! <rule id="1" name="RIF" category="1"/>                              category 2 is gomoku
//! <game rule="1" bresult="0.5"><move>h8 h9 j10</move></game>          Black's points
//! ```

use std::io::{self, BufReader, Read};

use quick_xml::events::{BytesStart, Event};

use crate::notation::error::{MAX_RECORD_BYTES, ReadError, damaged};
use crate::notation::findings::Findings;
use crate::notation::setup::{Found, Setup};
use crate::notation::source::Line;
use crate::notation::stated::{Key, Stated};
use crate::{Size, Variant};

/// The lines as bytes, for the parser.
struct Bytes<'a, 'f> {
    findings: &'a mut Findings<'f>,
    line: u64,
    rest: io::Cursor<String>,
    /// How much has been read since the last event.
    unparsed: usize,
}

impl Read for Bytes<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.rest.position() == self.rest.get_ref().len() as u64
            && let Some(line) = self.findings.source.next()
        {
            (self.line, self.rest) = (line.number, io::Cursor::new(line.text + if line.is_cut { "" } else { "\n" }));
        }
        let length = self.rest.read(buffer)?;
        self.unparsed += length;
        if self.unparsed > MAX_RECORD_BYTES { Err(io::Error::other("over 1 MiB of text")) } else { Ok(length) }
    }
}

fn attribute(tag: &BytesStart, name: &str) -> String {
    let found = tag.attributes().flatten().find(|it| it.key.as_ref().eq_ignore_ascii_case(name));
    found.map(|it| it.value.trim().to_owned()).unwrap_or_default()
}

pub fn read(first: Line, findings: &mut Findings) {
    findings.source.unread([first]);
    let bytes = Bytes { findings, line: 0, rest: io::Cursor::default(), unparsed: 0 };
    let (mut parser, mut buffer) = (quick_xml::Reader::from_reader(BufReader::new(bytes)), Vec::new());
    parser.config_mut().check_end_names = false;
    // The federation's own rules have the number 1, even in an excerpt that lacks the list.
    let (mut rules, mut game, mut is_in_moves) = (vec![("1".to_owned(), "renju".to_owned())], None::<Found>, false);
    loop {
        buffer.clear();
        let event = parser.read_event_into(&mut buffer);
        let Bytes { findings, line, unparsed, .. } = parser.get_mut().get_mut();
        *unparsed = 0;
        let moves = game.as_mut().and_then(|game| game.setup.as_mut().ok()?.moves.as_mut());
        let moves = moves.filter(|moves| is_in_moves && moves.len() <= MAX_RECORD_BYTES);
        let is = |name: &str, wanted: &str| name.eq_ignore_ascii_case(wanted);
        match event {
            Ok(Event::Start(tag) | Event::Empty(tag)) if is(tag.name().as_ref(), "rule") && rules.len() < 1000 => {
                let name =
                    if attribute(&tag, "category") == "1" { "renju".to_owned() } else { attribute(&tag, "name") };
                let is_gomoku = attribute(&tag, "category") == "2";
                rules.push((attribute(&tag, "id"), if is_gomoku { Variant::Exact.to_string() } else { name }));
            }
            Ok(Event::Start(tag) | Event::Empty(tag)) if is(tag.name().as_ref(), "game") => {
                let next = Found::new(*line, start(&tag, &rules, findings.reader.given.rules.is_some()));
                game.replace(next).into_iter().for_each(|game| findings.add_titled(game));
            }
            Ok(Event::Start(tag)) => is_in_moves = is(tag.name().as_ref(), "move") || is(tag.name().as_ref(), "moves"),
            Ok(Event::Text(text)) => moves.into_iter().for_each(|moves| moves.extend([&text, " "])),
            Ok(Event::CData(text)) => moves.into_iter().for_each(|moves| moves.extend([&text, " "])),
            Ok(Event::GeneralRef(_)) => moves.into_iter().for_each(|moves| *moves += " entity "),
            Ok(Event::End(tag)) => {
                is_in_moves = false;
                let ended = game.take_if(|_| is(tag.name().as_ref(), "game"));
                ended.into_iter().for_each(|game| findings.add_titled(game));
            }
            Ok(Event::Eof) => {
                return game.into_iter().for_each(|game| findings.add(Found::fault(game.line, damaged("", "</game>"))));
            }
            Ok(_) => {}
            Err(error) => {
                findings.add(Found::fault(*line, damaged(&error.to_string(), "XML")));
                return findings.source.stop();
            }
        }
    }
}

fn start(game: &BytesStart, rules: &[(String, String)], has_rules: bool) -> Result<Setup, ReadError> {
    let (mut stated, id) = (Stated { size: Some(Size::GOMOKU), ..Stated::default() }, attribute(game, "rule"));
    match rules.iter().rfind(|(known, _)| *known == id) {
        Some((_, name)) => stated.take(Key::Rules, name)?,
        None if has_rules || id.is_empty() => {}
        None => stated.take(Key::Rules, &format!("rule {id}"))?,
    }
    let points = attribute(game, "bresult");
    let results = [("1", "1-0"), ("0", "0-1"), ("0.5", "draw")];
    stated.take(Key::Result, results.into_iter().find(|(of, _)| *of == points).unwrap_or_default().1)?;
    Ok(Setup::game(stated, String::new()))
}
