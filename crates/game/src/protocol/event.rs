//! The events by which the server tells a client what has changed.

use serde::{Deserialize, Serialize};
use woodlands_core::common::{BoonId, EnemyKind, EnemyState, Intent, ItemId, Model, ModifierId, Slots, Stats};
use woodlands_core::grid::{Heading, Point, Ratio, Segment, Studs, Ticks, Tile};

use super::id::{NetworkId, PlayerId};
use super::lantern_state::{FlameState, LampState, ShopEntry, Ware};
use super::legs::LegProgress;
use super::party_state::{FriendUpdate, PartyEvent, PlayerStatus, PlayerSummary};
use super::prop_state::{Belongings, Question};
use super::scorecard::Scorecard;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum SyncEvent {
    /// An entity was created, or came within hearing range.
    EntitySpawned {
        id: NetworkId,
        entity: Entity,
    },
    EntityUpdate {
        id: NetworkId,
        at: Point,
    },
    EntityStateChange {
        id: NetworkId,
        state: EnemyState,
    },
    /// An entity was removed, or left hearing range.
    EntityDespawned {
        id: NetworkId,
    },

    /// Any player's position, including this client's. A party game sends it only for this client's player.
    PlayerMoved {
        id: PlayerId,
        at: Point,
    },
    PlayerLeft {
        id: PlayerId,
    },
    PlayerTurned {
        gaze: Heading,
        intent: Intent,
    },
    StanceChanged(Stance),
    VitalsChanged(Vitals),
    StatsChanged(Box<Stats>),
    Hurt {
        by: EnemyKind,
        damage: u16,
    },

    Snared {
        snare: NetworkId,
        anchor: Point,
        until: Ticks,
    },
    SnareReleased,
    DragStarted {
        flower: NetworkId,
        drain_rate: Ratio,
    },
    /// Sent when a struggle counts. In between, the client drains the progress itself.
    DragProgress {
        progress: Ratio,
    },
    DragEnded,
    /// The Mindcontroller's level as a share of its maximum. Sent each tick.
    MindControlLevel {
        level: Ratio,
    },
    /// Sent each tick while the player is controlled.
    MindControlled,

    RescueStarted {
        quirkymal: NetworkId,
        until: Ticks,
    },
    /// The rescuer walked away, or the rescue is done.
    RescueEnded,
    /// The rescued creature is a real Quirkymal, and now follows the player.
    Rescued,
    /// A Quirkymal reached a campfire or the goal.
    Saved,
    /// A companion noticed something move behind the player.
    Squeak {
        at: Point,
    },

    PocketsChanged {
        pockets: Slots,
    },
    ItemLies {
        tile: Tile,
        item: Option<ItemId>,
    },
    ItemFound {
        item: ItemId,
    },
    ItemUsed {
        item: ItemId,
    },
    Rested {
        healed: u16,
        offer: Vec<BoonId>,
    },
    BoonTaken {
        boon: BoonId,
    },
    Sign {
        text: String,
    },
    /// This player has escaped or died. In a party, all players get it in the same tick.
    Ended(Ending),

    #[serde(rename = "LotChanged")]
    StatusChanged(PlayerStatus),
    /// Any player's name, including this client's.
    Named {
        id: PlayerId,
        name: String,
    },
    FriendChanged {
        id: PlayerId,
        news: FriendUpdate,
    },
    /// This and `FriendTurned` are sent only for friends who are near.
    FriendMoved {
        id: PlayerId,
        at: Point,
    },
    FriendTurned {
        id: PlayerId,
        gaze: Heading,
    },
    #[serde(rename = "Befell")]
    PartyEvent(PartyEvent),
    Said {
        by: PlayerId,
        text: String,
    },
    Pointed {
        by: PlayerId,
        at: Point,
        kind: Option<EnemyKind>,
    },
    /// Each player's summary. Sent just before a party's `Ended`.
    #[serde(rename = "Tales")]
    Summaries {
        tales: Vec<PlayerSummary>,
    },

    /// If it changes the leg, everything else in the same packet refers to the new leg.
    RoadChanged(LegProgress),
    /// At the end of each leg, and just before `Ended`, in a level with oil or legs.
    Scored(Scorecard),

    /// Follows the `EntitySpawned` of a creature that has a thread.
    Strung {
        id: NetworkId,
        thread: Segment,
    },

    /// Follows the `EntitySpawned` or `EntityStateChange` of a variant. It is an index into the scenario's `variants`.
    VariantShown {
        id: NetworkId,
        variant: u16,
    },

    FlameChanged(Box<FlameState>),
    /// All lamps within hearing range.
    LampsChanged {
        lamps: Vec<LampState>,
    },
    WaresChanged {
        wares: Vec<ShopEntry>,
    },
    Bought {
        ware: Ware,
        price: u16,
    },
    /// The campfire's offer of boons was replaced.
    Offered {
        offer: Vec<BoonId>,
    },

    /// A modifier's rule fired. This is rate-limited for each modifier.
    #[serde(rename = "Acted")]
    RuleFired {
        charm: ModifierId,
    },
    /// The player gained a boon other than at a campfire. `BoonEnded` says that a boon has ended.
    #[serde(rename = "Gained")]
    BoonGained {
        boon: BoonId,
    },
    #[serde(rename = "Parted")]
    BoonEnded {
        boon: BoonId,
    },
    /// This player has used the shrine on this tile.
    Bargained {
        tile: Tile,
    },
    Thrown {
        from: Point,
        at: Point,
    },

    /// The player sees that a prop is not as they last knew it.
    PropSeen {
        prop: usize,
        is_on: bool,
        at: Tile,
    },
    /// A rule's `Say`.
    Narrated {
        text: String,
    },
    NoteRead {
        text: String,
    },
    Asked(Question),
    /// `by` is `None` if the time ran out.
    Answered {
        by: Option<PlayerId>,
        answer: usize,
    },
    Sounded {
        recipe: String,
        at: Point,
    },
    /// A rule has let the player escape, with these words in place of the level's outro.
    Outro {
        text: String,
    },
    CheckpointSet,
    /// A death went back to the last checkpoint. The client forgets the game, and the rest of the packet describes it.
    WentBack {
        killer: Option<EnemyKind>,
        kept: Box<Belongings>,
    },
}

/// What an entity is, as far as a client may know.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Entity {
    Creature {
        kind: EnemyKind,
        model: Model,
        at: Point,
        state: EnemyState,
        since: Ticks,
        petals: Option<Petals>,
    },
    /// Attached to this client's player. No other client is told about it.
    Debuff {
        kind: Debuff,
        source: NetworkId,
    },
}

/// A flower's colours, as indices into the session's palette.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Petals(pub u8, pub u8);

/// The kinds of thing that can be attached to a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Debuff {
    Mindcontroller,
}

/// Flags that describe a player's position and movement.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[allow(clippy::struct_excessive_bools, reason = "the flags are independent")]
pub struct Stance {
    pub on_path: bool,
    pub safe: bool,
    pub hiding: bool,
    pub airborne: bool,
    /// Out of breath, and not yet able to sprint again.
    pub winded: bool,
}

/// Health, then breath and dread in percent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Vitals {
    #[serde(rename = "hp")]
    pub health: u16,
    pub breath: u8,
    pub dread: u8,
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
#[warn(missing_docs)]
pub enum Outcome {
    /// A player reached the goal.
    Escaped,
    /// No player did.
    Died,
}

/// How one player's game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ending {
    pub outcome: Outcome,
    pub killer: Option<EnemyKind>,
    /// The furthest that they came along the trail.
    pub distance: Studs,
    pub saved: u32,
    pub score: u64,
    /// Whether the night had its other ending.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_secret: bool,
}
