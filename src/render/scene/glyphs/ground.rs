//! Draws the known ground in glyphs, with footprints and sparks.

use super::lighting::Lighting;
use super::tileset::{Swatch, Tileset};
use crate::client::{TileLight, View};
use crate::common::Ground;
use crate::grid::{Rect, Ticks, Tile};
use crate::level::Look;
use crate::render::camera::Square;
use crate::render::position_hash;
use crate::render::scene::stage::MapCanvas;

pub fn draw(map: &mut MapCanvas) {
    let view = map.view;
    let shown = map.camera.tiles();
    let beat = map.beat(Ticks(6));
    let regions: Vec<(Rect, Look)> =
        view.regions().filter(|(bounds, _)| bounds.intersection(shown).area() > 0).collect();
    let lighting = Lighting::new(map, beat);
    for tile in shown.intersection(view.bounds()).tiles() {
        let Some(ground) = view.ground_at(tile) else { continue };
        let look = regions.iter().find(|(bounds, _)| bounds.contains(tile)).or(regions.first()).map(|&(_, look)| look);
        let forest = Tileset::of(look.unwrap_or_default());
        for square in map.camera.squares(tile) {
            let (ground, light) = rounded(&view, square, ground);
            if light != TileLight::Unknown {
                let swatch = forest.swatch(ground, square, beat, map.canvas.palette);
                paint(map, square, lighting.shade(swatch, ground, light, square));
            }
        }
    }
    draw_footprints(map);
    for &fire in &lighting.fires {
        draw_sparks(map, fire, beat);
    }
}

/// The ground and the light of a square. Large tiles would make staircases of the trail and the cone, so their
/// outer corners are cut. Light is only ever removed, so whatever looks lit is lit.
fn rounded(view: &View, square: Square, ground: Ground) -> (Ground, TileLight) {
    let light = view.tile_light(square.tile);
    let Some((across, down)) =
        square.quarter.filter(|_| matches!(ground, Ground::Trail | Ground::Grass | Ground::Water))
    else {
        return (ground, light);
    };
    let sides = |way: i32| {
        [square.tile.offset(way * (2 * across as i32 - 1), 0), square.tile.offset(0, way * (2 * down as i32 - 1))]
    };
    let outer = sides(1);
    let inner = sides(-1);
    let all_are = |tiles: [Tile; 2], wanted| tiles.into_iter().all(|tile| view.ground_at(tile) == Some(wanted));
    let is_a_bend = ground == Ground::Trail && all_are(outer, Ground::Grass) && all_are(inner, Ground::Trail);
    let beyond = view.tile_light(outer[0]).max(view.tile_light(outer[1]));
    let is_an_edge = beyond < light && inner.into_iter().all(|tile| view.tile_light(tile) >= light);
    (if is_a_bend { Ground::Grass } else { ground }, if is_an_edge { beyond } else { light })
}

fn paint(map: &mut MapCanvas, square: Square, swatch: Swatch) {
    let ink = map.canvas.colour(swatch.ink);
    let paper = map.canvas.colour(swatch.paper);
    for (glyph, place) in swatch.glyphs.chars().zip(square.cells()) {
        if let Some(cell) = map.canvas.cell(map.camera.area, place) {
            cell.set_char(glyph).set_fg(ink).set_bg(paper).modifier = swatch.modifier;
        }
    }
}

/// Footprints lead on along the middle of the trail, so that nobody has to guess at a fork.
fn draw_footprints(map: &mut MapCanvas) {
    let view = map.view;
    let palette = map.canvas.palette;
    let lit = palette.lantern.towards(palette.night, 25);
    let remembered = palette.quiet.towards(palette.memory, 50);
    let footprints = view.footprints().take(map.camera.tiles().width as usize);
    for tile in footprints.filter(|&tile| view.ground_at(tile) == Some(Ground::Trail)) {
        let ink = if view.tile_light(tile) == TileLight::Lit { lit } else { remembered };
        map.put(map.camera.middle(tile), "·", map.canvas.theme.ink(ink));
    }
}

fn draw_sparks(map: &mut MapCanvas, fire: Tile, beat: u32) {
    let (x, y) = map.camera.middle(fire);
    let theme = map.canvas.theme;
    for (height, glyph) in [(0, "'"), (1, "·")] {
        // A row higher and a beat later is the same spark.
        let drift = position_hash(fire.col, beat as i32 - height, 5) % 4;
        map.put((x + drift as i32 - 1, y - map.camera.zoom - height), glyph, theme.bold(theme.palette.warning));
    }
}
