//! The text styles of figures: seen, or only remembered.

use ratatui::style::{Modifier, Style};

use crate::render::theme::{Colour, Theme};

/// Bright text on a dark background of the same hue, which is legible on any ground.
pub fn highlight_style(theme: Theme, colour: Colour) -> Style {
    theme.bold(colour).bg(theme.resolve(colour.towards(theme.palette.night, 86).or_basic(Colour::BLACK)))
}

/// Without shades the ground is glyphs too, so a creature is drawn in reverse video to stand out.
/// Line and block glyphs stand out already.
pub fn creature_style(theme: Theme, colour: Colour, glyph: char) -> Style {
    let is_a_shape = ('─'..='◿').contains(&glyph) || glyph == '-';
    if theme.has_shades() || is_a_shape { highlight_style(theme, colour) } else { theme.banner(colour) }
}

pub fn ghost_style(theme: Theme, colour: Colour) -> Style {
    let style = theme.ink(colour.towards(theme.palette.memory, 48).or_basic(Colour::BLACK + Colour::BRIGHT));
    let style = style.bg(theme.resolve(theme.palette.night));
    if theme.has_shades() { style } else { style.add_modifier(Modifier::DIM) }
}
