//! Draws the props in pixels: trees, rocks, reeds, thorns and hiding places.

use std::collections::BTreeMap;

use super::bitmap::{Bitmap, Dot};
use super::ground_cache::GroundCache;
use super::lightmap::Lightmap;
use super::noise::{value_noise, white_noise};
use super::prop_shapes::{PropKind, PropShape, Tone};
use super::region_style::RegionStyle;
use super::rgb::Rgb;
use super::viewport::Viewport;
use crate::common::Ground;
use crate::grid::{Studs, Tile};

/// How bright each tone is in lantern light, and under the moon, which catches only the tops.
const SHADES: [(f32, f32); 5] = [(0.46, 0.36), (0.7, 0.62), (0.96, 1.05), (1.25, 1.75), (1.0, 0.6)];

#[derive(Default)]
pub struct Scenery {
    scale: i32,
    stencils: BTreeMap<PropShape, Vec<(Dot, Tone)>>,
}

/// One thing to draw.
#[derive(Clone, Copy)]
struct Prop {
    shape: PropShape,
    body: Rgb,
    trim: Rgb,
    /// How bright it is in moonlight.
    moon_brightness: f32,
    /// From the middle of its tile.
    offset: Dot,
}

impl Scenery {
    /// Draws from north to south, so that nearer props cover further ones.
    pub fn draw(
        &mut self,
        bitmap: &mut Bitmap,
        ground_cache: &GroundCache,
        lights: &Lightmap,
        viewport: &Viewport,
        chosen: fn(Ground) -> bool,
    ) {
        if std::mem::replace(&mut self.scale, viewport.scale) != viewport.scale {
            self.stencils.clear();
        }
        let layer = &viewport.scene.ground;
        for tile in layer.area.tiles() {
            let Some(ground) = layer.in_moonlight(tile).filter(|&ground| chosen(ground)) else { continue };
            if let Some(prop) = prop(tile, ground, ground_cache, viewport) {
                self.stamp(bitmap, tile, &prop, ground_cache.landscape(tile), lights, viewport);
            }
        }
    }

    fn stamp(
        &mut self,
        bitmap: &mut Bitmap,
        tile: Tile,
        prop: &Prop,
        landscape: &RegionStyle,
        lights: &Lightmap,
        viewport: &Viewport,
    ) {
        let (light, is_from_west) = lights.on(tile, viewport);
        let tones = |faces_light: bool| -> [Rgb; 5] {
            let light = light.map(|it| if faces_light { it } else { it * 5 / 8 });
            std::array::from_fn(|tone| {
                let own = if tone < 4 { prop.body } else { prop.trim };
                let (in_light, in_moon) = SHADES[tone];
                let colour = own.times(in_light);
                let moonlit = own.moonlit(landscape.moon).times(prop.moon_brightness * in_moon);
                // A log is a hiding place, so it stays brown in the dark.
                let unlit =
                    if prop.shape.kind == PropKind::Log { colour.times(0.55) } else { moonlit.plus(Rgb::NIGHT) };
                colour.lit(light, unlit)
            })
        };
        let west = tones(is_from_west);
        let sides = [west, if light[0] == 0 { west } else { tones(!is_from_west) }];
        let x = tile.col * 2 * viewport.scale + viewport.scale + prop.offset.0;
        let y = tile.row * viewport.scale + viewport.scale / 2 + prop.offset.1;
        for &((across, down), tone) in self
            .stencils
            .entry(prop.shape)
            .or_insert_with(|| prop.shape.stencil(viewport.scale.max(if prop.shape.is_tall { 3 } else { 2 })))
            .iter()
        {
            let tones = &sides[usize::from(across >= 0)];
            bitmap.change((x + across, y + down), |under| match tone {
                Tone::Body(shade) => tones[usize::from(shade.min(3))],
                Tone::Trim => tones[4],
                Tone::Hollow => under.blend(Rgb::NIGHT, if prop.shape.kind == PropKind::Log { 240 } else { 130 }),
            });
        }
    }
}

fn prop(tile: Tile, ground: Ground, ground_cache: &GroundCache, viewport: &Viewport) -> Option<Prop> {
    let plain = |outline, body, trim| {
        let variant = (white_noise(tile.col, tile.row, 9) * (f32::from(PropShape::VARIANTS) - 0.01)) as u8;
        Prop {
            shape: PropShape { kind: outline, variant, is_tall: false },
            body,
            trim,
            moon_brightness: 0.8,
            offset: (0, 0),
        }
    };
    let landscape = || ground_cache.landscape(tile);
    match ground {
        Ground::Tree => tree(tile, viewport, || plain(landscape().tree, landscape().leaves, landscape().trunk)),
        Ground::Grass | Ground::Trail | Ground::Water | Ground::Campfire | Ground::Goal => None,
        Ground::Rock => Some(plain(PropKind::Rock, Rgb(170, 170, 182), Rgb::NIGHT)),
        Ground::Bush => {
            Some(Prop { moon_brightness: 1.1, ..plain(PropKind::Bush, Rgb(72, 168, 70), Rgb(170, 214, 110)) })
        }
        Ground::Thorns => Some(plain(PropKind::Thorns, Rgb(168, 70, 84), Rgb(236, 206, 196))),
        Ground::Log => Some(plain(PropKind::Log, Rgb(168, 104, 60), Rgb(240, 198, 134))),
        Ground::TallGrass => Some(reeds(tile, viewport, plain(PropKind::Reeds, landscape().reeds, landscape().reeds))),
    }
}

/// Where trees crowd, only some are drawn, so that each crown can be made out.
fn tree(tile: Tile, viewport: &Viewport, plain: impl Fn() -> Prop) -> Option<Prop> {
    let is_tree = |(cols, rows)| viewport.scene.ground.is_tree(tile.offset(cols, rows));
    let beside = [(0, -1), (1, 0), (-1, 0), (0, 1)].into_iter().filter(|&step| is_tree(step)).count();
    // At the smallest scale a tall tree is drawn one size larger, or the canopy would look like noise.
    let (cols, rows) = if viewport.scale == 2 { (4, 3) } else { (3, 2) };
    let is_tall = beside == 4 && (2..=rows + 1).map(|up| (0, -up)).chain([(-1, -1), (1, -1)]).all(is_tree);
    let is_in_rank =
        tile.row.rem_euclid(rows) == 0 && (tile.col + tile.row.div_euclid(rows) * (cols / 2)).rem_euclid(cols) == 0;
    let is_left_out = if is_tall {
        !is_in_rank || white_noise(tile.col, tile.row, 13) < 0.14
    } else {
        (tile.col + tile.row) & 1 == 1
    };
    if beside >= 3 && is_left_out {
        return None;
    }
    let tree = plain();
    let stray = |salt| ((white_noise(tile.col, tile.row, salt) - 0.5) * 1.4 * viewport.scale as f32) as i32;
    let is_deep = || [(0, -4), (0, 4), (-4, 0), (4, 0)].into_iter().all(is_tree);
    let known = if viewport.scene.ground.is_known(tile) {
        1.2
    } else if is_tall && is_deep() {
        0.56
    } else {
        0.8
    };
    // Clouds leave some of the canopy darker than the rest.
    let moonlight =
        0.45 + 0.6 * value_noise((tile.col, tile.row), (9, 6), 15) + 0.35 * white_noise(tile.col, tile.row, 11);
    Some(Prop {
        // A tree with open ground behind it gets the smallest variant, so that it hides little.
        shape: PropShape { is_tall, variant: if is_tree((0, -1)) { tree.shape.variant } else { 0 }, ..tree.shape },
        moon_brightness: known * moonlight,
        offset: if is_tall { (2 * stray(10), stray(14)) } else { (0, 0) },
        ..tree
    })
}

/// Reeds lean away from the player. Elsewhere a gust runs through them now and then.
fn reeds(tile: Tile, viewport: &Viewport, plain: Prop) -> Prop {
    let variant = if tile.centre().is_within(Studs::whole(3), viewport.scene.viewpoint) {
        if tile.centre().x < viewport.scene.viewpoint.x { 0 } else { PropShape::VARIANTS - 1 }
    } else {
        2 + u8::from((tile.col + tile.row / 3 - viewport.beat(12)).rem_euclid(24) == 0)
    };
    Prop {
        shape: PropShape { variant, ..plain.shape },
        moon_brightness: 0.6,
        offset: (0, (tile.col & 1) * (viewport.scale / 3)),
        ..plain
    }
}
