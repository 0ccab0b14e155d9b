//! Draws the known ground in glyphs, with footprints and sparks.

use super::forest::{Forest, Swatch};
use super::lighting::Lighting;
use crate::client::{Light, View};
use crate::grid::{Rect, Ticks, Tile};
use crate::level::Look;
use crate::picture::camera::Spot;
use crate::picture::scatter;
use crate::picture::scene::stage::MapCanvas;
use crate::rules::Ground;

pub fn draw(map: &mut MapCanvas) {
    let (view, shown, beat) = (map.view, map.camera.tiles(), map.beat(Ticks(6)));
    let regions: Vec<(Rect, Look)> =
        view.regions().filter(|(bounds, _)| bounds.intersection(shown).area() > 0).collect();
    let lighting = Lighting::new(map, beat);
    for tile in shown.intersection(view.bounds()).tiles() {
        let Some(ground) = view.ground_at(tile) else { continue };
        let look = regions.iter().find(|(bounds, _)| bounds.contains(tile)).or(regions.first()).map(|&(_, look)| look);
        let forest = Forest::of(look.unwrap_or_default());
        for spot in map.camera.spots(tile) {
            let (ground, light) = rounded(&view, spot, ground);
            if light != Light::Unknown {
                let swatch = forest.swatch(ground, spot, beat, map.canvas.palette);
                paint(map, spot, lighting.shade(swatch, ground, light, spot));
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
fn rounded(view: &View, spot: Spot, ground: Ground) -> (Ground, Light) {
    let light = view.light(spot.tile);
    let Some((across, down)) = spot.quarter.filter(|_| matches!(ground, Ground::Trail | Ground::Grass | Ground::Water))
    else {
        return (ground, light);
    };
    let sides = |way: i32| {
        [spot.tile.offset(way * (2 * across as i32 - 1), 0), spot.tile.offset(0, way * (2 * down as i32 - 1))]
    };
    let (outer, inner) = (sides(1), sides(-1));
    let all_are = |tiles: [Tile; 2], wanted| tiles.into_iter().all(|tile| view.ground_at(tile) == Some(wanted));
    let is_a_bend = ground == Ground::Trail && all_are(outer, Ground::Grass) && all_are(inner, Ground::Trail);
    let beyond = view.light(outer[0]).max(view.light(outer[1]));
    let is_an_edge = beyond < light && inner.into_iter().all(|tile| view.light(tile) >= light);
    (if is_a_bend { Ground::Grass } else { ground }, if is_an_edge { beyond } else { light })
}

fn paint(map: &mut MapCanvas, spot: Spot, swatch: Swatch) {
    let (ink, paper) = (map.canvas.colour(swatch.ink), map.canvas.colour(swatch.paper));
    for (glyph, place) in swatch.glyphs.chars().zip(spot.cells()) {
        if let Some(cell) = map.canvas.cell(map.camera.area, place) {
            cell.set_char(glyph).set_fg(ink).set_bg(paper).modifier = swatch.modifier;
        }
    }
}

/// Footprints lead on along the middle of the trail, so that nobody has to guess at a fork.
fn draw_footprints(map: &mut MapCanvas) {
    let (view, palette) = (map.view, map.canvas.palette);
    let (lit, remembered) = (palette.lantern.towards(palette.night, 25), palette.quiet.towards(palette.memory, 50));
    let footprints = view.footprints().take(map.camera.tiles().width as usize);
    for tile in footprints.filter(|&tile| view.ground_at(tile) == Some(Ground::Trail)) {
        let ink = if view.light(tile) == Light::Lit { lit } else { remembered };
        map.put(map.camera.middle(tile), "·", map.canvas.theme.ink(ink));
    }
}

fn draw_sparks(map: &mut MapCanvas, fire: Tile, beat: u32) {
    let ((x, y), theme) = (map.camera.middle(fire), map.canvas.theme);
    for (height, glyph) in [(0, "'"), (1, "·")] {
        // A row higher and a beat later is the same spark.
        let drift = scatter(fire.col, beat as i32 - height, 5) % 4;
        map.put((x + drift as i32 - 1, y - map.camera.zoom - height), glyph, theme.bold(theme.palette.warning));
    }
}
