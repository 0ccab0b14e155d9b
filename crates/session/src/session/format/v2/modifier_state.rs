//! Format 2: the modifiers that have fired, used shrines, and the last throw.

use woodlands_core::common;
use woodlands_core::grid::{Point, Ticks, Tile};
use woodlands_game::protocol;

use crate::session::format::convert::{Loaded, Stored, stored};

stored! {
    #[derive(Default)]
    struct ModifierState = protocol::ModifierState { signs: Vec<(ModifierId, Ticks)>, spent: Vec<Tile>, throw: Option<Throw> }

    struct Throw = protocol::Throw { from: Point, to: Point, when: Ticks }

    enum ModifierId = common::ModifierId { Gear(index: usize), Boon(boon: usize), Item(item: usize) }
}

impl ModifierState {
    pub fn is_unused(&self) -> bool {
        self.signs.is_empty() && self.spent.is_empty() && self.throw.is_none()
    }
}
