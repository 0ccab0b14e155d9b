//! Helpers for all tells: the colours of threatened ground, and where a mark may go.

use ratatui::style::Color;

use crate::client::View;
use crate::grid::{Point, Rect, Studs};
use crate::picture::camera::Spot;
use crate::picture::scene::stage::MapCanvas;
use crate::picture::theme::{Colour, Theme};
use crate::rules::Ink;

// Indices in the 256-colour palette.
pub const DARK_RED: u8 = 52;
const DARK_YELLOW: u8 = 58;

/// The colours of a circle.
#[derive(Clone, Copy)]
pub struct Threat {
    pub ring: Colour,
    pub paper: Color,
}

impl Threat {
    pub fn of(theme: Theme, ink: Ink) -> Self {
        let ring = theme.palette.ink(ink);
        let (hue, index) = if ink == Ink::Danger { (theme.palette.struck, DARK_RED) } else { (ring, DARK_YELLOW) };
        Self { ring, paper: threatened(theme, hue, index) }
    }
}

/// The background of ground that a creature threatens.
pub fn threatened(theme: Theme, hue: Colour, index: u8) -> Color {
    theme.resolve(theme.or_indexed(hue.towards(theme.palette.night, 74).or_basic(Colour::BLACK), index))
}

/// The squares of all the tiles that a circle may reach into.
pub fn spots_around(map: &MapCanvas, centre: Point, radius: Studs) -> impl Iterator<Item = Spot> + use<> {
    let camera = map.camera;
    Rect::around(centre.tile(), radius.tiles().min(30) + 1).tiles().flat_map(move |tile| camera.spots(tile))
}

/// Whether a mark there would cover nothing that the player needs to see.
pub fn is_bare(view: &View, spot: Spot) -> bool {
    view.ground_at(spot.tile).is_none_or(|ground| ground.is_walkable() && !ground.hides())
}
