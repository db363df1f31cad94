//! With one thread, a search visits the same nodes every time. So a change that is not meant to alter the search must
//! leave these counts alone, and one that is meant to shows its gain here.

use noughts_core::{Mark, Position, Solver, Unlimited};

use crate::naive::rules;

#[test]
fn one_thread_visits_the_pinned_number_of_nodes() {
    let pinned = [
        (5, 4, 4, 411),
        (5, 5, 4, 1_211),
        (6, 5, 4, 452),
        (7, 4, 4, 31_166),
        (8, 4, 4, 405_060),
        (8, 6, 5, 1_620),
        (7, 7, 5, 2_737),
        (10, 5, 5, 15_653),
        (9, 9, 4, 64),
        (11, 11, 4, 64),
    ];
    let counted = pinned.map(|(width, height, k, _)| {
        let start = Position::start(rules(width, height, k), Mark::X);
        (width, height, k, Solver::new().solve(&start, &Unlimited).nodes())
    });
    assert_eq!(counted, pinned);
}
