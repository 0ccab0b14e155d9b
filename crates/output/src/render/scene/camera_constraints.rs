//! What a camera has to keep on the screen.

use woodlands_core::grid::{Point, Rect};
use woodlands_game::client::View;

const MIN_TILES_ACROSS: i32 = 21;

#[derive(Clone, Copy)]
pub struct Framing {
    pub centre: Point,
    /// Enough for the whole cone to show, whichever way it points.
    pub tiles_across: i32,
    /// The edges of the level.
    pub bounds: Rect,
}

impl Framing {
    pub fn of(view: &View) -> Self {
        let reach = view.stats().reach.max(view.tuning().sight.reach);
        Self { centre: view.at(), tiles_across: (2 * reach.tiles() + 1).max(MIN_TILES_ACROSS), bounds: view.bounds() }
    }
}
