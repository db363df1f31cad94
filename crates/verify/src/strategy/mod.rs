//! Plays by a proof that has been checked. No verdict rests on anything here.

mod leaves;
mod lemma;
mod library;
mod place;
mod replay;

use std::sync::{Mutex, PoisonError};

use self::library::Library;
pub use self::place::Place;
use self::replay::{Replay, Route};
use crate::cells::Cells;
use crate::game::{Game, Statement, side};
use crate::variant::Variant;
use crate::{Error, Header, Limits, Proof};

/// Enough words for any board. Only the reading of a lemma is worth a narrower set.
const WORDS: usize = 11;
type Set = Cells<WORDS>;
type Claim = Statement<WORDS>;

/// The moves of a valid proof.
///
/// ```
/// use noughts_verify::{Limits, Strategy};
///
/// let proof = b"noughts-proof 2 X.O/.O./..X rules freestyle k 3 first X result X
///     lemma X.O/.O./..X X moves X wins play a3 pass play a2 if a2 play b3 end";
/// let strategy = Strategy::new(proof, Limits::default())?;
/// assert_eq!(strategy.moves("X.O/OO./X.X", "X"), Some(vec![7]));
/// # Ok::<(), noughts_verify::Error>(())
/// ```
pub struct Strategy {
    header: Header,
    game: Game<WORDS>,
    /// The claims that add up to the result.
    roots: Vec<Claim>,
    library: Library,
    /// How the last position was reached. The next of the same game is found at once by going the same way.
    last_route: Mutex<Route>,
}

impl Strategy {
    /// Checks a whole proof, and keeps its text. That counts against the same limit of memory as the check did.
    pub fn new(file: &[u8], limits: Limits) -> Result<Self, Error> {
        Proof::open(file)?.check(limits)?;
        let Proof { header, text } = Proof::open(file)?;
        let (variant, width, height) = header.layout()?;
        let game = Game::new(variant, width, height, header.k);
        let (roots, library) = (header.claims(&game)?, Library::new(&game, header.k, text, limits)?);
        Ok(Self { header, game, roots, library, last_route: Mutex::default() })
    }

    /// What is proven.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// The indices of the cells on which `mover`, `X` or `O`, keeps what the proof shows: its win, or else at least a
    /// draw. `None` if no play by the strategy is found to lead to the board, which is written as in a [`Header`].
    ///
    /// The caller leaves out the cells that are no legal move, and takes a win in one move first. Except under renju,
    /// a strategy serves either side.
    pub fn moves(&self, board: &str, mover: &str) -> Option<Vec<usize>> {
        let (marks, mover) = (self.game.board(board)?, side(mover)?);
        let serves = |root: &&Claim| root.prover == mover || self.game.variant != Variant::Renju;
        let images = self.images();
        let starts = self.roots.iter().filter(serves).flat_map(|&root| images.iter().map(move |image| (root, image)));
        let mut route = self.last_route.lock().unwrap_or_else(PoisonError::into_inner);
        let cells = Replay::new(self, marks[mover], marks[1 - mover]).run(starts.collect(), &mut route)?;
        Some((cells & self.game.empty(marks)).iter().collect())
    }

    /// Where the first claim's strategy starts, on the header's board; `None` if the game is over there.
    pub fn start(&self) -> Option<Place<'_>> {
        Place::citing(self, *self.roots.first()?, self.images().swap_remove(0))
    }

    /// The image of each cell under the identity, and then under each rotation and mirror.
    fn images(&self) -> Vec<Vec<usize>> {
        let identity = (0..self.game.width * self.game.height).collect();
        [identity].into_iter().chain(self.game.symmetries.iter().cloned()).collect()
    }

    fn is_freestyle(&self) -> bool {
        self.game.variant == Variant::Freestyle
    }
}

fn mapped(cells: Set, image: &[usize]) -> Set {
    Set::of(cells.iter().map(|cell| image[cell]))
}

/// The cells whose images are in a set.
fn unmapped(images: Set, image: &[usize]) -> Set {
    Set::of((0..image.len()).filter(|&cell| images.has(image[cell])))
}
