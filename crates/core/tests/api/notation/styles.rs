//! Boards printed in generated styles read back as themselves or are refused.

use fastrand::Rng;
use noughts_core::notation::Reader;
use noughts_core::{Board, Mark};

use super::boards;
use crate::naive::{random_position, rules};

/// How a small program might print a board.
#[derive(Debug)]
struct Style {
    alphabet: [&'static str; 3],
    between: &'static str,
    frame: (&'static str, &'static str),
    first_label: Option<usize>,
    stroke: &'static str,
    has_inner_rules: bool,
    has_outer_rules: bool,
    indent: &'static str,
    is_trimmed: bool,
    is_double_spaced: bool,
}

impl Style {
    fn random(random: &mut Rng) -> Self {
        let mut one_of = |choices: &[&'static str]| *random.choice(choices).unwrap();
        let between = one_of(&["", " ", "  ", "|", " | ", ",", ", ", ";", "\t"]);
        let (stroke, indent) = (one_of(&["-", "=", "─"]), one_of(&["", "", " ", "    ", "> "]));
        let frame = random.choice([("", ""), ("", ""), ("", between), ("|", "|"), ("| ", " |"), ("[", "]")]).unwrap();
        let alphabets =
            [["X", "O", "."], ["x", "o", "-"], ["X", "O", "_"], ["X", "O", " "], ["1", "2", "0"], ["1", "-1", "0"]];
        let mut alphabet = random.choice(alphabets).unwrap();
        // With nothing drawn around them, blank cells leave even the size unknown.
        if alphabet[2] == " " && frame.0.is_empty() && between.trim().is_empty() {
            alphabet[2] = ".";
        }
        let takes_labels = !between.is_empty() && ["", "|"].contains(&between.trim());
        Self {
            alphabet,
            between,
            frame,
            first_label: random.choice([None, None, Some(0), Some(1)]).unwrap().filter(|_| takes_labels),
            stroke,
            has_inner_rules: random.u8(..3) == 0,
            has_outer_rules: random.u8(..3) == 0,
            indent,
            is_trimmed: random.bool(),
            is_double_spaced: random.u8(..10) == 0 && alphabet[2] != " ",
        }
    }

    fn shows_empty_cells(&self) -> bool {
        self.alphabet[2] != " "
    }

    fn print(&self, board: &Board) -> String {
        let size = board.size();
        let cells: Vec<_> =
            size.cells().map(|cell| self.alphabet[board.get(cell).map_or(2, |mark| mark as usize)]).collect();
        let label = |nth: usize| self.first_label.map_or(String::new(), |first| format!("{:2} ", first + nth));
        let row = |(nth, cells): (usize, &[&str])| {
            format!("{}{}{}{}", label(nth), self.frame.0, cells.join(self.between), self.frame.1)
        };
        let rows: Vec<String> = cells.chunks(size.width()).enumerate().map(row).collect();
        let rule = self.stroke.repeat(rows[0].len().max(2 * size.width()));
        let mut lines = Vec::new();
        lines.extend(self.first_label.map(|_| format!("  {}", (0..size.width()).map(label).collect::<String>())));
        for (nth, row) in rows.into_iter().enumerate() {
            let has_rule = if nth == 0 { self.has_outer_rules } else { self.has_inner_rules };
            lines.extend(has_rule.then(|| rule.clone()).into_iter().chain([row]));
        }
        lines.extend(self.has_outer_rules.then_some(rule));
        let finish = |line: String| format!("{}{}", self.indent, if self.is_trimmed { line.trim_end() } else { &line });
        lines.into_iter().map(finish).collect::<Vec<_>>().join(if self.is_double_spaced { "\n\n" } else { "\n" })
    }
}

/// Whether the text of a board that is not square may fairly be read as these instead. The manual names each case.
fn is_documented(read: &[String], board: &Board, style: &Style) -> bool {
    let is_square =
        |text: &String| text.parse::<Board>().is_ok_and(|other| other.size().width() == other.size().height());
    let marks = |text: &String| text.matches(['X', 'O']).count();
    let size = board.size();
    // Blank cells look like a margin or like the spaces between cells: on 3x3, or where they are two columns or more.
    let is_margin = !style.shows_empty_cells()
        && (size.height() == 3 || size.width() > size.height() + 1)
        && matches!(read, [one] if is_square(one) && marks(one) == board.count(Mark::X) + board.count(Mark::O));
    // In a file, a blank line ends a line that holds a whole square board.
    let is_board_a_line = style.is_double_spaced && [9, 16].contains(&size.width()) && read.len() >= size.height();
    // With a blank line after every row, nothing shows where one square board ends and the next begins.
    let is_stack = style.is_double_spaced && read.len() * size.width() == size.height() && read.iter().all(is_square);
    size.width() != size.height() && (is_margin || is_board_a_line || is_stack)
}

#[test]
fn a_printed_board_is_read_as_itself_or_refused() {
    let mut random = Rng::with_seed(std::env::var("SEED").map_or(5, |seed| seed.parse().unwrap()));
    let (mut misread, mut refused, mut plain) = (Vec::new(), Vec::new(), 0);
    for _ in 0..3000 {
        let width =
            random.choice([3, 3, 3, 4, 4, 5, 6, 7, 9]).filter(|_| random.u8(..25) > 0).unwrap_or(random.usize(10..=22));
        let height = if random.u8(..3) == 0 { random.usize(3..=7) } else { width };
        let marks = random.usize(2..=(width * height - 1).min(12));
        let board =
            *random_position(&mut random, rules(width, height, width.min(height)), width * height - marks).board();
        let (style, expected) = (Style::random(&mut random), board.to_string());
        let text = style.print(&board);
        for size in [None, Some(board.size())] {
            let reader = Reader::new().size(size).k(Some(width.min(height))).infer_first();
            let alone = reader.board(&text).map_or("!".to_owned(), |board| board.to_string());
            for read in [vec![alone], boards(&text, reader)] {
                let is_refused = read.iter().all(|board| board == "!");
                let is_plain =
                    style.shows_empty_cells() && (size.is_some() || width == height && ![9, 16].contains(&width));
                plain += usize::from(is_plain);
                if is_refused && is_plain {
                    refused.push(text.clone());
                } else if !is_refused
                    && read != [expected.clone()]
                    && !(size.is_none() && is_documented(&read, &board, &style))
                {
                    misread.push(format!("{text}\nwith size {size:?} was read as {read:?}"));
                }
            }
        }
    }
    misread.sort_by_key(String::len);
    assert!(
        misread.is_empty(),
        "{} were misread, such as:\n{}",
        misread.len(),
        misread[..misread.len().min(12)].join("\n\n")
    );
    refused.sort_by_key(String::len);
    assert!(refused.len() <= plain / 200, "{} of {plain} were refused, such as:\n{:#?}", refused.len(), &refused[..12]);
}
