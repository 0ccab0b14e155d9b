//! The terrain: each tile's ground, and how it affects walking, sight and safety.

use serde::{Deserialize, Serialize};

use crate::grid::{Point, Rect, SightGrid, Studs, Tile, is_clear_line, step_cost};

/// What a tile is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[warn(missing_docs)]
pub enum Ground {
    /// Blocks walking and sight. Tiles outside every chunk are trees too.
    Tree,
    /// Blocks walking and sight.
    Rock,
    /// Blocks walking.
    Water,
    /// Overgrown trail: the path runs through it, but a player cannot.
    Thorns,
    /// Open ground.
    Grass,
    /// Blocks sight.
    TallGrass,
    /// A hiding place.
    Log,
    /// A hiding place, unless it giggles.
    Bush,
    /// The path, with its eight neighbours.
    Trail,
    /// The middle of a safe zone, and trail.
    Campfire,
    /// The way out, and trail.
    Goal,
}

#[warn(missing_docs, clippy::missing_errors_doc)]
impl Ground {
    /// In the order of the variants.
    const GLYPHS: [u8; 11] = *b"T#~&.,o*=^>";
    const ALL: [Self; 11] = {
        use Ground::*;
        [Tree, Rock, Water, Thorns, Grass, TallGrass, Log, Bush, Trail, Campfire, Goal]
    };

    #[doc(hidden)]
    pub fn from_glyph(glyph: char) -> Option<Self> {
        Self::GLYPHS.iter().position(|&known| char::from(known) == glyph).map(|index| Self::ALL[index])
    }

    /// Its character in a level file.
    #[doc(hidden)]
    pub fn glyph(self) -> char {
        Self::GLYPHS[self as usize].into()
    }

    /// Whether a player can stand on it.
    #[must_use]
    pub fn is_walkable(self) -> bool {
        !matches!(self, Self::Tree | Self::Rock | Self::Water | Self::Thorns)
    }

    /// Whether it and its neighbours are on the path.
    #[must_use]
    pub fn is_trail(self) -> bool {
        matches!(self, Self::Trail | Self::Campfire | Self::Goal)
    }

    /// Whether standing on it is hiding.
    #[must_use]
    pub fn hides(self) -> bool {
        matches!(self, Self::Log | Self::Bush)
    }

    #[doc(hidden)]
    pub fn blocks_sight(self) -> bool {
        matches!(self, Self::Tree | Self::Rock | Self::TallGrass)
    }
}

/// All the ground of a level.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "TerrainText", into = "TerrainText")]
pub struct Terrain {
    bounds: Rect,
    tiles: Vec<Ground>,
    clearings: SightGrid,
    /// From west to east.
    campfires: Vec<Tile>,
    /// A checksum of the tiles that gates have changed.
    version: u32,
}

impl Terrain {
    /// The most tiles that the bounding box of a level may hold.
    pub const MAX_TILES: usize = 16_000_000;
    /// The furthest from the origin that a level may reach, in tiles.
    pub const MAX_COORDINATE: u32 = 100_000_000;

    /// `tiles` fills `bounds` row by row.
    pub fn new(bounds: Rect, tiles: Vec<Ground>) -> Self {
        let ground = |tile| bounds.index(tile).map(|index| tiles[index]);
        let clearings = SightGrid::new(bounds, |tile| ground(tile).is_some_and(|ground| !ground.blocks_sight()));
        let fires = tiles.iter().enumerate().filter(|&(_, &ground)| ground == Ground::Campfire);
        let mut campfires: Vec<Tile> = fires.map(|(index, _)| bounds.tile_at(index)).collect();
        campfires.sort_unstable();
        Self { bounds, tiles, clearings, campfires, version: 0 }
    }

    /// Sets a region to what it is in `open`, and then lays each of the `closed` gates over it in turn.
    pub fn paint_gates(&mut self, open: &Self, region: Rect, closed: impl Iterator<Item = (Rect, Ground)>) {
        region.tiles().for_each(|tile| self.set(tile, open.ground(tile)));
        for (gate, ground) in closed {
            gate.intersection(region).tiles().for_each(|tile| self.set(tile, ground));
        }
    }

    fn set(&mut self, tile: Tile, ground: Ground) {
        let Some(index) = self.bounds.index(tile).filter(|&index| self.tiles[index] != ground) else { return };
        let checksum = |ground: Ground| {
            let mixed = ((index as u64) << 8 | ground as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            ((mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 32) as u32
        };
        self.version ^= checksum(self.tiles[index]) ^ checksum(ground);
        self.tiles[index] = ground;
        self.clearings.set(tile, !ground.blocks_sight());
    }

    /// It changes when a gate does, so that shadows and paths can be cached until then.
    pub fn version(&self) -> u32 {
        self.version
    }

    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    pub fn clearings(&self) -> &SightGrid {
        &self.clearings
    }

    pub fn campfires(&self) -> &[Tile] {
        &self.campfires
    }

    #[inline]
    pub fn ground(&self, tile: Tile) -> Ground {
        self.bounds.index(tile).map_or(Ground::Tree, |index| self.tiles[index])
    }

    #[inline]
    pub fn is_walkable(&self, tile: Tile) -> bool {
        self.ground(tile).is_walkable()
    }

    /// The cost of a step on foot between neighbours, for a [`PathSearch`](crate::grid::PathSearch).
    pub fn step(&self, from: Tile, to: Tile) -> Option<u32> {
        step_cost(from, to, |tile| self.is_walkable(tile))
    }

    pub fn is_clear_walk(&self, from: Point, to: Point) -> bool {
        is_clear_line(from, to, |tile| self.is_walkable(tile))
    }

    /// Whether the tile is trail or its verge. A safe zone is on the path too.
    pub fn is_by_trail(&self, tile: Tile) -> bool {
        self.ground(tile).is_trail() || tile.block().any(|near| self.ground(near).is_trail())
    }

    /// The campfires within `radius`.
    pub fn campfires_near(&self, at: Point, radius: Studs) -> impl Iterator<Item = Tile> {
        let first = self.campfires.partition_point(|fire| fire.centre().x < at.x - radius.0);
        let mut rest = &self.campfires[first..];
        let north = at.y - radius.0;
        let south = at.y + radius.0;
        std::iter::from_fn(move || {
            loop {
                let &fire = rest.first().filter(|fire| fire.centre().x <= at.x + radius.0)?;
                // A column may be as tall as the level, so skip the fires north and south by binary search.
                let passed = match fire.centre().y {
                    y if y < north => rest.partition_point(|it| it.col == fire.col && it.centre().y < north),
                    y if y > south => rest.partition_point(|it| it.col == fire.col),
                    _ => 1,
                };
                rest = &rest[passed..];
                if fire.centre().is_within(radius, at) {
                    return Some(fire);
                }
            }
        })
    }
}

/// The terrain as it is sent and stored: a level file's glyph for each tile.
#[derive(Serialize, Deserialize)]
pub struct TerrainText {
    pub bounds: Rect,
    pub tiles: String,
}

impl From<Terrain> for TerrainText {
    fn from(terrain: Terrain) -> Self {
        Self { bounds: terrain.bounds, tiles: terrain.tiles.into_iter().map(Ground::glyph).collect() }
    }
}

impl TryFrom<TerrainText> for Terrain {
    type Error = &'static str;

    fn try_from(TerrainText { bounds, tiles }: TerrainText) -> Result<Self, Self::Error> {
        let tiles: Vec<Ground> =
            tiles.chars().map(Ground::from_glyph).collect::<Option<_>>().ok_or("unknown ground")?;
        let fits = (1..=Self::MAX_TILES).contains(&tiles.len())
            && bounds.corner.steps_to(Tile::default()) <= Self::MAX_COORDINATE;
        (fits && tiles.len() == bounds.area())
            .then(|| Self::new(bounds, tiles))
            .ok_or("the ground does not fit its bounds")
    }
}
