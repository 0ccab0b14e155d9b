//! Colours: [`Rgb`] as they are stored, and [`Light`] for arithmetic.

use std::ops::{Add, AddAssign, Mul};

use serde::Deserialize;

use crate::render::theme::Colour;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub struct Rgb(pub u8, pub u8, pub u8);

impl Rgb {
    /// The colour of unknown ground where there is no mist.
    pub const NIGHT: Self = Self(4, 6, 11);

    #[inline]
    pub const fn light(self) -> Light {
        const STEP: f32 = 1.0 / 255.0;
        Light(self.0 as f32 * STEP, self.1 as f32 * STEP, self.2 as f32 * STEP)
    }

    pub fn towards(self, other: Self, part: f32) -> Self {
        self.light().towards(other.light(), part).rgb()
    }
}

/// A colour or a light. White is 1 in each primary, and a light may be brighter than that.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Light(pub f32, pub f32, pub f32);

impl Light {
    pub const NONE: Self = Self::grey(0.0);
    pub const WHITE: Self = Self::grey(1.0);

    #[inline]
    pub const fn grey(value: f32) -> Self {
        Self(value, value, value)
    }

    #[inline]
    pub fn rgb(self) -> Rgb {
        let byte = |value: f32| (value * 255.0 + 0.5) as u8;
        Rgb(byte(self.0), byte(self.1), byte(self.2))
    }

    #[inline]
    pub fn towards(self, other: Self, part: f32) -> Self {
        self * (1.0 - part) + other * part
    }

    #[inline]
    pub fn brightness(self) -> f32 {
        0.35 * self.0 + 0.5 * self.1 + 0.15 * self.2
    }

    /// Two lights together are little brighter than the stronger, or they would glare where they cross.
    #[inline]
    pub fn joined(self, other: Self) -> Self {
        let join = |a: f32, b: f32| if a > b { a + 0.25 * b } else { b + 0.25 * a };
        Self(join(self.0, other.0), join(self.1, other.1), join(self.2, other.2))
    }

    /// How a colour looks under the moon, which takes most of its hue away.
    #[inline]
    pub fn moonlit(self, moon: Self) -> Self {
        Self::grey(self.brightness()).towards(self, 0.4) * moon
    }

    /// The palette's colours are pale, to be read as text. A picture needs more of their hue.
    pub fn vivid(self) -> Self {
        let deep = self * self;
        deep * (self.0.max(self.1).max(self.2) / deep.0.max(deep.1).max(deep.2).max(0.01))
    }
}

impl From<Colour> for Light {
    fn from(colour: Colour) -> Self {
        Rgb(colour.rgb[0], colour.rgb[1], colour.rgb[2]).light()
    }
}

impl From<(u8, u8, u8)> for Light {
    fn from((red, green, blue): (u8, u8, u8)) -> Self {
        Rgb(red, green, blue).light()
    }
}

impl Add for Light {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1, self.2 + other.2)
    }
}

impl AddAssign for Light {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Mul for Light {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        Self(self.0 * other.0, self.1 * other.1, self.2 * other.2)
    }
}

impl Mul<f32> for Light {
    type Output = Self;

    #[inline]
    fn mul(self, by: f32) -> Self {
        Self(self.0 * by, self.1 * by, self.2 * by)
    }
}
