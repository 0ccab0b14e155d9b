//! Paints shapes, which are measured in pixels, into a sprite.

use super::field::{self, Area, Sample, centre};
use super::flatten::{Form, SMALL_BELOW, Shape};
use super::geometry::{Knot, Vector, bounds, curve, ease, mix, vector};
use super::ink::{Ink, Layering};
use super::random_and_noise::{layered_noise, noise};
use super::sprite::{FULL_GLOW, Sprite, Texel, triple};

/// How many of its radii a glow's halo reaches.
pub const HALO: f32 = 5.0;
/// The bumps of grain in a tile.
const GRAIN_FREQUENCY: f32 = 11.0;
/// How many times longer than wide a fibre is.
const FIBRE_LENGTH: f32 = 14.0;
/// How far, in tiles, a shape can shade what lies beside it.
const SHADOW_REACH: f32 = 0.07;
/// The width of the moon's rim, in tiles.
const RIM_WIDTH: f32 = 0.03;
/// The share of a close-up's height at which its light has halved.
const SPOTLIGHT_REACH: f32 = 0.62;
/// How much a small sprite's outline darkens the ground.
const OUTLINE_COVER: u8 = 120;

#[derive(Clone, Copy, Default)]
struct Pixel {
    colour: [f32; 3],
    cover: f32,
    lean: Vector,
    /// How far the surface stands out, in pixels.
    height: f32,
    gloss: f32,
    glow: [f32; 3],
}

pub struct Painting {
    area: Area,
    /// The pixels in a tile.
    scale: f32,
    pixels: Vec<Pixel>,
    samples: Vec<Sample>,
}

impl Painting {
    pub fn new(area: Area, scale: f32) -> Self {
        Self { area, scale, pixels: vec![Pixel::default(); area.size()], samples: Vec::new() }
    }

    fn is_small(&self) -> bool {
        self.scale < SMALL_BELOW
    }

    pub fn paint(&mut self, shape: &Shape) {
        match shape.form {
            Form::Glow => shape.knots.iter().for_each(|&knot| self.glow(knot, &shape.ink)),
            Form::Dot(across, down) => self.dot(shape.knots[0].at + vector(across as f32, down as f32), &shape.ink),
            Form::Stroke | Form::Fill => self.solid(shape),
        }
    }

    fn dot(&mut self, at: Vector, ink: &Ink) {
        let x = at.x.floor() as i32;
        let y = at.y.floor() as i32;
        if self.area.contains(x, y) {
            self.pixels[self.area.index(x, y)].lay(ink, ink.opacity, Vector::default(), 0.0);
        }
    }

    fn glow(&mut self, knot: Knot, ink: &Ink) {
        let radius = knot.radius.max(if self.is_small() { 0.45 } else { 0.7 });
        let at = if radius < 1.0 { snapped(knot.at) } else { knot.at };
        let area = Area::round((at, at), HALO * radius).within(self.area);
        // A glint that was widened to a pixel is dimmed, or an eye's white centre would drown its colour.
        let share = if self.is_small() { 1.0 } else { knot.radius / radius };
        let strength = share * share * ink.opacity * if ink.shine > 0.0 { ink.shine } else { 1.0 };
        for y in area.top..area.bottom {
            for x in area.left..area.right {
                let apart = (centre(x, y) - at).length() / radius;
                let core = ease(1.25 - apart);
                let fade = (1.0 - apart / HALO).max(0.0);
                let halo = 0.2 * fade * fade * fade / (1.0 + apart * apart);
                for (glow, own) in self.pixels[self.area.index(x, y)].glow.iter_mut().zip(ink.colour) {
                    *glow += strength * own * own * (core + halo);
                }
            }
        }
    }

    fn solid(&mut self, shape: &Shape) {
        let ink = &shape.ink;
        let is_hinted = self.is_small() && !ink.is_fine;
        let mut knots = shape.knots.clone();
        for knot in knots.iter_mut().filter(|knot| is_hinted && shape.form == Form::Stroke && knot.radius < 0.7) {
            knot.at = snapped(knot.at);
            knot.radius = knot.radius.max(0.5);
        }
        let line = curve(&knots, shape.form == Form::Fill, |length| (length.sqrt() * 0.8).clamp(2.0, 12.0) as usize);
        let (low, high) = bounds(line.iter().copied());
        let radius = 0.5 * (high.x - low.x).min(high.y - low.y);
        let casts_shadow = ink.layering == Layering::Over && !self.is_small() && ink.shine + ink.blur <= 0.0;
        let shadow = if casts_shadow { radius.min(SHADOW_REACH * self.scale) } else { 0.0 };
        let margin = 1.0 + shadow + ink.blur + ink.raggedness;
        let area = Area::round((low, high), margin).within(self.area);
        match shape.form {
            Form::Fill => field::fill(&line, area, radius, &mut self.samples),
            _ => field::stroke(&line, area, margin, &mut self.samples),
        }
        let sharpness = if is_hinted && ink.blur <= 0.0 { 3.0 } else { 1.0 / (1.0 + 2.0 * ink.blur) };
        for y in area.top..area.bottom {
            let samples = &self.samples[area.index(area.left, y)..][..area.width() as usize];
            for (x, sample) in (area.left..).zip(samples).filter(|(_, sample)| sample.distance < margin) {
                let pixel = &mut self.pixels[self.area.index(x, y)];
                let distance = sample.distance + roughness(ink, sample);
                let cover = ease(0.5 - distance * sharpness).min(2.0 * sample.radius) * ink.opacity;
                let reach = shadow.min(sample.radius);
                if distance > -1.0 && distance < reach {
                    let darkening = 1.0 - 0.45 * ink.opacity * ink.relief.min(1.0) * ease(1.0 - distance / reach);
                    pixel.colour = triple(|channel| pixel.colour[channel] * darkening);
                }
                if cover > 0.0 {
                    let (ink, bump) = grained(ink, sample, self.scale);
                    let height = sample.radius * (1.0 - sample.lean.dot(sample.lean)).max(0.0).sqrt();
                    // A blurred shape has no edge at which to be steep.
                    let steepness = ink.relief * if ink.blur > 0.0 { 0.7 } else { 1.0 };
                    pixel.lay(&ink, cover, sample.lean * steepness + bump, height);
                }
            }
        }
    }

    /// Sinks all but the middle into the dark, as one weak lantern does.
    pub fn spotlight(&mut self) {
        let area = self.area;
        let pool = centre(area.left + area.width() * 12 / 25, area.top + area.height() * 11 / 20);
        let reach = SPOTLIGHT_REACH * area.width().min(area.height()) as f32;
        for y in area.top..area.bottom {
            for x in area.left..area.right {
                let offset = (centre(x, y) - pool) * (1.0 / reach);
                let light = 1.1 / (1.0 + offset.dot(offset));
                let pixel = &mut self.pixels[area.index(x, y)];
                pixel.colour = triple(|channel| pixel.colour[channel] * light);
                pixel.gloss *= light;
            }
        }
    }

    /// Fades the halos towards the edges of the box, which would otherwise cut them square.
    pub fn round_off_halos(&mut self) {
        let area = self.area;
        let inside = |at: i32, first: i32, end: i32| (2 * (at - first).min(end - 1 - at)) as f32 / (end - first) as f32;
        for y in area.top..area.bottom {
            for x in area.left..area.right {
                let outside = vector(1.0 - inside(x, area.left, area.right), 1.0 - inside(y, area.top, area.bottom));
                let pixel = &mut self.pixels[area.index(x, y)];
                let kept = (2.0 * (1.0 - outside.length())).clamp(0.0, 1.0).powi(2).max(pixel.cover);
                pixel.glow = pixel.glow.map(|channel| channel * kept);
            }
        }
    }

    fn pixel(&self, x: i32, y: i32) -> Option<&Pixel> {
        self.area.contains(x, y).then(|| &self.pixels[self.area.index(x, y)])
    }

    /// How open a pixel is to the moon, which is high on the right and behind.
    fn rim(&self, x: i32, y: i32) -> f32 {
        let width = (RIM_WIDTH * self.scale).min(0.3 * self.scale.sqrt()).max(1.0) as i32;
        let open = |across: i32, up: i32| self.pixel(x + across, y - up).map_or(0.0, |pixel| 1.0 - pixel.cover);
        let near = (width + 1) / 2;
        0.25 * (open(width, 0) + open(0, width) + open(near, near) + open(width, width))
    }

    pub fn finish(self) -> Sprite {
        let area = self.area;
        let mut texels = Vec::with_capacity(area.size());
        for y in area.top..area.bottom {
            for x in area.left..area.right {
                let mut texel = self.pixels[area.index(x, y)].texel();
                let is_pale = |(across, down)| self.pixel(x + across, y + down).is_some_and(Pixel::is_pale);
                if texel.cover > 0 {
                    texel.rim = byte(self.rim(x, y) * texel.opacity());
                } else if self.is_small() && [(0, 1), (1, 0), (0, -1), (-1, 0)].into_iter().any(is_pale) {
                    texel.cover = OUTLINE_COVER;
                }
                texels.push(texel);
            }
        }
        Sprite { left: area.left, top: area.top, width: area.width(), height: area.height(), texels }
    }
}

impl Pixel {
    /// Only what is pale gets an outline. Round a dark limb it would be a smudge.
    fn is_pale(&self) -> bool {
        self.cover > 0.8 && self.colour.iter().any(|&channel| channel > 0.45)
    }

    fn lay(&mut self, ink: &Ink, cover: f32, lean: Vector, height: f32) {
        let mut share = cover;
        match ink.layering {
            Layering::Erase => {
                self.cover *= 1.0 - cover;
                self.glow = triple(|channel| self.glow[channel] * (1.0 - cover));
                return;
            }
            Layering::Stain => {}
            Layering::Carve => self.lean = self.lean - lean * cover,
            Layering::Over | Layering::Join => {
                let beneath = self.cover;
                self.cover += cover * (1.0 - beneath);
                share = cover / self.cover.max(1e-6);
                let higher = ease(height / (height + self.height).max(1e-6));
                let own = if ink.layering == Layering::Join { share * mix(1.0, higher, beneath) } else { share };
                self.lean = self.lean.towards(lean, own);
                self.height = mix(self.height, height, own);
            }
        }
        self.gloss = mix(self.gloss, ink.gloss, share);
        for (channel, own) in ink.colour.into_iter().enumerate() {
            // What shines takes little light from outside, and so keeps its colour.
            self.colour[channel] = mix(self.colour[channel], own / (1.0 + 2.0 * ink.shine), share);
            self.glow[channel] = mix(self.glow[channel], ink.shine * own * own, share * self.cover);
        }
    }

    fn texel(&self) -> Texel {
        let glow = if self.glow[0] + self.glow[1] + self.glow[2] > 0.0 {
            triple(|channel| byte((self.glow[channel] / FULL_GLOW).sqrt()))
        } else {
            [0; 3]
        };
        if self.cover <= 0.0 {
            return Texel { glow, ..Texel::default() };
        }
        let lean = self.lean * (1.0 / self.lean.length().max(1.0));
        let front = (1.0 - lean.dot(lean)).max(0.0).sqrt();
        Texel {
            colour: triple(|channel| byte(self.colour[channel])),
            cover: byte(self.cover),
            normal: triple(|axis| (127.0 * [lean.x, lean.y, front][axis]) as i8),
            gloss: byte(self.gloss),
            rim: 0,
            glow,
        }
    }
}

fn byte(share: f32) -> u8 {
    (255.0 * share + 0.5) as u8
}

fn snapped(at: Vector) -> Vector {
    centre(at.x.floor() as i32, at.y.floor() as i32)
}

/// How far a ragged ink's edge is pushed in here.
fn roughness(ink: &Ink, sample: &Sample) -> f32 {
    if ink.raggedness < 0.3 || sample.distance < -ink.raggedness - ink.blur - 1.0 {
        return 0.0;
    }
    let place = vector(sample.place.x, sample.place.y * if ink.is_fibrous { 0.25 } else { 1.0 });
    let at = place * (0.45 / ink.raggedness);
    ink.raggedness * (0.65 * noise(at).0 + 0.35 * noise(at * 2.9).0)
}

/// The ink as its grain mottles it here, and how the grain tilts the surface.
fn grained(ink: &Ink, sample: &Sample, scale: f32) -> (Ink, Vector) {
    if ink.grain <= 0.0 {
        return (*ink, Vector::default());
    }
    let pixels = scale / GRAIN_FREQUENCY;
    let stretch = if ink.is_fibrous { vector(1.6, 1.6 / FIBRE_LENGTH) } else { vector(1.0, 1.0) };
    let at = vector(sample.place.x * stretch.x, sample.place.y * stretch.y + 7.0 * ink.colour[0] * pixels);
    let (height, slope) = layered_noise(at * (1.0 / pixels), pixels / stretch.x);
    let mut ink = *ink;
    ink.brighten(1.0 + 0.5 * ink.grain * height);
    let bump = sample.way.across() * (slope.x * stretch.x) + sample.way * (slope.y * stretch.y);
    (ink, bump * (-0.22 * ink.grain))
}
