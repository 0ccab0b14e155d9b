//! A tapered line with round ends, and the dots that it covers.

use super::projection::{Place, Projection};

#[derive(Clone, Copy)]
pub struct Stroke {
    pub from: Place,
    pub to: Place,
    /// At each end, in tiles.
    pub radii: (f32, f32),
}

/// A dot under a stroke.
#[derive(Clone, Copy)]
pub struct Touch {
    pub index: usize,
    pub place: Place,
    /// How much of it is covered, from 0 to 1.
    pub cover: f32,
    /// Which way the surface slopes, if the stroke is round. Its length is 1 at the edge.
    pub slope: Place,
}

impl Stroke {
    pub fn new(from: Place, to: Place, first: f32, last: f32) -> Self {
        Self { from, to, radii: (first, last) }
    }

    pub fn spot(at: Place, radius: f32) -> Self {
        Self::new(at, at, radius, radius)
    }

    /// In an image, a stroke thinner than a pixel is faint. In blocks, it is one dot wide and has hard edges.
    #[inline]
    pub fn trace(self, projection: Projection, mut touch: impl FnMut(Touch)) {
        let pixel = projection.scale.pixel();
        let is_blocks = projection.scale.is_blocks();
        let reach = self.radii.0.max(self.radii.1) + 0.6 * pixel;
        let first = Place(self.from.0.min(self.to.0) - reach, self.from.1.min(self.to.1) - reach);
        let last = Place(self.from.0.max(self.to.0) + reach, self.from.1.max(self.to.1) + reach);
        let (columns, rows) = projection.between(first, last);
        let line = self.to - self.from;
        let per_length = line * (1.0 / (line.dot(line) + 1e-9));
        let step = 1.0 / projection.scale.across as f32;
        let per_tile = projection.scale.down as f32;
        for y in rows {
            let mut place = projection.place((columns.start - 1, y));
            for x in columns.clone() {
                place.0 += step;
                let along = (place - self.from).dot(per_length).clamp(0.0, 1.0);
                let away = place - self.from - line * along;
                let radius = self.radii.0 + (self.radii.1 - self.radii.0) * along;
                let cover = if is_blocks {
                    let passes_through = away.0.abs() <= 0.51 * step && away.1.abs() <= 0.51 * pixel;
                    f32::from(passes_through || away.length() <= radius)
                } else if away.dot(away) < reach * reach {
                    ((radius - away.length()) * per_tile + 0.5).min(2.0 * radius * per_tile).min(1.0)
                } else {
                    0.0
                };
                if cover > 0.0 {
                    let slope = away * (1.0 / (radius + 0.5 * pixel));
                    touch(Touch { index: (y * projection.width + x) as usize, place, cover, slope });
                }
            }
        }
    }
}
