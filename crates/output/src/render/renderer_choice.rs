//! Chooses the renderer for a terminal.

use woodlands_party::profile::Picture;

use super::glyphs::GlyphOutput;
use super::raster::PixelOutput;
use super::renderer::Renderer;
use super::theme::Theme;

pub fn renderer_for(theme: Theme) -> &'static dyn Renderer {
    match theme.picture {
        Picture::Image | Picture::Pixels => &PixelOutput,
        Picture::Glyphs => &GlyphOutput,
    }
}
