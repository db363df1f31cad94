//! Can a side win within so many of its own moves?

use std::collections::HashMap;

use super::{Monitor, Stopped};
use crate::bits::Bits;
use crate::{Mark, Outcome, Position};

pub(super) fn wins(
    known: &mut HashMap<(Position, Mark, usize), bool>,
    lines: &[u128],
    position: &Position,
    side: Mark,
    moves: usize,
    monitor: &dyn Monitor,
) -> Result<bool, Stopped> {
    let Some(mover) = position.to_move() else { return Ok(position.outcome() == Some(Outcome::Win(side))) };
    let (empty, blocked) = (position.board().empty_mask(), position.board().mask(side.other()));
    let moves = moves.min(empty.count().div_ceil(2) as usize);
    let needs = lines.iter().filter(|&line| line & blocked == 0).map(|line| (line & empty).count() as usize);
    let potential: f64 = needs.filter(|&need| need <= moves).map(|need| 0.5_f64.powi(need as i32)).sum();
    if potential < if mover == side { 0.5 } else { 1.0 } {
        return Ok(false);
    }
    if let Some(&answer) = known.get(&(*position, side, moves)) {
        return Ok(answer);
    }
    if monitor.should_stop() {
        return Err(Stopped);
    }
    let attacking = mover == side;
    let mut answer = !attacking;
    for cell in position.moves_by_promise(lines) {
        let next = position.play(cell).map_err(|_| Stopped)?;
        if wins(known, lines, &next, side, moves - usize::from(attacking), monitor)? == attacking {
            answer = attacking;
            break;
        }
    }
    known.insert((*position, side, moves), answer);
    Ok(answer)
}
