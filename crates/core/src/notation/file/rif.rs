//! The XML of the Renju International Federation's database. Entities are never expanded.
//!
//! ```text
//! <rule id="1" name="RIF" category="1"/>                              category 2 is gomoku
//! <game rule="1" bresult="0.5"><move>h8 h9 j10</move></game>          Black's points
//! ```

use std::collections::VecDeque;
use std::io::{self, BufReader, Read};

use quick_xml::events::{BytesStart, Event};

use crate::Size;
use crate::notation::text::is_one_of;
use crate::notation::{Findings, Found, Line, MAX_RECORD_BYTES, ReadError, Setup, Stated, damaged};

/// The lines as bytes, for the parser.
struct Bytes<'a, 'f> {
    out: &'a mut Findings<'f>,
    line: u64,
    rest: VecDeque<u8>,
    /// How much has been read since the last event.
    unparsed: usize,
}

impl Read for Bytes<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Some(line) = self.rest.is_empty().then(|| self.out.source.next()).flatten() {
            self.line = line.number;
            self.rest.extend(line.text.bytes().chain((!line.is_cut).then_some(b'\n')));
        }
        let length = self.rest.read(buffer)?;
        self.unparsed += length;
        if self.unparsed > MAX_RECORD_BYTES { Err(io::Error::other("over 1 MiB of text")) } else { Ok(length) }
    }
}

fn attribute(tag: &BytesStart, name: &str) -> String {
    let found = tag.attributes().flatten().find(|it| is_one_of(it.key.as_ref(), name));
    found.map(|it| it.value.trim().to_owned()).unwrap_or_default()
}

pub fn read(first: Line, out: &mut Findings) {
    out.source.unread([first]);
    let bytes = Bytes { out, line: 0, rest: VecDeque::new(), unparsed: 0 };
    let (mut parser, mut buffer) = (quick_xml::Reader::from_reader(BufReader::new(bytes)), Vec::new());
    parser.config_mut().check_end_names = false;
    // The federation's own rules have the number 1, even in an excerpt that lacks the list.
    let (mut rules, mut game, mut is_in_moves) = (vec![("1".to_owned(), "renju".to_owned())], None::<Found>, false);
    loop {
        buffer.clear();
        let event = parser.read_event_into(&mut buffer);
        let Bytes { out, line, unparsed, .. } = parser.get_mut().get_mut();
        *unparsed = 0;
        let moves = game.as_mut().and_then(|game| game.record.as_mut().ok()?.moves.as_mut());
        let moves = moves.filter(|moves| is_in_moves && moves.len() <= MAX_RECORD_BYTES);
        let is = |name: quick_xml::name::QName, wanted| is_one_of(name.as_ref(), wanted);
        match event {
            Ok(Event::Start(tag) | Event::Empty(tag)) if is(tag.name(), "rule") && rules.len() < 1000 => {
                let known = [("1", "renju"), ("2", "exact")].into_iter().find(|it| it.0 == attribute(&tag, "category"));
                rules.push((attribute(&tag, "id"), known.map_or_else(|| attribute(&tag, "name"), |it| it.1.into())));
            }
            Ok(Event::Start(tag) | Event::Empty(tag)) if is(tag.name(), "game") => {
                let next = Found::new(*line, start(&tag, &rules, out.reader.given.rules.is_some()));
                game.replace(next).into_iter().for_each(|game| out.add_titled(game));
            }
            Ok(Event::Start(tag)) => is_in_moves = is(tag.name(), "move moves"),
            Ok(Event::Text(text)) => moves.into_iter().for_each(|moves| moves.extend([&text, " "])),
            Ok(Event::CData(text)) => moves.into_iter().for_each(|moves| moves.extend([&text, " "])),
            Ok(Event::GeneralRef(_)) => moves.into_iter().for_each(|moves| *moves += " entity "),
            Ok(Event::End(tag)) if is(tag.name(), "game") => game.take().into_iter().for_each(|it| out.add_titled(it)),
            Ok(Event::End(_)) => is_in_moves = false,
            Ok(Event::Eof) => return game.iter().for_each(|it| out.add(Found::fault(it.line, damaged("", "</game>")))),
            Ok(_) => {}
            Err(error) => {
                out.add(Found::fault(*line, damaged(&error.to_string(), "XML")));
                return out.source.stop();
            }
        }
    }
}

fn start(game: &BytesStart, rules: &[(String, String)], has_rules: bool) -> Result<Setup, ReadError> {
    let (mut stated, id) = (Stated { size: Some(Size::GOMOKU), ..Stated::default() }, attribute(game, "rule"));
    let unknown = if has_rules || id.is_empty() { String::new() } else { format!("rule {id}") };
    stated.take("rules", rules.iter().rfind(|(known, _)| *known == id).map_or(&unknown, |(_, name)| name))?;
    let (points, results) = (attribute(game, "bresult"), [("1", "1-0"), ("0", "0-1"), ("0.5", "draw")]);
    stated.take("result", results.into_iter().find(|(of, _)| *of == points).unwrap_or_default().1)?;
    Ok(Setup::game(stated, String::new()))
}
