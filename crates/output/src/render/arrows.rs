//! The arrow glyph for a direction.

use woodlands_core::grid::{Direction, Point};

pub fn arrow(direction: Direction) -> &'static str {
    ["↑", "↗", "→", "↘", "↓", "↙", "←", "↖"][direction as usize]
}

pub fn arrow_between(from: Point, to: Point) -> &'static str {
    Direction::nearest(to - from).map_or("·", arrow)
}
