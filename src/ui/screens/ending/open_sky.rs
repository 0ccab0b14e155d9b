//! The picture of an escape: the edge of the woods, and everyone who came out of them.

use ratatui::layout::Rect;

use crate::ui::canvas::Canvas;
use crate::ui::scene::scatter;
use crate::ui::theme::Colour;
use crate::ui::widgets::paint;

/// The colours of an hour.
pub struct Sky {
    zenith: Colour,
    middle: Colour,
    horizon: Colour,
    disc: Colour,
    /// How high the sun or the moon stands, and its radius, as parts of the sky's height.
    climb: f64,
    radius: f64,
    field: Colour,
}

impl Sky {
    pub const DAWN: Self = Self {
        zenith: Colour::new(0x2a_2c5c, Colour::BLACK),
        middle: Colour::new(0xc8_6078, Colour::MAGENTA),
        horizon: Colour::new(0xff_b860, Colour::RED),
        disc: Colour::new(0xff_f2b8, Colour::YELLOW + Colour::BRIGHT),
        climb: 0.14,
        radius: 0.42,
        field: Colour::new(0x3c_4020, Colour::BLACK),
    };

    pub const MOONLIT: Self = Self {
        zenith: Colour::new(0x0a_1028, Colour::BLACK),
        middle: Colour::new(0x20_3460, Colour::BLUE),
        horizon: Colour::new(0x54_7ca0, Colour::BLUE),
        disc: Colour::new(0xe8_f0ff, Colour::WHITE + Colour::BRIGHT),
        climb: 0.62,
        radius: 0.2,
        field: Colour::new(0x16_2c2c, Colour::BLACK),
    };

    pub fn draw(&self, canvas: &mut Canvas, area: Rect, saved: u32) {
        let (width, height) = (f64::from(area.width), 2.0 * f64::from(area.height));
        paint(canvas, area, |x, y| self.pixel(x, y, width, height));
        let (theme, palette) = (canvas.theme, canvas.palette);
        let (x, y) = (i32::from(area.x + area.width / 2), i32::from(area.bottom()) - 2);
        canvas.put(area, (x, y), "@", theme.bold(palette.bone));
        // They stand on either side by turns, twenty to a row.
        for index in 0..saved.min(60) as i32 {
            let (across, down) = ((index % 20 / 2 + 1) * [2, -2][index as usize % 2], [0, 1, -1][index as usize / 20]);
            canvas.put(area, (x + across, y + down), "ö", theme.bold(palette.friend));
        }
    }

    fn pixel(&self, x: i32, y: i32, width: f64, height: f64) -> Colour {
        let (across, down) = (f64::from(x) - (width / 2.0).floor(), f64::from(y));
        let skyline = (height * 0.72).min(height - 7.0).max(1.0);
        if is_fir(across.abs() - width * 0.27, down, height, x < (width / 2.0) as i32) {
            return Colour::new(0x08_0e10, Colour::GREEN);
        }
        if down >= skyline {
            let (depth, shade) = ((down - skyline) / (height - skyline), Colour::new(0x08_0e10, Colour::BLACK));
            let is_trail = across.abs() < 1.5 + depth * 12.0;
            return self.field.towards(self.horizon, if is_trail { 34 } else { 8 }).towards(shade, band(depth * 0.6));
        }
        let from_disc = across.hypot(down - skyline * (1.0 - self.climb)) / skyline - self.radius;
        let hills = 0.09 + 0.05 * (across / 6.0 + 4.4).sin() + 0.04 * (across / 15.0 + 4.0).sin();
        let low = down / skyline;
        let air = if low < 0.3 {
            self.zenith.towards(self.middle, band(low / 0.6))
        } else if low < 0.6 {
            self.middle.towards(self.zenith, band(1.0 - low / 0.6))
        } else {
            self.horizon.towards(self.middle, band((1.0 - low) / 0.4))
        };
        match () {
            () if low > 1.0 - hills => self.field.towards(self.middle, 40),
            () if from_disc <= 0.0 => self.disc,
            () if low < 0.35 && scatter(x, y, 11).is_multiple_of(70) => air.towards(self.disc, 50),
            () => air.towards(self.disc, band(0.35 - from_disc * 0.6)),
        }
    }
}

/// A part of one as a percentage, in steps, so that the picture has few colours.
fn band(part: f64) -> u32 {
    (part.clamp(0.0, 1.0) * 20.0) as u32 * 5
}

/// Whether a pixel, `into` the woods from their edge, is in a fir. They grow taller further in.
fn is_fir(into: f64, down: f64, height: f64, is_west: bool) -> bool {
    const SPACING: f64 = 7.0;
    let nearest = (into / SPACING).round() as i32;
    (nearest - 1..=nearest + 1).filter(|&tree| tree >= 0).any(|tree| {
        let whim = |salt| f64::from(scatter(tree, is_west.into(), salt) % 100) / 100.0;
        let tall = height * (0.5 + 0.13 * f64::from(tree)).min(0.85) * (0.85 + 0.3 * whim(0));
        let from_tip = down - (height - tall);
        let half_width = from_tip * 0.15 + from_tip % 4.0 * 0.4;
        from_tip >= 0.0 && (into - f64::from(tree) * SPACING - whim(1)).abs() <= half_width + 0.5
    })
}
