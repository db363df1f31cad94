//! The check of a policy's numbers for one position.

use crate::rules::bits::Bits;
use crate::{Cell, Position};

/// How far from 1 the probabilities of a position may sum. Half-precision floats are off by a tenth of this.
const TOLERANCE: f64 = 0.01;

/// Why some numbers are not a policy's probabilities for a position.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum PolicyError {
    /// There is not one number for each cell.
    #[error("there are {0} probabilities for {1} cells; give one for each cell")]
    Count(usize, usize),
    /// A number is negative, infinite or NaN.
    #[error("{0} has the probability {1}; use numbers from 0 to 1")]
    OutOfRange(Cell, f64),
    /// A cell that holds a mark has a probability.
    #[error("{0} is taken, but has the probability {1}; give taken cells 0")]
    Taken(Cell, f64),
    /// An empty cell that may not be played has a probability.
    #[error("{0} is no legal move, but has the probability {1}; give such cells 0")]
    Illegal(Cell, f64),
    /// The numbers don't sum to 1.
    #[error("the probabilities sum to {0}; divide them by their sum")]
    Sum(f64),
}

/// Checks a policy's probability for each cell of a position, in index order, and makes them sum to 1 exactly.
pub fn normalize(position: &Position, probabilities: &mut [f64]) -> Result<(), PolicyError> {
    let (board, size) = (position.board(), position.size());
    if probabilities.len() != size.area() {
        return Err(PolicyError::Count(probabilities.len(), size.area()));
    }
    let legal = position.legal();
    for (index, &probability) in probabilities.iter().enumerate() {
        if !(probability >= 0.0 && probability.is_finite()) {
            return Err(PolicyError::OutOfRange(size.cell_at(index), probability));
        } else if probability > 0.0 && !legal.has(index) {
            let cell = size.cell_at(index);
            let error = if board.get(cell).is_some() { PolicyError::Taken } else { PolicyError::Illegal };
            return Err(error(cell, probability));
        }
    }
    let sum: f64 = probabilities.iter().sum();
    if (sum - 1.0).abs() > TOLERANCE {
        return Err(PolicyError::Sum(sum));
    }
    probabilities.iter_mut().for_each(|probability| *probability /= sum);
    Ok(())
}
