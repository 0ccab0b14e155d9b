//! A set piece: a scene that is drawn in a data file, and that a night's trail is led through.

use serde::{Deserialize, Serialize};

use super::Look;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SetPiece {
    pub name: String,
    /// The regions that it may appear in. An empty list means all of them.
    #[serde(default)]
    pub looks: Vec<Look>,
    /// It needs two lanterns, so a night for one player never has it.
    #[serde(default)]
    pub for_two: bool,
    /// It is never flipped from north to south.
    #[serde(default)]
    pub is_upright: bool,
    /// A glyph for each tile. A space keeps the scenery on that tile.
    pub rows: Vec<String>,
}

/// What a set piece is for. Each group has its own file in `data/night/`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PieceGroup {
    AnyRegion,
    CertainRegions,
    /// It has this prize far off the path.
    Detour(Prize),
    /// It is one of the gaps in the trail, in the last leg in which the Watcher hunts.
    HuntRoom,
}

impl PieceGroup {
    pub const ALL: [Self; 7] = [
        Self::AnyRegion,
        Self::CertainRegions,
        Self::Detour(Prize::Oil),
        Self::Detour(Prize::Item),
        Self::Detour(Prize::Quirkymal),
        Self::Detour(Prize::Shrine),
        Self::HuntRoom,
    ];
}

/// What makes a leg worth choosing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Prize {
    Oil,
    Item,
    Quirkymal,
    Shrine,
}
