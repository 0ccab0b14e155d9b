//! A colour that can be shown at any colour depth.

/// A true colour, with the one of the basic 16 that stands for it. No formula picks that well:
/// nearly all of a night forest is closest to black.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour {
    pub rgb: [u8; 3],
    pub basic: u8,
}

impl Colour {
    pub const BLACK: u8 = 0;
    pub const RED: u8 = 1;
    pub const GREEN: u8 = 2;
    pub const YELLOW: u8 = 3;
    pub const BLUE: u8 = 4;
    pub const MAGENTA: u8 = 5;
    pub const CYAN: u8 = 6;
    pub const WHITE: u8 = 7;
    /// Added to any of the above.
    pub const BRIGHT: u8 = 8;

    pub const fn new(hex: u32, basic: u8) -> Self {
        let [_, red, green, blue] = hex.to_be_bytes();
        Self { rgb: [red, green, blue], basic }
    }

    pub fn from_rgb((red, green, blue): (u8, u8, u8), basic: u8) -> Self {
        Self { rgb: [red, green, blue], basic }
    }

    /// A pale colour of this hue, light enough to read on any ground.
    pub fn petal(degrees: u16) -> Self {
        let channel = |peak: i32| {
            let off_peak = ((i32::from(degrees) - peak + 540) % 360 - 180).abs();
            (255 - (off_peak - 60).clamp(0, 60) * 95 / 60) as u8
        };
        let basic = if degrees % 360 < 90 { Self::YELLOW } else { Self::MAGENTA };
        Self { rgb: [channel(0), channel(120), channel(240)], basic: basic + Self::BRIGHT }
    }

    /// `percent` of the way to another colour. The basic colour stays this one's.
    pub fn towards(self, other: Self, percent: u32) -> Self {
        let mix =
            |index: usize| (u32::from(self.rgb[index]) * (100 - percent) + u32::from(other.rgb[index]) * percent) / 100;
        Self { rgb: std::array::from_fn(|index| mix(index) as u8), ..self }
    }

    pub fn or_basic(self, basic: u8) -> Self {
        Self { basic, ..self }
    }

    /// The nearest of the 240 colours that are the same in every terminal.
    pub fn indexed(self) -> u8 {
        let step = |value: u8| if value < 48 { 0 } else { (value.max(75) - 35) / 40 };
        let [red, green, blue] = self.rgb.map(step);
        let mean = self.rgb.iter().map(|&value| u32::from(value)).sum::<u32>() / 3;
        let cube = 16 + 36 * red + 6 * green + blue;
        let grey = 232 + (mean.saturating_sub(3) / 10).min(23) as u8;
        let error = |index| {
            Self::of_index(index).iter().zip(self.rgb).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum::<u32>()
        };
        if error(cube) <= error(grey) { cube } else { grey }
    }

    /// The usual value of an indexed colour.
    pub fn of_index(index: u8) -> [u8; 3] {
        const BASIC: [u32; 16] = [
            0x00_0000, 0xcd_3131, 0x0d_bc79, 0xe5_e510, 0x24_72c8, 0xbc_3fbc, 0x11_a8cd, 0xe5_e5e5, //
            0x66_6666, 0xf1_4c4c, 0x23_d18b, 0xf5_f543, 0x3b_8eea, 0xd6_70d6, 0x29_b8db, 0xff_ffff,
        ];
        match index {
            0..16 => Self::new(BASIC[usize::from(index)], index).rgb,
            16..232 => {
                [36, 6, 1].map(|place| (index - 16) / place % 6).map(|step| if step == 0 { 0 } else { 55 + 40 * step })
            }
            _ => [8 + 10 * (index - 232); 3],
        }
    }
}

/// WCAG's contrast ratio, from 1 to 21.
pub fn contrast(one: [u8; 3], other: [u8; 3]) -> f32 {
    let linear = |value: f32| if value <= 0.04045 { value / 12.92 } else { libm::powf((value + 0.055) / 1.055, 2.4) };
    let [one, other] = [one, other].map(|rgb| {
        let [red, green, blue] = rgb.map(|value| linear(f32::from(value) / 255.0));
        0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
    });
    one.max(other) / one.min(other)
}
