//! Games that are lost for want of a move that is safe or allowed.

use super::reason::Threat;
use super::threat_map::ThreatMap;
use crate::rules::bits::Bits;
use crate::{Cell, Foul, Mark, MoveError, Outcome, Position, Variant};

/// The positions that the check of a zugzwang may visit. If they don't settle it, none is claimed.
const ZUGZWANG_NODES: u32 = 2_000;

/// What the loser faces on its last turn.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Trap {
    /// Under gravity, every move lets the winner complete a line on top of it, but the loser would hold if it could
    /// pass. This is the threat that ends the game. It is already on the board after the lesson's move.
    Zugzwang(Threat),
    /// Under renju, O has one four, and X's block at this cell would make this foul.
    ForbiddenBlock(Cell, Foul),
    /// Under renju, every empty cell is forbidden to X.
    OnlyFouls,
}

impl Trap {
    /// The variant's name in snake case, such as `"forbidden_block"`.
    pub const fn kind(&self) -> &'static str {
        match self {
            Self::Zugzwang(_) => "zugzwang",
            Self::ForbiddenBlock(..) => "forbidden_block",
            Self::OnlyFouls => "only_fouls",
        }
    }

    /// Where the game is won.
    pub const fn cell(&self) -> Option<Cell> {
        match self {
            Self::Zugzwang(threat) => Some(threat.cell()),
            Self::ForbiddenBlock(cell, _) => Some(*cell),
            Self::OnlyFouls => None,
        }
    }

    /// The trap in a move and the `line` after it, or else in a win at once after the move.
    pub(super) fn find(position: &Position, cell: Cell, line: Option<&[Cell]>) -> Option<Self> {
        let find = match position.rules().variant() {
            Variant::Freestyle | Variant::Exact => return None,
            Variant::Gravity => zugzwang,
            Variant::Renju => forbidden_block,
        };
        let next = position.play(cell).ok()?;
        let (mut last_turn, mut end, mut last_move) = (None, next, cell);
        let mut before = *position;
        let at_once = || Vec::from_iter(next.size().cells_in(ThreatMap::of(&next).winning(next.turn())).take(1));
        for cell in line.map_or_else(at_once, <[Cell]>::to_vec) {
            (last_turn, before, end, last_move) = (Some(before), end, end.play(cell).ok()?, cell);
        }
        let Outcome::Win(winner) = end.outcome()? else { return None };
        if end.rules().completes_line(winner, &end.board().mask(winner), last_move) {
            find(&next, &last_turn?, last_move)
        } else {
            Some(Self::OnlyFouls)
        }
    }
}

fn forbidden_block(_: &Position, last_turn: &Position, won_at: Cell) -> Option<Trap> {
    let Err(MoveError::Forbidden(_, foul)) = last_turn.play(won_at) else { return None };
    let fours = ThreatMap::of(last_turn).winning(last_turn.turn().other());
    (!fours.several()).then_some(Trap::ForbiddenBlock(won_at, foul))
}

/// `first` is the position after the lesson's move.
fn zugzwang(first: &Position, last_turn: &Position, won_at: Cell) -> Option<Trap> {
    let (map, loser, winner) = (ThreatMap::of(last_turn), last_turn.turn(), last_turn.turn().other());
    let (standing, index) = (ThreatMap::of(first), first.size().index_of(won_at));
    let is_forced = standing.completing(winner).has(index)
        && !map.winning(loser).any()
        && map.reachable().indices().all(|index| map.with(loser, index).winning(winner).any());
    (is_forced && !WithPasses { attacker: winner, nodes: ZUGZWANG_NODES }.attacks(&map)?)
        .then(|| Trap::Zugzwang(standing.threat(winner, index)))
}

/// Minimax for a game under gravity in which the defender may pass. Its answers are `None` once the nodes are spent.
struct WithPasses {
    attacker: Mark,
    nodes: u32,
}

impl WithPasses {
    /// Whether the attacker wins, with the move.
    fn attacks(&mut self, map: &ThreatMap) -> Option<bool> {
        self.nodes = self.nodes.checked_sub(1)?;
        if map.winning(self.attacker).any() {
            return Some(true);
        }
        for index in map.reachable().indices() {
            if !self.defends(&map.with(self.attacker, index))? {
                return Some(true);
            }
        }
        Some(false)
    }

    /// Whether the defender holds, with the move.
    fn defends(&mut self, map: &ThreatMap) -> Option<bool> {
        let defender = self.attacker.other();
        if map.winning(defender).any() || !self.attacks(map)? {
            return Some(true);
        }
        for index in map.reachable().indices() {
            if !self.attacks(&map.with(defender, index))? {
                return Some(true);
            }
        }
        Some(false)
    }
}
