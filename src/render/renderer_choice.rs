//! Chooses the renderer for a terminal.

use super::glyphs::GlyphOutput;
use super::pixels::PixelOutput;
use super::renderer::Renderer;
use super::theme::Theme;

pub fn renderer_for(theme: Theme) -> &'static dyn Renderer {
    if theme.has_pixels { &PixelOutput } else { &GlyphOutput }
}
