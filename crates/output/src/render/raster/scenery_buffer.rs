//! A piece of scenery while it is being drawn: a colour and a slope for each dot.

use super::noise::Noise;
use super::projection::{Place, Projection, Scale};
use super::rgb::Light;
use super::stroke::Stroke;

#[derive(Clone, Copy, Default)]
pub struct Texel {
    /// This and the next two are multiplied by `cover`.
    pub colour: Light,
    pub slope: Place,
    /// How much of its colour shows without any light.
    pub glow: f32,
    pub cover: f32,
}

/// Its foot is at `Place(0, 0)`.
pub struct SceneryBuffer {
    pub projection: Projection,
    pub texels: Vec<Texel>,
}

impl SceneryBuffer {
    /// With room for something so many tiles wide on each side, and so many high.
    pub fn new(scale: Scale, half_width: f32, height: f32) -> Self {
        const BELOW: f32 = 0.8;
        let left = (half_width * scale.across as f32) as i32 + 2;
        let top = (height * scale.down as f32) as i32 + 1;
        let height = top + (BELOW * scale.down as f32) as i32 + 1;
        let projection = Projection { scale, corner: (-left, -top), width: 2 * left, height };
        Self { projection, texels: vec![Texel::default(); (2 * left * height) as usize] }
    }

    pub fn is_blocks(&self) -> bool {
        self.projection.scale.is_blocks()
    }

    /// A round stroke.
    pub fn stroke(&mut self, stroke: Stroke, colour: Light) {
        self.paint(stroke, |_, slope| Texel { colour, slope, glow: 0.0, cover: 1.0 });
    }

    /// A flat stroke that faces one way, such as a leaf.
    pub fn dab(&mut self, stroke: Stroke, colour: Light, slope: Place) {
        self.paint(stroke, |_, _| Texel { colour, slope, glow: 0.0, cover: 1.0 });
    }

    pub fn glow(&mut self, stroke: Stroke, colour: Light, glow: f32) {
        self.paint(stroke, |_, slope| Texel { colour, slope, glow, cover: 1.0 });
    }

    /// A round stroke with furrows. `grain` is their number in a tile, across and down.
    pub fn bark(&mut self, stroke: Stroke, colour: Light, grain: Place) {
        let noise = Noise::shared();
        let depth = if self.is_blocks() { 0.0 } else { 0.8 };
        self.paint(stroke, |place, slope| {
            let furrow = noise.at(place.0 * grain.0, place.1 * grain.1) - 0.5;
            Texel { colour: colour * (1.0 + depth * furrow), slope, glow: 0.0, cover: 1.0 }
        });
    }

    /// Lays whatever `texel` gives for each place and slope under a stroke. Its cover may cut the stroke to a shape.
    #[inline]
    pub fn paint(&mut self, stroke: Stroke, texel: impl Fn(Place, Place) -> Texel) {
        stroke.trace(self.projection, |touch| {
            let over = texel(touch.place, touch.slope);
            let cover = touch.cover * over.cover;
            let under = &mut self.texels[touch.index];
            under.colour = under.colour.towards(over.colour, cover);
            under.slope = under.slope.towards(over.slope, cover);
            under.glow += (over.glow - under.glow) * cover;
            under.cover += (1.0 - under.cover) * cover;
        });
    }
}
