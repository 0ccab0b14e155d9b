//! Format 1: the blocks before the first tick.

use std::path::PathBuf;

use woodlands_core::common::{self, Difficulty};
use woodlands_core::grid::{self, Point, Tile};
use woodlands_core::level::{self, Look};

use crate::session::format::convert::{Loaded, Stored, stored};
use crate::session::format::tuning::Tuning;

stored! {
    #[derive(Default)]
    #[serde(default)]
    struct SessionInfo {
        rules: u32, level: String, origin: Option<Origin>, seed: u64, difficulty: Difficulty, players: usize,
        started: i64, takes_turns: bool, scored: bool, practice: bool, continues: Option<String>,
    }

    enum Origin { BuiltIn(name: String), File(path: String), Run, Daily }

    struct Welcome {
        you: u32, at: Point, map: Box<Map>, tuning: Tuning, palette: Vec<u16>, items: Vec<(Tile, usize)>,
    }

    struct Map = level::Map { name: String, terrain: Terrain, trail: Vec<Tile>, regions: Vec<ChunkArea> }
    struct ChunkArea = level::ChunkArea { bounds: Rect, look: Look }
    struct Rect = grid::Rect { corner: Tile, width: u32, height: u32 }
    /// A level file's glyph for each tile, row by row.
    struct Terrain { bounds: Rect, tiles: String }
}

impl Stored<common::Terrain> for Terrain {
    fn store(live: &common::Terrain) -> Self {
        let common::TerrainText { bounds, tiles } = live.clone().into();
        Self { bounds: Stored::store(&bounds), tiles }
    }
    fn load(self) -> Loaded<common::Terrain> {
        common::TerrainText { bounds: self.bounds.load()?, tiles: self.tiles }.try_into()
    }
}

impl Stored<level::Trail> for Vec<Tile> {
    fn store(live: &level::Trail) -> Self {
        live.nodes().to_vec()
    }
    fn load(self) -> Loaded<level::Trail> {
        self.try_into()
    }
}

/// A path that is not Unicode must not keep a game from being recorded.
impl Stored<PathBuf> for String {
    fn store(live: &PathBuf) -> Self {
        live.to_string_lossy().into_owned()
    }
    fn load(self) -> Loaded<PathBuf> {
        Ok(self.into())
    }
}
