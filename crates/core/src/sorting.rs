//! A small sort, for lists of moves outside the searches' inner loops.

/// A stable insertion sort that asks for each key once, in order.
///
/// Each use of the standard library's stable sorts is compiled anew, and the web page has to download them all.
pub(crate) fn sort_short_list<T, K: Ord>(items: &mut [T], key: impl FnMut(&T) -> K) {
    let mut keys: Vec<K> = items.iter().map(key).collect();
    for mut place in 1..items.len() {
        while place > 0 && keys[place - 1] > keys[place] {
            keys.swap(place - 1, place);
            items.swap(place - 1, place);
            place -= 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_the_standard_stable_sort() {
        let mut random = fastrand::Rng::with_seed(1);
        for length in 0..40 {
            let mut ours: Vec<(u8, usize)> = (0..length).map(|place| (random.u8(..6), place)).collect();
            let mut standard = ours.clone();
            sort_short_list(&mut ours, |item| item.0);
            standard.sort_by_key(|item| item.0);
            assert_eq!(ours, standard);
        }
    }
}
