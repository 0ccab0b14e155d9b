//! The picture on the end screen after an escape.

use ratatui::layout::Rect;

use crate::render::canvas::Canvas;
use crate::render::menu_pictures::{Escape, EscapeSky};
use crate::render::renderer_for;
use crate::render::theme::Colour;

pub struct SkyColours(EscapeSky);

impl SkyColours {
    pub const DAWN: Self = Self(EscapeSky::Dawn);
    pub const MOONLIT: Self = Self(EscapeSky::Moonlit);

    pub fn draw(&self, canvas: &mut Canvas, area: Rect, saved: u32, party: &[Colour]) {
        renderer_for(canvas.theme).draw_escaped(canvas, area, Escape { sky: self.0, saved, party });
    }
}
