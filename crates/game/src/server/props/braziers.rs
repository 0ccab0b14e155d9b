//! Makes lamps of the lit braziers near the players. Those far away cast no light, and cost nothing.

use std::collections::BTreeSet;

use woodlands_core::common::Lens;
use woodlands_core::grid::{Heading, Rect};
use woodlands_core::level::PropKind;

use crate::server::prelude::*;

/// The braziers that give light, on any leg: those that are lit, and the damp ones, which smoulder.
pub struct Braziers {
    lit: BTreeSet<SwitchId>,
    damp: BTreeSet<SwitchId>,
    radius: Studs,
}

impl Braziers {
    pub fn new(switches: &Switches, radius: Studs) -> Self {
        let is_lit = |&id: &SwitchId| switches.switch_index.switches[id].is(PropKind::Brazier) && switches.is_on(id);
        let all = || 0..switches.switch_index.switches.len();
        let damp = all().filter(|&id| switches.switch_index.switches[id].is_damp()).collect();
        Self { lit: all().filter(is_lit).collect(), damp, radius }
    }

    pub fn set(&mut self, id: SwitchId, is_lit: bool) {
        if is_lit {
            self.lit.insert(id);
        } else {
            self.lit.remove(&id);
        }
    }

    /// Lights those within any of the regions. Returns true if that changes the lamps.
    pub fn light(&self, world: &World, switches: &Switches, leg: usize, regions: &[Rect]) -> bool {
        let shining = self.lit.union(&self.damp).map(|&id| (id, &switches.switch_index.switches[id]));
        let near =
            shining.filter(|(_, it)| it.leg == Some(leg) && regions.iter().any(|region| region.overlaps(it.bounds)));
        let lamp = |(id, brazier): (SwitchId, &Switch)| {
            let lens = Lens { halo: self.radius_of(id, switches), ..Lens::default() };
            Lamp { at: brazier.bounds.corner.centre(), gaze: Heading::default(), lens, until: Ticks(u32::MAX) }
        };
        world.fetch_mut::<Lamps>().set_braziers(near.map(lamp).collect())
    }

    /// The glow of a damp one grows stud by stud towards half of its light, which shows how far it has caught.
    fn radius_of(&self, id: SwitchId, switches: &Switches) -> Studs {
        let Some(prop) = switches.switch_index.switches[id].prop().filter(|_| !self.lit.contains(&id)) else {
            return self.radius;
        };
        let kindled = switches.state.kindled.get(&id).copied().unwrap_or_default();
        let grown = i64::from(self.radius.tiles()) * i64::from(kindled.0) / i64::from(prop.takes.0.max(1));
        (Studs::TILE + Studs::whole(grown)).min(self.radius)
    }
}
