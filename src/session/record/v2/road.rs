//! Format 2: a level's legs, and the progress along them.

use crate::grid::{Point, Ticks, Tile};
use crate::level::{self, Prize, Weather};
use crate::protocol;
use crate::rules::EnemyKind;
use crate::session::record::stored::{Loaded, Stored, stored};
use crate::session::record::v1::header::Map;

stored! {
    struct Chart = protocol::Chart {
        name: String, about: String, map: Box<Map>, start: Point, items: Vec<(Tile, usize)>, ways: Vec<usize>,
        prize: Option<Prize>, worst: Option<EnemyKind>, locales: Vec<Locale>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")] shrines: Vec<(Tile, usize)>,
    }

    struct Locale = level::Locale { name: String, weather: Option<Weather> }

    #[derive(Default)]
    struct Road = protocol::Road {
        taken: Vec<usize>, since: Ticks, votes: Vec<(u32, usize)>, waiting: Vec<u32>, leaves_at: Option<Ticks>,
    }
}

impl Chart {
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
        }
    }
}
