//! Format 2: the modifiers that have fired, used shrines, and the last throw.

use crate::grid::{Point, Ticks, Tile};
use crate::protocol;
use crate::rules;
use crate::session::record::stored::{Loaded, Stored, stored};

stored! {
    #[derive(Default)]
    struct Tokens = protocol::Tokens { signs: Vec<(CharmId, Ticks)>, spent: Vec<Tile>, throw: Option<Throw> }

    struct Throw = protocol::Throw { from: Point, to: Point, when: Ticks }

    enum CharmId = rules::CharmId { Gear(index: usize), Boon(boon: usize), Item(item: usize) }
}

impl Tokens {
    pub fn is_unused(&self) -> bool {
        self.signs.is_empty() && self.spent.is_empty() && self.throw.is_none()
    }
}
