//! Chooses the renderer for a terminal.

use super::glyphs::GlyphOutput;
use super::raster::PixelOutput;
use super::renderer::Renderer;
use super::theme::Theme;
use crate::profile::Picture;

pub fn renderer_for(theme: Theme) -> &'static dyn Renderer {
    match theme.picture {
        Picture::Image | Picture::Pixels => &PixelOutput,
        Picture::Glyphs => &GlyphOutput,
    }
}
