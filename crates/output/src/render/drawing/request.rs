//! Asks for a drawing in some pose and size, and draws it.

use super::field::Area;
use super::flatten::{Form, Layout, Shape};
use super::format::Drawing;
use super::geometry::{Knot, Transform, Vector, bounds, vector};
use super::ink::{Colours, Layering};
use super::painting::{HALO, Painting};
use super::random_and_noise::Dice;
use super::skeleton::{Blend, Timing};
use super::sprite::Sprite;

/// A blend of two poses has so many steps.
const BLEND_STEPS: f32 = 4.0;
/// The scale at which a drawing is measured before it is fitted to a box.
const MEASURING_SCALE: f32 = 24.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Size {
    /// So many pixels in a tile.
    Scale(f32),
    /// The whole figure, in the middle of a box.
    Fitted { width: u16, height: u16 },
    /// The drawing's close-up, cut off at the edges of a box.
    CloseUp { width: u16, height: u16 },
}

impl Size {
    /// The size of a creature or a thing, on a map with so many pixels in a tile. Where those are few it is larger
    /// than life, or it could not be recognised.
    pub fn figure(pixels: f32) -> Self {
        Self::Scale(pixels.max(1.6 + 0.8 * pixels))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Request<'a> {
    pub drawing: &'static Drawing,
    pub size: Size,
    /// The names of poses, with spaces between them. Those that the drawing lacks are ignored.
    pub pose: &'a str,
    /// How long it has been in that pose.
    pub seconds: f32,
    /// The pose that it is leaving.
    pub from: &'a str,
    /// How far it has come, from 0 in the pose `from` to 1.
    pub blend: f32,
    /// Seeds all that the drawing leaves to chance.
    pub variant: u32,
    /// It faces west.
    pub mirrored: bool,
    pub colours: Colours,
}

#[cfg(test)]
impl Drawing {
    /// How many different sprites a pose has.
    pub fn frames(&'static self, pose: &str) -> u32 {
        Request { pose, ..Request::new(self, Size::Scale(1.0)) }.timing().frames()
    }
}

impl<'a> Request<'a> {
    pub fn new(drawing: &'static Drawing, size: Size) -> Self {
        let colours = Colours::USUAL;
        Self { drawing, size, pose: "", seconds: 0.0, from: "", blend: 1.0, variant: 0, mirrored: false, colours }
    }

    pub(super) fn blend_step(&self) -> u8 {
        (self.blend.clamp(0.0, 1.0) * BLEND_STEPS).round() as u8
    }

    fn poses(&self, share: f32) -> Blend<'a> {
        let mut blend = Blend::default();
        blend.add(self.drawing, "always", 1.0);
        blend.add(self.drawing, self.from, 1.0 - share);
        blend.add(self.drawing, self.pose, share);
        blend
    }

    pub(super) fn timing(&self) -> Timing {
        self.poses(1.0).timing(self.drawing)
    }

    pub(super) fn layout(&self, scale: f32, frame: u32) -> Layout<'static> {
        let mut layout = Layout::new(self.colours, self.timing().moment(frame), scale);
        let root = Transform::scaling(if self.mirrored { -1.0 } else { 1.0 }, 1.0);
        layout.add(self.drawing, self.poses(f32::from(self.blend_step()) / BLEND_STEPS), root, 1.0, Dice(self.variant));
        layout
    }

    /// The point of the drawing that goes in the middle of a box, and the scale at which it fills the box.
    fn framing(&self, room: Vector) -> (Vector, f32) {
        if let (Size::CloseUp { .. }, Some(frame)) = (self.size, &self.drawing.close_up) {
            let middle = vector(if self.mirrored { -frame.at.x } else { frame.at.x }, frame.at.y);
            return (middle, room.y.min(room.x) / frame.size);
        }
        let fit = |scale: f32| {
            let shapes = self.layout(scale, self.timing().frames() - 1).shapes;
            let solid = shapes.iter().filter(|shape| !matches!(shape.ink.layering, Layering::Stain | Layering::Erase));
            let (low, high) = bounds(solid.flat_map(|shape| shape.knots.iter().copied()));
            let room = room * 0.94 - vector(1.0, 1.0);
            (low.towards(high, 0.5), (room.x / (high.x - low.x)).min(room.y / (high.y - low.y)).max(0.5))
        };
        // A small figure has other proportions, so it is measured again.
        let (_, large) = fit(MEASURING_SCALE);
        let (middle, small) = fit(large);
        (middle, small.min(large))
    }

    pub fn draw(&self) -> Sprite {
        let (origin, scale, window) = match self.size {
            // The feet are in the middle of a column, so that a small figure is symmetric.
            Size::Scale(scale) => (vector(0.5, 0.49), scale, None),
            Size::Fitted { width, height } | Size::CloseUp { width, height } => {
                let (middle, scale) = self.framing(vector(width.into(), height.into()));
                let column = (f32::from(width) / 2.0 - middle.x * scale).floor() + 0.5;
                let window = Area { left: 0, top: 0, right: width.into(), bottom: height.into() };
                (vector(column, f32::from(height) / 2.0 + middle.y * scale), scale, Some(window))
            }
        };
        let mut shapes = self.layout(scale, self.timing().frame(self.seconds)).shapes;
        for shape in &mut shapes {
            shape.ink.blur *= scale;
            shape.ink.raggedness *= scale;
            for knot in &mut shape.knots {
                knot.at = origin + vector(knot.at.x, -knot.at.y) * scale;
                knot.radius *= scale;
            }
        }
        let mut painting = Painting::new(window.unwrap_or_else(|| extent(&shapes, origin, scale)), scale);
        for shape in &shapes {
            painting.paint(shape);
        }
        match self.size {
            Size::Scale(_) => {}
            Size::Fitted { .. } => painting.round_off_halos(),
            Size::CloseUp { .. } => painting.spotlight(),
        }
        painting.finish()
    }
}

/// The pixels that these shapes can touch, with room for curves to swing wide and for an outline.
fn extent(shapes: &[Shape], origin: Vector, scale: f32) -> Area {
    let knots = shapes.iter().flat_map(|shape| {
        shape.knots.iter().map(|&knot| match shape.form {
            Form::Glow => Knot { radius: HALO * knot.radius, ..knot },
            Form::Dot(across, down) => Knot { at: knot.at + vector(across as f32, down as f32), ..knot },
            Form::Stroke | Form::Fill => Knot { radius: knot.radius + shape.ink.blur + shape.ink.raggedness, ..knot },
        })
    });
    Area::round(bounds(knots.chain([Knot { at: origin, ..Knot::default() }])), 1.5 + 0.08 * scale)
}
