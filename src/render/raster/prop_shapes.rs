//! The shapes of props, such as trees and rocks, computed for each scale.

use serde::Deserialize;

use super::bitmap::Dot;
use super::noise::{value_noise, white_noise};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub enum PropKind {
    Fir,
    Birch,
    Oak,
    Willow,
    Snag,
    Toadstool,
    Rock,
    Bush,
    Thorns,
    Reeds,
    Log,
}

/// What a dot of a stencil is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    /// From 0, the deepest shade, to 3, where the moon catches it.
    Body(u8),
    /// A trunk, or a thing's second colour.
    Trim,
    Hollow,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PropShape {
    pub kind: PropKind,
    /// One of [`Self::VARIANTS`]. For reeds it is their lean, from west to east.
    pub variant: u8,
    /// Only trees deep in the woods are tall, as they have no open ground behind them to hide.
    pub is_tall: bool,
}

impl PropShape {
    pub const VARIANTS: u8 = 5;

    /// Its dots, from the middle of its tile, where a tile is `scale` pixels high.
    pub fn stencil(self, scale: i32) -> Vec<(Dot, Tone)> {
        let dots = (-4 * scale..=scale).flat_map(|y| (-4 * scale..4 * scale).map(move |x| (x, y)));
        dots.filter_map(|dot| Some((dot, self.tone(dot, scale)?))).collect()
    }

    fn tone(self, dot: Dot, scale: i32) -> Option<Tone> {
        // In tiles: east of the middle, and up from the tile's foot.
        let x = (dot.0 as f32 + 0.5) / (2 * scale) as f32;
        let up = ((scale + 1) / 2 - 1 - dot.1) as f32 / scale as f32;
        let pixel = 1.0 / scale as f32;
        let salt = u32::from(self.variant);
        let size = if self.is_tall { 1.45 } else { 1.0 } * (0.8 + 0.075 * f32::from(self.variant));
        let ragged = value_noise(dot, (scale + 1, i32::midpoint(scale, 2)), salt) - 0.5;
        let place =
            StencilPoint { x, up: up + pixel / 2.0, pixel, ragged, grain: white_noise(dot.0 >> 1, dot.1, salt) };
        match self.kind {
            _ if up < 0.0 => None,
            PropKind::Fir => place.fir(size),
            PropKind::Birch => place.ball(0.0, 1.5 * size, 0.72 * size, 0.8 * size).or(place.trunk(1.2 * size, 0.13)),
            PropKind::Oak => place.oak(size).or(place.trunk(size, 0.2)),
            PropKind::Willow => place.willow(size, white_noise(dot.0, 0, salt)).or(place.trunk(1.3 * size, 0.16)),
            PropKind::Snag => place.snag(size, if self.variant.is_multiple_of(2) { 1.0 } else { -1.0 }),
            PropKind::Toadstool => place.cap(size).or(place.trunk(1.2 * size, 0.17)),
            PropKind::Rock => StencilPoint { ragged: ragged / 3.0, ..place }.ball(0.0, 0.42, 0.68, 0.6),
            PropKind::Bush => place.bush(),
            PropKind::Thorns => place.thorns(dot, salt),
            PropKind::Reeds => place.reeds(dot, f32::from(self.variant) / 2.0 - 1.0),
            PropKind::Log => place.log(),
        }
    }
}

/// A dot of a stencil, in tiles.
#[derive(Clone, Copy)]
struct StencilPoint {
    x: f32,
    up: f32,
    /// The height of a pixel.
    pixel: f32,
    /// Smooth noise around 0, and white noise from 0 to 1.
    ragged: f32,
    grain: f32,
}

impl StencilPoint {
    fn trunk(self, height: f32, half_width: f32) -> Option<Tone> {
        (self.up < height && self.x.abs() < half_width.max(self.pixel / 3.0)).then_some(Tone::Trim)
    }

    /// An ellipse, lit from the upper left.
    fn ball(self, x: f32, up: f32, half_width: f32, half_height: f32) -> Option<Tone> {
        let across = (self.x - x) / half_width;
        let above = (self.up - up) / half_height;
        let shade = 1.75 + 1.35 * above - 0.85 * across + 1.5 * self.ragged;
        (across * across + above * above < 1.0 + 0.8 * self.ragged).then_some(Tone::Body(shade.clamp(0.0, 3.0) as u8))
    }

    fn fir(self, size: f32) -> Option<Tone> {
        let foot = 0.3_f32.max(self.pixel);
        let tier = (0.6 * size).max(2.0 * self.pixel);
        let climbed = (self.up - foot) / (2.3 * size);
        let in_tier = ((self.up - foot) / tier).fract();
        // Each tier of branches is widest at its foot.
        let half_width = (0.98 * size * (1.02 - climbed) * (1.1 - 0.5 * in_tier)).max(self.pixel / 3.0);
        let shade = if self.x < 0.0 { 1.1 } else { 0.0 } + 2.0 * climbed + 0.7 * in_tier;
        let is_crown = (0.0..1.0).contains(&climbed) && self.x.abs() < half_width;
        is_crown.then_some(Tone::Body(shade.clamp(0.0, 3.0) as u8)).or(self.trunk(foot, 0.16))
    }

    fn oak(self, size: f32) -> Option<Tone> {
        let boughs = [(-0.42, 1.0, 0.55), (0.45, 1.05, 0.55), (0.0, 1.45, 0.68)];
        boughs
            .into_iter()
            .find_map(|(x, up, radius)| self.ball(x * size, up * size, radius * size, 0.85 * radius * size))
    }

    /// A dome from which strands hang, each as far as its `length` says.
    fn willow(self, size: f32, length: f32) -> Option<Tone> {
        let hangs =
            self.up < 1.5 * size && self.up > (1.3 - length) * size && (0.2..0.85 * size).contains(&self.x.abs());
        let strand = hangs.then_some(Tone::Body(u8::from(self.x < 0.0) + u8::from(length > 0.7)));
        self.ball(0.0, 1.45 * size, 0.9 * size, 0.65 * size).filter(|_| self.up > 1.35 * size).or(strand)
    }

    /// A burnt trunk with two bare limbs, the lower on the side that it `leans` to. It still smoulders at the foot.
    fn snag(self, size: f32, leans: f32) -> Option<Tone> {
        let x = self.x * leans;
        let up = self.up / size;
        let is_trunk = up < 2.1 && x.abs() < (0.26 - 0.09 * up).max(self.pixel / 3.0);
        let is_limb =
            |x: f32, from: f32| (0.0..0.7 * size).contains(&x) && (self.up - from * size - x).abs() < 0.55 * self.pixel;
        let wood = Tone::Body(u8::from(self.x < 0.0) + (1.2 * up).min(2.0) as u8);
        let tone = if is_trunk && up < 0.9 && self.grain > 0.72 { Tone::Trim } else { wood };
        (is_trunk || is_limb(x, 0.8) || is_limb(-x, 1.25)).then_some(tone)
    }

    /// A spotted dome, with its gills in shadow.
    fn cap(self, size: f32) -> Option<Tone> {
        let brim = 1.0 * size;
        let dome = Self { ragged: self.ragged / 4.0, ..self }.ball(0.0, brim, 0.95 * size, 0.95 * size)?;
        match self.up - brim {
            ..0.0 => None,
            above if above < self.pixel => Some(Tone::Body(u8::from(self.x < 0.0))),
            _ => Some(if self.grain > 0.82 { Tone::Trim } else { dome }),
        }
    }

    fn bush(self) -> Option<Tone> {
        let leaves = self.ball(0.0, 0.45, 0.8, 0.68)?;
        Some(if self.grain > 0.86 { Tone::Trim } else { leaves })
    }

    fn thorns(self, (x, y): Dot, salt: u32) -> Option<Tone> {
        let is_stem = (x + 2 * y + salt as i32).rem_euclid(5) < 2 || (x - 2 * y).rem_euclid(7) < 2;
        let tone = if self.grain > 0.93 { Tone::Trim } else { Tone::Body((self.up * 2.6) as u8) };
        (self.x.abs() < 0.62 && self.up < 1.25 + self.ragged).then_some(if is_stem { tone } else { Tone::Hollow })
    }

    fn reeds(self, (x, _): Dot, lean: f32) -> Option<Tone> {
        let stalk = x - (lean * self.up * self.up / self.pixel).round() as i32;
        let height = 0.75 + 0.85 * white_noise(stalk, 0, 3);
        let is_stalk = stalk.rem_euclid(2) == 0 && (stalk as f32 * self.pixel / 2.0).abs() < 0.55 && self.up < height;
        is_stalk.then_some(Tone::Body((3.8 * self.up / height) as u8))
    }

    /// On its side, with its mouth to the east.
    fn log(self) -> Option<Tone> {
        let height = 1.0_f32.max(3.0 * self.pixel);
        let along = self.x / (2.8 * self.pixel).max(1.0);
        let above = self.up / height;
        let from_mouth = ((along - 0.55) / 0.36).powi(2) + ((above - 0.5) / 0.56).powi(2);
        match () {
            () if above > 1.0 || !(-0.95..0.95).contains(&along) => None,
            () if from_mouth < 0.35 => Some(Tone::Hollow),
            () if from_mouth < 1.15 => Some(Tone::Trim),
            () if along > 0.55 => None,
            () => Some(Tone::Body((above * 3.4 + self.grain - 0.3).clamp(0.0, 3.0) as u8)),
        }
    }
}
