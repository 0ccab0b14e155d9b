//! Format 1: the clients of a keyframe, sorted by id.

use std::collections::BTreeMap;

use woodlands_core::common::{EnemyKind, EnemyState, GroundItems, Headline, Model};
use woodlands_core::grid::{Heading, Point, Ratio, Ticks, Tile};
use woodlands_game::protocol;

use super::stats::Stats;
use super::tick::{Ending, Intent, Stance, Vitals};
use crate::session::format::convert::{Loaded, Stored, stored};

stored! {
    #[derive(Default)]
    #[serde(default)]
    struct Client { state: State, explored: Vec<u32> }

    #[derive(Default)]
    #[serde(default)]
    struct State {
        replica: Replica, memory: Memory, drag: Drag, mind: Mind, #[serde(rename = "reporter")] reported: Vec<u32>,
    }

    #[derive(Default)]
    #[serde(default)]
    struct Replica = protocol::Replica {
        tick: Ticks, me: Me, others: Vec<(u32, Point)>, creatures: Vec<Creature>, #[serde(rename = "litter")] items: GroundChanges,
    }

    #[derive(Default)]
    #[serde(default)]
    struct Me = protocol::Me {
        at: Point, gaze: Heading, intent: Intent, stance: Stance, vitals: Vitals,
        #[serde(rename = "traits")] stats: Stats, snare: Option<Snared>,
        rescue: Option<(u32, Ticks)>, pockets: [Option<usize>; 3],
        #[serde(rename = "charms")] active_items: Vec<(usize, Ticks)>, boons: Vec<usize>,
        offer: Vec<usize>, saved: u32, ending: Option<Ending>,
    }

    struct Snared = protocol::Snared { by: u32, anchor: Point, until: Ticks }

    struct Creature = protocol::Creature {
        id: u32, kind: EnemyKind, model: Model, at: Point, state: EnemyState, since: Ticks, petals: Option<(u8, u8)>,
        moved_at: Option<Ticks>,
        /// Since format 3.
        #[serde(default, skip_serializing_if = "Option::is_none")] variant: Option<u16>,
    }

    #[derive(Default)]
    struct GroundChanges { changes: BTreeMap<Tile, Option<usize>> }

    #[derive(Default)]
    #[serde(default)]
    struct Memory {
        ghosts: Vec<Creature>, met: Vec<EnemyKind>, resting: Vec<Point>, howls: Vec<(u32, Point)>,
        notice: Option<(Notice, Ticks)>, sign: Option<(String, Ticks)>, squeak: Option<(Point, Ticks)>,
        hurt: Option<(u16, Ticks)>,
    }

    enum Notice {
        Hurt(by: EnemyKind), BrokeFree, Rescued, Saved,
        Found(item: usize), Used(item: usize), Rested(healed: u16), Boon(boon: usize),
        #[serde(untagged)] Headline(name: String),
    }

    #[derive(Default)]
    #[serde(default)]
    struct Drag = protocol::FlowerDrag { active: bool, progress: Ratio, drain_rate: Ratio, flower: u32, next_press: Ticks }

    #[derive(Default)]
    #[serde(default)]
    struct Mind = protocol::MindControl { attached: Option<(u32, u32)>, level: Ratio, is_controlled: bool }
}

impl Stored<GroundItems> for GroundChanges {
    fn store(live: &GroundItems) -> Self {
        Self { changes: Stored::store(&live.changes) }
    }
    fn load(self) -> Loaded<GroundItems> {
        let mut items = GroundItems::default();
        items.changes = self.changes.load()?;
        Ok(items)
    }
}

/// A headline is stored like the other notices, by its name alone, such as `WatcherWakes`.
impl Stored<&'static Headline> for String {
    fn store(live: &&Headline) -> Self {
        live.name.clone()
    }
    fn load(self) -> Loaded<&'static Headline> {
        Headline::named(&self).ok_or("unknown notice")
    }
}
