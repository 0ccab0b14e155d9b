//! The picture behind the menus, in glyphs: firs under the stars, and a lantern on the trail.

use ratatui::layout::Rect;

use crate::render::canvas::Canvas;
use crate::render::theme::Colour;
use crate::render::{Fir, paint, position_hash};

/// How many pixels the horizon is above the bottom.
const HORIZON: f64 = 9.0;
/// How many pixels the lantern's light reaches up and down.
const GLOW: f64 = 13.0;

/// Paints the whole screen. No tree stands within `clearing_half_width` columns of its middle.
pub fn forest_backdrop(canvas: &mut Canvas, clearing_half_width: u16) {
    let night = ForestBackdrop::new(canvas.area(), clearing_half_width.into());
    paint(canvas, canvas.area(), |x, y| night.pixel(x, y));
}

/// Sizes are in pixels.
struct ForestBackdrop {
    width: f64,
    height: f64,
    /// For each column, the firs that overlap it, each with its layer. Layer 0 is the nearest of three.
    firs: Vec<Vec<(usize, Fir)>>,
    /// The colour of the sky in each row.
    sky: Vec<Colour>,
}

impl ForestBackdrop {
    fn new(screen: Rect, clearing_half_width: f64) -> Self {
        let width = f64::from(screen.width);
        let height = 2.0 * f64::from(screen.height.saturating_sub(1));
        let column = |x| {
            (0..3).flat_map(move |rank| firs(rank, f64::from(x) - width / 2.0, height, clearing_half_width)).collect()
        };
        let sky_at = |y| {
            let tenths = (f64::from(y) / (height - HORIZON) * 10.0).min(10.0) as u32;
            Colour::new(0x06_0812, Colour::BLACK).towards(Colour::new(0x22_3052, 0), tenths * 10)
        };
        let sky = (0..2 * u32::from(screen.height)).map(sky_at).collect();
        Self { width, height, firs: (0..screen.width).map(column).collect(), sky }
    }

    fn pixel(&self, x: i32, y: i32) -> Colour {
        let across = f64::from(x) - self.width / 2.0;
        let down = f64::from(y);
        let horizon = self.height - HORIZON;
        let glow = |colour: Colour, most: f64| {
            let above_lantern = self.height - 4.0 - down;
            if above_lantern >= GLOW || across.abs() >= 2.6 * GLOW {
                return colour;
            }
            let lantern = (1.0 - ((across / 2.6).powi(2) + above_lantern.powi(2)).sqrt() / GLOW).max(0.0);
            colour.towards(Colour::new(0xf0_a848, 0), (lantern * lantern * most / 6.0) as u32 * 6)
        };
        if let Some(&(rank, _)) = self.firs[x as usize].iter().find(|(_, fir)| fir.covers(down)) {
            let (hex, basic) =
                [(0x03_0608, Colour::GREEN), (0x09_1418, Colour::BLUE), (0x12_222e, Colour::BLACK)][rank];
            return glow(Colour::new(hex, basic), 30.0);
        }
        if down > horizon {
            let is_trail = across.abs() < 1.0 + (down - horizon) * 1.5;
            return if is_trail {
                glow(Colour::new(0x24_1c14, Colour::YELLOW), 66.0)
            } else {
                glow(Colour::new(0x0a_140e, Colour::BLACK), 26.0)
            };
        }
        let is_star = across.abs() > 28.0 && position_hash(x, y, 7).is_multiple_of(150);
        let sky = self.sky[y as usize];
        if is_star { sky.towards(Colour::new(0xc8_d4ff, 0), 45) } else { sky }
    }
}

/// The firs of one layer that stand near enough to a column to overlap it.
fn firs(rank: i32, across: f64, height: f64, clearing_half_width: f64) -> impl Iterator<Item = (usize, Fir)> {
    let spacing = f64::from(15 - 4 * rank);
    let foot = height - f64::from(4 * rank);
    let nearest = (across / spacing).round() as i32;
    (nearest - 1..=nearest + 1).filter_map(move |tree| {
        let random = |salt| f64::from(position_hash(tree, rank, salt) % 100) / 100.0;
        let trunk = (f64::from(tree) + 0.5 * random(0) - 0.25) * spacing;
        let clear_by = trunk.abs() - clearing_half_width - f64::from(2 - rank) * 4.0;
        let tall = (height * (0.75 - 0.1 * f64::from(rank)) * (0.7 + 0.4 * random(1))).min(14.0 + clear_by * 1.8);
        let fir = Fir { tip: foot - tall, foot, from_trunk: (across - trunk).abs() };
        (clear_by > 0.0 && fir.is_within_reach()).then_some((rank as usize, fir))
    })
}
