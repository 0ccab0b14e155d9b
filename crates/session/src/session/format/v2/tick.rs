//! Format 2: the tick blocks.

use serde::{Deserialize, Serialize};
use woodlands_core::common::{EnemyKind, EnemyState};
use woodlands_core::grid::{Heading, Point, Ratio, Ticks, Tile};
use woodlands_game::protocol::{self, Action};

use super::lantern_state::{FlameState, LampState, ShopEntry, Ware};
use super::legs::LegProgress;
use super::modifier_state::ModifierId;
use super::party_state::{FriendUpdate, PartyEvent, PlayerStatus, PlayerSummary};
use super::scorecard::Scorecard;
use super::weaver_threads::Ends;
use crate::session::block_types;
use crate::session::format::convert::{Loaded, Stored, stored};
use crate::session::format::v1::stats::Stats;
use crate::session::format::v1::tick::{self, Ending, Entity, Intent, Stance, Vitals};
use crate::session::format::v3::prop_state::{Belongings, Question};

stored! {
    enum Command = protocol::Command { Say(line: String), Seat(command: SeatCommand), } after tick::Command {
        Act(action: Action), Sees(creatures: Vec<u32>),
    }

    enum SeatCommand = protocol::SeatCommand { Named(name: String), Away, Back, RoundTrip(time: Ticks), Late }

    enum Event = protocol::SyncEvent {
        #[serde(rename = "LotChanged")] StatusChanged(status: PlayerStatus),
        Named { id: u32, name: String }, FriendChanged { id: u32, news: FriendUpdate },
        FriendMoved { id: u32, at: Point }, FriendTurned { id: u32, gaze: Heading },
        #[serde(rename = "Befell")] PartyEvent(event: PartyEvent),
        Said { by: u32, text: String }, Pointed { by: u32, at: Point, kind: Option<EnemyKind> },
        #[serde(rename = "Tales")] Summaries { tales: Vec<PlayerSummary> },
        RoadChanged(road: LegProgress), Scored(card: Scorecard),
        Strung { id: u32, thread: Ends }, VariantShown { id: u32, variant: u16 },
        FlameChanged(news: Box<FlameState>), LampsChanged { lamps: Vec<LampState> }, WaresChanged { wares: Vec<ShopEntry> },
        Bought { ware: Ware, price: u16 }, Offered { offer: Vec<usize> },
        #[serde(rename = "Acted")] RuleFired { charm: ModifierId },
        #[serde(rename = "Gained")] BoonGained { boon: usize },
        #[serde(rename = "Parted")] BoonEnded { boon: usize }, Bargained { tile: Tile },
        Thrown { from: Point, at: Point },
        // Since format 3.
        PropSeen { prop: usize, is_on: bool, at: Tile }, Narrated { text: String }, NoteRead { text: String },
        Asked(question: Question), Answered { by: Option<u32>, answer: usize }, Sounded { recipe: String, at: Point },
        Outro { text: String }, CheckpointSet, WentBack { killer: Option<EnemyKind>, kept: Box<Belongings> },
    } after tick::Event {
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
}

/// Its number, each command with its player, each player's events, and how many joined before it.
#[derive(Serialize, Deserialize)]
pub struct TickRecord(u32, Vec<(u32, Command)>, Vec<(u32, Vec<Event>)>, u8);

impl Stored<block_types::TickRecord> for TickRecord {
    fn store(live: &block_types::TickRecord) -> Self {
        Self(live.number, Stored::store(&live.commands), Stored::store(&live.events), live.joined)
    }
    fn load(self) -> Loaded<block_types::TickRecord> {
        Ok(block_types::TickRecord { number: self.0, commands: self.1.load()?, events: self.2.load()?, joined: self.3 })
    }
}

pub fn ticks_from_v1(ticks: Vec<tick::TickRecord>) -> Vec<TickRecord> {
    let upgrade = |tick::TickRecord(number, commands, events)| {
        let commands = commands.into_iter().map(|(player, command)| (player, command.into())).collect();
        let events: Vec<Event> = events.into_iter().map(Event::from).collect();
        TickRecord(number, commands, if events.is_empty() { Vec::new() } else { vec![(0, events)] }, 0)
    };
    ticks.into_iter().map(upgrade).collect()
}
