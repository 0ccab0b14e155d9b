//! Which part of the world the screen shows, and at what scale. It moves by whole cells, so that rows can scroll.

use ratatui::layout::{Position, Rect};
use woodlands_core::grid::{self, Point, Studs, Tile};

use super::scene::Framing;

/// The largest size of a tile, in pixels.
const MAX_SCALE: i32 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Camera {
    pub area: Rect,
    /// The size of a tile: its width in columns, which is also its height in half rows.
    pub scale: i32,
    /// The height of a tile in whole rows.
    pub zoom: i32,
    /// The world's column and row at the screen's (0, 0).
    origin: (i32, i32),
    /// How far the point that it follows is from the middle of its cell. An image glides by this much.
    glide: Point,
}

/// Two cells side by side, which make a square: a whole tile, or a quarter of a large one.
#[derive(Clone, Copy, Debug)]
pub struct Square {
    pub tile: Tile,
    /// Its column and row within a large tile.
    pub quarter: Option<(usize, usize)>,
    /// Its column and row among all the squares of the level.
    pub index: Tile,
    pub centre: Point,
    /// The left cell.
    pub cell: (i32, i32),
}

impl Square {
    pub fn cells(self) -> [(i32, i32); 2] {
        [self.cell, (self.cell.0 + 1, self.cell.1)]
    }
}

impl Camera {
    /// Centres on the player.
    pub fn for_pixels(area: Rect, framing: Framing) -> Self {
        let scale =
            ((2 * i32::from(area.height) + 2).min(area.width.into()) / (framing.tiles_across + 2)).clamp(2, MAX_SCALE);
        let world = Self { area, scale, zoom: scale / 2, origin: (0, 0), glide: Point::ZERO };
        let player = world.cell(framing.centre);
        let middle = (area.x + area.width / 2, area.y + area.height / 2);
        let glide = framing.centre - world.point_at(player);
        Self { origin: (player.0 - i32::from(middle.0), player.1 - i32::from(middle.1)), glide, ..world }
    }

    /// The glyph renderer draws nothing outside the level, so the camera stops at the level's edges. It does not move
    /// along an axis on which the whole level fits.
    pub fn for_glyphs(area: Rect, framing: Framing) -> Self {
        let zoom = (i32::from(area.height.min(area.width / 2)) / framing.tiles_across).clamp(1, 2);
        let frame = |player: i32, start: i32, length: i32, room: u16| match length - i32::from(room) {
            spare @ ..=0 => start + spare / 2,
            spare => (player - i32::from(room) / 2).clamp(start, start + spare),
        };
        let world = Self { area, scale: 2 * zoom, zoom, origin: (0, 0), glide: Point::ZERO };
        let player = world.cell(framing.centre);
        let corner = world.tile_cell(framing.bounds.corner);
        let end = world.tile_cell(framing.bounds.end());
        let left = frame(player.0, corner.0, end.0 - corner.0, area.width);
        let top = frame(player.1, corner.1, end.1 - corner.1, area.height);
        Self { origin: (left - i32::from(area.x), top - i32::from(area.y)), ..world }
    }

    /// For the editor, which chooses the zoom and the tile at the top left.
    pub fn fixed(area: Rect, zoom: i32, corner: Tile) -> Self {
        let origin = (corner.col * 2 * zoom - i32::from(area.x), corner.row * zoom - i32::from(area.y));
        Self { area, scale: 2 * zoom, zoom, origin, glide: Point::ZERO }
    }

    pub fn shifted(self, columns: i32) -> Self {
        Self { origin: (self.origin.0 + columns, self.origin.1), ..self }
    }

    pub fn glide(self) -> Point {
        self.glide
    }

    /// The same position and scale, for a larger or smaller area of the screen.
    pub fn with_area(self, area: Rect) -> Self {
        Self { area, ..self }
    }

    /// The world's column and row at its area's first cell.
    pub fn first_cell(self) -> (i32, i32) {
        (self.origin.0 + i32::from(self.area.x), self.origin.1 + i32::from(self.area.y))
    }

    /// The height of a cell, which is twice its width.
    pub fn row_height(self) -> Studs {
        Studs(2 * Studs::TILE.0 / i64::from(self.scale))
    }

    pub fn cell(self, at: Point) -> (i32, i32) {
        let place = |at: i64, halves: i64| (at * i64::from(self.scale)).div_euclid(halves * Studs::TILE.0) as i32;
        (place(at.x, 1) - self.origin.0, place(at.y, 2) - self.origin.1)
    }

    /// A tile's top left cell.
    fn tile_cell(self, tile: Tile) -> (i32, i32) {
        (tile.col.wrapping_mul(2 * self.zoom) - self.origin.0, tile.row.wrapping_mul(self.zoom) - self.origin.1)
    }

    /// The left of the two cells in a tile's middle.
    pub fn middle(self, tile: Tile) -> (i32, i32) {
        let (x, y) = self.cell(tile.centre());
        (x - 1, y)
    }

    /// The squares that a tile covers.
    pub fn squares(self, tile: Tile) -> impl Iterator<Item = Square> {
        let (x, y) = self.tile_cell(tile);
        let zoom = self.zoom;
        let side = self.row_height().0;
        (0..zoom * zoom).map(move |index| {
            let across = index % zoom;
            let down = index / zoom;
            let square = Tile::new(tile.col * zoom + across, tile.row * zoom + down);
            let middle = |index: i32| i64::from(index) * side + side / 2;
            Square {
                tile,
                quarter: (zoom > 1).then_some((across as usize, down as usize)),
                index: square,
                centre: Point { x: middle(square.col), y: middle(square.row) },
                cell: (x + 2 * across, y + down),
            }
        })
    }

    /// The middle of a cell.
    pub fn point_at(self, (x, y): (i32, i32)) -> Point {
        let middle =
            |index: i32, halves: i64| (2 * i64::from(index) + 1) * halves * Studs::TILE.0 / (2 * i64::from(self.scale));
        Point { x: middle(x + self.origin.0, 1), y: middle(y + self.origin.1, 2) }
    }

    pub fn point(self, cell: Position) -> Point {
        self.point_at((cell.x.into(), cell.y.into()))
    }

    /// Every tile that shows, if only in part.
    pub fn tiles(self) -> grid::Rect {
        let corner = self.point(self.area.as_position()).tile();
        let scale = self.scale as u32;
        grid::Rect::new(corner, u32::from(self.area.width) / scale + 2, 2 * u32::from(self.area.height) / scale + 1)
    }

    /// The tiles that a scene must describe: those that show, and a margin for props that reach in from outside.
    pub fn scene_area(self) -> grid::Rect {
        let shown = self.tiles();
        grid::Rect::new(shown.corner.offset(-2, -2), shown.width + 5, shown.height + 7)
    }

    /// The nearest cell to `at` that leaves room for `width` columns inside the map's edge, and
    /// whether it had to be moved there.
    pub fn pinned(self, at: Point, width: i32) -> ((i32, i32), bool) {
        let (x, y) = self.cell(at);
        let area = self.area;
        let within = |value: i32, least: u16, beyond: i32| value.min(beyond - 1).max(least.into());
        let pinned = (within(x, area.x + 1, i32::from(area.right()) - width), within(y, area.y, area.bottom().into()));
        (pinned, !(i32::from(area.x)..area.right().into()).contains(&x) || pinned.1 != y)
    }
}
