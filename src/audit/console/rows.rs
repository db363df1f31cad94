//! The ways in which a line of text may be a row of a drawn board.

const BARS: [char; 8] = ['|', '│', '┃', '║', '¦', '｜', '┆', '┊'];
/// Room for `None`, or a cell's `0,0`.
const LONGEST_LABEL: usize = 5;

/// How a line was cut into cells. All the rows of one board are cut in the same way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cut {
    /// ` X | O | 3 `, from this field on.
    Bars(usize),
    /// `['X', 'O', ' ']`
    Commas,
    /// `[X][O][ ]`
    Brackets,
    /// `1  X O .`, without this many words at the end.
    Words(usize),
    /// `XO.`
    Compact,
    /// `X O  `, where a blank cell is a space.
    Columns { margin: usize, step: usize },
}

/// What each cell shows, in upper case and without its padding.
pub type Row = Vec<String>;

/// Every reading of a line as `width` cells, the likeliest first.
pub fn readings(line: &str, width: usize) -> Vec<(Cut, Row)> {
    // These only say how the character before them looks, as in emoji.
    let line = line.replace(['\u{fe0f}', '\u{20e3}'], "");
    let mut rows = by_bars(&line, width);
    if rows.is_empty() {
        rows.extend([(Cut::Commas, by_commas(&line)), (Cut::Brackets, by_brackets(&line))]);
        rows.extend(by_words(&line, width));
        rows.push((Cut::Compact, line.trim().chars().filter(|c| !c.is_whitespace()).map(String::from).collect()));
        rows.retain(|(cut, _)| *cut != Cut::Compact || line.trim().chars().count() == width);
        rows.extend(by_columns(&line, width));
    }
    let is_label = |label: &String| label.chars().count() <= LONGEST_LABEL && !label.contains(BARS);
    let cleaned = rows
        .into_iter()
        .filter(|(_, row)| row.len() == width)
        .map(|(cut, row)| (cut, row.iter().map(|cell| clean(cell)).collect::<Row>()));
    cleaned.filter(|(_, row)| row.iter().all(is_label)).collect()
}

fn clean(cell: &str) -> String {
    cell.trim_matches(|c: char| c.is_whitespace() || "_'\"[]()".contains(c)).to_uppercase()
}

fn by_bars(line: &str, width: usize) -> Vec<(Cut, Row)> {
    let line = line.replace("||", "|");
    let fields: Vec<Vec<char>> = line.split(BARS).map(|field| field.chars().collect()).collect();
    let is_even = |cells: &[Vec<char>]| cells.iter().all(|cell| cell.len().abs_diff(cells[0].len()) <= 2);
    let windows = || fields.windows(width).enumerate();
    let is_framed =
        |&(start, cells): &(usize, &[Vec<char>])| start > 0 && start + width < fields.len() && is_even(cells);
    let framed = windows().rev().filter(is_framed);
    let rows: Vec<_> =
        framed.map(|(start, cells)| (Cut::Bars(start), cells.iter().map(String::from_iter).collect())).collect();
    if !rows.is_empty() || fields.len() < width {
        return rows;
    }
    // With no frame, the outer cells run into whatever is beside the board, so they get the width of an inner one.
    let open = |(start, cells): (usize, &[Vec<char>])| {
        let [first, inner @ .., last] = cells else { return None };
        let room = inner.first().map_or(3, Vec::len);
        let left: Vec<char> = clip(first.iter().rev(), room).into_iter().rev().collect();
        let row = [&[left], inner, &[clip(last.iter(), room)]].concat();
        is_even(inner).then(|| (Cut::Bars(start), row.iter().map(String::from_iter).collect()))
    };
    let mut rows: Vec<_> = windows().collect();
    if let [_, inner, .., last] = &fields[..]
        && fields.len() == width + 1
    {
        // One spare bar either follows a row's label or trails the row.
        let trails = last.iter().all(|c| c.is_whitespace()) && last.len() <= inner.len() / 2;
        rows.remove(trails.into());
    }
    rows.into_iter().filter_map(open).collect()
}

/// The first `room` characters, and the rest of a word that they end in.
fn clip<'a>(chars: impl Iterator<Item = &'a char>, room: usize) -> Vec<char> {
    let mut kept: Vec<char> = Vec::new();
    for &c in chars {
        if kept.len() >= room && (c.is_whitespace() || kept.last().is_none_or(|last| last.is_whitespace())) {
            break;
        }
        kept.push(c);
    }
    kept
}

fn by_commas(line: &str) -> Row {
    let from_list = line.find('[').map_or(line, |start| &line[start..]);
    from_list.trim_end().trim_end_matches(',').split(',').map(String::from).collect()
}

fn by_brackets(line: &str) -> Row {
    line.split(['[', '(']).skip(1).filter_map(|piece| Some(piece.split_once([']', ')'])?.0.to_owned())).collect()
}

/// A row may have labels at either end, or a second board beside it.
fn by_words(line: &str, width: usize) -> Vec<(Cut, Row)> {
    let line = line.replace(['[', ']'], " ");
    let words: Vec<String> = if line.contains('\'') {
        line.split('\'').skip(1).step_by(2).map(String::from).collect()
    } else {
        line.split_whitespace().map(String::from).collect()
    };
    let windows = words.windows(width).rev().enumerate().filter(|_| words.len() <= 2 * width + 2);
    windows.map(|(spare, cells)| (Cut::Words(spare), cells.to_vec())).collect()
}

fn by_columns(line: &str, width: usize) -> impl Iterator<Item = (Cut, Row)> {
    let chars: Vec<char> = line.chars().collect();
    [(1, 3), (0, 3), (0, 2), (1, 2), (0, 1)].into_iter().filter_map(move |(margin, step)| {
        let is_cell = |at: usize| at % step == margin;
        let has_gaps = chars.iter().enumerate().all(|(at, c)| is_cell(at) || c.is_whitespace());
        let cells = chars.iter().skip(margin).step_by(step).map(char::to_string);
        (has_gaps && chars.len() <= width * step).then(|| (Cut::Columns { margin, step }, cells.collect()))
    })
}
