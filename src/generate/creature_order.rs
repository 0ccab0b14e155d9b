//! Chooses which creatures a night has, and when each is first met.

use super::settings::NightSettings;
use super::tables::TABLES;
use crate::common::{EnemyKind, Property};
use crate::grid::Dice;

/// These need no first meeting: dread brings the Watcher, sweeps bring the path monster, and a Quirkymal is friendly.
pub const IN_EVERY_NIGHT: [Property; 3] = [Property::HuntsOffPath, Property::SweepsTrail, Property::CanBeRescued];
/// How many kinds a night has in all.
const KINDS: std::ops::RangeInclusive<i32> = 9..=12;

pub struct CreatureOrder {
    /// In the order in which they are met.
    dangers: Vec<EnemyKind>,
}

impl CreatureOrder {
    /// Flowers are always among the first, because they are the reason to keep the lantern open.
    pub fn choose(settings: &NightSettings, dice: &mut Dice) -> Self {
        let mut dangers = [vec![EnemyKind::with(Property::FrozenByLight)], settings.required_kinds()].concat();
        let is_left =
            |kind: &EnemyKind| !IN_EVERY_NIGHT.iter().any(|&property| kind.has(property)) && !dangers.contains(kind);
        let mut rest: Vec<_> = EnemyKind::in_bestiary().filter(is_left).collect();
        dice.shuffle(&mut rest);
        dangers.extend(rest);
        dangers.truncate(dice.between(KINDS) as usize - IN_EVERY_NIGHT.len());
        dice.shuffle(&mut dangers[..TABLES.arrivals[0]]);
        Self { dangers }
    }

    /// The creatures that are first met in the leg after `fires` campfires.
    pub fn new_after(&self, fires: usize) -> &[EnemyKind] {
        &self.dangers[self.met_before(fires).len()..self.met_before(fires + 1).len()]
    }

    /// The creatures that were met before that leg, whichever legs the player chose.
    pub fn met_before(&self, fires: usize) -> &[EnemyKind] {
        &self.dangers[..TABLES.arrivals.iter().take(fires).sum::<usize>().min(self.dangers.len())]
    }
}
