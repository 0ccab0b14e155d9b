//! The effects of perks that are not in [`Traits`](super::Traits). They are computed from what a player carries, and
//! are never stored or sent.

use super::{BoonId, ItemId, Perk, Tuning};
use crate::grid::{Ratio, Studs, Ticks};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(clippy::struct_excessive_bools, reason = "each is a perk of its own")]
pub struct Knacks {
    /// What multiplies the oil that an open lantern burns, and that a flask gives.
    pub thirst: Ratio,
    pub flask: Ratio,
    /// What multiplies the oil that a campfire asks.
    pub prices: Ratio,
    /// What multiplies the oil that opening the shutter takes.
    pub opening: Ratio,
    /// How long the shutter stays open, if it shuts by itself.
    pub flash: Option<Ticks>,
    /// How long it will not open after it shut.
    pub stiff: Ticks,
    /// How long a flower stays frozen once the light has left it.
    pub afterglow: Ticks,
    /// How far creatures show in the dark. They are not observed.
    pub night_eyes: Studs,
    /// Whether the eyes adjust to the dark at once.
    pub quick_eyes: bool,
    /// What multiplies the dread that the dark brings.
    pub dark_dread: Ratio,
    /// What multiplies each wound that does not kill outright, and what a campfire heals for free.
    pub harm: Ratio,
    pub mending: Ratio,
    /// How far a log throws them as they leave it.
    pub fling: Studs,
    /// How far creatures show all round, by no light. They are not observed.
    pub insight: Studs,
    /// Whether a sprint in the dark is silent.
    pub hush: bool,
    /// Whether their steps make no sound, and wake nothing that waits for a weight.
    pub weightless: bool,
    /// Whether a log or a bush hides them only in the dark.
    pub betrayed: bool,
    /// Whether a wound leaves them their last health.
    pub undying: bool,
    /// Whether a Quirkymal of their own stays at their heel.
    pub sentry: bool,
}

impl Default for Knacks {
    fn default() -> Self {
        Self {
            thirst: Ratio::ONE,
            flask: Ratio::ONE,
            prices: Ratio::ONE,
            opening: Ratio::ONE,
            flash: None,
            stiff: Ticks(0),
            afterglow: Ticks(0),
            night_eyes: Studs(0),
            quick_eyes: false,
            dark_dread: Ratio::ONE,
            harm: Ratio::ONE,
            mending: Ratio::ONE,
            fling: Studs(0),
            insight: Studs(0),
            hush: false,
            weightless: false,
            betrayed: false,
            undying: false,
            sentry: false,
        }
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

    /// How long the eyes take to get used to the dark.
    pub fn adjusts_after(&self, tuning: &Tuning) -> Ticks {
        if self.quick_eyes || self.night_eyes > Studs(0) { Ticks(0) } else { tuning.dark.adjusts_after }
    }

    /// How far the ground then shows.
    pub fn dark_glow(&self, tuning: &Tuning) -> Studs {
        (tuning.sight.glow * tuning.dark.glow).max(self.night_eyes).min(Studs::whole(30))
    }

    fn gain(&mut self, perk: Perk) {
        match perk {
            Perk::Thirst(times) => self.thirst = self.thirst * times,
            Perk::Flask(times) => self.flask = self.flask * times,
            Perk::Opening(times) => self.opening = self.opening * times,
            Perk::Flash(lasts) => self.flash = Some(lasts),
            Perk::Stiff(time) => self.stiff = self.stiff.max(time),
            Perk::Afterglow(time) => self.afterglow += time,
            Perk::NightEyes(radius) => self.night_eyes = self.night_eyes.max(radius),
            Perk::QuickEyes => self.quick_eyes = true,
            Perk::DarkDread(times) => self.dark_dread = self.dark_dread * times,
            Perk::Prices(times) => self.prices = self.prices * times,
            Perk::Harm(times) => self.harm = self.harm * times,
            Perk::Mending(times) => self.mending = self.mending * times,
            Perk::Fling(distance) => self.fling = self.fling.max(distance),
            Perk::Insight(radius) => self.insight = self.insight.max(radius),
            Perk::Hush => self.hush = true,
            Perk::Weightless => self.weightless = true,
            Perk::Betrayed => self.betrayed = true,
            Perk::Undying => self.undying = true,
            Perk::Sentry => self.sentry = true,
            // The rest change traits.
            _ => {}
        }
    }
}
