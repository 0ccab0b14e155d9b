//! Draws shrines, items, lamps and resting Quirkymals in glyphs.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use woodlands_core::common::embedded_files;
use woodlands_core::grid::{Ratio, Studs};

use super::figure_styles::highlight_style;
use crate::render::map_canvas::MapCanvas;

static MARKS: LazyLock<BTreeMap<String, char>> = LazyLock::new(|| embedded_files::ITEM_MARKS.parse());

/// What an item with this name is drawn as.
fn item_glyph(name: &str) -> String {
    std::iter::once('◆').chain(MARKS.get(name).copied()).collect()
}

pub fn draw_shrines(map: &mut MapCanvas) {
    let scene = map.scene;
    let theme = map.canvas.theme;
    for shrine in &scene.objects.shrines {
        let (x, y) = map.camera.cell(shrine.at);
        let style = if shrine.is_spent { theme.ink(theme.palette.memory) } else { theme.banner(theme.palette.mind) };
        map.put((x - 1, y), "│∩│", style);
        if !shrine.is_spent {
            map.put((x, y - 1), ["'", "°"][scene.beat(10) as usize % 2], theme.bold(theme.palette.lantern));
        }
    }
}

pub fn draw_throw(map: &mut MapCanvas) {
    let Some(throw) = map.scene.objects.throw else { return };
    let style = map.canvas.theme.bold(map.canvas.palette.bone);
    let length = throw.from.distance(throw.to);
    // The arc is gone halfway through the animation.
    let faded = throw.progress + throw.progress;
    let flight = (1..length.tiles()).map(|tile| Studs(Studs::TILE.0 * i64::from(tile)));
    for flown in flight.filter(|&flown| flown > length * faded) {
        map.put(map.camera.cell(throw.from.towards(throw.to, flown)), "·", style);
    }
    let (x, y) = map.camera.cell(throw.to);
    map.put((x - 1, y), if faded < Ratio::ONE { "(•)" } else { "( )" }, style);
}

pub fn draw_small_objects(map: &mut MapCanvas) {
    let scene = map.scene;
    let theme = map.canvas.theme;
    let palette = theme.palette;
    let camera = map.camera;
    for &flask in &scene.objects.flasks {
        let (x, y) = camera.cell(flask);
        let twinkle = ["*◆*", "·◆·"][scene.beat(15) as usize % 2];
        map.put((x - 1, y), twinkle, highlight_style(theme, palette.lantern));
    }
    for lamp in &scene.objects.lamps {
        map.put(camera.cell(lamp.at), "☼", highlight_style(theme, palette.lantern));
    }
    for item in &scene.objects.items {
        let style = if item.is_lit {
            highlight_style(theme, palette.good)
        } else {
            theme.ink(palette.good.towards(palette.memory, 50))
        };
        map.put(camera.cell(item.at), &item_glyph(item.name), style);
    }
    for fire in &scene.objects.campfires {
        let (x, y) = camera.middle(fire.tile);
        for (across, down) in [(-2, -1), (3, 1), (3, -1), (-2, 1), (0, -2), (1, 2)].into_iter().take(fire.resting) {
            map.put((x + across * camera.zoom, y + down * camera.zoom), "ō", theme.bold(palette.friend));
        }
    }
}
