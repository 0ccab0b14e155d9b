//! Makes lamps of the lit braziers near the players. Those far away cast no light, and cost nothing.

use std::collections::BTreeSet;

use crate::common::Lens;
use crate::grid::{Heading, Rect};
use crate::level::PropKind;
use crate::server::prelude::*;

/// The braziers that are lit, on any leg.
pub struct Braziers {
    lit: BTreeSet<SwitchId>,
    radius: Studs,
}

impl Braziers {
    pub fn new(switches: &Switches, radius: Studs) -> Self {
        let is_lit = |&id: &SwitchId| switches.wiring.switches[id].is(PropKind::Brazier) && switches.is_on(id);
        Self { lit: (0..switches.wiring.switches.len()).filter(is_lit).collect(), radius }
    }

    pub fn set(&mut self, id: SwitchId, is_lit: bool) {
        if is_lit {
            self.lit.insert(id);
        } else {
            self.lit.remove(&id);
        }
    }

    /// Lights those within any of the regions. Returns true if that changes the lamps.
    pub fn light(&self, world: &World, wiring: &Wiring, leg: usize, regions: &[Rect]) -> bool {
        let lit = self.lit.iter().map(|&id| &wiring.switches[id]);
        let near = lit.filter(|it| it.leg == Some(leg) && regions.iter().any(|region| region.overlaps(it.bounds)));
        let lens = Lens { halo: self.radius, ..Lens::default() };
        let lamp = |at| Lamp { at, gaze: Heading::default(), lens, until: Ticks(u32::MAX) };
        world.fetch_mut::<Lamps>().set_braziers(near.map(|it| lamp(it.bounds.corner.centre())).collect())
    }
}
