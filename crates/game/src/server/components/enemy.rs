//! The components of enemies and debuffs. A player has a `Position` and a `Velocity` too.

use woodlands_core::common::{self, EnemyKind, Model};
use woodlands_core::grid::{Point, Rect, Segment, Studs, Ticks, Tile};

use super::macros::{components, tags};
use crate::protocol::{Debuff, NetworkId, Petals, PlayerId};

components! {
    NetworkId, Position, SpawnPosition, Velocity, EnemyType, EnemyState, StateSince, CooldownUntil, TargetPlayer,
    ObservedBy, ChunkBounds, PatrolNodes, PatrolIndex, IsLethal, PetalColors, ModelRef, Attached, PinnedUntil, Thread, Decoy
}

tags! {
    IsEnemy,
    /// It can harm players, so a companion warns about it.
    IsHostile,
    /// Systems process it. An enemy sleeps only when it is idle and far from every player.
    IsAwake,
    /// While it is idle, a client is sent it only from close enough to see its tell.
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

/// How far it moved in the last tick.
pub struct Velocity(pub Point);

pub struct EnemyType(pub EnemyKind);

pub struct EnemyState(pub common::EnemyState);

/// When its state began. Pausing the state makes this later.
pub struct StateSince(pub Ticks);

/// When it may next strike, or squeak.
pub struct CooldownUntil(pub Ticks);

/// It has set off a trap, and takes no turn before this tick.
#[derive(Clone, Debug, PartialEq)]
pub struct PinnedUntil(pub Ticks);

/// Whom it hunts, holds, follows or is attached to.
pub struct TargetPlayer(pub PlayerId);

/// The players who are looking at it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ObservedBy {
    pub players: Vec<PlayerId>,
    /// The players whose light was on it recently, and when. Only their reports of seeing it are trusted.
    pub lately: Vec<(PlayerId, Ticks)>,
}

/// Where it may go.
pub struct ChunkBounds(pub Rect);

/// Its route.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PatrolNodes {
    /// A loop through these stops.
    Round(Vec<Point>),
    /// The level's path nodes, up to the one with this index.
    TrailTo(usize),
}

/// The index of the stop or path node that it is moving to.
pub struct PatrolIndex(pub usize);

/// Contact with it kills while this is `Some`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct IsLethal(pub Option<Touch>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Touch {
    pub reach: Studs,
    pub spares: Spared,
}

/// The players that a lethal touch does not harm, in addition to those in a safe zone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spared {
    Nobody,
    Hidden,
    HiddenHeldOrOnPath,
}

/// The thread that it has strung. An effect that reaches the thread also reaches the creature.
pub struct Thread(pub Segment);

/// The item on this tile is only its disguise, and cannot be picked up.
#[derive(Clone, Debug, PartialEq)]
pub struct Decoy(pub Tile);

/// A flower's colours.
pub struct PetalColors(pub Petals);

/// Its sprite.
pub struct ModelRef(pub Model);

/// Marks an entity as a debuff on a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attached {
    pub kind: Debuff,
    pub target: PlayerId,
    pub source: NetworkId,
    pub level: u8,
    /// The tick in which its countdown runs out.
    pub until: Ticks,
}
