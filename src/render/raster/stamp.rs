//! A piece of scenery that is ready to be laid on a bitmap. It is shaded ahead for the moon and for a light on either
//! side, so laying it only mixes those three.

use super::bitmap::{Bitmap, Pixel, blend, colour_of, pixel};
use super::lights::Sides;
use super::noise::ramp;
use super::place::{Dot, Place};
use super::rgb::Light;
use super::sketch::{Sketch, Texel};
use super::tile_field::TileField;

/// Rows are padded to a multiple of this many dots, which fill a vector register.
const GROUP: usize = 4;
/// Where the moon is, seen from the ground.
const MOON_BEARING: Place = Place(-0.6, -0.8);
/// What is this many tiles above the ground is the last that a lantern lights, and that mist pales.
const LANTERN_HEIGHT: f32 = 6.5;
const MIST_HEIGHT: f32 = 2.6;

/// How the moon falls on a kind of scenery.
#[derive(Clone, Copy)]
pub struct Moonlight {
    pub colour: Light,
    /// Its strength on the side that is turned away.
    pub fill: f32,
    /// The claim that the scenery leaves on the bitmap.
    pub claim: u8,
}

struct Row {
    /// From the foot.
    first: Dot,
    /// Its dots in the layers.
    dots: std::ops::Range<usize>,
}

#[derive(Default)]
pub struct Stamp {
    rows: Vec<Row>,
    width: usize,
    /// How much of what is behind shows through, in every channel.
    clear: Vec<Pixel>,
    moonlit: Vec<Pixel>,
    from_west: Vec<Pixel>,
    from_east: Vec<Pixel>,
}

/// How to lay a stamp.
#[derive(Clone, Copy, Default)]
pub struct Laying<'a> {
    pub foot: Place,
    /// How bright the moon is on it, up to 2.
    pub moon: f32,
    pub light: Sides,
    /// The mist that its foot stands in.
    pub mist: Light,
    /// How far its top is bent to the east, in tiles.
    pub bend: f32,
    /// How translucent its upper part is over each tile.
    pub thinning: Option<&'a TileField>,
}

/// Working space, which is kept to save allocating it for each stamp.
#[derive(Default)]
pub struct Scratch {
    /// For each dot of a row: the strengths of the moon, the mist, and the light on each side.
    strengths: [Vec<Pixel>; 4],
    behind: Vec<Pixel>,
}

impl Stamp {
    pub fn new(sketch: &Sketch, moon: Moonlight) -> Self {
        let projection = sketch.projection;
        let width = projection.width as usize;
        let mut stamp = Self { width: width + GROUP, ..Self::default() };
        for (texels, y) in sketch.texels.chunks_exact(width).zip(0..) {
            let is_drawn = |texel: &Texel| texel.cover > 0.02;
            let (Some(first), Some(last)) = (texels.iter().position(is_drawn), texels.iter().rposition(is_drawn))
            else {
                continue;
            };
            let height = -projection.place((0, y)).1;
            let start = stamp.clear.len();
            for x in first..first + (last + 1 - first).next_multiple_of(GROUP) {
                let above = projection.index((x as i32 - 1, y - 1)).map_or(0.0, |at| sketch.texels[at].cover);
                stamp.push(texels.get(x).copied().unwrap_or_default(), 1.0 - above, height, moon, sketch.is_blocks());
            }
            let first = (first as i32 + projection.corner.0, y + projection.corner.1);
            stamp.rows.push(Row { first, dots: start..stamp.clear.len() });
        }
        stamp
    }

    /// `exposed` is how open the dot is to the moon.
    fn push(&mut self, texel: Texel, exposed: f32, height: f32, moon: Moonlight, is_blocks: bool) {
        let Texel { colour, slope, glow, cover } = texel;
        let facing = slope.dot(MOON_BEARING).max(0.0);
        let rim = (facing * facing + exposed * if is_blocks { 0.12 } else { 0.26 }) * (0.55 + 0.12 * height.max(0.0));
        let sheen = if is_blocks { 0.06 + 0.1 * rim } else { 0.17 * rim };
        let moonlit = colour.moonlit(moon.colour) * (moon.fill + rim) + moon.colour * (sheen * cover);
        let reached = ramp(LANTERN_HEIGHT, 0.6, height).powi(2);
        let side = |towards: f32| colour * (reached * (0.62 + 0.8 * towards * slope.0 + 0.15 * slope.1).max(0.03));
        self.clear.push([255 - (255.0 * cover + 0.5) as u8; 4]);
        self.moonlit.push(pixel(moonlit + colour * glow, (f32::from(moon.claim) * cover) as u8));
        self.from_west.push(pixel(side(-1.0), 0));
        self.from_east.push(pixel(side(1.0), 0));
    }

    pub fn lay(&self, bitmap: &mut Bitmap, laying: &Laying, scratch: &mut Scratch) {
        let projection = bitmap.projection;
        let (x, y) = projection.dot(laying.foot);
        // In blocks a stamp keeps to whole pixels, so that a trunk does not straddle two cells.
        let foot = (if projection.scale.is_blocks() { (x - 1) & !1 } else { x }, y);
        let is_lit = laying.light.all != Light::NONE;
        let lights = [Light::grey(laying.moon) * 0.5, laying.mist, laying.light.west * 0.5, laying.light.east * 0.5];
        for ((row, light), claim) in
            scratch.strengths.iter_mut().zip(lights).zip([128, 0, 0, 0]).take(if is_lit { 4 } else { 2 })
        {
            row.clear();
            row.resize(self.width, pixel(light, claim));
        }
        let [moon, mist, west, east] = &scratch.strengths;
        let top = self.rows.first().map_or(-1, |row| row.first.1.min(-1)) as f32;
        let bend = laying.bend * projection.scale.across as f32 / (top * top);
        for row in self.rows.iter().filter(|row| (0..projection.height).contains(&(foot.1 + row.first.1))) {
            let y = foot.1 + row.first.1;
            let x = foot.0 + row.first.0 + (bend * (row.first.1 * row.first.1) as f32) as i32;
            let columns = x.max(0)..(x + row.dots.len() as i32).min(projection.width);
            if columns.is_empty() {
                continue;
            }
            let dots = &mut bitmap.row_mut(y)[columns.start as usize..columns.end as usize];
            let from = row.dots.start + (columns.start - x) as usize;
            let height = -row.first.1 as f32 * projection.scale.pixel();
            let thinning = laying.thinning.filter(|_| height > 0.8);
            if thinning.is_some() {
                scratch.behind.clear();
                scratch.behind.extend_from_slice(dots);
            }
            let depth = (255.0 * (0.14 + 0.7 * ramp(MIST_HEIGHT, -0.2, height))) as u8;
            cover(dots, &self.clear[from..], (&self.moonlit[from..], moon), mist, depth);
            if is_lit && height < LANTERN_HEIGHT {
                light(dots, (&self.from_west[from..], west), (&self.from_east[from..], east));
            }
            if let Some(thinning) = thinning {
                let group = if projection.scale.is_blocks() { 2 } else { GROUP };
                let groups = dots.chunks_mut(group).zip(scratch.behind.chunks(group));
                for ((dots, behind), x) in groups.zip(columns.step_by(group)) {
                    let share = (256.0 * thinning.at(projection.place((x, y))) * ramp(0.8, 1.8, height)) as i32;
                    if share > 0 {
                        dots.iter_mut().zip(behind).for_each(|(dot, &behind)| blend(dot, colour_of(behind), share));
                    }
                }
            }
        }
    }
}

/// A layer's dots, and the strength of each, where 128 is full.
type Layer<'a> = (&'a [Pixel], &'a [Pixel]);

#[inline]
fn product(a: u8, b: u8) -> u16 {
    u16::from(a).wrapping_mul(u16::from(b))
}

fn cover(dots: &mut [Pixel], clear: &[Pixel], moonlit: Layer, mist: &[Pixel], depth: u8) {
    let moonlit = moonlit.0.as_flattened().iter().zip(moonlit.1.as_flattened());
    let behind = dots.as_flattened_mut().iter_mut().zip(clear.as_flattened());
    for (((value, &clear), (&own, &moon)), &mist) in behind.zip(moonlit).zip(mist.as_flattened()) {
        let haze = (product(mist, depth) >> 8).wrapping_mul(u16::from(!clear));
        let mixed = product(*value, clear).wrapping_add(u16::from(*value)).wrapping_add(haze) >> 8;
        *value = (mixed.wrapping_add(product(own, moon) >> 7) as i16).min(255) as u8;
    }
}

fn light(dots: &mut [Pixel], west: Layer, east: Layer) {
    let west = west.0.as_flattened().iter().zip(west.1.as_flattened());
    let east = east.0.as_flattened().iter().zip(east.1.as_flattened());
    for ((value, west), east) in dots.as_flattened_mut().iter_mut().zip(west).zip(east) {
        let light = (product(*west.0, *west.1) >> 7).wrapping_add(product(*east.0, *east.1) >> 7);
        *value = (light.wrapping_add(u16::from(*value)) as i16).min(255) as u8;
    }
}
