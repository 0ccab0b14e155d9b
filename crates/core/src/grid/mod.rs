//! Geometry and time: units, tiles, field of view, pathfinding and dice. It knows no game rules.

mod bit_grid;
mod dice;
mod direction;
mod field_of_view;
mod nearby_tile_set;
mod pathfinding;
mod point;
mod point_index;
mod rect_index;
mod segment;
mod shadowcast;
mod tile;
mod units;

pub use bit_grid::BitGrid;
pub use dice::Dice;
pub use direction::{Direction, Heading};
pub use field_of_view::SightGrid;
pub use nearby_tile_set::Patch;
pub use pathfinding::{PathSearch, STRAIGHT_COST, is_clear_line, step_cost};
pub use point::Point;
pub use point_index::PointIndex;
pub use rect_index::RectIndex;
pub use segment::Segment;
pub use tile::{Rect, Tile};
pub use units::{Ratio, Speed, Studs, Ticks};
