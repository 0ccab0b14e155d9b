//! Format 2: a level's legs, and the progress along them.

use woodlands_core::common::EnemyKind;
use woodlands_core::grid::{Point, Ticks, Tile};
use woodlands_core::level::{self, Prize, Weather};
use woodlands_game::protocol;

use crate::session::format::convert::{Loaded, Stored, stored};
use crate::session::format::v1::header::Map;
use crate::session::format::v3::prop_state::PropInfo;

stored! {
    struct LegInfo = protocol::LegInfo {
        name: String, about: String, map: Box<Map>, start: Point, items: Vec<(Tile, usize)>, ways: Vec<usize>,
        prize: Option<Prize>, worst: Option<EnemyKind>, locales: Vec<ChunkInfo>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")] shrines: Vec<(Tile, usize)>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")] props: Vec<PropInfo>,
    }

    struct ChunkInfo = level::ChunkInfo { name: String, weather: Option<Weather> }

    #[derive(Default)]
    #[serde(deny_unknown_fields)]
    struct LegProgress = protocol::LegProgress {
        taken: Vec<usize>, since: Ticks, votes: Vec<(u32, usize)>, waiting: Vec<u32>, leaves_at: Option<Ticks>,
    }
}

impl LegInfo {
    /// A level of format 1, as a single leg.
    pub fn only(map: Box<Map>, start: Point, items: Vec<(Tile, usize)>) -> Self {
        Self {
            name: String::new(),
            about: String::new(),
            map,
            start,
            items,
            ways: Vec::new(),
            prize: None,
            worst: None,
            locales: Vec::new(),
            shrines: Vec::new(),
            props: Vec::new(),
        }
    }
}
