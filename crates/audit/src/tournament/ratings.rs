//! Elo ratings by maximum likelihood (the model of Bradley and Terry), with a draw as half a win.

use crate::moves::Z_95;

const ELO_A_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;
const MOST_STEPS: usize = 100;
const SETTLED: f64 = 1e-9;

/// A player's strength, where the mean of all players is 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    /// A lead of 400 stands for ten points in eleven.
    pub elo: f64,
    /// Half the width of its 95% interval.
    pub error: f64,
}

/// The games of two players from one opening. They are not independent, so they count as one observation.
pub(super) struct Encounter {
    pub players: [usize; 2],
    pub games: f64,
    /// Those of the first player.
    pub points: f64,
    pub weight: f64,
}

type Matrix = Vec<Vec<f64>>;

/// Each player gets one more win and one more loss, shared among the others, so that a clean sweep has a finite rating.
///
/// The errors are Huber's sandwich estimate, which goes by the spread of the results seen. So draws narrow them.
pub(super) fn fit(players: usize, mut encounters: Vec<Encounter>) -> Vec<Rating> {
    let pairs = (0..players).flat_map(|a| (a + 1..players).map(move |b| [a, b]));
    let weight = 1.0 / (players as f64 - 1.0);
    encounters
        .extend(pairs.flat_map(|players| [0.0, 1.0].map(|points| Encounter { players, games: 1.0, points, weight })));
    let mut strengths = vec![0.0; players];
    for _ in 0..MOST_STEPS {
        let Slopes { gradient, information, .. } = Slopes::at(&strengths, &encounters);
        let step = product(&inverse(information), &gradient);
        let longest = step.iter().fold(0.0, |longest: f64, part| longest.max(part.abs()));
        // Far from the top, a whole step of Newton's method can overshoot.
        strengths.iter_mut().zip(step).for_each(|(strength, part)| *strength += part / longest.max(1.0));
        if longest < SETTLED {
            break;
        }
    }
    let Slopes { information, spread, .. } = Slopes::at(&strengths, &encounters);
    let rating = |(strength, row): (f64, Vec<f64>)| {
        let variance = dot(&row, &product(&spread, &row)).max(0.0);
        Rating { elo: ELO_A_LOGIT * strength, error: ELO_A_LOGIT * Z_95 * variance.sqrt() }
    };
    strengths.into_iter().zip(inverse(information)).map(rating).collect()
}

/// The log-likelihood's first and second derivatives, and the variance of the first.
struct Slopes {
    gradient: Vec<f64>,
    information: Matrix,
    spread: Matrix,
}

impl Slopes {
    fn at(strengths: &[f64], encounters: &[Encounter]) -> Self {
        let n = strengths.len();
        // Results fix only the differences. A constant in every entry holds the mean where it is.
        let (mut gradient, mut information, mut spread) = (vec![0.0; n], vec![vec![1.0; n]; n], vec![vec![0.0; n]; n]);
        for &Encounter { players: [a, b], games, points, weight } in encounters {
            let expected = 1.0 / (1.0 + (strengths[b] - strengths[a]).exp());
            let surprise = points - games * expected;
            gradient[a] += weight * surprise;
            gradient[b] -= weight * surprise;
            for (row, column, weight) in [(a, a, weight), (b, b, weight), (a, b, -weight), (b, a, -weight)] {
                information[row][column] += weight * games * expected * (1.0 - expected);
                spread[row][column] += weight * surprise * surprise;
            }
        }
        Self { gradient, information, spread }
    }
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn product(matrix: &Matrix, vector: &[f64]) -> Vec<f64> {
    matrix.iter().map(|row| dot(row, vector)).collect()
}

/// Gauss-Jordan in place. A positive definite matrix needs no choice of pivots.
fn inverse(mut matrix: Matrix) -> Matrix {
    for at in 0..matrix.len() {
        let pivot = std::mem::replace(&mut matrix[at][at], 1.0);
        let scaled: Vec<f64> = matrix[at].iter().map(|entry| entry / pivot).collect();
        for row in &mut matrix {
            let factor = std::mem::take(&mut row[at]);
            row.iter_mut().zip(&scaled).for_each(|(entry, part)| *entry -= factor * part);
        }
        matrix[at] = scaled;
    }
    matrix
}
