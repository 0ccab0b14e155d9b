//! What charms change besides a player's [`Traits`](super::Traits). It follows from what they carry, so it is
//! never stored or sent.

use super::{BoonId, ItemId, Perk, Tuning};
use crate::grid::Ratio;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Knacks {
    /// What multiplies the oil that an open lantern burns, and that a flask gives.
    pub thirst: Ratio,
    pub flask: Ratio,
    /// What multiplies the oil that a campfire asks.
    pub prices: Ratio,
}

impl Default for Knacks {
    fn default() -> Self {
        Self { thirst: Ratio::ONE, flask: Ratio::ONE, prices: Ratio::ONE }
    }
}

impl Tuning {
    /// The perks of these boons, and of these items in use.
    pub fn perks_of<'a>(
        &'a self,
        boons: &'a [BoonId],
        in_use: impl IntoIterator<Item = ItemId> + 'a,
    ) -> impl Iterator<Item = Perk> {
        let charms = boons.iter().map(|&boon| self.boon(boon)).chain(in_use.into_iter().map(|item| self.item(item)));
        charms.flat_map(|charm| charm.perks.iter().copied())
    }
}

impl Knacks {
    /// Those of the tuning's gear, and of these perks.
    pub fn new(tuning: &Tuning, perks: impl IntoIterator<Item = Perk>) -> Self {
        let mut knacks = Self::default();
        let gear = tuning.gear.iter().flat_map(|charm| charm.perks.iter().copied());
        gear.chain(perks).for_each(|perk| knacks.gain(perk));
        knacks
    }

    fn gain(&mut self, perk: Perk) {
        match perk {
            Perk::Thirst(times) => self.thirst = self.thirst * times,
            Perk::Flask(times) => self.flask = self.flask * times,
            Perk::Prices(times) => self.prices = self.prices * times,
            // The rest change traits.
            _ => {}
        }
    }
}
