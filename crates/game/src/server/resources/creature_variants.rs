//! What the systems that serve every creature need to know about the level's variants.

use woodlands_core::common::{EnemyState, KnownVariant, Tuning, Variant};

use crate::server::components::HoldNumbers;

pub struct Variants {
    /// The numbers of each variant's grip, in the level's order.
    pub holds: Vec<HoldNumbers>,
    /// All that a client may come to know. Variants that look alike share an entry, so its index gives nothing away.
    pub known: Vec<KnownVariant>,
}

impl Variants {
    pub fn new(variants: &[Variant], tuning: &Tuning) -> Self {
        let mut known = Vec::new();
        for shown in variants.iter().flat_map(Variant::all_known) {
            if shown != KnownVariant::default() && !known.contains(&shown) {
                known.push(shown);
            }
        }
        let holds = variants.iter().map(|variant| HoldNumbers::new(&tuning.for_variant(&variant.numbers))).collect();
        Self { holds, known }
    }

    /// The index in `known` to send for a creature in this state. `None` if it passes for a plain one.
    pub fn shown(&self, variant: &Variant, state: EnemyState) -> Option<u16> {
        let shown = variant.known_in(state);
        self.known.iter().position(|known| *known == shown)?.try_into().ok()
    }
}
