//! The board, its lines and symmetries, and claims about positions.

use crate::cells::Cells;
use crate::variant::Variant;

pub type Side = usize;
pub const X: Side = 0;
pub const O: Side = 1;

pub const DIRECTIONS: [(isize, isize); 4] = [(1, 0), (0, 1), (1, 1), (-1, 1)];

pub fn side(word: &str) -> Option<Side> {
    ["X", "O"].iter().position(|&name| name == word)
}

/// What the prover says that it can force. To hold is to win or draw.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Goal {
    Wins,
    Holds,
}

/// "With these marks and `mover` to move, `prover` can force `goal`."
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Statement<const W: usize> {
    pub marks: [Cells<W>; 2],
    pub mover: Side,
    pub prover: Side,
    pub goal: Goal,
}

impl<const W: usize> Statement<W> {
    /// The claim after the mover takes some cells: one, or none for a pass.
    pub fn after(mut self, cells: Cells<W>) -> Self {
        self.marks[self.mover] = self.marks[self.mover] | cells;
        Self { mover: 1 - self.mover, ..self }
    }
}

/// A claim without what can't affect it. Claims with equal reduced forms are equivalent.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Reduced<const W: usize> {
    /// For each side, the live cells and its marks on its live lines. Outside freestyle, all of both count as live.
    pub usable: [Cells<W>; 2],
    x_moves: bool,
    x_proves: bool,
    goal: Goal,
}

impl<const W: usize> Reduced<W> {
    pub fn live_cells(&self) -> usize {
        (self.usable[0] & self.usable[1]).len()
    }

    /// The same claim, of a win. That serves a citation of either goal.
    pub fn as_win(self) -> Self {
        Self { goal: Goal::Wins, ..self }
    }
}

/// k adjacent cells, and the cell beyond each end that the board has.
pub struct Line<const W: usize> {
    pub cells: Cells<W>,
    pub flanks: Cells<W>,
}

/// A row, column or diagonal.
struct Run<const W: usize> {
    cells: Cells<W>,
    /// Its lines of k cells, in order.
    lines: Vec<Cells<W>>,
}

pub struct Game<const W: usize> {
    pub variant: Variant,
    pub width: usize,
    pub height: usize,
    pub lines: Vec<Line<W>>,
    k: usize,
    runs: Vec<Run<W>>,
    /// For each direction, how the number of a cell grows along it, and the first cell of each line.
    starts: [(usize, Cells<W>); 4],
    /// For each rotation and mirror, the image of each cell.
    pub symmetries: Vec<Vec<usize>>,
    all: Cells<W>,
}

impl<const W: usize> Game<W> {
    pub fn new(variant: Variant, width: usize, height: usize, k: usize) -> Self {
        let (w, h) = (width as isize, height as isize);
        let index = |(x, y): (isize, isize)| ((0..w).contains(&x) && (0..h).contains(&y)).then(|| (y * w + x) as usize);
        let points = || (0..h).flat_map(|y| (0..w).map(move |x| (x, y)));
        let (mut runs, mut lines) = (Vec::new(), Vec::new());
        let mut starts = DIRECTIONS.map(|(dx, dy)| ((dy * w + dx) as usize, Cells::NONE));
        for ((dx, dy), (_, starts)) in DIRECTIONS.into_iter().zip(&mut starts) {
            for (x, y) in points().filter(|(x, y)| index((x - dx, y - dy)).is_none()) {
                let run: Vec<usize> = (0..).map_while(|step| index((x + step * dx, y + step * dy))).collect();
                let in_run = run.windows(k).map(|line| Cells::of(line.to_vec())).collect();
                runs.extend((run.len() >= k).then(|| Run { cells: Cells::of(run.clone()), lines: in_run }));
                *starts = *starts | Cells::of(run.windows(k).map(|line| line[0]));
                lines.extend(run.windows(k).enumerate().map(|(start, line)| {
                    let flanks = [start.wrapping_sub(1), start + k].into_iter().filter_map(|at| run.get(at).copied());
                    Line { cells: Cells::of(line.to_vec()), flanks: Cells::of(flanks) }
                }));
            }
        }
        let symmetry = |kind: u8| {
            let mirrored = points().map(|(x, y)| if kind & 1 == 0 { (x, y) } else { (w - 1 - x, y) });
            let flipped = mirrored.map(|(x, y)| if kind & 2 == 0 { (x, y) } else { (x, h - 1 - y) });
            flipped.filter_map(|(x, y)| index(if kind & 4 == 0 { (x, y) } else { (y, x) })).collect()
        };
        let kinds = match variant {
            Variant::Gravity => 2,
            _ if width == height => 8,
            _ => 4,
        };
        let symmetries = (1..kinds).map(symmetry).collect();
        Self { variant, width, height, lines, k, runs, starts, symmetries, all: Cells::of(0..width * height) }
    }

    /// The cell so many columns and rows from another, if the board has it.
    pub fn offset(&self, cell: usize, dx: isize, dy: isize) -> Option<usize> {
        let x = (cell % self.width).checked_add_signed(dx).filter(|&x| x < self.width)?;
        let y = (cell / self.width).checked_add_signed(dy).filter(|&y| y < self.height)?;
        Some(y * self.width + x)
    }

    pub fn empty(&self, marks: [Cells<W>; 2]) -> Cells<W> {
        self.all - marks[0] - marks[1]
    }

    /// Whether some line lies wholly within these cells.
    pub fn holds_k_adjacent(&self, cells: Cells<W>) -> bool {
        self.starts.iter().any(|&(step, starts)| {
            let longest = (1..self.k).fold(cells, |firsts, _| cells & firsts.shifted_back(step));
            !(longest & starts).is_empty()
        })
    }

    /// The empty cells of each line that a side can still complete. Of two lines in one run, one that needs all that
    /// the other needs is left out, since the other is always completed first.
    pub fn needs(&self, marks: [Cells<W>; 2], side: Side) -> Vec<Cells<W>> {
        self.needs_through(marks, side, Cells::ALL)
    }

    /// At least the needs of up to `most` cells. If that is less than k, their lines hold a mark of the side.
    pub fn short_needs(&self, marks: [Cells<W>; 2], side: Side, most: usize) -> Vec<Cells<W>> {
        self.needs_through(marks, side, if most < self.k { marks[side] } else { Cells::ALL })
    }

    /// The needs of the lines that have one of some cells.
    #[inline]
    fn needs_through(&self, marks: [Cells<W>; 2], side: Side, cells: Cells<W>) -> Vec<Cells<W>> {
        let mut needs: Vec<Cells<W>> = Vec::with_capacity(64);
        for run in self.runs.iter().filter(|run| !(run.cells & cells).is_empty()) {
            let start = needs.len();
            for &line in
                run.lines.iter().filter(|&&line| (line & marks[1 - side]).is_empty() & !(line & cells).is_empty())
            {
                let need = line - marks[side];
                match needs[start..].last_mut() {
                    Some(previous) if need.within(*previous) => *previous = need,
                    Some(previous) if previous.within(need) => {}
                    _ => needs.push(need),
                }
            }
        }
        needs
    }

    /// For each side, the live cells and its marks on its live lines.
    pub fn usable(&self, marks: [Cells<W>; 2]) -> [Cells<W>; 2] {
        // Elsewhere a dead cell can gain a turn, and a dead mark can spoil a line or forbid a cell.
        if self.variant != Variant::Freestyle {
            return marks.map(|own| own | self.empty(marks));
        }
        let live = Cells::union(&self.needs(marks, X)) | Cells::union(&self.needs(marks, O));
        [X, O].map(|side| {
            let lines =
                self.runs.iter().flat_map(|run| &run.lines).filter(|&&line| (line & marks[1 - side]).is_empty());
            lines.fold(live, |usable, &line| usable | (line & marks[side]))
        })
    }

    pub fn reduce(&self, Statement { marks, mover, prover, goal }: Statement<W>) -> Reduced<W> {
        let usable = self.usable(marks);
        let images =
            self.symmetries.iter().map(|image| usable.map(|set| Cells::of(set.iter().map(|cell| image[cell]))));
        Reduced { usable: images.fold(usable, Ord::min), x_moves: mover == X, x_proves: prover == X, goal }
    }

    /// Reads a cell, such as `c2`: a column from `a`, then a row from 1.
    pub fn cell(&self, word: &str) -> Option<Cells<W>> {
        let (column, row) = match *word.as_bytes() {
            [column @ b'a'..=b'z', row @ b'1'..=b'9'] => (column - b'a', row - b'1'),
            [column @ b'a'..=b'z', tens @ b'1'..=b'2', row @ b'0'..=b'9'] => {
                (column - b'a', (tens - b'0') * 10 + (row - b'0') - 1)
            }
            _ => return None,
        };
        let (column, row) = (usize::from(column), usize::from(row));
        (column < self.width && row < self.height).then(|| Cells::of([row * self.width + column]))
    }

    pub fn cell_name(&self, cell: usize) -> String {
        format!("{}{}", char::from(b'a' + (cell % self.width) as u8), cell / self.width + 1)
    }

    /// Reads the marks of X and O from rows joined by `/`.
    pub fn board(&self, word: &str) -> Option<[Cells<W>; 2]> {
        let is_row = |row: &str| row.len() == self.width && row.bytes().all(|symbol| b"XO.".contains(&symbol));
        let symbols = || word.bytes().filter(|&symbol| symbol != b'/').enumerate();
        let marks = |mark| Cells::of(symbols().filter(|&(_, symbol)| symbol == mark).map(|(cell, _)| cell));
        (word.split('/').count() == self.height && word.split('/').all(is_row)).then(|| [b'X', b'O'].map(marks))
    }

    /// Spells a board. A cell in both sets is written as `both`, and one in neither as `neither`.
    pub fn spell(&self, [x, o]: [Cells<W>; 2], neither: char, both: char) -> String {
        let symbol = |cell| [neither, 'X', 'O', both][usize::from(x.has(cell)) + 2 * usize::from(o.has(cell))];
        let row = |row| (0..self.width).map(|column| symbol(row * self.width + column)).collect();
        (0..self.height).map(row).collect::<Vec<String>>().join("/")
    }
}
