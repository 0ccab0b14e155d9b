//! Which part of the woods the screen shows. A stud is one column, and a tile one row.

use ratatui::layout::{Position, Rect};

use crate::client::View;
use crate::grid::{self, Point, Studs, Tile};

const COLUMN: i64 = Studs::TILE.0 / 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Camera {
    pub area: Rect,
    /// The world's column and row at the screen's (0, 0).
    origin: (i32, i32),
}

impl Camera {
    /// Centres on the player, so the whole cone shows whichever way it points. It stops at the
    /// level's edges, and does not move along a side on which the level fits.
    pub fn new(area: Rect, view: &View) -> Self {
        let frame = |player: i32, start: i32, length: i32, room: u16| match length - i32::from(room) {
            spare @ ..=0 => start + spare / 2,
            spare => (player - i32::from(room) / 2).clamp(start, start + spare),
        };
        let (bounds, (column, row)) = (view.bounds(), world_cell(view.at()));
        let left = frame(column, 2 * bounds.corner.col, 2 * bounds.width as i32, area.width);
        let top = frame(row, bounds.corner.row, bounds.height as i32, area.height);
        Self { area, origin: (left - i32::from(area.x), top - i32::from(area.y)) }
    }

    pub fn jolted(self, columns: i32) -> Self {
        Self { origin: (self.origin.0 + columns, self.origin.1), ..self }
    }

    pub fn cell(self, at: Point) -> (i32, i32) {
        let (column, row) = world_cell(at);
        (column - self.origin.0, row - self.origin.1)
    }

    /// The left of a tile's two cells.
    pub fn tile_cell(self, tile: Tile) -> (i32, i32) {
        (tile.col.wrapping_mul(2) - self.origin.0, tile.row - self.origin.1)
    }

    pub fn point(self, cell: Position) -> Point {
        let (column, row) = (i32::from(cell.x) + self.origin.0, i32::from(cell.y) + self.origin.1);
        Point { x: i64::from(column) * COLUMN + COLUMN / 2, y: Tile::new(0, row).centre().y }
    }

    /// Every tile that shows, if only by half.
    pub fn tiles(self) -> grid::Rect {
        let corner = self.point(self.area.as_position()).tile();
        grid::Rect::new(corner, u32::from(self.area.width) / 2 + 1, self.area.height.into())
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

fn world_cell(at: Point) -> (i32, i32) {
    (at.x.div_euclid(COLUMN) as i32, at.tile().row)
}
