//! What a tile holds while its chunk is generated, and the character that stands for it in a level file.

use crate::common::{EnemyKind, Ground, Property};
use crate::grid::Tile;
use crate::level::Enemy;
use crate::level::glyph::{self, Glyph};

/// Bare ground, or a thing placed there. The level works out the ground under a thing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TileContent {
    Bare(Ground),
    Start,
    Item,
    Enemy(EnemyKind),
    /// An enemy's harmless twin.
    Neutral(EnemyKind),
    Mimic,
    Flask,
    Shrine,
    /// The far end of the nearest Weaver's thread.
    Knot,
}

impl TileContent {
    pub fn read(character: char) -> Option<Self> {
        Some(match Glyph::read(character, Tile::default())? {
            Glyph::Ground(ground) => Self::Bare(ground),
            Glyph::Start => Self::Start,
            Glyph::Item => Self::Item,
            Glyph::Enemy(Enemy { mimic: Some(true), .. }) => Self::Mimic,
            Glyph::Enemy(Enemy { hostile: Some(false), kind, .. }) => Self::Neutral(kind),
            Glyph::Enemy(enemy) => Self::Enemy(enemy.kind),
        })
    }

    pub fn glyph(self) -> char {
        let plain = |kind| Enemy::new(kind, Tile::default());
        match self {
            Self::Bare(ground) => ground.glyph(),
            // A chunk lists these beside its rows.
            Self::Flask | Self::Shrine | Self::Knot => Ground::Grass.glyph(),
            Self::Start => '@',
            Self::Item => '!',
            Self::Enemy(kind) => glyph::letter(&plain(kind)),
            Self::Neutral(kind) => glyph::letter(&Enemy { hostile: Some(false), ..plain(kind) }),
            Self::Mimic => {
                glyph::letter(&Enemy { mimic: Some(true), ..plain(EnemyKind::with(Property::CanBeRescued)) })
            }
        }
    }

    /// The kind of creature, whether harmless or not.
    pub fn kind(self) -> Option<EnemyKind> {
        match self {
            Self::Enemy(kind) | Self::Neutral(kind) => Some(kind),
            Self::Mimic => Some(EnemyKind::with(Property::CanBeRescued)),
            _ => None,
        }
    }

    /// Whether it is scenery that blocks walking or sight. The generator may clear such scenery.
    pub fn is_obstacle(self) -> bool {
        matches!(self, Self::Bare(Ground::Tree | Ground::Rock | Ground::Water | Ground::TallGrass))
    }
}
