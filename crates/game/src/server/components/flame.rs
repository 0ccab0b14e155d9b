//! A player's lantern flame: its shutter, its oil, and how creatures and weather change it.

use woodlands_core::common::{Lens, Shutter, Stats, Tuning};
use woodlands_core::grid::{Ratio, Studs, Ticks};

use super::macros::components;
use crate::protocol::{FlameState, Lights, ShopEntry};

components! { Flame, Shop, SentLights }

/// Drops in one unit of oil. Oil is counted in drops so that each tick burns a whole number.
const DROPS: i64 = Ratio::ONE.0 as i64;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Flame {
    pub shutter: Shutter,
    /// `None` in a level without oil. A negative amount is a debt, which is taken from health.
    pub drops: Option<i64>,
    /// `dimming` applies in this tick. `asked` collects the changes for the next one.
    pub dimming: Dimming,
    pub asked: Dimming,
}

/// What creatures and weather do to a flame, for one tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dimming {
    /// `reach` multiplies the light's reach, and `most` then limits it.
    pub reach: Ratio,
    pub most: Option<Studs>,
    pub thirst: Ratio,
    /// The radius that is lit all round, whether or not the shutter is open.
    pub halo: Studs,
    /// The oil that is taken from it, if it has that much.
    pub sip: u16,
}

impl Dimming {
    pub const NONE: Self = Self { reach: Ratio::ONE, most: None, thirst: Ratio::ONE, halo: Studs(0), sip: 0 };
}

impl Default for Dimming {
    fn default() -> Self {
        Self::NONE
    }
}

impl Flame {
    pub fn new(oil: Option<u16>, now: Ticks, stats: &Stats) -> Self {
        Self { shutter: Shutter::new(now, stats), drops: oil.map(|oil| i64::from(oil) * DROPS), ..Self::default() }
    }

    /// Rounded up, as the player is told. `None` in a level without oil.
    pub fn oil(&self) -> Option<u16> {
        self.drops.map(|drops| u16::try_from(drops.max(0).saturating_add(DROPS - 1) / DROPS).unwrap_or(u16::MAX))
    }

    /// The oil without rounding.
    pub fn exact_oil(&self) -> Option<f64> {
        self.drops.map(|drops| drops.max(0) as f64 / DROPS as f64)
    }

    /// Adds `oil` times a share.
    pub fn pour(&mut self, oil: u16, share: Ratio) {
        self.drops = self.drops.map(|drops| drops.max(0).saturating_add(i64::from(oil) * i64::from(share.0)));
    }

    /// Takes up to `oil`, and returns how much was missing. In a level without oil, all of it is missing.
    pub fn pay(&mut self, oil: u16) -> u16 {
        let short = oil.saturating_sub(self.oil().unwrap_or(0));
        self.drops = self.drops.map(|drops| drops.saturating_sub(i64::from(oil) * DROPS).max(drops.min(0)));
        short
    }

    /// Takes oil, going into debt if there is not enough.
    pub fn burn(&mut self, oil: Ratio) {
        self.drops = self.drops.map(|drops| drops.saturating_sub(oil.0.into()));
    }

    /// Clears the whole units of oil debt, and returns them.
    pub fn settle(&mut self) -> u16 {
        let Some(drops) = self.drops.as_mut().filter(|drops| **drops <= -DROPS) else { return 0 };
        let owed = u16::try_from(-(*drops / DROPS)).unwrap_or(u16::MAX);
        *drops %= DROPS;
        owed
    }

    /// Adds a change for the next tick. Several changes combine.
    pub fn dim(&mut self, more: Dimming) {
        let Dimming { reach, most, thirst, halo, sip } = self.asked;
        self.asked = Dimming {
            reach: reach * more.reach,
            most: most.into_iter().chain(more.most).min(),
            thirst: thirst * more.thirst,
            halo: halo.max(more.halo),
            sip: sip.saturating_add(more.sip),
        };
    }

    /// Whether something has already limited its reach for the next tick.
    pub fn is_smothered(&self) -> bool {
        self.asked.most.is_some()
    }

    /// Applies the changes that were added since the last tick.
    pub fn take_dimming(&mut self) {
        self.dimming = std::mem::take(&mut self.asked);
        self.pay(self.dimming.sip);
    }

    pub fn dimming(&self) -> Dimming {
        self.dimming
    }

    /// The light that it casts when open. The server and every client use this value.
    pub fn lens(&self, stats: &Stats, tuning: &Tuning) -> Lens {
        let numbers = tuning.oil;
        let Dimming { reach: share, most, halo, .. } = self.dimming;
        let mut reach = stats.reach;
        if let Some(oil) = self.oil().filter(|&oil| oil < numbers.gutters_below && !stats.respite) {
            let least = numbers.least_reach.min(reach);
            reach = least + (reach - least) * Ratio::of(oil.into(), numbers.gutters_below.into());
        }
        // Dimming never makes the reach shorter than that of an empty lantern.
        reach = (reach * share).max(reach.min(numbers.least_reach));
        Lens { reach: most.map_or(reach, |most| reach.min(most)), halo: stats.halo.max(halo), ..Lens::of(stats) }
    }

    pub fn news(&self, stats: &Stats, tuning: &Tuning) -> FlameState {
        let lens = Some(self.lens(stats, tuning)).filter(|&lens| lens != Lens::of(stats));
        let thirst = Some(self.dimming.thirst).filter(|&thirst| thirst != Ratio::ONE);
        FlameState { shutter: self.shutter, oil: self.oil(), lens, thirst }
    }
}

/// What the last campfire sells to this player.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Shop(pub Vec<ShopEntry>);

/// The flame, lamps and wares that a player's client was last sent.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SentLights(pub Lights);
