//! Draws the ground: unknown under mist, remembered, or lit. Then footprints, ripples and the weather's litter.

use multiversion::multiversion;
use woodlands_core::common::Ground;

use super::bitmap::Bitmap;
use super::coarse_grid::{Field, channel, scaled};
use super::ground_cache::GroundCache;
use super::lightmap::Lightmap;
use super::lights::Lights;
use super::noise::{Scatter, eased, ramp};
use super::projection::Place;
use super::rgb::{Light, Rgb};
use super::stroke::Stroke;
use super::tile_field::TileField;
use super::viewport::Viewport;

/// Unknown ground where the mist is thinnest.
pub const UNKNOWN: Light = Rgb(6, 9, 16).light();
/// How much of the mist lies on known ground.
const KNOWN_MIST: f32 = 0.22;
/// What the air over lit ground throws back. Its warmth tells dim light from moonlight, whatever the ground's colour.
const SHEEN: Light = Light(0.085, 0.06, 0.0);
/// The brightness of a beam's far end. The sheen is strongest there, and would only wash out brighter ground.
const DIMMEST: f32 = 0.3;

pub fn draw(
    bitmap: &mut Bitmap,
    cache: &GroundCache,
    lights: &Lights,
    map: &Lightmap,
    mist: Light,
    viewport: &Viewport,
) {
    let ground = &viewport.scene.ground;
    let known = TileField::new(ground.area, |tile| f32::from(ground.is_known(tile)));
    let (unknown_below, known_above) = if viewport.is_blocks() { (0.44, 0.56) } else { (0.13, 0.85) };
    let thickness = map.grid.refine(&map.mist_grid, &map.mist);
    let mut known = known.by_rows();
    let mut shading = Shading {
        direct: Field::new(&map.grid),
        ambient: Field::new(&map.grid),
        veil: Field::new(&map.grid),
        repeats: 0,
    };
    let mut last = None;
    let mut rows_shaded = 0;
    for y in 0..bitmap.height {
        let rows = rows_shaded..map.grid.rows_needed_for(y);
        rows_shaded = rows.end;
        map.grid.each_in_rows(rows, |index, place| {
            let known = known.at(place).clamp(unknown_below, known_above);
            let light = if known > unknown_below { map.light[index] } else { Light::NONE };
            // In blocks the mist has few levels, so most unlit nodes are like the one before.
            let inputs = (thickness[index], known, light);
            if last == Some(inputs) {
                shading.repeats += 1;
                return;
            }
            // Starlight differs from place to place.
            last = lights.starlight.is_none().then_some(inputs);
            let haze = UNKNOWN + mist * thickness[index];
            let known = eased(ramp(unknown_below, known_above, known));
            if known <= 0.0 {
                shading.push(Light::NONE, Light::NONE, haze);
                return;
            }
            let sheen = light * SHEEN * (DIMMEST / light.brightness().max(DIMMEST).powi(2));
            let over_known = if viewport.is_blocks() { UNKNOWN * 0.5 } else { haze * KNOWN_MIST } + sheen;
            shading.push(light * known, moonlight(light, place, lights) * known, haze.towards(over_known, known));
        });
        shading.light_row(bitmap, cache, y);
    }
}

/// The light from the sky at a place, which a lantern's `light` drowns.
#[inline]
fn moonlight(light: Light, place: Place, lights: &Lights) -> Light {
    let mut moon = Light::grey(1.0 - 0.8 * ramp(0.0, DIMMEST, light.brightness()));
    if let Some(stars) = lights.starlight {
        // Eyes that are used to the dark add nothing where a lamp shines.
        let dark = (1.0 - 1.5 * light.brightness()).max(0.0);
        moon += stars.colour * (dark * stars.strength((place - stars.at).length()));
    }
    moon
}

/// For each node: the factors of the ground's lit and remembered colours, and what is added to them.
struct Shading<'a> {
    direct: Field<'a>,
    ambient: Field<'a>,
    veil: Field<'a>,
    /// How many copies of the last node are still to be appended.
    repeats: usize,
}

impl Shading<'_> {
    #[inline]
    fn push(&mut self, direct: Light, ambient: Light, veil: Light) {
        self.push_repeats();
        self.direct.push_factor(direct);
        self.ambient.push_factor(ambient);
        self.veil.push_term(veil, 0);
    }

    #[inline]
    fn push_repeats(&mut self) {
        if self.repeats > 0 {
            for field in [&mut self.direct, &mut self.ambient, &mut self.veil] {
                field.repeat(self.repeats);
            }
            self.repeats = 0;
        }
    }

    fn light_row(&mut self, bitmap: &mut Bitmap, cache: &GroundCache, y: i32) {
        self.push_repeats();
        let mut values = bitmap.row_mut(y).as_flattened_mut();
        let mut factors = [&mut self.direct, &mut self.ambient, &mut self.veil].map(|field| {
            field.forget_rows_read();
            field.row(y)
        });
        for run in cache.row(y) {
            let count = values.len().min(4 * run.colours.len());
            let (these, rest) = values.split_at_mut(count);
            light_run(these, run.colours.as_flattened(), run.remembered.as_flattened(), factors);
            values = rest;
            factors = factors.map(|row| &row[count..]);
        }
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn light_run(values: &mut [u8], colours: &[u8], remembered: &[u8], fields: [&[i16]; 3]) {
    let [direct, ambient, veil] = fields;
    let lit = colours.iter().zip(direct);
    let unlit = remembered.iter().zip(ambient);
    for (((value, (&colour, &direct)), (&remembered, &ambient)), &veil) in
        values.iter_mut().zip(lit).zip(unlit).zip(veil)
    {
        *value = channel(scaled(colour, direct).wrapping_add(scaled(remembered, ambient)).wrapping_add(veil));
    }
}

/// What lies on the known ground, under all that stands there.
pub fn draw_marks(bitmap: &mut Bitmap, map: &Lightmap, viewport: &Viewport) {
    draw_footprints(bitmap, map, viewport);
    draw_ripples(bitmap, map, viewport);
    draw_litter(bitmap, map, viewport);
}

/// They are dark in the light, and hold a little moonlight elsewhere.
fn draw_footprints(bitmap: &mut Bitmap, map: &Lightmap, viewport: &Viewport) {
    let prints = &viewport.scene.ground.footprints;
    for (&tile, &next) in prints.iter().zip(prints.iter().skip(1).chain(prints.last())) {
        let centre = viewport.centre(tile);
        let ahead = if tile == next { Place(1.0, 0.0) } else { (viewport.centre(next) - centre).unit() };
        let at = centre + Place(-ahead.1, ahead.0) * if (tile.col + tile.row) & 1 == 0 { 0.16 } else { -0.16 };
        let is_lit = map.light_at(centre).brightness() > 0.2;
        let (colour, opacity) = if is_lit { (Light(0.1, 0.06, 0.04), 0.36) } else { (Light(0.5, 0.6, 0.75), 0.16) };
        if viewport.is_blocks() {
            bitmap.speck(at, 0.1, colour, 0.7 * opacity);
        } else {
            bitmap.stroke(Stroke::new(at, at + ahead * 0.13, 0.055, 0.075), colour, opacity);
            bitmap.speck(at - ahead * 0.14, 0.055, colour, opacity);
        }
    }
}

/// Light comes and goes on the water. Each tile has its own phase, so that few change at once.
fn draw_ripples(bitmap: &mut Bitmap, map: &Lightmap, viewport: &Viewport) {
    for tile in viewport.scene.ground.tiles_of(Ground::Water) {
        let mut scatter = Scatter::new(tile.col, tile.row, 12);
        let at = viewport.centre(tile) + scatter.offset(0.15, 0.3);
        let phase = (viewport.slow_time() * 0.22 + scatter.part()).fract();
        let swell = ramp(0.25, 0.0, (phase - 0.25).abs());
        let colour = Light(0.34, 0.46, 0.66) + map.light_at(at) * 0.5;
        if !viewport.is_blocks() {
            let half = Place(0.1 + 0.5 * phase, 0.0);
            bitmap.stroke(Stroke::new(at - half, at + half, 0.02, 0.02), colour, 0.8 * swell);
        } else if swell > 0.6 {
            bitmap.speck(at, 0.1, colour, 0.4);
        }
    }
}

fn draw_litter(bitmap: &mut Bitmap, map: &Lightmap, viewport: &Viewport) {
    for litter in &viewport.scene.weather.litter {
        let mut scatter = Scatter::new(litter.tile.col, litter.tile.row, 42);
        let own = Light::from(litter.shade);
        let is_bright = (viewport.slow_time() * 0.3 + scatter.part()).fract() < 0.5;
        for _ in 0..if viewport.is_blocks() { 1 } else { 4 } {
            let at = viewport.centre(litter.tile) + scatter.offset(0.45, 0.45);
            let colour = match (litter.glows, is_bright) {
                (true, true) => own,
                (true, false) => own * 0.65,
                (false, _) => own * (map.light_at(at) * 0.75 + Light(0.2, 0.3, 0.45)),
            };
            if viewport.is_blocks() {
                bitmap.speck(at, 0.1, colour, if litter.glows { 0.8 } else { 0.5 });
                continue;
            }
            let radius = scatter.between(0.025, 0.06);
            bitmap.stroke(Stroke::new(at, at + scatter.offset(0.12, 0.06), radius, 0.012), colour, 0.9);
            if litter.glows {
                bitmap.halo(at, 5.0 * radius, colour * 0.2);
            }
        }
    }
}
