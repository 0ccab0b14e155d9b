//! Everything that one player knows between two ticks. `Welcome` delivers it, and `client` keeps it up to date.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use woodlands_core::common::{BoonId, EnemyKind, EnemyState, GroundItems, Intent, ItemId, Model, Slots, Stats, Tuning};
use woodlands_core::grid::{Heading, Point, Ratio, Segment, Ticks};

use super::event::{Ending, Petals, Stance, Vitals};
use super::id::{NetworkId, PlayerId};
use super::journal::Journal;
use super::lantern_state::Lights;
use super::legs::LegProgress;
use super::modifier_state::ModifierState;
use super::notice::Notice;
use super::party_state::PartyState;
use super::prop_state::Story;
use super::rival::FireVisit;
use super::scorecard::Scorecard;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Knowledge {
    pub you: PlayerId,
    pub state: KnownState,
    /// The tiles of this leg that have been seen, as the run lengths of a [`BitGrid`](woodlands_core::grid::BitGrid).
    pub explored: Vec<u32>,
}

impl Knowledge {
    pub fn at_start(you: PlayerId, at: Point, tuning: &Tuning) -> Self {
        let stats = Stats::new(tuning, []);
        let mut known = KnownState::default();
        let vitals = Vitals { health: stats.health, breath: 100, dread: 0 };
        known.replica.me =
            Me { at, stats, vitals, stance: Stance { on_path: true, ..Stance::default() }, ..Me::default() };
        Self { you, state: known, explored: Vec::new() }
    }
}

/// What a player knows, apart from the explored tiles.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct KnownState {
    pub replica: Replica,
    pub memory: Memory,
    pub drag: FlowerDrag,
    pub mind: MindControl,
    /// The creatures that the client last reported seeing.
    pub reported: Vec<NetworkId>,
    pub threads: Threads,
    pub party: PartyState,
    pub lights: Lights,
    pub road: LegProgress,
    pub scorecard: Scorecard,
    /// The chunk that the player is in and since when, on a leg that has locales.
    pub locale: (usize, Ticks),
    pub tokens: ModifierState,
    pub story: Story,
    pub journal: Journal,
    /// It is kept only in a race.
    pub last_fire: Option<FireVisit>,
}

/// The game state built from the events received.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Replica {
    /// The last tick received.
    pub tick: Ticks,
    pub me: Me,
    /// Sorted by id.
    pub others: Vec<(PlayerId, Point)>,
    /// Sorted by id.
    pub creatures: Vec<Creature>,
    pub items: GroundItems,
}

/// This client's player.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Me {
    pub at: Point,
    pub gaze: Heading,
    pub intent: Intent,
    pub stance: Stance,
    pub vitals: Vitals,
    pub stats: Stats,
    pub snare: Option<Snared>,
    /// The Quirkymal being rescued, and when the rescue will be complete.
    pub rescue: Option<(NetworkId, Ticks)>,
    pub pockets: Slots,
    /// The items whose perks are active, and when each expires.
    pub active_items: Vec<(ItemId, Ticks)>,
    pub boons: Vec<BoonId>,
    pub offer: Vec<BoonId>,
    pub saved: u32,
    pub ending: Option<Ending>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snared {
    pub by: NetworkId,
    pub anchor: Point,
    pub until: Ticks,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Creature {
    pub id: NetworkId,
    pub kind: EnemyKind,
    pub model: Model,
    pub at: Point,
    pub state: EnemyState,
    pub since: Ticks,
    pub petals: Option<Petals>,
    pub moved_at: Option<Ticks>,
    /// An index into the scenario's `variants`.
    pub variant: Option<u16>,
}

/// Where things were last seen, and what happened lately.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Memory {
    /// Each creature as it was when last seen, sorted by id.
    pub ghosts: Vec<Creature>,
    /// The kinds that have been seen at all.
    pub met: Vec<EnemyKind>,
    /// Where the saved Quirkymals rest.
    pub resting: Vec<Point>,
    /// Where each path monster started, which shows which way it runs. Sorted by id.
    pub howls: Vec<(NetworkId, Point)>,
    pub notice: Option<(Notice, Ticks)>,
    pub sign: Option<(String, Ticks)>,
    pub squeak: Option<(Point, Ticks)>,
    /// The last wound, and when.
    pub hurt: Option<(u16, Ticks)>,
}

/// Where creatures have strung their threads.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Threads {
    pub by_maker: BTreeMap<NetworkId, Segment>,
}

/// The struggle against a flower, or against a thread.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FlowerDrag {
    pub active: bool,
    pub progress: Ratio,
    /// Progress lost per tick.
    pub drain_rate: Ratio,
    pub flower: NetworkId,
    pub next_press: Ticks,
}

/// The Mindcontroller on this player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct MindControl {
    /// The debuff's own id, and its Stalker's.
    pub attached: Option<(NetworkId, NetworkId)>,
    pub level: Ratio,
    pub is_controlled: bool,
}
