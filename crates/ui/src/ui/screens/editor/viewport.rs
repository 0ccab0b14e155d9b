//! The part of the leg that the editor shows, and where each tile is on the screen.

use ratatui::layout::{Position, Rect as Area};
use woodlands_core::grid::{Rect, Tile};
use woodlands_output::render::Camera;

/// The tiles that stay in view beyond the cursor.
const MARGIN: i32 = 4;

#[derive(Clone, Copy)]
pub struct Viewport {
    pub area: Area,
    /// The rows of a tile, which has twice as many columns.
    pub zoom: i32,
    pub corner: Tile,
}

impl Viewport {
    pub fn camera(self) -> Camera {
        Camera::fixed(self.area, self.zoom, self.corner)
    }

    /// The tiles that show whole.
    pub fn tiles(self) -> Rect {
        let count = |cells: u16, each: i32| (u32::from(cells) / each as u32).max(1);
        Rect::new(self.corner, count(self.area.width, 2 * self.zoom), count(self.area.height, self.zoom))
    }

    pub fn tile_at(self, at: Position) -> Tile {
        self.camera().point(at).tile()
    }

    /// A tile's top left cell, which may be off the screen.
    pub fn cell(self, tile: Tile) -> (i32, i32) {
        let place = |start: u16, tiles: i32, each: i32| i32::from(start).saturating_add(tiles.saturating_mul(each));
        let x = place(self.area.x, tile.col.wrapping_sub(self.corner.col), 2 * self.zoom);
        (x, place(self.area.y, tile.row.wrapping_sub(self.corner.row), self.zoom))
    }

    /// The left of the two cells in a tile's middle.
    pub fn middle(self, tile: Tile) -> (i32, i32) {
        let (x, y) = self.cell(tile);
        (x.saturating_add(self.zoom - 1), y.saturating_add(self.zoom / 2))
    }

    /// The cells that show some tiles.
    pub fn cells(self, tiles: Rect) -> Area {
        let area = self.area;
        let [(left, top), (right, bottom)] = [tiles.corner, tiles.end()].map(|tile| self.cell(tile));
        let [left, right] = [left, right].map(|x| x.clamp(area.left().into(), area.right().into()) as u16);
        let [top, bottom] = [top, bottom].map(|y| y.clamp(area.top().into(), area.bottom().into()) as u16);
        Area::new(left, top, right.saturating_sub(left), bottom.saturating_sub(top))
    }

    /// Scrolls as little as it can to show a tile, with a margin if that is asked for.
    pub fn reveal(&mut self, tile: Tile, has_margin: bool) {
        let shown = self.tiles();
        let scrolled = |start: i32, length: u32, at: i32| {
            let margin = if has_margin { MARGIN.min((length as i32 - 1) / 2) } else { 0 };
            start.min(at - margin).max(at + margin + 1 - length as i32)
        };
        self.corner = Tile::new(
            scrolled(self.corner.col, shown.width, tile.col),
            scrolled(self.corner.row, shown.height, tile.row),
        );
    }

    /// Stops at the edges of a leg, and centres one that fits.
    pub fn keep_on(&mut self, bounds: Rect) {
        let shown = self.tiles();
        let kept = |start: i32, room: u32, first: i32, length: u32| match length as i32 - room as i32 {
            spare @ ..=0 => first + spare / 2,
            spare => start.clamp(first, first + spare),
        };
        self.corner = Tile::new(
            kept(self.corner.col, shown.width, bounds.corner.col, bounds.width),
            kept(self.corner.row, shown.height, bounds.corner.row, bounds.height),
        );
    }

    pub fn centre_on(&mut self, tile: Tile) {
        let shown = self.tiles();
        self.corner = tile.offset(-(shown.width as i32 / 2), -(shown.height as i32 / 2));
    }
}
