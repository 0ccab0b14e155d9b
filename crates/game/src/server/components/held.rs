//! The `Held` component: each grip that a creature has on a player.

use std::collections::BTreeMap;

use serde::Deserialize;
use woodlands_core::common::Tuning;
use woodlands_core::grid::{Point, Ratio, Speed, Studs, Ticks};

use super::macros::components;
use crate::protocol::{NetworkId, SyncEvent};

components! { Held }

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Held {
    grips: BTreeMap<HeldBy, Grip>,
    /// Nothing can drag them before this tick.
    pub grace_until: Ticks,
}

/// The data of one kind of grip.
pub trait GripKind: Copy + Into<Grip> {
    const CAUSE: HeldBy;
    fn of(grip: Grip) -> Option<Self>;
}

macro_rules! grip_kinds {
    ($($way:ident),*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum HeldBy { $($way),* }

        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Grip { $($way($way)),* }

        $(impl From<$way> for Grip {
            fn from(grip: $way) -> Self { Self::$way(grip) }
        }
        impl GripKind for $way {
            const CAUSE: HeldBy = HeldBy::$way;
            fn of(grip: Grip) -> Option<Self> { if let Grip::$way(way) = grip { Some(way) } else { None } }
        })*
    };
}

// Strongest first. The strongest grip is the one that moves the player.
grip_kinds!(Knock, Drag, Snare, Compulsion);

/// Thrown for a moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Knock {
    pub velocity: Point,
    pub until: Ticks,
}

/// Pulled along, until they struggle free.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Drag {
    pub by: NetworkId,
    /// `None` while the pulling is stopped.
    pub towards: Option<Point>,
    pub progress: Ratio,
    /// No struggle counts before this.
    pub next_struggle: Ticks,
    pub pulled_for: Ticks,
}

/// Rooted, on a tether.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Snare {
    pub by: NetworkId,
    pub anchor: Point,
    /// Whether the tether has had to pull them back.
    pub taut: bool,
}

/// Forced to walk by mind control.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Compulsion {
    pub by: NetworkId,
    pub towards: Point,
}

impl Held {
    pub fn get<G: GripKind>(&self) -> Option<G> {
        self.grips.get(&G::CAUSE).copied().and_then(G::of)
    }

    /// Begins a hold, or replaces the one of the same cause.
    pub fn set<G: GripKind>(&mut self, grip: G) {
        self.grips.insert(G::CAUSE, grip.into());
    }

    pub fn end(&mut self, cause: HeldBy) -> bool {
        self.grips.remove(&cause).is_some()
    }

    pub fn has(&self, cause: HeldBy) -> bool {
        self.grips.contains_key(&cause)
    }

    pub fn strongest(&self) -> Option<Grip> {
        self.grips.values().next().copied()
    }

    /// A knock alone does not count, because it ends too soon for other creatures to wait for it.
    pub fn is_held(&self) -> bool {
        self.grips.keys().any(|&cause| cause != HeldBy::Knock)
    }

    /// Whether they cannot even aim.
    pub fn is_helpless(&self) -> bool {
        self.has(HeldBy::Drag) || self.has(HeldBy::Compulsion)
    }

    pub fn free_from_snare(&mut self, events: &mut Vec<SyncEvent>) {
        events.extend(self.end(HeldBy::Snare).then_some(SyncEvent::SnareReleased));
    }

    pub fn free_from_drag(&mut self, grace_until: Ticks, events: &mut Vec<SyncEvent>) {
        if self.end(HeldBy::Drag) {
            self.grace_until = grace_until;
            events.push(SyncEvent::DragEnded);
        }
    }
}

/// The tuning numbers of each kind of grip, whichever creature uses it.
pub struct HoldNumbers {
    pub drag: DragNumbers,
    pub snare: TetherNumbers,
    pub compulsion: CompulsionNumbers,
}

#[derive(Deserialize)]
pub struct DragNumbers {
    pub drag_speed: Speed,
    pub struggle_gap: Ticks,
    pub grace: Ticks,
}

#[derive(Deserialize)]
pub struct TetherNumbers {
    pub trigger: Studs,
    pub tether: Studs,
    pub pull_speed: Speed,
}

#[derive(Deserialize)]
pub struct CompulsionNumbers {
    pub speed: Speed,
}

impl HoldNumbers {
    pub fn new(tuning: &Tuning) -> Self {
        Self { drag: tuning.section("flower"), snare: tuning.section("snare"), compulsion: tuning.section("mind") }
    }
}
