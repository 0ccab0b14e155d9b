//! The title's picture: the name over a night forest, with a lantern on the trail.

use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::ui::canvas::Canvas;
use crate::ui::scene::scatter;
use crate::ui::theme::Colour;
use crate::ui::widgets::{Fir, paint};

const NAME: [&str; 4] = [
    "█   █ ▄▀▀▀▄ ▄▀▀▀▄ █▀▀▀▄ █     ▄▀▀▀▄ █▄  █ █▀▀▀▄ ▄▀▀▀▀",
    "█ ▄ █ █   █ █   █ █   █ █     █▄▄▄█ █ █ █ █   █ ▀▄▄▄ ",
    "█▄▀▄█ █   █ █   █ █   █ █     █   █ █  ▀█ █   █     █",
    "▀   ▀  ▀▀▀   ▀▀▀  ▀▀▀▀  ▀▀▀▀▀ ▀   ▀ ▀   ▀ ▀▀▀▀  ▀▀▀▀ ",
];
/// Half blocks have no stand-ins that keep the letters readable.
const NAME_IN_ASCII: [&str; 5] = [
    "#   #  ###   ###  ####  #      ###  #   # ####   ####",
    "#   # #   # #   # #   # #     #   # ##  # #   # #    ",
    "# # # #   # #   # #   # #     ##### # # # #   #  ### ",
    "## ## #   # #   # #   # #     #   # #  ## #   #     #",
    "#   #  ###   ###  ####  ##### #   # #   # ####  #### ",
];
/// Half the width of the gap between the trees, in which the menu stands.
const GLADE: f64 = 18.0;

/// Paints the picture, and gives the row at which the menu begins.
pub fn draw(canvas: &mut Canvas) -> u16 {
    let (screen, palette) = (canvas.area(), canvas.palette);
    let night = Night::new(screen);
    paint(canvas, screen, |x, y| night.pixel(x, y));
    let motto = Rect { y: screen.height.saturating_sub(20) / 3 + 5, height: 1, ..screen };
    draw_name(canvas, motto.y.into());
    canvas.line(motto, 0, Line::from(canvas.span("Mind where you look.", palette.quiet)).centered());
    let figures = [
        (-31, 7, "◉ ◉", palette.danger),
        (27, 4, "✿", palette.mind),
        (-21, 3, "✿", palette.mind),
        (0, 3, "@", palette.bone),
        (2, 3, "ö", palette.friend),
    ];
    for (across, up, glyphs, colour) in figures {
        let at = (i32::from(screen.width / 2) + across, i32::from(screen.height) - up);
        canvas.put(screen, at, glyphs, canvas.theme.bold(colour));
    }
    motto.y + 2
}

fn draw_name(canvas: &mut Canvas, above: i32) {
    let (screen, theme, palette) = (canvas.area(), canvas.theme, canvas.palette);
    let rows = if theme.display.ascii { &NAME_IN_ASCII[..] } else { &NAME[..] };
    for (text, row) in rows.iter().zip(0..) {
        let (y, colour) = (above - rows.len() as i32 + row, palette.lantern.towards(palette.fire, 22 * row as u32));
        let style = if theme.display.ascii { theme.bold(colour).bg(theme.resolve(colour)) } else { theme.bold(colour) };
        for (glyph, x) in text.chars().zip(i32::from(screen.width / 2) - 26..).filter(|&(glyph, _)| glyph != ' ') {
            canvas.put(screen, (x, y), glyph.encode_utf8(&mut [0; 4]), style);
        }
    }
}

/// The scene, in pixels.
struct Night {
    width: f64,
    height: f64,
    /// For each column, the firs that reach into it, each with its rank. 0 is the nearest of three.
    firs: Vec<Vec<(usize, Fir)>>,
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
        if let Some(&(rank, _)) = self.firs[x as usize].iter().find(|(_, fir)| fir.covers(down)) {
            let (hex, basic) =
                [(0x03_0608, Colour::BLACK), (0x09_1418, Colour::GREEN), (0x12_222e, Colour::BLUE)][rank];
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
fn firs(rank: i32, across: f64, height: f64) -> impl Iterator<Item = (usize, Fir)> {
    let (spacing, foot) = (f64::from(15 - 4 * rank), height - f64::from(4 * rank));
    let nearest = (across / spacing).round() as i32;
    (nearest - 1..=nearest + 1).filter_map(move |tree| {
        let whim = |salt| f64::from(scatter(tree, rank, salt) % 100) / 100.0;
        let trunk = (f64::from(tree) + 0.5 * whim(0) - 0.25) * spacing;
        let clear_by = trunk.abs() - GLADE - f64::from(2 - rank) * 4.0;
        let tall = (height * (0.75 - 0.1 * f64::from(rank)) * (0.7 + 0.4 * whim(1))).min(14.0 + clear_by * 1.8);
        (clear_by > 0.0).then_some((rank as usize, Fir { tip: foot - tall, foot, from_trunk: (across - trunk).abs() }))
    })
}
