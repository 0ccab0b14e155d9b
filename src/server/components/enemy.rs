//! The components of enemies and debuffs. A player has a `Position` and a `Velocity` too.

use super::storage::{components, tags};
use crate::grid::{Point, Rect, Segment, Studs, Ticks, Tile};
use crate::protocol::{Debuff, NetworkId, Petals, PlayerId};
use crate::rules::{self, EnemyKind, Model};

components! {
    NetworkId, Position, SpawnPosition, Velocity, EnemyType, EnemyState, StateSince, CooldownUntil, TargetPlayer,
    ObservedBy, ChunkBounds, PatrolNodes, PatrolIndex, IsLethal, PetalColors, ModelRef, Attached, PinnedUntil, Thread, Decoy
}

tags! {
    IsEnemy,
    /// It means harm, so a companion warns of it.
    IsHostile,
    /// Systems look at it. Only what is idle and far from every player sleeps.
    IsAwake,
    /// While it is idle, a client learns of it only from as near as its tell shows.
    IsConcealed,
    /// Only its target's client is told of it.
    Classified,
    /// It is replicated to the clients that can hear it.
    NeedsSync,
    NeedsPositionBroadcast,
    NeedsStateBroadcast,
}

/// Where it is.
pub struct Position(pub Point);

/// Where it began.
pub struct SpawnPosition(pub Point);

/// How far it moved in its last tick.
pub struct Velocity(pub Point);

pub struct EnemyType(pub EnemyKind);

pub struct EnemyState(pub rules::EnemyState);

/// When its state began. Pausing a state moves this on.
pub struct StateSince(pub Ticks);

/// When it may next strike, or squeak.
pub struct CooldownUntil(pub Ticks);

/// It takes no turn before this, as something has caught it by its weight.
#[derive(serde::Serialize, serde::Deserialize)]
pub struct PinnedUntil(pub Ticks);

/// Whom it hunts, holds, follows or is attached to.
pub struct TargetPlayer(pub PlayerId);

/// Who is looking.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ObservedBy {
    pub players: Vec<PlayerId>,
    /// Whose cone was on it lately, and when: only they are believed when they report it.
    pub lately: Vec<(PlayerId, Ticks)>,
}

/// Where it may go.
pub struct ChunkBounds(pub Rect);

/// Its route.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PatrolNodes {
    /// These stops, round and round.
    Round(Vec<Point>),
    /// The level's path nodes, up to the one with this index.
    TrailTo(usize),
}

/// The stop or path node that it is making for.
pub struct PatrolIndex(pub usize);

/// Contact with it kills, whenever it has a touch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct IsLethal(pub Option<Touch>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Touch {
    pub reach: Studs,
    pub spares: Spared,
}

/// Whom a lethal touch passes over, besides those in a safe zone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spared {
    Nobody,
    Hidden,
    HiddenHeldOrOnPath,
}

/// The thread that it has strung. What reaches that reaches it.
pub struct Thread(pub Segment);

/// The item on this tile is only its disguise, and cannot be picked up.
#[derive(serde::Serialize, serde::Deserialize)]
pub struct Decoy(pub Tile);

/// A flower's colours.
pub struct PetalColors(pub Petals);

/// Its sprite.
pub struct ModelRef(pub Model);

/// What makes an entity a debuff.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attached {
    pub kind: Debuff,
    pub target: PlayerId,
    pub source: NetworkId,
    pub level: u8,
    /// The tick in which its countdown runs out.
    pub until: Ticks,
}
