//! Which part of the woods the screen shows. A stud is one column and a tile one row, or twice
//! that where the whole cone still fits.

use ratatui::layout::{Position, Rect};

use crate::client::View;
use crate::grid::{self, Point, Studs, Tile};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Camera {
    pub area: Rect,
    /// How many rows a tile is.
    pub zoom: i32,
    /// The world's column and row at the screen's (0, 0).
    origin: (i32, i32),
}

/// Two cells side by side, which make a square: a whole tile, or a quarter of a large one.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    pub tile: Tile,
    /// Its column and row within a large tile.
    pub quarter: Option<(usize, usize)>,
    /// Its column and row among all the spots of the level.
    pub grain: Tile,
    pub centre: Point,
    /// The left of the two.
    pub cell: (i32, i32),
}

impl Spot {
    pub fn cells(self) -> [(i32, i32); 2] {
        [self.cell, (self.cell.0 + 1, self.cell.1)]
    }
}

impl Camera {
    /// Centres on the player, so the whole cone shows whichever way it points. It stops at the
    /// level's edges, and does not move along a side on which the level fits.
    pub fn new(area: Rect, view: &View) -> Self {
        let frame = |player: i32, start: i32, length: i32, room: u16| match length - i32::from(room) {
            spare @ ..=0 => start + spare / 2,
            spare => (player - i32::from(room) / 2).clamp(start, start + spare),
        };
        let tiles_across = 2 * view.me().traits.reach.max(view.tuning().sight.reach).tiles() + 1;
        let zoom = (i32::from(area.height.min(area.width / 2)) / tiles_across.max(21)).clamp(1, 2);
        let world = Self { area, zoom, origin: (0, 0) };
        let (player, corner, end) =
            (world.cell(view.at()), world.tile_cell(view.bounds().corner), world.tile_cell(view.bounds().end()));
        let left = frame(player.0, corner.0, end.0 - corner.0, area.width);
        let top = frame(player.1, corner.1, end.1 - corner.1, area.height);
        Self { origin: (left - i32::from(area.x), top - i32::from(area.y)), ..world }
    }

    pub fn jolted(self, columns: i32) -> Self {
        Self { origin: (self.origin.0 + columns, self.origin.1), ..self }
    }

    /// The height of a cell, which is twice its width.
    pub fn row_height(self) -> Studs {
        Studs(Studs::TILE.0 / i64::from(self.zoom))
    }

    pub fn cell(self, at: Point) -> (i32, i32) {
        let height = self.row_height().0;
        (at.x.div_euclid(height / 2) as i32 - self.origin.0, at.y.div_euclid(height) as i32 - self.origin.1)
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

    /// The spots that a tile covers.
    pub fn spots(self, tile: Tile) -> impl Iterator<Item = Spot> {
        let ((x, y), zoom, side) = (self.tile_cell(tile), self.zoom, self.row_height().0);
        (0..zoom * zoom).map(move |index| {
            let (across, down) = (index % zoom, index / zoom);
            let grain = Tile::new(tile.col * zoom + across, tile.row * zoom + down);
            let middle = |index: i32| i64::from(index) * side + side / 2;
            Spot {
                tile,
                quarter: (zoom > 1).then_some((across as usize, down as usize)),
                grain,
                centre: Point { x: middle(grain.col), y: middle(grain.row) },
                cell: (x + 2 * across, y + down),
            }
        })
    }

    /// The middle of a cell.
    pub fn point_at(self, (x, y): (i32, i32)) -> Point {
        let middle = |index: i32, size: i64| i64::from(index) * size + size / 2;
        Point {
            x: middle(x + self.origin.0, self.row_height().0 / 2),
            y: middle(y + self.origin.1, self.row_height().0),
        }
    }

    pub fn point(self, cell: Position) -> Point {
        self.point_at((cell.x.into(), cell.y.into()))
    }

    /// Every tile that shows, if only in part.
    pub fn tiles(self) -> grid::Rect {
        let (corner, zoom) = (self.point(self.area.as_position()).tile(), self.zoom as u32);
        grid::Rect::new(corner, u32::from(self.area.width) / (2 * zoom) + 2, u32::from(self.area.height) / zoom + 1)
    }

    /// The nearest cell to `at` that leaves room for `width` columns inside the map's edge, and
    /// whether it had to be moved there.
    pub fn pinned(self, at: Point, width: i32) -> ((i32, i32), bool) {
        let ((x, y), area) = (self.cell(at), self.area);
        let within = |value: i32, least: u16, beyond: i32| value.min(beyond - 1).max(least.into());
        let pinned = (within(x, area.x + 1, i32::from(area.right()) - width), within(y, area.y, area.bottom().into()));
        (pinned, !(i32::from(area.x)..area.right().into()).contains(&x) || pinned.1 != y)
    }
}
