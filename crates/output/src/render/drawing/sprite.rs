//! A drawing at one size and in one pose, and how light falls on it.
//!
//! Light is linear. A byte `b` of a screen colour stands for `(b / 255)²`.

use serde::Deserialize;

/// The brightest glow that a texel can hold.
pub(super) const FULL_GLOW: f32 = 4.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Texel {
    pub colour: [u8; 3],
    pub cover: u8,
    /// The surface's normal, out of 127: to the right, down, and towards the viewer.
    pub normal: [i8; 3],
    pub gloss: u8,
    /// How much of the moon it catches, at the figure's upper edges.
    pub rim: u8,
    pub glow: [u8; 3],
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Light {
    pub lantern: [f32; 3],
    /// The way to the lantern, as a unit: to the right, down, and towards the viewer.
    pub towards: [f32; 3],
    pub ambient: [f32; 3],
    /// The light on a figure's rim.
    pub moon: [f32; 3],
}

impl Light {
    /// No lantern.
    pub const MOONLIT: Self =
        Self { lantern: [0.0; 3], towards: [0.0, 0.0, 1.0], ambient: [0.1, 0.13, 0.2], moon: [0.4, 0.56, 0.9] };
    /// A lantern at the viewer's left hand, for menus.
    pub const PORTRAIT: Self = Self { lantern: [1.25, 1.0, 0.7], towards: [-0.6, -0.1, 0.79], ..Self::MOONLIT };
    /// A lantern that has been dropped, and shines up into a face.
    pub const CLOSE_UP: Self = Self {
        lantern: [1.15, 0.8, 0.48],
        towards: [-0.55, 0.68, 0.48],
        ambient: [0.02, 0.03, 0.055],
        ..Self::MOONLIT
    };
}

#[inline]
fn linear(byte: u8) -> f32 {
    let share = f32::from(byte) * (1.0 / 255.0);
    share * share
}

/// Three values, such as a colour's channels. The compiler does not inline `array::from_fn` or `map` in a pixel loop.
#[inline]
pub fn triple<T>(each: impl Fn(usize) -> T) -> [T; 3] {
    [each(0), each(1), each(2)]
}

impl Texel {
    #[inline]
    pub fn opacity(self) -> f32 {
        f32::from(self.cover) * (1.0 / 255.0)
    }

    /// The light that it gives, even in the dark and beyond the figure's edge.
    #[inline]
    pub fn glow(self) -> [f32; 3] {
        triple(|channel| FULL_GLOW * linear(self.glow[channel]))
    }

    /// The light that its surface throws back.
    #[inline]
    pub fn shade(self, light: &Light) -> [f32; 3] {
        let [right, down, front] = triple(|axis| f32::from(self.normal[axis]) * (1.0 / 127.0));
        let facing = right * light.towards[0] + down * light.towards[1] + front * light.towards[2];
        // Light wraps a little way round, as it does on cloth and skin.
        let wrapped = (0.8 * facing + 0.2).max(0.0);
        let diffuse = wrapped * (0.4 + 0.6 * wrapped);
        let mirrored = (2.0 * facing * front - light.towards[2]).max(0.0);
        let tight = mirrored * mirrored * mirrored * mirrored;
        let glint = (tight * tight) * (tight * tight) * 0.8 * linear(self.gloss);
        let sky = 0.75 - 0.45 * down;
        // A lantern drowns the rim, so that a dark figure stays dark against lit ground.
        let rim = f32::from(self.rim) * (1.0 / 255.0) * (1.0 - 0.7 * light.lantern[1]).max(0.2);
        triple(|channel| {
            let own = linear(self.colour[channel]);
            let lit = light.lantern[channel] * (own * diffuse + glint);
            lit + own * sky * light.ambient[channel] + rim * (0.1 + 0.45 * own) * light.moon[channel]
        })
    }

    /// How it looks in `light`, in front of `under`.
    #[inline]
    pub fn over(self, under: [f32; 3], light: &Light) -> [f32; 3] {
        let opacity = self.opacity();
        let own = if self.cover == 0 { under } else { self.shade(light) };
        let glow = self.glow();
        triple(|channel| under[channel] + (own[channel] - under[channel]) * opacity + glow[channel])
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sprite {
    /// The offset of its first texel from the figure's feet, or from the corner of the box that was asked for.
    pub left: i32,
    pub top: i32,
    pub width: i32,
    pub height: i32,
    pub(super) texels: Vec<Texel>,
}

impl Sprite {
    /// The row that is `y` below its top.
    pub fn row(&self, y: i32) -> &[Texel] {
        &self.texels[(y * self.width) as usize..][..self.width as usize]
    }

    /// Each texel that covers or glows, after its offset to the right and down.
    pub fn texels(&self) -> impl Iterator<Item = (i32, i32, Texel)> {
        let row = move |y: i32| (self.left..).zip(self.row(y)).map(move |(x, &texel)| (x, self.top + y, texel));
        (0..self.height).flat_map(row).filter(|(_, _, texel)| texel.cover > 0 || texel.glow != [0; 3])
    }
}
