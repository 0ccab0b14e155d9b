//! What the player knows of the ground, and of what lies on it.

use std::sync::Arc;

use woodlands_core::common::{Ground, ItemId};
use woodlands_core::grid::{Patch, Point, Rect, Tile};
use woodlands_core::level::{Look, Map};

use super::View;

/// How well the player knows a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum TileLight {
    Unknown,
    Remembered,
    /// Its ground shows, but no creature on it.
    Glow,
    Lit,
}

#[doc(hidden)]
impl<'a> View<'a> {
    /// The whole map, explored or not. Use it only for trees, which the moon shows, and for their shadows.
    pub fn map(&self) -> &'a Arc<Map> {
        &self.client.map
    }

    pub fn bounds(&self) -> Rect {
        self.client.map.terrain.bounds()
    }

    /// The chunks' bounds and looks.
    pub fn regions(&self) -> impl Iterator<Item = (Rect, Look)> + use<'a> {
        self.client.map.regions.iter().map(|region| (region.bounds, region.look))
    }

    /// Whether a creature at this point would be in the light, the player's, a friend's or a lamp's.
    pub fn is_in_light(&self, at: Point) -> bool {
        self.is_in_own_light(at) || self.client.other_lights().any(|lantern| lantern.shows(at))
    }

    /// Whether it would be in the player's own light, which is what a Stalker reacts to.
    pub fn is_in_own_light(&self, at: Point) -> bool {
        self.lantern.shows(at)
    }

    #[inline]
    pub(super) fn is_lit(&self, tile: Tile) -> bool {
        self.lantern.lights(tile) || self.client.other_lights().any(|lantern| lantern.lights(tile))
    }

    #[inline]
    pub fn tile_light(&self, tile: Tile) -> TileLight {
        if self.is_lit(tile) {
            TileLight::Lit
        } else if self.is_in_glow(tile) {
            TileLight::Glow
        } else if self.reveal || self.client.explored.contains(tile) {
            TileLight::Remembered
        } else {
            TileLight::Unknown
        }
    }

    /// [`Self::tile_light`] for each tile of an area, row by row. It is many times quicker than asking for each.
    pub fn tile_lights(&self, area: Rect) -> Vec<TileLight> {
        let client = self.client;
        let is_known = |tile| self.reveal || client.explored.contains(tile);
        let unlit = |tile| if is_known(tile) { TileLight::Remembered } else { TileLight::Unknown };
        let mut lights: Vec<_> = area.tiles().map(unlit).collect();
        let mut paint = |patch: &Patch, centre: Tile, light: TileLight| {
            patch.each_tile(centre, |tile| {
                if let Some(index) = area.index(tile) {
                    lights[index] = light;
                }
            });
        };
        paint(&client.glow, self.lantern.tile(), TileLight::Glow);
        if self.is_shuttered() {
            paint(&client.dark_glow, self.lantern.tile(), TileLight::Glow);
        }
        for lantern in std::iter::once(self.lantern).chain(client.other_lights()) {
            paint(lantern.lit(), lantern.tile(), TileLight::Lit);
        }
        lights
    }

    #[inline]
    pub fn ground_at(&self, tile: Tile) -> Option<Ground> {
        let is_known = self.client.explored.contains(tile) || self.tile_light(tile) != TileLight::Unknown;
        is_known.then(|| self.client.map.terrain.ground(tile))
    }

    /// The items within `radius` tiles that lie on known ground, or shine.
    pub fn items(&self, radius: i32) -> impl Iterator<Item = (Tile, ItemId)> + use<'a> {
        let view = *self;
        self.replica()
            .items
            .near(self.at().tile(), radius)
            .filter(move |&(tile, item)| view.ground_at(tile).is_some() || view.item_shines(tile, item))
    }
}
