//! The world's components. A player's own state is in [`Player`].

use serde::{Deserialize, Serialize};
use specs::{Component, DenseVecStorage, NullStorage, World, WorldExt};

use super::player::Player;
use super::systems::debuffs::Attached;
use super::systems::sync::Told;
use crate::grid::{Point, Rect, Studs, Ticks};
use crate::protocol::{NetworkId, Petals};
use crate::rules::{self, EnemyKind, Lantern, Model};

/// Where it is.
#[derive(Clone, Copy)]
pub struct Position(pub Point);

/// Where it began.
#[derive(Clone, Copy)]
pub struct SpawnPosition(pub Point);

/// How far it moved in its last tick.
#[derive(Clone, Copy, Default)]
pub struct Velocity(pub Point);

#[derive(Clone, Copy)]
pub struct EnemyType(pub EnemyKind);

#[derive(Clone, Copy, Default)]
pub struct EnemyState(pub rules::EnemyState);

/// When its state began. Pausing a state moves this on.
#[derive(Clone, Copy)]
pub struct StateSince(pub Ticks);

/// When it may next strike, or squeak.
#[derive(Clone, Copy, Default)]
pub struct CooldownUntil(pub Ticks);

/// Whom it hunts, holds, follows or is attached to.
#[derive(Clone, Copy)]
pub struct TargetPlayer(pub NetworkId);

/// Who is looking.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct ObservedBy {
    pub players: Vec<NetworkId>,
    /// Whose cone was on it lately, and when: only they are believed when they report it.
    pub lately: Vec<(NetworkId, Ticks)>,
}

/// Where it may go.
#[derive(Clone, Copy)]
pub struct ChunkBounds(pub Rect);

/// Its route.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PatrolNodes {
    /// These stops, round and round.
    Round(Vec<Point>),
    /// The level's path nodes, up to the one with this index.
    TrailTo(usize),
}

/// The stop or path node that it is making for.
#[derive(Clone, Copy, Default)]
pub struct PatrolIndex(pub usize);

/// Contact with it kills, whenever it has a touch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct IsLethal(pub Option<Touch>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Touch {
    pub reach: Studs,
    pub spares: Spared,
}

/// Whom a lethal touch passes over, besides those in a safe zone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Spared {
    Nobody,
    Hidden,
    HiddenHeldOrOnPath,
}

#[derive(Clone, Copy)]
pub struct PetalColors(pub Petals);

/// When a Quirkymal stops waiting for help.
#[derive(Clone, Copy)]
pub struct DownedUntil(pub Ticks);

/// Its sprite.
#[derive(Clone, Copy)]
pub struct ModelRef(pub Model);

macro_rules! components {
    (data: $($data:ty),*; tags: $($(#[$doc:meta])* $tag:ident),* $(,)?) => {
        $(impl Component for $data { type Storage = DenseVecStorage<Self>; })*
        $(
            $(#[$doc])*
            #[derive(Clone, Copy, Default)]
            pub struct $tag;
            impl Component for $tag { type Storage = NullStorage<Self>; }
        )*

        pub fn register(world: &mut World) {
            $(world.register::<$data>();)*
            $(world.register::<$tag>();)*
        }
    };
}

components! {
    data: Position, SpawnPosition, Velocity, EnemyType, EnemyState, StateSince, CooldownUntil, TargetPlayer,
        ObservedBy, ChunkBounds, PatrolNodes, PatrolIndex, IsLethal, PetalColors, DownedUntil, NetworkId,
        ModelRef, Player, Lantern, Told, Attached;
    tags: IsEnemy, IsFlowerTrap, IsNeutralFlowerTrap, IsPathMonster, IsWatcher, IsTreeBranchSnatcher,
        IsRootSnare, IsNeutralRootSnare, IsGigglingBush, IsLostQuirkymal, IsMimicEntity, IsStalker,
        /// It means harm, so a companion warns of it.
        IsHostile,
        /// Only its target's client is told of it.
        Classified,
        /// It is awake: systems run it, and clients in range hear of it.
        NeedsSync,
        NeedsPositionBroadcast,
        NeedsStateBroadcast,
}
