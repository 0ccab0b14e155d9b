//! Sorts by a key, with one copy of the sorting code for the whole game.
//!
//! The standard library compiles about 7 kB of code for each call of `sort_by_key`, and the game has fifty.

use std::cmp::Ordering;

/// A stable sort, which works out each key once.
pub fn by_key<T, K: Ord>(items: &mut [T], key: impl FnMut(&T) -> K) {
    if items.len() < 2 {
        return;
    }
    let keys: Vec<K> = items.iter().map(key).collect();
    for (to, from) in swaps(keys.len(), &|first, second| keys[first].cmp(&keys[second])).into_iter().enumerate() {
        items.swap(to, from);
    }
}

/// For each place in turn, the place to swap it with, so that `count` items end in the order that `compare` gives.
fn swaps(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order: Vec<usize> = (0..count).collect();
    order.sort_by(|&first, &second| compare(first, second));
    for place in 0..count {
        // An item that was before this place has been swapped away, perhaps more than once.
        while order[place] < place {
            order[place] = order[order[place]];
        }
    }
    order
}

#[cfg(test)]
mod tests {
    use crate::grid::Dice;

    #[test]
    fn it_gives_the_order_of_the_standard_stable_sort() {
        let mut dice = Dice::new(1, "sort", 0);
        for length in 0..200 {
            let mut ours: Vec<_> = (0..length).map(|place| (dice.below(20), place)).collect();
            let mut standard = ours.clone();
            super::by_key(&mut ours, |&(key, _)| key);
            standard.sort_by_key(|&(key, _)| key);
            assert_eq!(ours, standard);
        }
    }
}
