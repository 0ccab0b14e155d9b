//! The braziers of the Lamplighter's chunk.

use woodlands_core::grid::Rect;
use woodlands_core::level::PropKind;

use crate::server::prelude::*;

pub struct Braziers {
    pub lit: Vec<Point>,
    /// Lit or cold.
    pub count: usize,
}

impl Braziers {
    pub fn within(chunk: Rect, switches: &Switches, leg: usize) -> Self {
        let wiring = &switches.wiring;
        let mut all = wiring.props.within(leg, chunk);
        all.retain(|&id| wiring.switches[id].is(PropKind::Brazier));
        let lit = all.iter().filter(|&&id| switches.is_on(id)).map(|&id| wiring.switches[id].bounds.corner.centre());
        Self { lit: lit.collect(), count: all.len() }
    }
}
