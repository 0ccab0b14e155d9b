//! Format 2: the shutter, oil, lamps and a campfire's wares.

use woodlands_core::common;
use woodlands_core::grid::{Heading, Point, Ratio, Ticks};
use woodlands_game::protocol;

use super::party_state::Lens;
use crate::session::format::convert::{Loaded, Stored, stored};

stored! {
    #[derive(Default)]
    #[serde(deny_unknown_fields)]
    struct Lights = protocol::Lights { flame: FlameState, lamps: Vec<LampState>, wares: Vec<ShopEntry> }

    #[derive(Default)]
    #[serde(deny_unknown_fields)]
    struct FlameState = protocol::FlameState {
        shutter: Shutter, oil: Option<u16>, lens: Option<Lens>, thirst: Option<Ratio>,
    }

    #[derive(Default)]
    #[serde(deny_unknown_fields)]
    struct Shutter = common::Shutter { shut_from: Option<Ticks>, opened_at: Option<Ticks> }

    #[serde(deny_unknown_fields)]
    struct LampState = protocol::LampState { at: Point, gaze: Heading, lens: Lens, is_eerie: bool }

    #[serde(deny_unknown_fields)]
    struct ShopEntry = protocol::ShopEntry { ware: Ware, price: u16, is_sold: bool }

    enum Ware = protocol::Ware { Healing(health: u16), Item(item: usize), NewOffer, Boon(boon: usize) }
}

impl Lights {
    /// Whether all of it has its default value, so that it need not be written.
    pub fn is_unused(&self) -> bool {
        let FlameState { shutter, oil, lens, thirst } = &self.flame;
        let is_plain = shutter.shut_from.or(shutter.opened_at).is_none() && lens.is_none() && thirst.is_none();
        is_plain && oil.is_none() && self.lamps.is_empty() && self.wares.is_empty()
    }
}
