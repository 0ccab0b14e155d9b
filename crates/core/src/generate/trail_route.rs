//! Chooses and draws the route of the trail through one chunk.

use std::ops::Range;

use super::chunk_tiles::{ChunkTiles, HEIGHT, TRAIL_ROWS, line};
use super::density::Density;
use super::set_piece::PlacedPiece;
use super::tile_content::TileContent::Bare;
use crate::common::Ground::Trail;
use crate::common::SetPiece;
use crate::grid::{Dice, Rect, Tile};

/// How many tiles the trail runs straight at each end, so that it meets its neighbour's squarely.
const STRAIGHT_END_TILES: i32 = 3;

/// The shape of a trail that has no set piece to pass through.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Bends {
    /// For a chunk that is too short to bend in.
    Straight,
    /// Meandering, or else a loop with a short cut.
    MayLoop,
    /// Meandering.
    Winding,
    /// A long way north or south. It needs a tall chunk, as does the next.
    Climb,
    /// East, back west, and east again.
    Switchback,
}

pub struct TrailRoute {
    /// The centre line of the trail, tile by tile, except where it crosses the set piece.
    middle: Vec<Tile>,
    placed_piece: Option<PlacedPiece>,
    /// The two ends of a way through the trees that cuts off a loop.
    short_cut: Option<(Tile, Tile)>,
}

impl TrailRoute {
    /// Chooses the route, and draws the trail on the grid.
    pub fn lay(grid: &mut ChunkTiles, piece: Option<&'static SetPiece>, bends: Bends, dice: &mut Dice) -> Self {
        let placed_piece = piece.map(|piece| piece.place(grid, dice));
        if let Some(placed_piece) = &placed_piece {
            grid.exit.row =
                (placed_piece.exit.row + dice.between(-6..=6)).clamp(*TRAIL_ROWS.start(), *TRAIL_ROWS.end());
        } else if bends == Bends::Straight {
            grid.exit.row = grid.entry.row + (HEIGHT / 2 + dice.between(-2..=2) - grid.entry.row).clamp(-2, 2);
        }
        let entry = Tile::new(0, grid.entry.row);
        let exit = Tile::new(grid.width() - 1, grid.exit.row);
        let through = |bends: &[Tile]| curve(entry, bends, exit);
        let (middle, short_cut) = match (&placed_piece, bends) {
            (Some(placed_piece), _) => {
                ([curve(entry, &[], placed_piece.entry), curve(placed_piece.exit, &[], exit)].concat(), None)
            }
            (None, Bends::Straight) => (through(&[]), None),
            (None, Bends::MayLoop) if dice.chance(35) => {
                let (bends, neck) = loop_bends(entry, exit, dice);
                (through(&bends), Some(neck))
            }
            (None, Bends::MayLoop | Bends::Winding) => (through(&meander(entry, exit, dice)), None),
            (None, Bends::Climb) => (through(&climb(entry, exit, dice)), None),
            (None, Bends::Switchback) => (through(&switchback(entry, exit)), None),
        };
        for &tile in &middle {
            for (cols, rows) in [(0, 0), (0, -1), (0, 1), (-1, 0), (1, 0)] {
                grid.set(tile.offset(cols, rows), Bare(Trail));
            }
        }
        Self { middle, placed_piece, short_cut }
    }

    /// Call this after the scenery is grown, because a set piece and a short cut replace some of it.
    pub fn draw_piece(&self, grid: &mut ChunkTiles, density: &Density, dice: &mut Dice) {
        if let Some(placed_piece) = &self.placed_piece {
            placed_piece.draw(grid, density, dice);
        }
        if let Some((from, to)) = self.short_cut {
            grid.clear_way(from, to);
        }
    }

    pub fn len(&self) -> usize {
        self.middle.len()
    }

    pub fn at(&self, index: usize) -> Tile {
        self.middle[index.min(self.len() - 1)]
    }

    /// The indices that are `margin` or more from both ends.
    pub fn inner(&self, margin: usize) -> Range<usize> {
        margin..self.len().saturating_sub(margin)
    }

    /// The tile `distance` to the right of the trail, or to the left if that is negative.
    pub fn beside(&self, index: usize, distance: i32) -> Tile {
        let back = self.at(index.saturating_sub(2));
        let on = self.at(index + 2);
        let cols = on.col - back.col;
        let rows = on.row - back.row;
        let length = (100 * (cols * cols + rows * rows)).isqrt().max(1);
        let part = |side: i32| (20 * side * distance + length).div_euclid(2 * length);
        self.at(index).offset(part(-rows), part(cols))
    }

    pub fn has_piece(&self) -> bool {
        self.placed_piece.is_some()
    }

    /// The top left tile of the set piece.
    pub fn piece_corner(&self) -> Option<Tile> {
        self.placed_piece.as_ref().map(|placed_piece| placed_piece.bounds.corner)
    }

    /// Whether a tile is `margin` or more tiles away from the set piece. Nothing may be added to a set piece.
    pub fn is_clear_of_piece(&self, tile: Tile, margin: i32) -> bool {
        self.placed_piece
            .as_ref()
            .is_none_or(|placed_piece| placed_piece.bounds.intersection(Rect::around(tile, margin)).area() == 0)
    }

    /// The middle of the short cut, where there is one.
    pub fn short_cut(&self) -> Option<Tile> {
        self.short_cut.map(|(from, to)| Tile::new(from.col.midpoint(to.col), from.row.midpoint(to.row)))
    }
}

/// Two or three bends, on alternating sides.
fn meander(entry: Tile, exit: Tile, dice: &mut Dice) -> Vec<Tile> {
    let count = dice.between(2..=3);
    let mut side = if entry.row < HEIGHT / 2 { -1 } else { 1 };
    let bend = |index| {
        side = -side;
        let col = exit.col * index / (count + 1) + dice.between(-2..=2);
        Tile::new(col, HEIGHT / 2 + side * dice.between(1..=9))
    };
    (1..=count).map(bend).collect()
}

/// Up or down the middle of the chunk, swaying from side to side.
fn climb(entry: Tile, exit: Tile, dice: &mut Dice) -> Vec<Tile> {
    const STEPS: i32 = 4;
    let side = if dice.chance(50) { 1 } else { -1 };
    let bend = |step: i32| {
        let sway = if step % STEPS == 0 { 0 } else { side * (step % 2 * 2 - 1) * dice.between(1..=5) };
        Tile::new(exit.col / 2 + sway, entry.row + (exit.row - entry.row) * step / STEPS)
    };
    (0..=STEPS).map(bend).collect()
}

/// Three lanes, one beside the other.
fn switchback(entry: Tile, exit: Tile) -> Vec<Tile> {
    const MARGIN: i32 = 4;
    let middle = entry.row.midpoint(exit.row);
    let east = exit.col - MARGIN;
    [(east, entry.row), (east, middle), (MARGIN, middle), (MARGIN, exit.row)].map(Tile::from).to_vec()
}

/// A long loop out to one side, and the two ends of its neck.
fn loop_bends(entry: Tile, exit: Tile, dice: &mut Dice) -> (Vec<Tile>, (Tile, Tile)) {
    let side = if entry.row + exit.row < HEIGHT { 1 } else { -1 };
    let near = HEIGHT / 2 - side * dice.between(6..=8);
    let far = HEIGHT / 2 + side * dice.between(8..=10);
    let west = exit.col / 2 - dice.between(6..=8);
    let east = exit.col / 2 + dice.between(6..=8);
    let bends = [(west - 1, near), (west, far), (east, far), (east + 1, near)].map(Tile::from);
    (bends.to_vec(), (Tile::new(west - 1, near + 3 * side), Tile::new(east + 1, near + 3 * side)))
}

/// A smooth line from one tile to another, level at both ends, that leans towards each bend.
fn curve(from: Tile, bends: &[Tile], to: Tile) -> Vec<Tile> {
    /// Corners are cut in sixteenths of a tile.
    const FINE: i32 = 16;
    let apron = STRAIGHT_END_TILES.min((to.col - from.col) / 3);
    let corners = [&[from, from.offset(apron, 0)], bends, &[to.offset(-apron, 0), to]].concat();
    let mut points: Vec<Tile> = corners.iter().map(|tile| Tile::new(tile.col * FINE, tile.row * FINE)).collect();
    for _ in 0..2 {
        let between = |a: Tile, b: Tile| Tile::new((3 * a.col + b.col) / 4, (3 * a.row + b.row) / 4);
        let cut = points.windows(2).flat_map(|pair| [between(pair[0], pair[1]), between(pair[1], pair[0])]);
        points = points.first().copied().into_iter().chain(cut).chain(points.last().copied()).collect();
    }
    let tiles: Vec<Tile> =
        points.iter().map(|fine| Tile::new((fine.col + FINE / 2) / FINE, (fine.row + FINE / 2) / FINE)).collect();
    std::iter::once(from).chain(tiles.windows(2).flat_map(|pair| line(pair[0], pair[1]))).collect()
}
