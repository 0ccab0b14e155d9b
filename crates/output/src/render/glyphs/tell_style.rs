//! Helpers for all tells: the colours of threatened ground, and where a mark may go.

use ratatui::style::Color;
use woodlands_core::common::Ink;
use woodlands_core::grid::{Point, Rect, Studs};

use crate::render::camera::Square;
use crate::render::map_canvas::MapCanvas;
use crate::render::scene::GroundLayer;
use crate::render::theme::{Colour, Theme};

// Indices in the 256-colour palette.
pub const DARK_RED: u8 = 52;
const DARK_YELLOW: u8 = 58;

/// The colours of a circle.
#[derive(Clone, Copy)]
pub struct TellColours {
    pub ring: Colour,
    pub paper: Color,
}

impl TellColours {
    pub fn of(theme: Theme, ink: Ink) -> Self {
        let ring = theme.palette.ink(ink);
        let (hue, index) = if ink == Ink::Danger { (theme.palette.struck, DARK_RED) } else { (ring, DARK_YELLOW) };
        Self { ring, paper: threatened_background(theme, hue, index) }
    }
}

/// The background of ground that a creature threatens.
pub fn threatened_background(theme: Theme, hue: Colour, index: u8) -> Color {
    theme.resolve(theme.or_indexed(hue.towards(theme.palette.night, 74).or_basic(Colour::BLACK), index))
}

/// The squares of all the tiles that a circle may reach into.
pub fn squares_around(map: &MapCanvas, centre: Point, radius: Studs) -> impl Iterator<Item = Square> + use<> {
    let camera = map.camera;
    Rect::around(centre.tile(), radius.tiles().min(30) + 1).tiles().flat_map(move |tile| camera.squares(tile))
}

/// Whether a mark there would cover nothing that the player needs to see.
pub fn is_bare(ground: &GroundLayer, square: Square) -> bool {
    ground.at(square.tile).is_none_or(|ground| ground.is_walkable() && !ground.hides())
}
