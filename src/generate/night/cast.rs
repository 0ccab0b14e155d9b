//! Chooses which creatures a night has, and when each is first met.

use super::lore::LORE;
use super::trials::Trials;
use crate::grid::Dice;
use crate::rules::EnemyKind::{self, *};

/// These need no first meeting: dread brings the Watcher, sweeps bring the path monster, and a Quirkymal is friendly.
pub const EVER_PRESENT: [EnemyKind; 3] = [Watcher, PathMonster, LostQuirkymal];
/// How many kinds a night has in all.
const KINDS: std::ops::RangeInclusive<i32> = 9..=12;

pub struct Cast {
    /// In the order in which they are met.
    dangers: Vec<EnemyKind>,
}

impl Cast {
    /// Flowers are always among the first, because they are the reason to keep the lantern open.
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

    /// The creatures that are first met in the leg after `fires` campfires.
    pub fn new_after(&self, fires: usize) -> &[EnemyKind] {
        &self.dangers[self.met_before(fires).len()..self.met_before(fires + 1).len()]
    }

    /// The creatures that were met before that leg, whichever legs the player chose.
    pub fn met_before(&self, fires: usize) -> &[EnemyKind] {
        &self.dangers[..LORE.arrivals.iter().take(fires).sum::<usize>().min(self.dangers.len())]
    }
}
