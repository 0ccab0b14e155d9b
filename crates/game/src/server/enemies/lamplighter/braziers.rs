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
        let switch_index = &switches.switch_index;
        let mut all = switch_index.props.within(leg, chunk);
        all.retain(|&id| switch_index.switches[id].is(PropKind::Brazier));
        let lit =
            all.iter().filter(|&&id| switches.is_on(id)).map(|&id| switch_index.switches[id].bounds.corner.centre());
        Self { lit: lit.collect(), count: all.len() }
    }
}
