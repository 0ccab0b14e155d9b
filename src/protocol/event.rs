//! What the server tells a client of each change.

use serde::{Deserialize, Serialize};

use super::id::{NetworkId, PlayerId};
use super::light::{FlameNews, LampNews, Listing, Ware};
use super::party::{Deeds, FriendNews, Lot, Tiding};
use super::road::Road;
use super::scorecard::Scorecard;
use crate::grid::{Heading, Point, Ratio, Segment, Studs, Ticks, Tile};
use crate::rules::{BoonId, CharmId, EnemyKind, EnemyState, Intent, ItemId, Model, Slots, Traits};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum SyncEvent {
    /// An entity was born, or came within hearing.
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
    /// An entity ended, or went out of hearing.
    EntityDespawned {
        id: NetworkId,
    },

    /// Any player's place, this client's own too. In a game that is together, only its own.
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
    TraitsChanged(Box<Traits>),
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
    /// The Mindcontroller's level over its most, each tick.
    MindControlLevel {
        level: Ratio,
    },
    /// Each tick that control holds.
    MindControlled,

    RescueStarted {
        quirkymal: NetworkId,
        until: Ticks,
    },
    /// The rescuer walked away, or the rescue is done.
    RescueEnded,
    /// The one who was helped is a true Quirkymal, and follows.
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
    /// This player is out of the woods, one way or the other. A party's players all end in the same tick.
    Ended(Ending),

    LotChanged(Lot),
    /// Any player's name, this client's own too.
    Named {
        id: PlayerId,
        name: String,
    },
    FriendChanged {
        id: PlayerId,
        news: FriendNews,
    },
    /// Sent only of a friend who is near, as is their turning.
    FriendMoved {
        id: PlayerId,
        at: Point,
    },
    FriendTurned {
        id: PlayerId,
        gaze: Heading,
    },
    Befell(Tiding),
    Said {
        by: PlayerId,
        text: String,
    },
    Pointed {
        by: PlayerId,
        at: Point,
        kind: Option<EnemyKind>,
    },
    /// Sent just before a party's `Ended`.
    Tales {
        tales: Vec<Deeds>,
    },

    /// If it names another leg, all else in its packet is of that leg.
    RoadChanged(Road),
    /// At the end of each leg, and just before `Ended`, in a level with oil or legs.
    Scored(Scorecard),

    /// Follows the `EntitySpawned` of a creature that has a thread.
    Strung {
        id: NetworkId,
        thread: Segment,
    },

    FlameChanged(Box<FlameNews>),
    /// All those within hearing.
    LampsChanged {
        lamps: Vec<LampNews>,
    },
    WaresChanged {
        wares: Vec<Listing>,
    },
    Bought {
        ware: Ware,
        price: u16,
    },
    /// Other boons are on offer than the campfire first had.
    Offered {
        offer: Vec<BoonId>,
    },

    /// A charm's rule came into play. Each says so only now and then.
    Acted {
        charm: CharmId,
    },
    /// A boon came by other means than a campfire, or has ended.
    Gained {
        boon: BoonId,
    },
    Parted {
        boon: BoonId,
    },
    /// The shrine there has nothing more for this player.
    Bargained {
        tile: Tile,
    },
    Thrown {
        from: Point,
        at: Point,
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
    /// Attached to this client's player: no other client hears of it.
    Debuff {
        kind: Debuff,
        source: NetworkId,
    },
}

/// A flower's colours, as places in the session's palette.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Petals(pub u8, pub u8);

/// The kinds of thing that can be attached to a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Debuff {
    Mindcontroller,
}

/// How a player stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[allow(clippy::struct_excessive_bools, reason = "each is a fact of its own")]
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
}
