//! The ground of a scene: how well each tile is known, and what shows on it.

use std::sync::Arc;

use woodlands_core::common::Ground;
use woodlands_core::grid::{Rect, Tile};
use woodlands_core::level::Map;
use woodlands_game::client::{TileLight, View};

#[derive(Clone, Copy)]
struct TileState {
    light: TileLight,
    can_make_out: bool,
}

pub struct GroundLayer<'a> {
    /// The tiles that the scene describes. All others count as unknown.
    pub area: Rect,
    /// The whole map, known or not. It is only for shadows, for the regions' looks, and for textures that a renderer
    /// paints ahead and then masks with [`Self::is_known`].
    pub map: &'a Arc<Map>,
    /// The known tiles along the middle of the trail ahead, so that nobody has to guess at a fork.
    pub footprints: Vec<Tile>,
    /// The tiles that the player has seen, row by row.
    pub known: Vec<(Tile, Ground)>,
    tiles: Vec<TileState>,
}

impl<'a> GroundLayer<'a> {
    pub(super) fn all_lit(map: &'a Arc<Map>) -> Self {
        let area = map.terrain.bounds();
        let lit = TileState { light: TileLight::Lit, can_make_out: true };
        Self::with_tiles(area, map, Vec::new(), vec![lit; area.area()])
    }

    pub(super) fn new(view: &View<'a>, area: Rect) -> Self {
        let state = |(index, light)| {
            let can_make_out =
                light == TileLight::Lit || light == TileLight::Glow && view.can_make_out(area.tile_at(index));
            TileState { light, can_make_out }
        };
        let map = view.map();
        let is_trail = |&tile: &Tile| map.terrain.ground(tile) == Ground::Trail;
        let footprints = view.footprints().take(area.width as usize).filter(is_trail).collect();
        Self::with_tiles(area, map, footprints, view.tile_lights(area).into_iter().enumerate().map(state).collect())
    }

    fn with_tiles(area: Rect, map: &'a Arc<Map>, footprints: Vec<Tile>, tiles: Vec<TileState>) -> Self {
        let mut known = Vec::new();
        for (states, row) in tiles.chunks(area.width.max(1) as usize).zip(0..) {
            for (_, col) in states.iter().zip(0..).filter(|(state, _)| state.light != TileLight::Unknown) {
                let tile = area.corner.offset(col, row);
                known.push((tile, map.terrain.ground(tile)));
            }
        }
        Self { area, map, footprints, known, tiles }
    }

    /// The known tiles of one kind of ground, row by row.
    pub fn tiles_of(&self, wanted: Ground) -> impl Iterator<Item = Tile> {
        self.known.iter().filter(move |&&(_, ground)| ground == wanted).map(|&(tile, _)| tile)
    }

    #[inline]
    pub fn light(&self, tile: Tile) -> TileLight {
        self.area.index(tile).map_or(TileLight::Unknown, |index| self.tiles[index].light)
    }

    #[inline]
    pub fn is_known(&self, tile: Tile) -> bool {
        self.light(tile) != TileLight::Unknown
    }

    /// Whether small things on a tile show: in any lantern's light, or to eyes that are used to the dark.
    pub fn can_make_out(&self, tile: Tile) -> bool {
        self.area.index(tile).is_some_and(|index| self.tiles[index].can_make_out)
    }

    /// The ground of a tile, if the player has seen it.
    #[inline]
    pub fn at(&self, tile: Tile) -> Option<Ground> {
        self.is_known(tile).then(|| self.map.terrain.ground(tile))
    }

    /// Like [`Self::at`], but the moon also shows the trees on unknown ground.
    #[inline]
    pub fn in_moonlight(&self, tile: Tile) -> Option<Ground> {
        let ground = self.map.terrain.ground(tile);
        (ground == Ground::Tree || self.is_known(tile)).then_some(ground)
    }

    /// The ground of a tile, known or not. Like [`Self::map`], it must be masked.
    #[inline]
    pub fn terrain_at(&self, tile: Tile) -> Ground {
        self.map.terrain.ground(tile)
    }

    #[inline]
    pub fn is_tree(&self, tile: Tile) -> bool {
        self.map.terrain.ground(tile) == Ground::Tree
    }

    #[inline]
    pub fn casts_shadow(&self, tile: Tile) -> bool {
        self.map.terrain.ground(tile).blocks_sight()
    }
}
