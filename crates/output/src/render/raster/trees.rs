//! Grows trees by the rules in `data/trees.ron`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;
use woodlands_core::common::embedded_files;

use super::noise::{Noise, Scatter, ramp};
use super::projection::{Place, Scale};
use super::region_style::RegionStyle;
use super::rgb::{Light, Rgb};
use super::scenery_buffer::{SceneryBuffer, Texel};
use super::stroke::Stroke;

static SPECIES: LazyLock<BTreeMap<String, Species>> = LazyLock::new(|| embedded_files::TREES.parse());

const SOOT: Light = Rgb(22, 20, 22).light();
const TRUNK_JOINTS: u32 = 10;
const LIMB_JOINTS: u32 = 4;
/// The furrows in a tile of bark, across and down.
const GRAIN: Place = Place(15.0, 2.5);

/// `data/trees.ron` says what each field is.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Species {
    girth: f32,
    crook: f32,
    boughs: u32,
    bare: f32,
    spread: (f32, f32),
    angle: f32,
    droop: f32,
    forks: u32,
    foliage: Foliage,
    #[serde(default)]
    bark: Option<Rgb>,
    #[serde(default)]
    scars: u32,
    #[serde(default)]
    glow: Option<Rgb>,
}

#[derive(Clone, Copy, Deserialize)]
enum Foliage {
    Bare,
    Leaves(u32),
    Needles,
    Strands(f32),
    Cap,
}

/// One of a region's trees, about `height` tiles high. Each variant is another species or another shape.
pub fn grow(style: &RegionStyle, variant: u8, height: f32, scale: Scale) -> SceneryBuffer {
    let species = &SPECIES[&style.trees[usize::from(variant) % style.trees.len()]];
    let mut scatter = Scatter::new(variant.into(), (10.0 * height) as i32, 3);
    let height = height * scatter.between(0.85, 1.1);
    let mut tree = Tree {
        buffer: SceneryBuffer::new(scale, 1.0 + 0.45 * height, 1.2 * height + 0.5),
        species,
        bark: species.bark.unwrap_or(style.trunk).light(),
        leaves: style.leaves.light(),
        height,
        scatter,
    };
    if scale.is_blocks() {
        tree.outline();
    } else {
        tree.grow();
    }
    tree.buffer
}

struct Tree {
    buffer: SceneryBuffer,
    species: &'static Species,
    bark: Light,
    leaves: Light,
    height: f32,
    scatter: Scatter,
}

/// Where a limb starts, and how it sets out.
#[derive(Clone, Copy)]
struct Shoot {
    at: Place,
    angle: f32,
    length: f32,
    radius: f32,
}

impl Tree {
    fn grow(&mut self) {
        let species = self.species;
        let girth = species.girth * (0.55 + 0.085 * self.height);
        let spine = self.spine();
        let along = |part: f32| {
            let joint = (part * TRUNK_JOINTS as f32).min(TRUNK_JOINTS as f32 - 0.001);
            spine[joint as usize].towards(spine[joint as usize + 1], joint.fract())
        };
        let tip = if matches!(species.foliage, Foliage::Cap) { 0.55 } else { 0.08 };
        let radius = |part: f32| girth * (1.0 - (1.0 - tip) * part);
        for root in [-1.0, 1.0, -0.45, 0.5] {
            let knee = Place(root * 1.2 * girth, 0.04 - 0.06 * f32::abs(root));
            let end = knee + Place(root * self.scatter.between(0.15, 0.4), self.scatter.between(0.04, 0.2));
            self.buffer.bark(Stroke::new(knee, end, 0.42 * girth, 0.012), self.bark * 0.6, GRAIN);
            self.buffer.bark(Stroke::new(Place(0.0, -0.45), knee, 0.7 * girth, 0.42 * girth), self.bark * 0.7, GRAIN);
        }
        for joint in 0..TRUNK_JOINTS {
            let [from, to] = [joint, joint + 1].map(|joint| joint as f32 / TRUNK_JOINTS as f32);
            self.trunk(Stroke::new(along(from), along(to), radius(from), radius(to)));
        }
        for _ in 0..species.scars {
            let part = self.scatter.between(0.04, 0.7);
            self.scar(along(part), radius(part));
        }
        let boughs = (species.boughs as f32 * (0.4 + 0.1 * self.height)) as u32;
        for bough in 0..boughs {
            let up = (bough as f32 + self.scatter.part()) / boughs as f32;
            let part = species.bare + (0.98 - species.bare) * up;
            let side = if bough % 2 == 0 { 1.0 } else { -1.0 };
            let spread = species.spread.0 + (species.spread.1 - species.spread.0) * up;
            let shoot = Shoot {
                at: along(part),
                angle: side * species.angle * self.scatter.between(0.8, 1.15) * (1.0 - 0.25 * up),
                length: spread * self.height * self.scatter.between(0.7, 1.15),
                radius: 0.5 * radius(part) + 0.008,
            };
            self.limb(shoot, species.forks);
        }
        if matches!(species.foliage, Foliage::Cap) {
            self.cap(along(1.0));
        }
    }

    /// In blocks, twigs would read as noise. There a tree is a crooked trunk, a few limbs and some rags of leaves.
    fn outline(&mut self) {
        let pixel = self.buffer.projection.scale.pixel();
        let height = self.height;
        let at = |across: f32, up: f32| Place(0.5 * pixel + across * height, -up * height);
        let width = (0.3 * pixel).max(0.8 * self.species.girth);
        let side = if self.scatter.chance(0.5) { 1.0 } else { -1.0 };
        let lean = side * 0.25 * self.species.crook;
        let flat = Place(0.0, 0.0);
        // Dark wood would be lost in the night.
        let wood = self.bark * (0.48 / self.bark.brightness()).max(0.8);
        let top = at(lean, if matches!(self.species.foliage, Foliage::Bare) { 0.9 } else { 0.75 });
        self.buffer.dab(Stroke::new(at(0.0, 0.02), at(0.0, 0.4), width, 0.5 * width), wood, flat);
        self.buffer.dab(Stroke::new(at(0.0, 0.4), top, 0.5 * width, 0.3 * pixel), wood, flat);
        let wide = (self.species.spread.0 * height).max(1.2 * pixel);
        match self.species.foliage {
            Foliage::Bare | Foliage::Leaves(_) => {
                let limbs = [(0.32, side), (0.48, -side), (0.64, side)];
                for &(up, side) in &limbs[usize::from(pixel > 0.4)..] {
                    let out = side * self.scatter.between(0.5, 0.9) * wide;
                    let elbow = at(0.0, up + 0.14) + Place(out, 0.0);
                    let tip = elbow + Place(0.15 * out, -0.2 * height);
                    self.buffer.dab(Stroke::new(at(0.0, up), elbow, 0.3 * pixel, 0.0), wood * 0.85, flat);
                    self.buffer.dab(Stroke::new(elbow, tip, 0.0, 0.0), wood * 0.85, flat);
                    if let Foliage::Leaves(count) = self.species.foliage {
                        let thickness = (0.14 + 0.025 * count as f32) * wide;
                        let rag =
                            Stroke::new(tip - Place(0.8 * out, 0.0), tip + Place(0.7 * out, thickness), thickness, 0.0);
                        self.buffer.dab(rag, self.leaves * self.scatter.between(0.8, 1.25), flat);
                    }
                }
            }
            Foliage::Needles => {
                for (foot, tip, wide) in [(0.2, 0.72, 1.15 * wide), (0.48, 1.1, 0.85 * wide)] {
                    self.crown(at(0.0, foot), Place(wide, (tip - foot) * height), |away| away.0.abs() - away.1);
                }
            }
            Foliage::Strands(longest) => {
                for side in [side, -side] {
                    let arch = top + Place(0.4 * side * wide, -self.scatter.between(0.08, 0.2) * height);
                    let end = top + Place(side * wide, self.scatter.between(0.0, 0.12) * height);
                    self.buffer.dab(Stroke::new(top, arch, 0.3 * pixel, 0.0), wood, flat);
                    self.buffer.dab(Stroke::new(arch, end, 0.3 * pixel, 0.0), self.leaves * 1.2, flat);
                    for root in [arch, arch.towards(end, 0.5), end] {
                        let hang = Place(0.0, (0.1 + self.scatter.between(0.4, 1.1) * longest) * height);
                        self.buffer.dab(Stroke::new(root, root + hang, 0.0, 0.0), self.leaves * 0.9, flat);
                    }
                }
            }
            Foliage::Cap => self.crown(at(0.0, 0.66), Place(0.24 * height + 0.4, 0.22 * height + 0.2), Place::length),
        }
    }

    /// A mass of leaves with a level underside. `extent` is 1 on its outline, for an offset in parts of `size`.
    fn crown(&mut self, base: Place, size: Place, extent: fn(Place) -> f32) {
        let colour = self.leaves;
        self.buffer.paint(Stroke::spot(base, size.0.max(size.1)), |place, _| {
            let away = Place((place.0 - base.0) / size.0, (place.1 - base.1) / size.1);
            Texel { colour, slope: away * 0.8, glow: 0.0, cover: f32::from(away.1 <= 0.0 && extent(away) <= 1.0) }
        });
    }

    /// The joints of the trunk, from its foot.
    fn spine(&mut self) -> Vec<Place> {
        let lean = self.scatter.within(0.09);
        let mut at = Place(0.0, -0.08);
        let mut angle = lean;
        let mut joints = vec![at];
        for _ in 0..TRUNK_JOINTS {
            at = at + Place::heading(angle) * (self.height / TRUNK_JOINTS as f32);
            angle = 0.55 * angle + 0.45 * lean + self.scatter.within(self.species.crook);
            joints.push(at);
        }
        joints
    }

    /// A length of trunk. It is shaded as a column, so that its joints do not show.
    fn trunk(&mut self, stroke: Stroke) {
        let noise = Noise::shared();
        let bark = self.bark;
        self.buffer.paint(stroke, |place, slope| {
            let furrow = noise.at(slope.0 * 2.6 + 7.0, place.1 * GRAIN.1) - 0.5;
            let damp = 0.6 + 0.4 * ramp(0.0, -0.9, place.1);
            let cover = f32::from(place.1 <= stroke.from.1 + 0.1);
            Texel { colour: bark * (damp + 0.7 * furrow * damp), slope: Place(slope.0, -0.15), glow: 0.0, cover }
        });
    }

    /// A dark mark across the bark, or a crack that still glows.
    fn scar(&mut self, at: Place, radius: f32) {
        let start = at + Place(self.scatter.within(0.8 * radius), 0.0);
        if let Some(glow) = self.species.glow {
            let end = start + Place(self.scatter.within(0.04), -self.scatter.between(0.03, 0.22));
            self.buffer.glow(Stroke::new(start, end, 0.02, 0.006), glow.light(), self.scatter.between(0.3, 0.9));
        } else {
            let end = at + Place(self.scatter.within(0.8 * radius), self.scatter.within(0.02));
            self.buffer.stroke(Stroke::new(start, end, self.scatter.between(0.015, 0.04), 0.012), SOOT);
        }
    }

    fn limb(&mut self, shoot: Shoot, forks: u32) {
        let Shoot { mut at, mut angle, length, radius } = shoot;
        let wood = self.bark.towards(SOOT, if forks == self.species.forks { 0.45 } else { 0.62 });
        for joint in 0..LIMB_JOINTS {
            let left = |joint: u32| 1.0 - 0.85 * joint as f32 / LIMB_JOINTS as f32;
            let next = at + Place::heading(angle) * (length / LIMB_JOINTS as f32);
            self.buffer
                .stroke(Stroke::new(at, next, radius * left(joint) + 0.006, radius * left(joint + 1) + 0.006), wood);
            if forks > 0 && self.scatter.chance(0.75) {
                let turn = self.scatter.between(0.45, 0.95) * if self.scatter.chance(0.5) { 1.0 } else { -1.0 };
                let length = length * self.scatter.between(0.35, 0.6);
                self.limb(
                    Shoot { at: next, angle: angle + turn, length, radius: 0.7 * radius * left(joint + 1) },
                    forks - 1,
                );
            }
            self.foliage(at, next, joint, forks);
            at = next;
            angle += self.scatter.within(1.6 * self.species.crook) + self.species.droop * angle.signum();
        }
    }

    fn foliage(&mut self, from: Place, to: Place, joint: u32, forks: u32) {
        let colour = self.leaves * self.scatter.between(0.6, 1.1);
        let is_tip = joint + 1 == LIMB_JOINTS;
        match self.species.foliage {
            Foliage::Leaves(count) if is_tip => {
                for _ in 0..count {
                    let away = self.scatter.offset(0.22, 0.15);
                    let leaf = Stroke::new(to + away, to + away + Place(self.scatter.within(0.09), 0.08), 0.042, 0.012);
                    self.buffer.dab(leaf, colour * self.scatter.between(0.7, 1.2), away * 3.6);
                }
            }
            Foliage::Needles => {
                for _ in 0..5 {
                    let root = from.towards(to, self.scatter.part());
                    let hang =
                        Place(0.5 * (to.0 - from.0) + self.scatter.within(0.06), self.scatter.between(0.15, 0.46));
                    self.buffer.dab(Stroke::new(root, root + hang, 0.055, 0.005), colour * 0.7, Place(hang.0, 0.1));
                }
                self.buffer.stroke(Stroke::new(from, to, 0.055, if is_tip { 0.008 } else { 0.05 }), colour * 1.15);
            }
            Foliage::Strands(longest) if joint > 0 && (forks == 0 || is_tip) && self.scatter.chance(0.7) => {
                let length = (self.scatter.between(0.15, 1.0) * longest * self.height).min(-to.1 - 0.3).max(0.1);
                let end = to + Place(self.scatter.within(0.05), length);
                self.buffer.dab(Stroke::new(to, end, 0.032, 0.006), colour, Place(self.scatter.within(0.7), -0.3));
            }
            _ => {}
        }
    }

    /// A toadstool's drooping cap, with threads beneath and spots that glow.
    fn cap(&mut self, top: Place) {
        let radius = self.height * self.scatter.between(0.17, 0.27) + 0.2;
        let flatness = self.scatter.between(1.1, 1.9);
        let glow = self.species.glow.map_or(self.leaves, Rgb::light);
        for _ in 0..16 {
            let root = top + Place(self.scatter.within(0.9 * radius), 0.1);
            let end = root + Place(0.0, self.scatter.part().powi(2) * 0.3 * self.height + 0.15);
            self.buffer.glow(Stroke::new(root, end, 0.022, 0.006), glow * 0.6, 0.25);
        }
        let noise = Noise::shared();
        let flesh = self.leaves;
        self.buffer.paint(Stroke::spot(top, radius), |place, slope| {
            let slope = Place(slope.0, slope.1 * flatness - 0.2);
            let hem = 0.1 + 0.2 * noise.at(place.0 * 5.0, 3.0);
            let cover = f32::from(slope.length() < 1.0 && place.1 - top.1 < hem);
            let ribs = noise.at(9.0 * slope.0 / (1.3 + slope.1), 1.0);
            Texel { colour: flesh * (0.65 + 0.5 * ribs), slope, glow: 0.0, cover }
        });
        for _ in 0..7 {
            let at =
                top + Place(self.scatter.within(0.65 * radius), -self.scatter.between(0.0, 0.4 * radius / flatness));
            self.buffer.glow(Stroke::spot(at, self.scatter.between(0.02, 0.055)), glow, 0.45);
        }
    }
}
