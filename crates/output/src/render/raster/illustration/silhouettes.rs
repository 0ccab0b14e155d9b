//! The ground and the bare trees of an illustration, which stand dark against its mist.

use super::format::{Ground, Trees};
use crate::render::raster::bitmap::{Bitmap, blend};
use crate::render::raster::noise::{Noise, Scatter};
use crate::render::raster::projection::Place;
use crate::render::raster::rgb::Light;
use crate::render::raster::stroke::Stroke;

const TRUNK_JOINTS: u8 = 14;
const BOUGH_JOINTS: u8 = 6;
const MOST_FORKS: u8 = 4;
/// No bough grows from so many of a trunk's lowest joints.
const BARE_JOINTS: u8 = 4;
/// A twig that would be shorter than this many pixels is left out.
const SHORTEST_TWIG: f32 = 9.0;
/// The blades of grass along a stretch that is as long as the tallest of them.
const BLADES: f32 = 9.0;

/// A rolling bank, with tufts of grass.
pub fn ground(bitmap: &mut Bitmap, ground: &Ground) {
    let noise = Noise::shared();
    let seed = 50.0 * ground.level;
    let level = |across: f32| ground.level + 0.03 * (noise.at(2.0 * across, seed) - 0.5);
    let projection = bitmap.projection;
    for x in 0..bitmap.width {
        let top = level(projection.place((x, 0)).0) * bitmap.height as f32;
        for y in (top as i32).max(0)..bitmap.height {
            let cover = (y as f32 + 1.0 - top).min(1.0);
            blend(&mut bitmap.row_mut(y)[x as usize], ground.colour, (256.0 * cover) as i32);
        }
    }
    let half_width = -projection.place((0, 0)).0;
    let mut scatter = Scatter::new(seed as i32, 0, 7);
    for _ in 0..(2.0 * half_width * BLADES / ground.grass.max(0.01)) as u32 {
        let across = scatter.within(half_width);
        let length = ground.grass * scatter.between(0.3, 1.0) * (0.15 + noise.at(11.0 * across, seed).powi(2));
        let lean = scatter.within(0.5);
        let root = Place(across, level(across) + 0.004);
        let knee = root + Place::heading(lean) * (0.55 * length);
        let tip = knee + Place::heading(2.2 * lean) * (0.45 * length);
        let width = 0.022 * ground.grass;
        for blade in [Stroke::new(root, knee, width, 0.6 * width), Stroke::new(knee, tip, 0.6 * width, 0.0)] {
            bitmap.stroke(blade, ground.colour.light(), 1.0);
        }
    }
}

/// A rank of trees. Each keeps its shape at every size of the picture.
pub fn trees(bitmap: &mut Bitmap, rank: &Trees) {
    let half_width = -bitmap.projection.place((0, 0)).0;
    let each_way = if rank.spacing > 0.0 { (half_width / rank.spacing) as i32 + 1 } else { -1 };
    let spaced = (-each_way..=each_way).map(|nth| {
        let across = (nth as f32 + Scatter::new(nth, 1, rank.seed).within(0.45)) * rank.spacing;
        (nth, across)
    });
    let spaced = spaced.filter(|(_, across)| !(rank.gap.0..rank.gap.1).contains(&(across / half_width)));
    for (nth, across) in spaced.chain((0..).zip(rank.at.iter().map(|across| across * half_width))) {
        let mut scatter = Scatter::new(nth, 0, rank.seed);
        let trunk = Limb {
            from: Place(across, rank.level),
            angle: scatter.within(0.07),
            length: rank.height * scatter.between(0.8, 1.2),
            radius: rank.girth * scatter.between(0.6, 1.25),
            forks: 0,
        };
        let side = if across > rank.lit_from * half_width { -1.0 } else { 1.0 };
        let mut tree = Tree { bitmap, rank, lit_side: side };
        tree.roots(trunk);
        tree.grow(trunk, scatter);
    }
}

#[derive(Clone, Copy)]
struct Limb {
    from: Place,
    angle: f32,
    length: f32,
    radius: f32,
    /// How many forks lie between it and the ground.
    forks: u8,
}

struct Tree<'a> {
    bitmap: &'a mut Bitmap,
    rank: &'a Trees,
    /// -1 if the light is on its left, and 1 if on its right.
    lit_side: f32,
}

impl Tree<'_> {
    fn roots(&mut self, Limb { from, radius, .. }: Limb) {
        for side in [-radius, radius] {
            let knee = from + Place(0.9 * side, -0.5 * radius);
            self.wood(Stroke::new(knee, from + Place(2.6 * side, 0.4 * radius), 0.6 * radius, 0.2 * radius));
            self.wood(Stroke::new(from + Place(0.0, -4.0 * radius), knee, 0.85 * radius, 0.6 * radius));
        }
    }

    fn grow(&mut self, limb: Limb, mut scatter: Scatter) {
        let is_trunk = limb.forks == 0;
        let joints = if is_trunk { TRUNK_JOINTS } else { BOUGH_JOINTS };
        let left = |joint: u8| 1.0 - f32::from(joint) / f32::from(joints);
        let radius = |joint: u8| limb.radius * (0.06 + 0.94 * left(joint));
        let mut at = limb.from;
        let mut angle = limb.angle;
        for joint in 0..joints {
            let next = at + Place::heading(angle) * (limb.length / f32::from(joints));
            self.wood(Stroke::new(at, next, radius(joint), radius(joint + 1)));
            at = next;
            let wander = scatter.within(self.rank.crook);
            angle = if is_trunk { 0.6 * angle + wander } else { 0.88 * angle + 1.6 * wander + scatter.within(0.3) };
            let bough = Limb {
                from: at,
                angle: angle + scatter.between(0.6, 1.35) * if scatter.chance(0.5) { 1.0 } else { -1.0 },
                length: limb.length
                    * scatter.between(0.3, 0.6)
                    * (0.4 + 0.6 * left(joint))
                    * if is_trunk { 0.75 } else { 1.1 },
                radius: 0.55 * radius(joint + 1),
                forks: limb.forks + 1,
            };
            // A bough has chances of its own, so that leaving out its twigs changes no other.
            let own = Scatter::new((65_536.0 * scatter.part()) as i32, joint.into(), 1);
            let branches = scatter.chance(0.62) && (!is_trunk || joint >= BARE_JOINTS) && limb.forks < MOST_FORKS;
            let shows = bough.length * self.bitmap.height as f32 > SHORTEST_TWIG;
            if branches && shows && self.bitmap.projection.shows(at, 1.5 * bough.length) {
                self.grow(bough, own);
            }
        }
    }

    fn wood(&mut self, stroke: Stroke) {
        let noise = Noise::shared();
        let Trees { colour, rim, girth, .. } = *self.rank;
        let rim = rim.light() * (stroke.radii.0 / girth).min(1.0);
        let dots = &mut self.bitmap.dots;
        stroke.trace(self.bitmap.projection, |touch| {
            let facing = (self.lit_side * touch.slope.0).max(0.0);
            let furrow = || noise.at(touch.place.0 * 7.0 / girth, touch.place.1 * 0.9 / girth);
            let lit = if facing > 0.1 { rim * (facing * facing * (0.15 + furrow())) } else { Light::NONE };
            blend(&mut dots[touch.index], (colour.light() + lit).rgb(), (256.0 * touch.cover) as i32);
        });
    }
}
