//! The title's picture: the name over the night forest, and who is in it.

use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::picture::canvas::Canvas;
use crate::picture::vignettes;
use crate::rules::EnemyKind::{FlowerTrap, Watcher};
use crate::rules::EnemyState::{Idle, Pursuing};
use crate::ui::widgets::night_forest;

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
const GLADE: u16 = 18;

/// Paints the picture, and gives the row at which the menu begins.
pub fn draw(canvas: &mut Canvas) -> u16 {
    let (screen, palette) = (canvas.area(), canvas.palette);
    night_forest(canvas, GLADE);
    if canvas.theme.has_pixels {
        draw_sprites(canvas);
    } else {
        draw_glyphs(canvas);
    }
    let motto = Rect { y: screen.height.saturating_sub(20) / 3 + 5, height: 1, ..screen };
    draw_name(canvas, motto.y.into());
    canvas.line(motto, 0, Line::from(canvas.span("Mind where you look.", palette.quiet)).centered());
    motto.y + 2
}

fn draw_sprites(canvas: &mut Canvas) {
    let (screen, palette) = (canvas.area(), canvas.palette);
    let zoom = 1 + i32::from(screen.height >= 36 && screen.width >= 120);
    let foot = Rect { y: screen.height - 1 - 9 * zoom as u16, height: 9 * zoom as u16, ..screen };
    vignettes::over(canvas, foot, |bitmap| {
        let lurking = [(Watcher, Pursuing, (-62, -10)), (FlowerTrap, Idle, (54, -5)), (FlowerTrap, Idle, (-42, -3))];
        for (kind, state, (x, y)) in lurking {
            vignettes::creature(kind, state, palette, kind == Watcher)
                .zoomed(zoom)
                .draw(bitmap, (x * (zoom + 2) / 3, y * zoom));
        }
        vignettes::travellers(bitmap, (0, -5 * zoom), 1, palette, zoom);
    });
}

fn draw_glyphs(canvas: &mut Canvas) {
    let (screen, palette) = (canvas.area(), canvas.palette);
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
