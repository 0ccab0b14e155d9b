//! A piece of scenery that is ready to be laid on a bitmap. It is shaded ahead for the moon and for a light on either
//! side, so laying it only mixes those three.

use multiversion::multiversion;

use super::bitmap::{Bitmap, Pixel, blend, colour_of, pixel};
use super::lights::Sides;
use super::noise::ramp;
use super::projection::{Dot, Place};
use super::rgb::Light;
use super::scenery_buffer::{SceneryBuffer, Texel};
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
pub struct ScenerySprite {
    rows: Vec<Row>,
    /// How much of what is behind shows through, in every channel.
    clear: Vec<Pixel>,
    moonlit: Vec<Pixel>,
    from_west: Vec<Pixel>,
    from_east: Vec<Pixel>,
}

/// How to lay a sprite.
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

/// The channels of a group of dots.
type Group = [u8; 4 * GROUP];

/// How strong the moon, the mist and the light on each side are, for each channel of a group. Full light is 128.
struct Strengths {
    moon: Group,
    mist: Group,
    /// From the west and from the east, if it is lit.
    sides: Option<[Group; 2]>,
}

impl Strengths {
    fn of(laying: &Laying) -> Self {
        let group = |light: Light, claim: u8| {
            let mut group = [0; 4 * GROUP];
            group.as_chunks_mut().0.fill(pixel(light, claim));
            group
        };
        let Sides { west, east, all, .. } = laying.light;
        Self {
            moon: group(Light::grey(0.5 * laying.moon), 128),
            mist: group(laying.mist, 0),
            sides: (all != Light::NONE).then(|| [group(west * 0.5, 0), group(east * 0.5, 0)]),
        }
    }
}

impl ScenerySprite {
    pub fn new(buffer: &SceneryBuffer, moon: Moonlight) -> Self {
        let projection = buffer.projection;
        let width = projection.width as usize;
        let mut sprite = Self::default();
        for (texels, y) in buffer.texels.chunks_exact(width).zip(0..) {
            let is_drawn = |texel: &Texel| texel.cover > 0.02;
            let (Some(first), Some(last)) = (texels.iter().position(is_drawn), texels.iter().rposition(is_drawn))
            else {
                continue;
            };
            let height = -projection.place((0, y)).1;
            let start = sprite.clear.len();
            for x in first..first + (last + 1 - first).next_multiple_of(GROUP) {
                let above = projection.index((x as i32 - 1, y - 1)).map_or(0.0, |at| buffer.texels[at].cover);
                sprite.push(texels.get(x).copied().unwrap_or_default(), 1.0 - above, height, moon, buffer.is_blocks());
            }
            let first = (first as i32 + projection.corner.0, y + projection.corner.1);
            sprite.rows.push(Row { first, dots: start..sprite.clear.len() });
        }
        // A row that the bitmap's edge cuts may be read past its end.
        (0..GROUP).for_each(|_| sprite.push(Texel::default(), 0.0, 0.0, moon, false));
        sprite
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

    /// `behind` is working space, which saves allocating it for each sprite.
    pub fn lay(&self, bitmap: &mut Bitmap, laying: &Laying, behind: &mut Vec<Pixel>) {
        let projection = bitmap.projection;
        let (x, y) = projection.dot(laying.foot);
        // In blocks a sprite keeps to whole pixels, so that a trunk does not straddle two cells.
        let foot = (if projection.scale.is_blocks() { (x - 1) & !1 } else { x }, y);
        let strengths = Strengths::of(laying);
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
            let Some(thinning) = laying.thinning.filter(|_| height > 0.8) else {
                self.lay_row(dots, from, &strengths, height);
                continue;
            };
            behind.clear();
            behind.extend_from_slice(dots);
            self.lay_row(dots, from, &strengths, height);
            let group = if projection.scale.is_blocks() { 2 } else { GROUP };
            let most = 256.0 * ramp(0.8, 1.8, height);
            for ((dots, behind), x) in dots.chunks_mut(group).zip(behind.chunks(group)).zip(columns.step_by(group)) {
                let share = (most * thinning.at(projection.place((x, y)))) as i32;
                if share > 0 {
                    dots.iter_mut().zip(behind).for_each(|(dot, &behind)| blend(dot, colour_of(behind), share));
                }
            }
        }
    }

    /// Lays the layers' dots that begin at `from`, which are `height` tiles above the ground.
    fn lay_row(&self, dots: &mut [Pixel], from: usize, strengths: &Strengths, height: f32) {
        let depth = (255.0 * (0.14 + 0.7 * ramp(MIST_HEIGHT, -0.2, height))) as u8;
        let mix = |groups: &mut [Group], from: usize| {
            cover(groups, groups_of(&self.clear[from..]), groups_of(&self.moonlit[from..]), strengths, depth);
            if let Some(sides) = strengths.sides.as_ref().filter(|_| height < LANTERN_HEIGHT) {
                light(groups, groups_of(&self.from_west[from..]), groups_of(&self.from_east[from..]), sides);
            }
        };
        let (groups, rest) = dots.as_flattened_mut().as_chunks_mut();
        mix(groups, from);
        if !rest.is_empty() {
            let mut last = [0; 4 * GROUP];
            last[..rest.len()].copy_from_slice(rest);
            mix(std::slice::from_mut(&mut last), from + GROUP * groups.len());
            rest.copy_from_slice(&last[..rest.len()]);
        }
    }
}

#[inline]
fn groups_of(dots: &[Pixel]) -> &[Group] {
    dots.as_flattened().as_chunks().0
}

#[inline]
fn product(a: u8, b: u8) -> u16 {
    u16::from(a).wrapping_mul(u16::from(b))
}

#[multiversion(targets("x86_64+avx2"))]
fn cover(groups: &mut [Group], clear: &[Group], moonlit: &[Group], strengths: &Strengths, depth: u8) {
    for ((values, clear), moonlit) in groups.iter_mut().zip(clear).zip(moonlit) {
        for (at, value) in values.iter_mut().enumerate() {
            let haze = (product(strengths.mist[at], depth) >> 8).wrapping_mul(u16::from(!clear[at]));
            let mixed = product(*value, clear[at]).wrapping_add(u16::from(*value)).wrapping_add(haze) >> 8;
            *value = (mixed.wrapping_add(product(moonlit[at], strengths.moon[at]) >> 7) as i16).min(255) as u8;
        }
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn light(groups: &mut [Group], west: &[Group], east: &[Group], sides: &[Group; 2]) {
    for ((values, west), east) in groups.iter_mut().zip(west).zip(east) {
        for (at, value) in values.iter_mut().enumerate() {
            let light = (product(west[at], sides[0][at]) >> 7).wrapping_add(product(east[at], sides[1][at]) >> 7);
            *value = (light.wrapping_add(u16::from(*value)) as i16).min(255) as u8;
        }
    }
}
