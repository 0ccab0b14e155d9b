//! Which creatures a night has, and when each is first met.

use super::lore::LORE;
use super::trials::Trials;
use crate::grid::Dice;
use crate::rules::EnemyKind::{self, *};

/// Every night has these, and they need no first meeting: dread brings one, sweeps another, and the last is a friend.
pub const EVER_PRESENT: [EnemyKind; 3] = [Watcher, PathMonster, LostQuirkymal];
/// How many kinds a night has in all.
const KINDS: std::ops::RangeInclusive<i32> = 9..=12;

pub struct Cast {
    /// In the order in which they are met.
    dangers: Vec<EnemyKind>,
}

impl Cast {
    /// Flowers are always among the first, as they are why a lantern is open at all.
    pub fn draw(trials: &Trials, dice: &mut Dice) -> Self {
        let mut dangers = [vec![FlowerTrap], trials.required()].concat();
        let is_left = |kind: &EnemyKind| !EVER_PRESENT.contains(kind) && !dangers.contains(kind);
        let mut rest: Vec<_> = EnemyKind::ALL.iter().copied().filter(is_left).collect();
        dice.shuffle(&mut rest);
        dangers.extend(rest);
        dangers.truncate(dice.between(KINDS) as usize - EVER_PRESENT.len());
        dice.shuffle(&mut dangers[..LORE.arrivals[0]]);
        Self { dangers }
    }

    /// Those that are first met after so many campfires.
    pub fn new_after(&self, fires: usize) -> &[EnemyKind] {
        &self.dangers[self.met_before(fires).len()..self.met_before(fires + 1).len()]
    }

    /// Those that have been met by then, on every road.
    pub fn met_before(&self, fires: usize) -> &[EnemyKind] {
        &self.dangers[..LORE.arrivals.iter().take(fires).sum::<usize>().min(self.dangers.len())]
    }
}
