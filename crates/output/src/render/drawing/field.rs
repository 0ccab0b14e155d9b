//! Measures a shape at each pixel near it: how far its edge is, and which way its surface leans.

use super::geometry::{Knot, Vector, bounds, mix, vector};

/// A large fill is measured at about so many places across, and interpolated between them.
const FILL_SAMPLES: f32 = 36.0;

/// A rectangle of pixels. `right` and `bottom` are just outside it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Area {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Area {
    pub fn round((low, high): (Vector, Vector), margin: f32) -> Self {
        Self {
            left: (low.x - margin).floor() as i32,
            top: (low.y - margin).floor() as i32,
            right: (high.x + margin).floor() as i32 + 1,
            bottom: (high.y + margin).floor() as i32 + 1,
        }
    }

    pub fn within(self, outer: Self) -> Self {
        let left = self.left.max(outer.left);
        let top = self.top.max(outer.top);
        Self { left, top, right: self.right.min(outer.right).max(left), bottom: self.bottom.min(outer.bottom).max(top) }
    }

    pub fn width(self) -> i32 {
        self.right - self.left
    }

    pub fn height(self) -> i32 {
        self.bottom - self.top
    }

    pub fn size(self) -> usize {
        (self.width() * self.height()) as usize
    }

    pub fn contains(self, x: i32, y: i32) -> bool {
        (self.left..self.right).contains(&x) && (self.top..self.bottom).contains(&y)
    }

    pub fn index(self, x: i32, y: i32) -> usize {
        ((y - self.top) * self.width() + x - self.left) as usize
    }
}

pub fn centre(x: i32, y: i32) -> Vector {
    vector(x as f32 + 0.5, y as f32 + 0.5)
}

#[derive(Clone, Copy, Debug)]
pub struct Sample {
    /// Pixels outside the edge. It is negative inside.
    pub distance: f32,
    /// The surface's normal, seen from the front: nothing in the middle, and a unit at the edge.
    pub lean: Vector,
    /// The shape's half width here.
    pub radius: f32,
    /// The place across and along the shape, so that its grain moves with it.
    pub place: Vector,
    /// The way that the shape runs.
    pub way: Vector,
}

impl Sample {
    const FAR: Self =
        Self { distance: 1e6, lean: vector(0.0, 0.0), radius: 0.0, place: vector(0.0, 0.0), way: vector(0.0, 1.0) };

    fn towards(self, other: Self, share: f32) -> Self {
        Self { distance: mix(self.distance, other.distance, share), lean: self.lean.towards(other.lean, share), ..self }
    }
}

/// Measures a stroke over `area`, as far as `margin` from its edge.
pub fn stroke(line: &[Knot], area: Area, margin: f32, samples: &mut Vec<Sample>) {
    samples.clear();
    samples.resize(area.size(), Sample::FAR);
    let mut travelled = 0.0;
    for index in 0..line.len().max(2) - 1 {
        let from = line[index];
        let to = *line.get(index + 1).unwrap_or(&from);
        let length = (to.at - from.at).length().max(1e-3);
        let way = if length > 1e-3 { (to.at - from.at).unit() } else { Sample::FAR.way };
        // On a taper, the nearest disc lies towards the thick end.
        let taper = ((to.radius - from.radius) / length).clamp(-0.9, 0.9);
        let slant = taper / (1.0 - taper * taper).sqrt();
        let near = Area::round(bounds([from, to].into_iter()), margin).within(area);
        for y in near.top..near.bottom {
            for x in near.left..near.right {
                let offset = centre(x, y) - from.at;
                let place = vector(offset.dot(way.across()), offset.dot(way));
                let disc = from.towards(to, ((place.y + slant * place.x.abs()) / length).clamp(0.0, 1.0));
                let outwards = centre(x, y) - disc.at;
                let apart = outwards.length();
                let sample = &mut samples[area.index(x, y)];
                if apart - disc.radius < sample.distance {
                    *sample = Sample {
                        distance: apart - disc.radius,
                        lean: outwards * (1.0 / disc.radius.max(apart).max(1e-3)),
                        radius: disc.radius,
                        place: place + vector(0.0, travelled),
                        way,
                    };
                }
            }
        }
        travelled += length;
    }
}

/// Measures the inside of a closed line over `area`. `radius` is half its lesser side.
pub fn fill(line: &[Knot], area: Area, radius: f32, samples: &mut Vec<Sample>) {
    let step = (2.0 * radius / FILL_SAMPLES).clamp(1.0, 8.0) as i32;
    let border = if step > 1 { 2 } else { 0 };
    let coarse = Area { left: 0, top: 0, right: area.width() / step + border, bottom: area.height() / step + border };
    let mut measured = Vec::with_capacity(coarse.size());
    for row in 0..coarse.bottom {
        let place = |column: i32| centre(area.left + column * step, area.top + row * step);
        measured.extend((0..coarse.right).map(|column| measure_fill(line, place(column))));
    }
    let share = |offset: i32| (offset % step) as f32 / step as f32;
    samples.clear();
    for y in 0..area.height() {
        for x in 0..area.width() {
            let first = coarse.index(x / step, y / step);
            let across = |index: usize| measured[index].towards(measured[index + 1], share(x));
            let below = first + coarse.right as usize;
            let sample = if step > 1 { across(first).towards(across(below), share(y)) } else { measured[first] };
            let offset = centre(area.left + x, area.top + y) - line[0].at;
            samples.push(Sample { radius, place: vector(-offset.x, offset.y), ..sample });
        }
    }
}

/// Every edge pulls the surface its way, and the near ones most. That makes a cushion with no crease.
fn measure_fill(line: &[Knot], at: Vector) -> Sample {
    let mut nearest = f32::MAX;
    let mut is_inside = false;
    let mut pull = Vector::default();
    let mut total = 1e-9;
    for edge in line.windows(2) {
        let from = edge[0].at - at;
        let along = edge[1].at - edge[0].at;
        let squared = along.dot(along).max(1e-6);
        let to_edge = from + along * (-from.dot(along) / squared).clamp(0.0, 1.0);
        let apart = to_edge.length().max(1e-3);
        let length = squared.sqrt();
        let weight = length / (apart * (apart + 0.3 * length));
        nearest = nearest.min(apart);
        pull = pull + to_edge * (weight / apart);
        total += weight;
        let crosses = (edge[0].at.y > at.y) != (edge[1].at.y > at.y);
        is_inside ^= crosses && from.x - along.x * from.y / along.y > 0.0;
    }
    let side = if is_inside { 1.0 } else { -1.0 };
    Sample { distance: -side * nearest, lean: pull * (side / total), ..Sample::FAR }
}
