//! A grid of dots, and the simplest ways to paint on it.

use multiversion::multiversion;

use super::projection::{Place, Projection, Scale};
use super::rgb::{Light, Rgb};
use super::stroke::Stroke;

/// Red, green, blue, and a claim: what the dot shows that nothing may hide.
pub type Pixel = [u8; 4];

/// The claim of a tell. Those of several tells add up.
pub const SIGN: u8 = 50;
/// The claim of a hiding place, or of something to take or use.
pub const SHELTER: u8 = 200;
/// The claim of a player or a creature.
pub const FIGURE: u8 = 255;

#[derive(Default)]
pub struct Bitmap {
    pub width: i32,
    pub height: i32,
    pub(super) projection: Projection,
    pub(super) dots: Vec<Pixel>,
}

#[inline]
pub fn pixel(colour: Light, claim: u8) -> Pixel {
    let Rgb(red, green, blue) = colour.rgb();
    [red, green, blue, claim]
}

#[inline]
pub fn colour_of(pixel: Pixel) -> Rgb {
    Rgb(pixel[0], pixel[1], pixel[2])
}

/// Moves a pixel's colour towards another, by a share out of 256.
#[inline]
pub fn blend(under: &mut Pixel, over: Rgb, share: i32) {
    for (under, over) in under.iter_mut().zip([over.0, over.1, over.2]) {
        *under = (i32::from(*under) + (((i32::from(over) - i32::from(*under)) * share) >> 8)) as u8;
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn drop_claims(dots: &[Pixel], colours: &mut [[u8; 3]]) {
    for (colour, dot) in colours.iter_mut().zip(dots) {
        *colour = [dot[0], dot[1], dot[2]];
    }
}

impl Bitmap {
    /// Gives the bitmap a size and a position. Its dots must then be painted.
    pub fn project(&mut self, projection: Projection) {
        self.projection = projection;
        self.width = projection.width;
        self.height = projection.height;
        self.dots.resize((projection.width * projection.height) as usize, [0; 4]);
    }

    pub fn filled(width: i32, height: i32, colour: Rgb) -> Self {
        Self { width, height, dots: vec![pixel(colour.light(), 0); (width * height) as usize], ..Self::default() }
    }

    pub fn scale(&self) -> Scale {
        self.projection.scale
    }

    /// Every dot, row by row.
    pub fn colours(&self) -> impl Iterator<Item = Rgb> {
        self.dots.iter().copied().map(colour_of)
    }

    /// Fills `colours` with the red, green and blue of a row, which is stretched if it has another width.
    pub fn write_row(&self, y: usize, colours: &mut [[u8; 3]]) {
        let width = self.width as usize;
        let dots = &self.dots[y * width..][..width];
        let count = colours.len();
        if count == width {
            return drop_claims(dots, colours);
        }
        for (x, colour) in colours.iter_mut().enumerate() {
            let [red, green, blue, _] = dots[x * width / count];
            *colour = [red, green, blue];
        }
    }

    pub(super) fn row_mut(&mut self, y: i32) -> &mut [Pixel] {
        &mut self.dots[(y * self.width) as usize..][..self.width as usize]
    }

    pub fn stroke(&mut self, stroke: Stroke, colour: Light, opacity: f32) {
        let colour = colour.rgb();
        let dots = &mut self.dots;
        stroke.trace(self.projection, |touch| {
            blend(&mut dots[touch.index], colour, (256.0 * opacity * touch.cover) as i32);
        });
    }

    /// Marks the dots under a stroke as part of a tell.
    pub fn claim(&mut self, stroke: Stroke) {
        stroke.trace(self.projection, |touch| self.dots[touch.index][3] = SHELTER);
    }

    /// A round speck. In blocks it is at least a whole pixel.
    pub fn speck(&mut self, at: Place, radius: f32, colour: Light, opacity: f32) {
        if !self.scale().is_blocks() || radius > self.scale().pixel() {
            return self.stroke(Stroke::spot(at, radius), colour, opacity);
        }
        let (x, y) = self.projection.dot(at);
        for index in [x & !1, x | 1].into_iter().filter_map(|x| self.projection.index((x, y))) {
            blend(&mut self.dots[index], colour.rgb(), (256.0 * opacity) as i32);
        }
    }

    /// Adds a light that fades to nothing at `radius`.
    pub fn halo(&mut self, centre: Place, radius: f32, light: Light) {
        let Rgb(red, green, blue) = light.rgb();
        self.oval(centre, Place(radius, radius), |dot, depth| {
            let share = (256.0 * depth * depth * depth) as u32;
            for (channel, light) in dot.iter_mut().zip([red, green, blue]) {
                *channel = channel.saturating_add(((u32::from(light) * share) >> 8) as u8);
            }
        });
    }

    /// Darkens an oval, most in its middle.
    pub fn shadow(&mut self, centre: Place, radii: Place, darkness: f32) {
        self.oval(centre, radii, |dot, depth| blend(dot, Rgb(1, 2, 5), (256.0 * darkness * depth) as i32));
    }

    /// Changes each dot of an oval. `change` gets a depth, which falls from 1 in the middle to 0 at the edge.
    #[inline]
    fn oval(&mut self, centre: Place, radii: Place, change: impl Fn(&mut Pixel, f32)) {
        let projection = self.projection;
        let (columns, rows) = projection.between(centre - radii, centre + radii);
        let step = 1.0 / (projection.scale.across as f32 * radii.0);
        for y in rows.filter(|_| !columns.is_empty()) {
            let away = projection.place((columns.start, y)) - centre;
            let left = 1.0 - (away.1 / radii.1).powi(2);
            let mut across = away.0 / radii.0;
            for dot in &mut self.row_mut(y)[columns.start as usize..columns.end as usize] {
                if across * across < left {
                    change(dot, left - across * across);
                }
                across += step;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bytes_are_the_colours_of_any_number_of_dots() {
        for width in 1..40 {
            let dots = (0..width).map(|at| [at, 100 + at, 200 + at, 255]).collect();
            let bitmap = Bitmap { dots, width: width.into(), ..Bitmap::default() };
            for stretch in [1, 2] {
                let mut colours = vec![[7; 3]; stretch * usize::from(width)];
                bitmap.write_row(0, &mut colours);
                assert!(colours.into_iter().eq(bitmap.colours().flat_map(|it| vec![[it.0, it.1, it.2]; stretch])));
            }
        }
    }
}
