//! Draws the known ground in glyphs, with footprints and sparks.

use woodlands_core::common::Ground;
use woodlands_core::grid::Tile;
use woodlands_game::client::TileLight;

use super::lighting::Lighting;
use super::tileset::{Swatch, Tileset};
use crate::render::camera::Square;
use crate::render::map_canvas::MapCanvas;
use crate::render::position_hash;
use crate::render::scene::GroundLayer;

pub fn draw(map: &mut MapCanvas) {
    let scene = map.scene;
    let level = scene.ground.map;
    let shown = map.camera.tiles();
    let beat = map.scene.beat(6);
    let regions: Vec<_> = level.regions.iter().filter(|it| it.bounds.intersection(shown).area() > 0).collect();
    let lighting = Lighting::new(scene, map.canvas.theme, beat);
    for tile in shown.intersection(level.terrain.bounds()).tiles() {
        let Some(ground) = scene.ground.at(tile) else { continue };
        let look = regions.iter().find(|it| it.bounds.contains(tile)).or(regions.first()).map(|it| it.look);
        let tileset = Tileset::of(look.unwrap_or_default());
        for square in map.camera.squares(tile) {
            let (ground, light) = rounded(&scene.ground, square, ground);
            if light != TileLight::Unknown {
                let swatch = tileset.swatch(ground, square, beat, map.canvas.palette);
                paint(map, square, lighting.shade(swatch, ground, light, square));
            }
        }
    }
    draw_footprints(map);
    for fire in &scene.objects.campfires {
        draw_sparks(map, fire.tile, beat);
    }
}

/// The ground and the light of a square. Large tiles would make staircases of the trail and the cone, so their
/// outer corners are cut. Light is only ever removed, so whatever looks lit is lit.
fn rounded(layer: &GroundLayer, square: Square, ground: Ground) -> (Ground, TileLight) {
    let light = layer.light(square.tile);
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
    let all_are = |tiles: [Tile; 2], wanted| tiles.into_iter().all(|tile| layer.at(tile) == Some(wanted));
    let is_a_bend = ground == Ground::Trail && all_are(outer, Ground::Grass) && all_are(inner, Ground::Trail);
    let beyond = layer.light(outer[0]).max(layer.light(outer[1]));
    let is_an_edge = beyond < light && inner.into_iter().all(|tile| layer.light(tile) >= light);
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

fn draw_footprints(map: &mut MapCanvas) {
    let ground = &map.scene.ground;
    let palette = map.canvas.palette;
    let lit = palette.lantern.towards(palette.night, 25);
    let remembered = palette.quiet.towards(palette.memory, 50);
    for &tile in &ground.footprints {
        let ink = if ground.light(tile) == TileLight::Lit { lit } else { remembered };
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
