//! Chooses which creatures a night has, and when each is first met.

use super::settings::NightSettings;
use super::tables::TABLES;
use crate::common::{Difficulty, EnemyKind, Property};
use crate::grid::Dice;

/// These need no first meeting: dread brings the Watcher, sweeps bring the path monster, and a Quirkymal is friendly.
pub const IN_EVERY_NIGHT: [Property; 3] = [Property::HuntsOffPath, Property::SweepsTrail, Property::CanBeRescued];

pub struct CreatureOrder {
    /// In the order in which they are met.
    dangers: Vec<EnemyKind>,
}

impl CreatureOrder {
    /// Flowers are always among the first, because they are the reason to keep the lantern open.
    pub fn of_seed(seed: u64, settings: &NightSettings) -> Self {
        let mut dice = Dice::new(seed, "cast", 0);
        let mut dangers = [vec![EnemyKind::with(Property::FrozenByLight)], settings.required_kinds()].concat();
        let is_left =
            |kind: &EnemyKind| !IN_EVERY_NIGHT.iter().any(|&property| kind.has(property)) && !dangers.contains(kind);
        let mut rest: Vec<_> = EnemyKind::in_bestiary().filter(is_left).collect();
        dice.shuffle(&mut rest);
        // One at random goes before those that the depth requires, so that deep nights do not all begin alike.
        dangers.insert(1, rest.remove(0));
        dangers.extend(rest);
        dangers.truncate(dice.between(settings.kinds()) as usize - IN_EVERY_NIGHT.len());
        let mut order = Self { dangers };
        let first = order.met_before(1).len();
        dice.shuffle(&mut order.dangers[..first]);
        order
    }

    /// The creatures that are first met in the leg after `fires` campfires.
    pub fn new_after(&self, fires: usize) -> &[EnemyKind] {
        &self.dangers[self.met_before(fires).len()..self.met_before(fires + 1).len()]
    }

    /// The creatures that were met before that leg, whichever legs the player chose.
    pub fn met_before(&self, fires: usize) -> &[EnemyKind] {
        &self.dangers[..TABLES.arrivals[..self.dangers.len()].iter().filter(|&&leg| leg <= fires).count()]
    }
}

/// The first of the seeds whose night has the fewest creatures that the player has not met. A night with none comes
/// last, so that there is something new for as long as any is left.
pub fn gentlest_seed(seeds: impl Iterator<Item = u64>, depth: u8, has_met: impl Fn(EnemyKind) -> bool) -> Option<u64> {
    // Neither the party nor the difficulty changes the creatures.
    let settings = NightSettings::new(1, Difficulty::default(), depth);
    seeds.min_by_key(|&seed| {
        let unmet = CreatureOrder::of_seed(seed, &settings).dangers.into_iter().filter(|&kind| !has_met(kind)).count();
        (unmet == 0, unmet)
    })
}
