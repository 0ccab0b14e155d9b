//! Colour arithmetic for pixels.

use serde::Deserialize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub struct Rgb(pub u8, pub u8, pub u8);

/// How much of each primary falls on something. At 255 it shows its own colour.
pub type Illumination = [u16; 3];

impl Rgb {
    /// The colour of unknown ground.
    pub const NIGHT: Self = Self(4, 6, 11);
    pub const WHITE: Self = Self(255, 255, 255);

    #[inline]
    fn zip_channels(self, other: [i32; 3], combine: impl Fn(i32, i32) -> i32) -> Self {
        let channel = |own: u8, other| combine(own.into(), other).clamp(0, 255) as u8;
        Self(channel(self.0, other[0]), channel(self.1, other[1]), channel(self.2, other[2]))
    }

    #[inline]
    pub fn channels(self) -> [i32; 3] {
        [self.0.into(), self.1.into(), self.2.into()]
    }

    /// `share` of the way to another, out of 256.
    #[inline]
    pub fn blend(self, other: Self, share: i32) -> Self {
        self.zip_channels(other.channels(), |own, other| own + (((other - own) * share) >> 8))
    }

    pub fn towards(self, other: Self, part: f32) -> Self {
        self.blend(other, (part * 256.0) as i32)
    }

    pub fn times(self, brightness: f32) -> Self {
        self.zip_channels([(brightness * 256.0) as i32; 3], |own, by| (own * by) >> 8)
    }

    #[inline]
    pub fn plus(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0), self.1.saturating_add(other.1), self.2.saturating_add(other.2))
    }

    /// A light of this colour, at a strength out of 256.
    #[inline]
    pub fn at_strength(self, strength: u32) -> Illumination {
        let channel = |own: u8| ((u32::from(own) * strength) >> 8) as u16;
        [channel(self.0), channel(self.1), channel(self.2)]
    }

    /// How it looks under the moon, which takes most of a colour away.
    pub fn moonlit(self, moon: Self) -> Self {
        let grey = ((90 * u32::from(self.0) + 128 * u32::from(self.1) + 38 * u32::from(self.2)) >> 8) as u8;
        Self(grey, grey, grey).blend(self, 64).zip_channels(moon.channels(), |own, moon| own * moon / 255)
    }

    /// How it looks in `light`. `unlit` is how it looks without, and fades out as the light grows.
    #[inline]
    pub fn lit(self, light: Illumination, unlit: Self) -> Self {
        let drowned = (2 * i32::from(light[0].max(light[1]))).min(256);
        let lit =
            self.zip_channels([light[0].into(), light[1].into(), light[2].into()], |own, light| (own * light) >> 8);
        lit.plus(unlit.blend(Self::NIGHT, drowned))
    }
}

impl From<crate::render::theme::Colour> for Rgb {
    fn from(colour: crate::render::theme::Colour) -> Self {
        Self(colour.rgb[0], colour.rgb[1], colour.rgb[2])
    }
}

impl From<(u8, u8, u8)> for Rgb {
    fn from((red, green, blue): (u8, u8, u8)) -> Self {
        Self(red, green, blue)
    }
}

pub fn sum(a: Illumination, b: Illumination) -> Illumination {
    [a[0].saturating_add(b[0]), a[1].saturating_add(b[1]), a[2].saturating_add(b[2])]
}

/// Where cones cross, their colours mix and do not glare.
#[inline]
pub fn brightest(a: Illumination, b: Illumination) -> Illumination {
    [a[0].max(b[0]), a[1].max(b[1]), a[2].max(b[2])]
}
