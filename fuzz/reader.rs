//! No text makes the reader panic or hang, and what it reads is consistent.

#![no_main]

use libfuzzer_sys::fuzz_target;
use noughts_core::notation::{FieldNames, Line, Numbering, Reader, Splitter, find_move};
use noughts_core::{Board, Size};

fuzz_target!(|bytes: &[u8]| {
    let Some((&flags, text)) = bytes.split_first() else { return };
    let (text, has) = (String::from_utf8_lossy(text), |bit: u8| flags >> bit & 1 == 1);
    let size = [None, None, Some(Size::CLASSIC), Size::new(4, 3).ok()][usize::from(flags % 4)];
    let (reader, numbering) =
        (Reader::new().size(size), has(2).then_some(if has(3) { Numbering::Index } else { Numbering::RowCol }));

    if let Ok(board) = reader.board(&text) {
        assert!(size.is_none_or(|size| size == board.size()));
        assert_eq!(board.to_string().parse::<Board>(), Ok(board));
    }
    if let Ok(cell) = find_move(&text, &"3x3".parse().unwrap(), numbering) {
        assert!(Size::CLASSIC.index(cell).is_some());
    }
    if has(4)
        && let Ok(game) = reader.game(&text, numbering)
    {
        assert!(!game.moves().is_empty());
    }

    let names = FieldNames::new()
        .board(has(5).then(|| "a.b".to_owned()))
        .keep(has(6).then(|| "id".to_owned()).into_iter().collect());
    let splitter = Splitter::with_fields(reader, if has(7) { names.played(None) } else { names });
    let lines = 1..=Line::all(&text).count() as u64;
    splitter.records(Line::all(&text), |entry| assert!(lines.contains(&entry.line)));
});
