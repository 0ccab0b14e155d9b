//! A drawing that stands in the picture, and how its sprite is laid over what is already there.

use super::bitmap::{Bitmap, FIGURE, Pixel, SHELTER, SIGN};
use super::projection::Place;
use super::rgb::Light;
use crate::render::drawing::{self, Sprite, Texel, triple};

/// A figure's opacity where it would hide something.
const TRANSLUCENT: f32 = 0.55;
/// Up to this height in tiles, a figure stands on a tell or in a hiding place. Above it, it is in front of them.
pub const KNEE_HEIGHT: f32 = 1.2;
/// The light and the opacity of what is only remembered.
const MEMORY: [f32; 3] = [0.5, 0.56, 0.95];
const MEMORY_OPACITY: f32 = 0.6;
/// The same for a ghost in a race, which must stand out from both lit and dark ground.
const PALE: [f32; 3] = [0.62, 0.86, 0.95];
const PALE_OPACITY: f32 = 0.8;

#[derive(Clone, Copy, PartialEq)]
pub enum Presence {
    Solid,
    Remembered,
    /// A ghost in a race.
    Pale,
    /// Only its glowing parts show.
    Eyes,
}

/// How to lay a sprite.
#[derive(Clone, Copy)]
pub struct Figure {
    pub foot: Place,
    pub light: drawing::Light,
    pub presence: Presence,
    /// What it leaves on the dots that it covers.
    pub claim: u8,
    /// Whether it turns translucent over claims.
    pub yields: bool,
    /// The radius of its own tell, over which it stays solid.
    pub own_ground: f32,
}

impl Figure {
    /// A figure in a menu.
    pub fn plain(foot: Place, light: drawing::Light) -> Self {
        Self { foot, light, presence: Presence::Solid, claim: 0, yields: false, own_ground: 0.0 }
    }

    /// In blocks, each texel is a pixel of two dots.
    pub fn lay(&self, bitmap: &mut Bitmap, sprite: &Sprite) {
        let projection = bitmap.projection;
        let wide = projection.scale.across / projection.scale.down;
        let (x, y) = projection.dot(self.foot);
        let left = x.div_euclid(wide).saturating_add(sprite.left);
        let top = y.saturating_add(sprite.top);
        for row in (0..sprite.height).filter(|&row| (0..projection.height).contains(&top.saturating_add(row))) {
            let pixels = bitmap.row_mut(top + row).chunks_exact_mut(wide as usize).skip(left.max(0) as usize);
            let texels = sprite.row(row).iter().zip(sprite.left..).skip(left.min(0).unsigned_abs() as usize);
            for (dots, (&texel, column)) in pixels.zip(texels).filter(|(_, (it, _))| it.cover > 0 || it.glow != [0; 3])
            {
                let offset = Place(column as f32, (sprite.top + row) as f32) * projection.scale.pixel();
                let is_uniform = dots.iter().all(|dot| *dot == dots[0]);
                self.paint(&mut dots[0], texel, offset);
                if is_uniform {
                    let painted = dots[0];
                    dots.fill(painted);
                } else {
                    dots[1..].iter_mut().for_each(|dot| self.paint(dot, texel, offset));
                }
            }
        }
    }

    #[inline]
    fn paint(&self, dot: &mut Pixel, texel: Texel, offset: Place) {
        let under = triple(|channel| (f32::from(dot[channel]) * (1.0 / 255.0)).powi(2));
        let shade = || Light::from((texel.colour[0], texel.colour[1], texel.colour[2])).brightness();
        let glows = || texel.glow.iter().any(|&it| it > 64);
        let (over, opacity) = match self.presence {
            Presence::Solid => (texel.over(under, &self.light), 1.0),
            Presence::Eyes => (Texel { cover: 0, ..texel }.over(under, &self.light), 1.0),
            Presence::Remembered => {
                (triple(|channel| MEMORY[channel] * (0.05 + 0.45 * shade().powi(2))), MEMORY_OPACITY * texel.opacity())
            }
            Presence::Pale if glows() => ([1.0; 3], 1.0),
            Presence::Pale => (PALE.map(|light| light * (0.3 + 0.7 * shade())), PALE_OPACITY * texel.opacity()),
        };
        let opacity = if self.would_hide(dot[3], offset) { TRANSLUCENT * opacity } else { opacity };
        for (channel, over) in dot.iter_mut().zip(over) {
            let under = f32::from(*channel);
            *channel = (under + (255.0 * over.min(1.0).sqrt() - under) * opacity + 0.5) as u8;
        }
        let is_solid = if self.presence == Presence::Solid { texel.cover > 127 } else { glows() };
        if is_solid && self.presence != Presence::Remembered {
            dot[3] = dot[3].max(self.claim);
        }
    }

    #[inline]
    fn would_hide(&self, claim: u8, offset: Place) -> bool {
        let is_own = claim <= SIGN && offset.dot(offset) < self.own_ground * self.own_ground;
        // Scenery yields at any height, because nothing stands in it.
        let is_in_front = offset.1 < -KNEE_HEIGHT || self.claim < SHELTER;
        self.yields && (claim == FIGURE || claim > SIGN / 2 && is_in_front && !is_own)
    }
}

/// A lantern's light from some direction on the ground, under the moon.
pub fn lighting(lantern: Light, towards: Place) -> drawing::Light {
    let Place(east, south) = towards.unit();
    let front = 0.6 + 0.3 * south;
    let length = (0.64 * east * east + 0.04 + front * front).sqrt();
    let linear = lantern * lantern;
    drawing::Light {
        lantern: [linear.0, linear.1, linear.2],
        towards: [0.8 * east / length, 0.2 / length, front / length],
        ..drawing::Light::MOONLIT
    }
}
