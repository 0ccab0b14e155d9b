//! The picture behind the menus: firs under the stars, and a lantern on the trail.

use ratatui::layout::Rect;

use super::{Fir, paint};
use crate::picture::canvas::Canvas;
use crate::picture::scatter;
use crate::picture::theme::Colour;

/// Paints the whole screen. No tree stands within `clearing_half_width` columns of its middle.
pub fn night_forest(canvas: &mut Canvas, glade: u16) {
    let night = Night::new(canvas.area(), glade.into());
    paint(canvas, canvas.area(), |x, y| night.pixel(x, y));
}

/// Sizes are in pixels.
struct Night {
    width: f64,
    height: f64,
    /// For each column, the firs that overlap it, each with its layer. Layer 0 is the nearest of three.
    firs: Vec<Vec<(usize, Fir)>>,
}

impl Night {
    fn new(screen: Rect, glade: f64) -> Self {
        let (width, height) = (f64::from(screen.width), 2.0 * f64::from(screen.height.saturating_sub(1)));
        let column = |x| (0..3).flat_map(move |rank| firs(rank, f64::from(x) - width / 2.0, height, glade)).collect();
        Self { width, height, firs: (0..screen.width).map(column).collect() }
    }

    fn pixel(&self, x: i32, y: i32) -> Colour {
        let (across, down) = (f64::from(x) - self.width / 2.0, f64::from(y));
        let horizon = self.height - 9.0;
        let lantern = (1.0 - ((across / 2.6).powi(2) + (self.height - 4.0 - down).powi(2)).sqrt() / 13.0).max(0.0);
        let glow = |colour: Colour, most: f64| {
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
        let is_star = scatter(x, y, 7).is_multiple_of(150) && across.abs() > 28.0;
        let sky = Colour::new(0x06_0812, Colour::BLACK)
            .towards(Colour::new(0x22_3052, 0), (down / horizon * 10.0) as u32 * 10);
        if is_star { sky.towards(Colour::new(0xc8_d4ff, 0), 45) } else { sky }
    }
}

/// The firs of one layer that stand near enough to a column to overlap it.
fn firs(rank: i32, across: f64, height: f64, glade: f64) -> impl Iterator<Item = (usize, Fir)> {
    let (spacing, foot) = (f64::from(15 - 4 * rank), height - f64::from(4 * rank));
    let nearest = (across / spacing).round() as i32;
    (nearest - 1..=nearest + 1).filter_map(move |tree| {
        let whim = |salt| f64::from(scatter(tree, rank, salt) % 100) / 100.0;
        let trunk = (f64::from(tree) + 0.5 * whim(0) - 0.25) * spacing;
        let clear_by = trunk.abs() - glade - f64::from(2 - rank) * 4.0;
        let tall = (height * (0.75 - 0.1 * f64::from(rank)) * (0.7 + 0.4 * whim(1))).min(14.0 + clear_by * 1.8);
        (clear_by > 0.0).then_some((rank as usize, Fir { tip: foot - tall, foot, from_trunk: (across - trunk).abs() }))
    })
}
