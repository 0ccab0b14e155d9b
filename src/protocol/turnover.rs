//! Changing a list that is kept in the order of its ids.

use super::id::NetworkId;

/// What comes and goes in one tick. It is done in one pass, since each change alone would shift the
/// whole list, and a crowd would cost its square.
pub struct Turnover<T> {
    pub come: Vec<T>,
    pub gone: Vec<NetworkId>,
}

impl<T> Default for Turnover<T> {
    fn default() -> Self {
        Self { come: Vec::new(), gone: Vec::new() }
    }
}

impl<T> Turnover<T> {
    /// One that is in the list already stays as it is.
    pub fn apply(mut self, list: &mut Vec<T>, id: impl Fn(&T) -> NetworkId) {
        if !self.gone.is_empty() {
            self.gone.sort_unstable();
            list.retain(|it| self.gone.binary_search(&id(it)).is_err());
        }
        if !self.come.is_empty() {
            list.append(&mut self.come);
            list.sort_by_key(&id);
            list.dedup_by_key(|it| id(it));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    /// How many ids are looked at while half of a crowd goes, and as many come between the rest.
    fn work(crowd: u32) -> u32 {
        let every = |step, from| (from..2 * crowd).step_by(step).map(NetworkId).collect::<Vec<_>>();
        let (mut list, looks) = (every(2, 0), Cell::new(0));
        Turnover { come: every(4, 1), gone: every(4, 0) }.apply(&mut list, |&id| {
            looks.set(looks.get() + 1);
            id
        });
        assert!(list.iter().map(|id| id.0).eq((0..2 * crowd).filter(|id| matches!(id % 4, 1 | 2))));
        looks.get()
    }

    #[test]
    fn eight_times_the_crowd_is_about_eight_times_the_work() {
        assert!(work(80_000) < 10 * work(10_000));
    }
}
