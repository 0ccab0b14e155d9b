//! The title's picture: the name over a night forest, with a lantern on the trail.
//!
//! It fits itself to the screen.

use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::ui::canvas::Canvas;
use crate::ui::scene::scatter;
use crate::ui::theme::Colour;
use crate::ui::widgets::paint;

const NAME: [&str; 4] = [
    "█   █ ▄▀▀▀▄ ▄▀▀▀▄ █▀▀▀▄ █     ▄▀▀▀▄ █▄  █ █▀▀▀▄ ▄▀▀▀▀",
    "█ ▄ █ █   █ █   █ █   █ █     █▄▄▄█ █ █ █ █   █ ▀▄▄▄ ",
    "█▄▀▄█ █   █ █   █ █   █ █     █   █ █  ▀█ █   █     █",
    "▀   ▀  ▀▀▀   ▀▀▀  ▀▀▀▀  ▀▀▀▀▀ ▀   ▀ ▀   ▀ ▀▀▀▀  ▀▀▀▀ ",
];
/// Half blocks have no stand-ins that keep the letters readable.
const NAME_IN_ASCII: [&str; 4] = [
    r"       ___   ___   __           _          __    ___ ",
    r"|   | |   | |   | |  \  |      / \  |\  | |  \  |___ ",
    r"| ^ | |   | |   | |   | |     |---| | \ | |   |     |",
    r"|/ \| |___| |___| |__/  |___  |   | |  \| |__/   ___|",
];
/// Half the width of the gap between the trees, in which the menu stands.
const GLADE: f64 = 18.0;

/// Paints the picture, and gives the row at which the menu begins.
pub fn draw(canvas: &mut Canvas) -> u16 {
    let (screen, theme, palette) = (canvas.area(), canvas.theme, canvas.palette);
    let night = Night::new(screen);
    paint(canvas, screen, |x, y| night.pixel(x, y));
    let top = screen.height.saturating_sub(20) / 3 + 1;
    for (text, row) in if theme.display.ascii { NAME_IN_ASCII } else { NAME }.into_iter().zip(0..) {
        let (left, ink) =
            (i32::from(screen.width / 2) - 26, theme.bold(palette.lantern.towards(palette.fire, 22 * u32::from(row))));
        for (glyph, x) in text.chars().zip(left..).filter(|&(glyph, _)| glyph != ' ') {
            canvas.put(screen, (x, (top + row).into()), glyph.encode_utf8(&mut [0; 4]), ink);
        }
    }
    canvas.line(
        Rect { y: top + 4, height: 1, ..screen },
        0,
        Line::from(canvas.span("Mind where you look.", palette.quiet)).centered(),
    );
    for (across, up, glyphs, colour) in [
        (-31, 7, "◉ ◉", palette.danger),
        (27, 4, "✿", palette.mind),
        (-21, 3, "✿", palette.mind),
        (0, 3, "@", palette.bone),
        (2, 3, "ö", palette.friend),
    ] {
        canvas.put(
            screen,
            (i32::from(screen.width / 2) + across, i32::from(screen.height) - up),
            glyphs,
            theme.bold(colour),
        );
    }
    top + 6
}

/// The scene, in pixels.
struct Night {
    width: f64,
    height: f64,
    /// For each column, the firs that reach into it, the nearest first.
    firs: Vec<Vec<Fir>>,
}

/// A fir, as one column has it.
struct Fir {
    /// 0 is the nearest of three.
    rank: usize,
    tip: f64,
    foot: f64,
    from_trunk: f64,
}

impl Fir {
    fn covers(&self, down: f64) -> bool {
        let from_tip = down - self.tip;
        // Each tier of branches starts narrower than the one above it ended.
        (self.tip..=self.foot).contains(&down)
            && self.from_trunk <= from_tip * 0.15 + f64::from(from_tip as u32 % 5) * 0.4 + 0.4
    }
}

impl Night {
    fn new(screen: Rect) -> Self {
        let (width, height) = (f64::from(screen.width), 2.0 * f64::from(screen.height.saturating_sub(1)));
        let column = |x| (0..3).flat_map(move |rank| firs(rank, f64::from(x) - width / 2.0, height)).collect();
        Self { width, height, firs: (0..screen.width).map(column).collect() }
    }

    fn pixel(&self, x: i32, y: i32) -> Colour {
        let (across, down) = (f64::from(x) - self.width / 2.0, f64::from(y));
        let horizon = self.height - 9.0;
        let lantern = (1.0 - ((across / 2.6).powi(2) + (self.height - 4.0 - down).powi(2)).sqrt() / 13.0).max(0.0);
        let glow = |colour: Colour, most: f64| {
            colour.towards(Colour::new(0xf0_a848, 0), (lantern * lantern * most / 6.0) as u32 * 6)
        };
        if let Some(fir) = self.firs[x as usize].iter().find(|fir| fir.covers(down)) {
            let (hex, basic) =
                [(0x03_0608, Colour::BLACK), (0x09_1418, Colour::GREEN), (0x12_222e, Colour::BLUE)][fir.rank];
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

/// The firs of a rank that stand near enough to a column to reach into it.
fn firs(rank: i32, across: f64, height: f64) -> impl Iterator<Item = Fir> {
    let (spacing, foot) = (f64::from(15 - 4 * rank), height - f64::from(4 * rank));
    let nearest = (across / spacing).round() as i32;
    (nearest - 1..=nearest + 1).filter_map(move |tree| {
        let whim = |salt| f64::from(scatter(tree, rank, salt) % 100) / 100.0;
        let trunk = (f64::from(tree) + 0.5 * whim(0) - 0.25) * spacing;
        let clear_by = trunk.abs() - GLADE - f64::from(2 - rank) * 4.0;
        let tall = (height * (0.75 - 0.1 * f64::from(rank)) * (0.7 + 0.4 * whim(1))).min(14.0 + clear_by * 1.8);
        (clear_by > 0.0).then_some(Fir {
            rank: rank as usize,
            tip: foot - tall,
            foot,
            from_trunk: (across - trunk).abs(),
        })
    })
}
