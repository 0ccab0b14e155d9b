//! Applies a batch of additions and removals to a list that is sorted by id.

use woodlands_core::sort;

use super::id::NetworkId;

/// The additions and removals of one tick. They are applied in one pass, because applying them one at a time would
/// take quadratic time.
pub struct ListChanges<T> {
    pub added: Vec<T>,
    pub removed: Vec<NetworkId>,
}

impl<T> Default for ListChanges<T> {
    fn default() -> Self {
        Self { added: Vec::new(), removed: Vec::new() }
    }
}

impl<T> ListChanges<T> {
    /// An added entry whose id is already in the list is ignored.
    pub fn apply(mut self, list: &mut Vec<T>, id: impl Fn(&T) -> NetworkId) {
        if !self.removed.is_empty() {
            self.removed.sort_unstable();
            list.retain(|it| self.removed.binary_search(&id(it)).is_err());
        }
        if !self.added.is_empty() {
            list.append(&mut self.added);
            sort::by_key(list, &id);
            list.dedup_by_key(|it| id(it));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    /// Counts the id look-ups while half of a list is removed and as many entries are inserted between the rest.
    fn work(crowd: u32) -> u32 {
        let every = |step, from| (from..2 * crowd).step_by(step).map(NetworkId).collect::<Vec<_>>();
        let mut list = every(2, 0);
        let looks = Cell::new(0);
        ListChanges { added: every(4, 1), removed: every(4, 0) }.apply(&mut list, |&id| {
            looks.set(looks.get() + 1);
            id
        });
        assert!(list.iter().map(|id| id.0).eq((0..2 * crowd).filter(|id| matches!(id % 4, 1 | 2))));
        looks.get()
    }

    #[test]
    fn the_work_grows_linearly_with_the_list() {
        assert!(work(80_000) < 10 * work(10_000));
    }
}
