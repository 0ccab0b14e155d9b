//! Geometry and time: units, tiles, field of view, pathfinding and dice. It knows no game rules.

mod bits;
mod dice;
mod direction;
mod patch;
mod point;
mod search;
mod segment;
mod shadow;
mod sight;
mod tile;
mod units;

pub use bits::BitGrid;
pub use dice::Dice;
pub use direction::{Direction, Heading};
pub use patch::Patch;
pub use point::Point;
pub use search::{STRAIGHT, Search, is_clear_line, step_cost};
pub use segment::Segment;
pub use sight::Clearings;
pub use tile::{Rect, Tile};
pub use units::{Ratio, Speed, Studs, Ticks};
