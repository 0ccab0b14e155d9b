//! What a careful player does about a creature. `counters/` has one of these for each kind.

use super::route::{Route, Tolls};
use super::urge::Urge;
use crate::client::{Sighting, View};
use crate::grid::{Direction, Studs, Tile};
use crate::rules::EnemyState;

/// What is added to a danger's own reach, for a walk that is not exact.
pub const MARGIN: Studs = Studs::whole(1);
/// The toll for a tile about to be struck. Any tile that costs this much is to be left at once.
pub const DEADLY: u32 = 400;

/// The reach of a danger, and the toll for a tile within it.
pub type Hazard = Option<(Studs, u32)>;

/// What a creature asks of the shutter. The later outweighs the earlier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Want {
    Dark,
    Light,
    /// Dark for a moment, even among flowers.
    Blink,
}

/// How a creature would have a bot go. Where they differ, the last of these wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tread {
    Hurry,
    Walk,
    /// Backwards.
    Creep,
    Freeze,
}

pub struct Counter {
    /// The ground to keep off.
    pub hazard: fn(&Sighting, &View) -> Hazard,
    /// The states in which to keep the lantern on it.
    pub watch: &'static [EnemyState],
    /// For what must not be lit: within what distance to look away from it just now, if at all.
    pub look_away: Option<fn(&Sighting, &View) -> Option<Studs>>,
    /// The states in which it hunts whoever leaves the path, however far off it is.
    pub hunts: &'static [EnemyState],
    /// The states in which to run from it.
    pub flee: &'static [EnemyState],
    /// The states in which it is on the bot's heels, which leaves no time for errands.
    pub dogs: &'static [EnemyState],
    /// How to go, for a bot that means to go this way.
    pub tread: fn(&Sighting, &View, Option<Direction>) -> Option<Tread>,
    /// Whether it is worth pointing out to a friend.
    pub warn: fn(&Sighting) -> bool,
    /// What it asks of the shutter just now. A woken flower, or the dread of a long dark, outweighs `Dark`.
    pub light: fn(&Sighting, &View) -> Option<Want>,
    /// The way to walk, while it must be dealt with before anything but a howl.
    pub tackle: fn(&Sighting, &View, &mut Route, &Tolls) -> Option<Urge>,
    /// For what passes for something else: has a say in the walk to any find, whether it is about or not.
    pub vet: fn(Tile, &View, &mut Urge),
    /// Has the last word on the step that the bot is about to take. A `look` that it sets is a strong wish.
    pub amend: fn(&Sighting, &View, &mut Urge),
}

impl Counter {
    pub const NONE: Self = Self {
        hazard: |_, _| None,
        watch: &[],
        look_away: None,
        hunts: &[],
        flee: &[],
        dogs: &[],
        tread: |_, _, _| None,
        warn: |_| false,
        light: |_, _| None,
        tackle: |_, _, _, _| None,
        vet: |_, _, _| {},
        amend: |_, _, _| {},
    };
}
