//! The `Counter` type: how the careful bot responds to a creature. `counters/` has one for each kind.

use woodlands_core::common::EnemyState;
use woodlands_core::grid::{Direction, Studs, Tile};

use super::intent::BotIntent;
use super::known_snares::KnownSnares;
use super::pathfinding::{PathFollower, TileCosts};
use crate::client::{Sighting, View};

/// Added to the range of a danger, because walking is not exact.
pub const MARGIN: Studs = Studs::whole(1);
/// The cost of a tile that is about to be attacked. The bot leaves such a tile at once.
pub const DEADLY: u32 = 400;

/// The radius of a danger, and the cost of a tile within it.
pub type Hazard = Option<(Studs, u32)>;

/// What a counter needs from the shutter. Later variants take priority.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum LightNeed {
    Dark,
    Light,
    /// Dark for a moment, even among flowers.
    Blink,
}

/// The pace that a counter asks for. Later variants take priority.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum BotPace {
    Hurry,
    Walk,
    /// Backwards.
    Creep,
    Freeze,
}

pub struct Counter {
    /// The ground to keep off.
    pub hazard: fn(&Sighting, &View, &KnownSnares) -> Hazard,
    /// The states in which to keep the lantern on it.
    pub watch: &'static [EnemyState],
    /// For a creature that must not be lit: the distance within which to look away now, if any.
    pub look_away: Option<fn(&Sighting, &View) -> Option<Studs>>,
    /// The states in which it hunts whoever leaves the path, however far off it is.
    pub hunts: &'static [EnemyState],
    /// The states in which to run from it.
    pub flee: &'static [EnemyState],
    /// The states in which it follows the bot closely, which leaves no time for detours.
    pub follows: &'static [EnemyState],
    /// The pace to use, given the direction in which the bot wants to walk.
    pub pace: fn(&Sighting, &View, Option<Direction>) -> Option<BotPace>,
    /// Whether it is worth pointing out to a friend.
    pub warn: fn(&Sighting) -> bool,
    /// What it needs from the shutter now. A woken flower, or high dread, overrides `Dark`.
    pub light: fn(&Sighting, &View) -> Option<LightNeed>,
    /// Takes over the bot's movement while the creature must be dealt with first. Only an emergency overrides it.
    pub take_priority: fn(&Sighting, &View, &KnownSnares, &mut PathFollower, &TileCosts) -> Option<BotIntent>,
    /// For a creature in disguise: adjusts the walk to any detour's goal, even if no such creature has been seen.
    pub check_detour: fn(Tile, &View, &mut BotIntent),
    /// Makes the last changes to the bot's next step. A `look` that it sets is a strong preference, not an order.
    pub adjust: fn(&Sighting, &View, &mut BotIntent),
}

impl Counter {
    pub const NONE: Self = Self {
        hazard: |_, _, _| None,
        watch: &[],
        look_away: None,
        hunts: &[],
        flee: &[],
        follows: &[],
        pace: |_, _, _| None,
        warn: |_| false,
        light: |_, _| None,
        take_priority: |_, _, _, _, _| None,
        check_detour: |_, _, _| {},
        adjust: |_, _, _| {},
    };
}
