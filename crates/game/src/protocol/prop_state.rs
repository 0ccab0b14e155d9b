//! What a player is told of a level's props, questions and checkpoints. Names and rules stay on the server.

use serde::{Deserialize, Serialize};
use woodlands_core::common::{BoonId, EnemyKind, Ground, ItemId};
use woodlands_core::grid::{Point, Rect, Ticks, Tile};
use woodlands_core::level::PropKind;

/// How many of the latest sounds a client keeps.
pub const RECENT_SOUNDS: usize = 16;

/// A prop as it is at the start of the game. Its id is its index in its leg's list, which has no areas.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(clippy::struct_excessive_bools, reason = "they are independent")]
pub struct PropInfo {
    pub kind: PropKind,
    pub bounds: Rect,
    pub is_on: bool,
    /// The glyph of a closed gate.
    pub ground: char,
    /// Whether it is a gate that changes only while nobody sees it.
    pub unseen: bool,
    /// A figure's drawing.
    pub art: String,
    /// Whether it is a brazier that catches only while it is faced.
    pub is_damp: bool,
    /// Whether it is a figure that shows with no light on it.
    pub is_moonlit: bool,
}

impl PropInfo {
    /// What a gate is made of while it is closed. `None` for any other prop.
    pub fn closed_ground(&self) -> Option<Ground> {
        let solid = Ground::from_glyph(self.ground).filter(|ground| !ground.is_walkable());
        (self.kind == PropKind::Gate).then(|| solid.unwrap_or(Ground::Thorns))
    }
}

/// A prop as a player last saw it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeenProp {
    pub is_on: bool,
    /// Its north-west tile. Only a figure's ever changes.
    pub at: Tile,
    /// When the player learnt of this.
    pub since: Ticks,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Question {
    pub text: String,
    pub answers: Vec<String>,
    /// When it takes its last answer. `None` for a player who is alone, and for whom time stands still.
    pub until: Option<Ticks>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlacedSound {
    pub recipe: String,
    pub at: Point,
    pub when: Ticks,
}

/// What a player had at a checkpoint, apart from what the usual events report.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Belongings {
    pub boons: Vec<BoonId>,
    pub offer: Vec<BoonId>,
    pub active_items: Vec<(ItemId, Ticks)>,
    pub used_shrines: Vec<Tile>,
    pub saved: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Story {
    /// The props of this leg that were seen to change, sorted by id.
    pub props: Vec<(usize, SeenProp)>,
    pub question: Option<Question>,
    /// The latest last.
    pub sounds: Vec<PlacedSound>,
    /// The last words of a game that is won.
    pub outro: Option<String>,
    pub checkpoint_at: Option<Ticks>,
    /// What caused the last death that went back to a checkpoint, and when.
    pub went_back: Option<(Option<EnemyKind>, Ticks)>,
}

impl Story {
    pub fn seen(&self, prop: usize) -> Option<SeenProp> {
        self.props.binary_search_by_key(&prop, |&(id, _)| id).ok().map(|index| self.props[index].1)
    }
}
