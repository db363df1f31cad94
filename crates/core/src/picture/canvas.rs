//! The shapes of a picture. A cell is 100 units wide, with `a1` at the origin.
//!
//! Styles are attributes, since slide programs drop style sheets and a notebook would apply them to its whole page.

use std::fmt::{self, Write};

use crate::{Cell, Mark, Rules};

pub(super) const GOOD: &str = "#176a43";
pub(super) const BAD: &str = "#b0263f";
pub(super) const MUTED: &str = "#5f6170";
const INK: &str = "#20232f";
const PAGE: &str = "#f0ece2";
const SURFACE: &str = "#fffefb";

const CELL: usize = 100;
/// In pixels, the least width of a cell that has room for "Loss in 12".
const ROOMY_PIXELS: usize = 64;

pub(super) const fn colour(mark: Mark) -> &'static str {
    match mark {
        Mark::X => "#4152c8",
        Mark::O => "#cf6a06",
    }
}

pub(super) struct Tile {
    pub tint: Option<&'static str>,
    pub is_best: bool,
}

pub(super) struct Canvas {
    rules: Rules,
    /// The width of a cell on the screen.
    cell_pixels: usize,
    tiles: String,
    /// The tutor's lines, which lie over the tiles and under all else.
    lines: String,
    marks: String,
}

/// Writing to a `String` can't fail.
macro_rules! add {
    ($layer:expr, $($text:tt)*) => {{ let _ = write!($layer, $($text)*); }};
}

const fn centre(cell: Cell) -> (usize, usize) {
    (cell.column() * CELL + CELL / 2, cell.row() * CELL + CELL / 2)
}

impl Canvas {
    pub fn new(rules: Rules) -> Self {
        let cell_pixels = (360 / rules.size().longer_side()).clamp(34, 96);
        Self { rules, cell_pixels, tiles: String::new(), lines: String::new(), marks: String::new() }
    }

    /// Whether the cells are too small for words.
    pub const fn is_crowded(&self) -> bool {
        self.cell_pixels < ROOMY_PIXELS
    }

    pub fn tile(&mut self, cell: Cell, Tile { tint, is_best }: Tile) {
        let (x, y) = (cell.column() * CELL + 4, cell.row() * CELL + 4);
        let square = format!(r#"<rect x="{x}" y="{y}" width="92" height="92" rx="13""#);
        add!(self.tiles, r#"{square} fill="{SURFACE}"/>"#);
        if let Some(tint) = tint {
            add!(self.tiles, r#"{square} fill="{tint}" fill-opacity=".12"/>"#);
        }
        if is_best {
            add!(self.tiles, r#"{square} fill="none" stroke="{GOOD}" stroke-width="3.5"/>"#);
        }
    }

    pub fn mark(&mut self, cell: Cell, mark: Mark) {
        self.shape(cell, mark, 24, r#"stroke-width="10""#);
    }

    /// A move that is still to be made, with its place in the line of play.
    pub fn future_mark(&mut self, cell: Cell, mark: Mark, number: Option<usize>) {
        self.shape(cell, mark, 16, r#"stroke-width="8" opacity=".55""#);
        if let Some(number) = number {
            let ((x, y), font) = (centre(cell), if self.is_crowded() { 25 } else { 17 });
            let style = format!(r#"font-weight="700" fill="{INK}" text-anchor="start""#);
            text(&mut self.marks, (x - 39, y + font - 44), font, &style, number);
        }
    }

    fn shape(&mut self, cell: Cell, mark: Mark, radius: usize, style: &str) {
        let ((x, y), across) = (centre(cell), 2 * radius);
        match mark {
            Mark::X => {
                add!(
                    self.marks,
                    r#"<path d="M{} {}l{across} {across}m0 -{across}l-{across} {across}""#,
                    x - radius,
                    y - radius
                )
            }
            Mark::O => add!(self.marks, r#"<circle cx="{x}" cy="{y}" r="{}""#, radius + 2),
        }
        add!(self.marks, r#" fill="none" stroke="{}" {style}/>"#, colour(mark));
    }

    /// A move's value. It goes to the foot of a cell whose middle is in use.
    pub fn label(&mut self, cell: Cell, words: &str, colour: &str, is_at_foot: bool) {
        let (x, y) = centre(cell);
        let (font, drop) = match (self.is_crowded(), is_at_foot) {
            (false, false) => (16, 6),
            (false, true) => (14, 39),
            (true, false) => (32, 11),
            (true, true) => (22, 42),
        };
        text(&mut self.marks, (x, y + drop), font, &format!(r#"font-weight="700" fill="{colour}""#), words);
    }

    /// A band along a side's line, with a dot on the cell that would complete it.
    pub fn line(&mut self, cells: &[Cell], owner: Mark, target: Option<Cell>) {
        let (Some(&from), Some(&to)) = (cells.first(), cells.last()) else { return };
        let ((x1, y1), (x2, y2), colour) = (centre(from), centre(to), colour(owner));
        add!(self.lines, r#"<path d="M{x1} {y1}L{x2} {y2}" stroke="{colour}" stroke-width="22" opacity=".22"/>"#);
        if let Some((x, y)) = target.map(centre) {
            add!(self.lines, r#"<circle cx="{x}" cy="{y}" r="7" fill="{colour}"/>"#);
        }
    }

    /// Writes the document, with the names of the columns and rows around the board and the caption under it.
    pub fn finish(self, out: &mut impl Write, title: &str, caption: &str) -> fmt::Result {
        let size = self.rules.size();
        let units = |pixels: usize| pixels * CELL / self.cell_pixels;
        let (margin, font, leading) = (units(26), units(13), units(18));
        let (right, bottom) = (size.width() * CELL, size.height() * CELL);
        let bottom = bottom + if self.rules.is_by_column() { leading } else { 0 };
        let text_width = right.max(units(200));
        // The font is the reader's own, so this allows for a wide one.
        let caption = wrap(caption, text_width * 100 / (font * 54));
        let (width, height) =
            (margin + text_width + margin / 2, margin + bottom + caption.len() * leading + margin / 2);
        let [pixels_across, pixels_down] = [width, height].map(|length| length * self.cell_pixels / CELL);
        write!(out, r#"<svg xmlns="http://www.w3.org/2000/svg" width="{pixels_across}" height="{pixels_down}" "#)?;
        write!(out, r#"viewBox="0 0 {width} {height}" role="img" stroke-linecap="round" text-anchor="middle" "#)?;
        write!(out, r#"font-family="Helvetica, Arial, sans-serif"><title>{title}</title>"#)?;
        write!(out, r#"<rect width="{width}" height="{height}" rx="{}" fill="{PAGE}"/>"#, units(10))?;
        write!(out, r#"<g transform="translate({margin} {margin})">{}{}{}</g>"#, self.tiles, self.lines, self.marks)?;

        let (mut words, muted) = (String::new(), format!(r#"fill="{MUTED}""#));
        for cell in size.cells() {
            let (x, y) = centre(cell);
            if cell.row() == 0 {
                text(&mut words, (margin + x, margin - font / 2), font, &muted, cell.letter());
                if let Some(column) = self.rules.column(cell) {
                    let style = format!(r#"font-weight="700" fill="{INK}""#);
                    text(&mut words, (margin + x, margin + bottom - font / 3), font, &style, column);
                }
            }
            if cell.column() == 0 {
                text(&mut words, (margin * 11 / 20, margin + y + font / 3), font, &muted, cell.row() + 1);
            }
        }
        let style = format!(r#"fill="{INK}" text-anchor="start""#);
        for (number, line) in (1..).zip(caption) {
            text(&mut words, (margin + 4, margin + bottom + number * leading), font, &style, line);
        }
        write!(out, "{words}</svg>")
    }
}

/// All the words are our own, and hold nothing that XML would need escaped.
fn text(layer: &mut String, (x, y): (usize, usize), font: usize, style: &str, words: impl fmt::Display) {
    add!(layer, r#"<text x="{x}" y="{y}" font-size="{font}" {style}>{words}</text>"#);
}

fn wrap(sentences: &str, columns: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in sentences.split(' ') {
        match lines.last_mut().filter(|line| line.len() + 1 + word.len() <= columns) {
            Some(line) => add!(line, " {word}"),
            None => lines.push(word.to_owned()),
        }
    }
    lines
}
