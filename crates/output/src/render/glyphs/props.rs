//! Draws props and figures in glyphs, from `data/prop_glyphs.ron`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use woodlands_core::common::{Ink, embedded_files};

use super::figure_styles::{creature_style, ghost_style, highlight_style};
use crate::render::map_canvas::MapCanvas;
use crate::render::scene::{PropFigure, PropShape};

static GLYPHS: LazyLock<BTreeMap<String, (Ink, Vec<String>)>> = LazyLock::new(|| embedded_files::PROP_GLYPHS.parse());

/// A prop flashes until its change has fallen to this.
const FLASH_UNTIL: f32 = 0.5;

/// A prop's ink and rows.
pub fn prop_glyphs(shape: PropShape, is_on: bool) -> (Ink, &'static [String]) {
    let either = |off, on| if is_on { on } else { off };
    let name = match shape {
        PropShape::Brazier => either("brazier", "brazier on"),
        PropShape::Lever => either("lever", "lever on"),
        PropShape::Plate => either("plate", "plate on"),
        PropShape::Note => either("note", "note on"),
        PropShape::GatePost => "post",
        PropShape::Figure(art) => art,
    };
    let (ink, rows) = GLYPHS.get(name).unwrap_or(&GLYPHS["figure"]);
    (*ink, rows)
}

pub fn draw(map: &mut MapCanvas) {
    for prop in &map.scene.props {
        draw_prop(map, prop);
    }
}

fn draw_prop(map: &mut MapCanvas, prop: &PropFigure) {
    let theme = map.canvas.theme;
    let (ink, rows) = prop_glyphs(prop.shape, prop.is_on);
    let colour = theme.palette.ink(ink);
    let (x, y) = map.camera.cell(prop.at);
    let is_flame_leaning = prop.shape == PropShape::Brazier && map.scene.beat(6) % 2 == 1;
    for (row, y) in rows.iter().rev().zip((y - 8..=y).rev()) {
        let left = x - (row.chars().count() as i32 - 1) / 2;
        for (glyph, x) in row.chars().zip(left..).filter(|&(glyph, _)| glyph != ' ') {
            let glyph = if is_flame_leaning && glyph == ')' { '(' } else { glyph };
            let style = match prop.shape {
                _ if !prop.is_lit => ghost_style(theme, colour),
                _ if prop.is_in_reach || prop.change > FLASH_UNTIL => theme.banner(colour),
                PropShape::Figure(_) => highlight_style(theme, colour),
                _ => creature_style(theme, colour, glyph),
            };
            map.put((x, y), glyph.encode_utf8(&mut [0; 4]), style);
        }
    }
}
