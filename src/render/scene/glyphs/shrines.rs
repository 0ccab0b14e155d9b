//! Draws shrines and thrown items in glyphs.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use crate::grid::{Ratio, Studs, Ticks};
use crate::parse::built_in;
use crate::render::scene::stage::MapCanvas;

static MARKS: LazyLock<BTreeMap<String, char>> =
    LazyLock::new(|| built_in(include_str!("../../../../data/item_marks.ron")));

/// What an item with this name is drawn as.
pub fn item_glyph(name: &str) -> String {
    std::iter::once('◆').chain(MARKS.get(name).copied()).collect()
}

pub fn draw(map: &mut MapCanvas) {
    let view = map.view;
    let theme = map.canvas.theme;
    for shrine in view.shrines() {
        let (x, y) = map.camera.cell(shrine.tile.centre());
        let style = if shrine.is_spent { theme.ink(theme.palette.memory) } else { theme.banner(theme.palette.mind) };
        map.put((x - 1, y), "│∩│", style);
        if !shrine.is_spent {
            map.put((x, y - 1), ["'", "°"][map.beat(Ticks(10)) as usize % 2], theme.bold(theme.palette.lantern));
        }
    }
    if let Some((from, to, gone)) = view.recent_throw() {
        let length = from.distance(to);
        let style = theme.bold(theme.palette.bone);
        let flight = (1..length.tiles()).map(|tile| Studs(Studs::TILE.0 * i64::from(tile)));
        for flown in flight.filter(|&flown| flown > length * (gone + gone)) {
            map.put(map.camera.cell(from.towards(to, flown)), "·", style);
        }
        let (x, y) = map.camera.cell(to);
        map.put((x - 1, y), if gone + gone < Ratio::ONE { "(•)" } else { "( )" }, style);
    }
}
