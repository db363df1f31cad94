//! The books that come with the library. The web page fetches the same files when it needs them.

use std::sync::OnceLock;

use super::{Book, serves};
use crate::{Preset, Rules, Size, Variant};

/// A book's game, and its file.
macro_rules! book {
    ($variant:ident, $width:literal x $height:literal, $k:literal, $file:literal) => {
        (Variant::$variant, [$width, $height], $k, include_bytes!(concat!("../../../books/", $file, ".book")))
    };
}

const COUNT: usize = 8;

static FILES: [(Variant, [usize; 2], usize, &[u8]); COUNT] = [
    book!(Freestyle, 9 x 4, 4, "freestyle-9x4-k4"),
    book!(Freestyle, 10 x 4, 4, "freestyle-10x4-k4"),
    book!(Freestyle, 11 x 4, 4, "freestyle-11x4-k4"),
    book!(Freestyle, 12 x 4, 4, "freestyle-12x4-k4"),
    book!(Freestyle, 15 x 15, 5, "freestyle-15x15-k5"),
    book!(Gravity, 6 x 6, 4, "gravity-6x6-k4"),
    book!(Gravity, 7 x 6, 4, "gravity-7x6-k4"),
    book!(Gravity, 8 x 4, 4, "gravity-8x4-k4"),
];

static BOOKS: [OnceLock<Book>; COUNT] = [const { OnceLock::new() }; COUNT];

impl Book {
    /// The book of some rules that [`Opponent::reply`](crate::Opponent::reply) uses, if there is one.
    pub fn built_in(rules: Rules) -> Option<&'static Self> {
        let place = FILES.iter().position(|&(variant, [width, height], k, _)| {
            let own = Size::new(width, height).and_then(|size| Preset::Of(variant).rules(size, Some(k)));
            own.is_ok_and(|own| serves(own, rules))
        })?;
        Some(BOOKS[place].get_or_init(|| Self::from_bytes(FILES[place].3).expect("the tests read every book")))
    }
}
