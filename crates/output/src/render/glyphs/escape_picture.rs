//! The end screen after an escape, in glyphs: the edge of the woods, and everyone who got out.

use ratatui::layout::Rect;

use super::menu_art;
use crate::render::canvas::Canvas;
use crate::render::menu_pictures::{Escape, EscapeSky};
use crate::render::theme::Colour;
use crate::render::{Fir, paint, position_hash};

const SHADE: Colour = Colour::new(0x08_0e10, Colour::BLACK);

pub fn draw(canvas: &mut Canvas, area: Rect, escape: Escape) {
    let sky = if escape.sky == EscapeSky::Moonlit { SkyColours::MOONLIT } else { SkyColours::DAWN };
    sky.draw(canvas, area);
    let palette = canvas.palette;
    let watcher = match escape.sky {
        EscapeSky::Moonlit => None,
        EscapeSky::Dawn => Some((area.height / 2, "◉ ◉", palette.danger)),
        EscapeSky::Kneeling => Some((3, "- -", palette.bone)),
    };
    if let Some((up, eyes, colour)) = watcher {
        let at = (i32::from(area.x + area.width / 10), i32::from(area.bottom()) - i32::from(up));
        canvas.put(area, at, eyes, canvas.theme.bold(colour));
    }
    menu_art::escaped(canvas, area, escape.saved, escape.party);
}

/// The colours for one time of day.
struct SkyColours {
    zenith: Colour,
    middle: Colour,
    horizon: Colour,
    disc: Colour,
    /// The height and the radius of the sun or moon, as fractions of the sky's height.
    disc_height: f64,
    radius: f64,
    field: Colour,
}

impl SkyColours {
    const DAWN: Self = Self {
        zenith: Colour::new(0x2a_2c5c, Colour::BLACK),
        middle: Colour::new(0xc8_6078, Colour::MAGENTA),
        horizon: Colour::new(0xff_b860, Colour::RED),
        disc: Colour::new(0xff_f2b8, Colour::YELLOW + Colour::BRIGHT),
        disc_height: 0.14,
        radius: 0.42,
        field: Colour::new(0x3c_4020, Colour::BLACK),
    };

    const MOONLIT: Self = Self {
        zenith: Colour::new(0x0a_1028, Colour::BLACK),
        middle: Colour::new(0x20_3460, Colour::BLUE),
        horizon: Colour::new(0x54_7ca0, Colour::BLUE),
        disc: Colour::new(0xe8_f0ff, Colour::WHITE + Colour::BRIGHT),
        disc_height: 0.62,
        radius: 0.2,
        field: Colour::new(0x16_2c2c, Colour::BLACK),
    };

    fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let width = f64::from(area.width);
        let height = 2.0 * f64::from(area.height);
        let firs: Vec<Vec<Fir>> =
            (0..area.width).map(|x| firs(f64::from(x) - (width / 2.0).floor(), width, height)).collect();
        let is_fir = |x: i32, y: i32| firs[x as usize].iter().any(|fir| fir.covers(y.into()));
        paint(
            canvas,
            area,
            |x, y| if is_fir(x, y) { SHADE.or_basic(Colour::GREEN) } else { self.pixel(x, y, width, height) },
        );
    }

    fn pixel(&self, x: i32, y: i32, width: f64, height: f64) -> Colour {
        let across = f64::from(x) - (width / 2.0).floor();
        let down = f64::from(y);
        let skyline = (height * 0.72).min(height - 7.0).max(1.0);
        if down >= skyline {
            let depth = (down - skyline) / (height - skyline);
            let is_trail = across.abs() < 1.5 + depth * 12.0;
            return self
                .field
                .towards(self.horizon, if is_trail { 34 } else { 8 })
                .towards(SHADE, stepped_percent(depth * 0.6));
        }
        let from_disc = libm::hypot(across, down - skyline * (1.0 - self.disc_height)) / skyline - self.radius;
        let hills = 0.09 + 0.05 * libm::sin(across / 6.0 + 4.4) + 0.04 * libm::sin(across / 15.0 + 4.0);
        let low = down / skyline;
        if low > 1.0 - hills {
            self.field.towards(self.middle, 40)
        } else if from_disc <= 0.0 {
            self.disc
        } else {
            let is_star = low < 0.35 && position_hash(x, y, 11).is_multiple_of(70);
            self.sky_colour(low).towards(self.disc, if is_star { 50 } else { stepped_percent(0.35 - from_disc * 0.6) })
        }
    }

    /// `low` runs from 0 at the top to 1 at the skyline.
    fn sky_colour(&self, low: f64) -> Colour {
        match low {
            ..0.3 => self.zenith.towards(self.middle, stepped_percent(low / 0.6)),
            ..0.6 => self.middle.towards(self.zenith, stepped_percent(1.0 - low / 0.6)),
            _ => self.horizon.towards(self.middle, stepped_percent((1.0 - low) / 0.4)),
        }
    }
}

/// Converts a fraction to a percentage in steps of 5, so that the picture has few colours.
fn stepped_percent(part: f64) -> u32 {
    (part.clamp(0.0, 1.0) * 20.0) as u32 * 5
}

/// The firs that reach into a column. They grow taller further into the woods on either side.
fn firs(across: f64, width: f64, height: f64) -> Vec<Fir> {
    const SPACING: f64 = 7.0;
    let into = across.abs() - width * 0.27;
    let nearest = (into / SPACING).round() as i32;
    let fir = |tree: i32| {
        let random = |salt| f64::from(position_hash(tree, (across < 0.0).into(), salt) % 100) / 100.0;
        let tall = height * (0.5 + 0.13 * f64::from(tree)).min(0.85) * (0.85 + 0.3 * random(0));
        Fir { tip: height - tall, foot: height, from_trunk: (into - f64::from(tree) * SPACING - random(1)).abs() }
    };
    ((nearest - 2).max(0)..=nearest + 2).map(fir).collect()
}
