//! Format 1: the tick blocks and the end block.

use serde::{Deserialize, Serialize};
use woodlands_core::common::{self, EnemyKind, EnemyState, Model};
use woodlands_core::grid::{Direction, Heading, Point, Ratio, Studs, Ticks, Tile};
use woodlands_game::protocol::{self, Action, Outcome};

use super::stats::Stats;
use crate::session::block_types;
use crate::session::format::convert::{Loaded, Stored, stored};

/// Its number, each command with its player, and the first player's events.
#[derive(Serialize, Deserialize)]
pub struct TickRecord(pub u32, pub Vec<(u32, Command)>, pub Vec<Event>);

stored! {
    enum Command { Act(action: Action), Sees(creatures: Vec<u32>) }

    enum Event {
        EntitySpawned { id: u32, entity: Entity }, EntityUpdate { id: u32, at: Point },
        EntityStateChange { id: u32, state: EnemyState }, EntityDespawned { id: u32 },
        PlayerMoved { id: u32, at: Point }, PlayerLeft { id: u32 }, PlayerTurned { gaze: Heading, intent: Intent },
        StanceChanged(stance: Stance), VitalsChanged(vitals: Vitals),
        #[serde(rename = "TraitsChanged")] StatsChanged(stats: Box<Stats>),
        Hurt { by: EnemyKind, damage: u16 }, Snared { snare: u32, anchor: Point, until: Ticks }, SnareReleased,
        DragStarted { flower: u32, drain_rate: Ratio }, DragProgress { progress: Ratio }, DragEnded,
        MindControlLevel { level: Ratio }, MindControlled,
        RescueStarted { quirkymal: u32, until: Ticks }, RescueEnded, Rescued, Saved, Squeak { at: Point },
        PocketsChanged { pockets: [Option<usize>; 3] }, ItemLies { tile: Tile, item: Option<usize> },
        ItemFound { item: usize }, ItemUsed { item: usize }, Rested { healed: u16, offer: Vec<usize> },
        BoonTaken { boon: usize }, Sign { text: String }, Ended(ending: Ending),
    }

    enum Entity = protocol::Entity {
        Creature { kind: EnemyKind, model: Model, at: Point, state: EnemyState, since: Ticks, petals: Option<(u8, u8)> },
        Debuff { kind: Debuff, source: u32 },
    }

    enum Debuff = protocol::Debuff { Mindcontroller }

    #[derive(Default)]
    #[serde(default)]
    struct Intent = common::Intent { walk: Option<Direction>, sprint: bool, aim: Option<Heading> }

    #[derive(Default)]
    #[serde(default)]
    struct Stance = protocol::Stance { on_path: bool, safe: bool, hiding: bool, airborne: bool, winded: bool }

    #[derive(Default)]
    struct Vitals = protocol::Vitals { #[serde(rename = "hp")] health: u16, breath: u8, dread: u8 }

    struct Ending = protocol::Ending {
        outcome: Outcome, killer: Option<EnemyKind>, distance: Studs, saved: u32, score: u64,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")] is_secret: bool,
    }

    struct GameEnd = block_types::GameEnd { outcome: Outcome, ending: Option<Ending> }
}

impl Stored<protocol::Petals> for (u8, u8) {
    fn store(live: &protocol::Petals) -> Self {
        (live.0, live.1)
    }
    fn load(self) -> Loaded<protocol::Petals> {
        Ok(protocol::Petals(self.0, self.1))
    }
}
