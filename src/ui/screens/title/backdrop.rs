//! Draws the title screen's picture: the game's name over a forest at night.

use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::render::canvas::Canvas;
use crate::render::renderer_for;
use crate::ui::widgets::forest_backdrop;

const NAME: [&str; 4] = [
    "█   █ ▄▀▀▀▄ ▄▀▀▀▄ █▀▀▀▄ █     ▄▀▀▀▄ █▄  █ █▀▀▀▄ ▄▀▀▀▀",
    "█ ▄ █ █   █ █   █ █   █ █     █▄▄▄█ █ █ █ █   █ ▀▄▄▄ ",
    "█▄▀▄█ █   █ █   █ █   █ █     █   █ █  ▀█ █   █     █",
    "▀   ▀  ▀▀▀   ▀▀▀  ▀▀▀▀  ▀▀▀▀▀ ▀   ▀ ▀   ▀ ▀▀▀▀  ▀▀▀▀ ",
];
/// A separate version, because replacing the half blocks one by one makes the letters unreadable.
const NAME_IN_ASCII: [&str; 5] = [
    "#   #  ###   ###  ####  #      ###  #   # ####   ####",
    "#   # #   # #   # #   # #     #   # ##  # #   # #    ",
    "# # # #   # #   # #   # #     ##### # # # #   #  ### ",
    "## ## #   # #   # #   # #     #   # #  ## #   #     #",
    "#   #  ###   ###  ####  ##### #   # #   # ####  #### ",
];
/// Half the width of the gap between the trees, in which the menu stands.
const CLEARING_HALF_WIDTH: u16 = 24;

/// Returns the row at which the menu begins.
pub fn draw(canvas: &mut Canvas, saved: u32) -> u16 {
    let screen = canvas.area();
    let palette = canvas.palette;
    forest_backdrop(canvas, CLEARING_HALF_WIDTH);
    renderer_for(canvas.theme).draw_title_figures(canvas, saved);
    let motto = Rect { y: screen.height.saturating_sub(20) / 3 + 5, height: 1, ..screen };
    draw_name(canvas, motto.y.into());
    canvas.line(motto, 0, Line::from(canvas.span("Mind where you look.", palette.quiet)).centered());
    motto.y + 2
}

fn draw_name(canvas: &mut Canvas, above: i32) {
    let screen = canvas.area();
    let theme = canvas.theme;
    let palette = canvas.palette;
    let rows = if theme.display.ascii { &NAME_IN_ASCII[..] } else { &NAME[..] };
    for (text, row) in rows.iter().zip(0..) {
        let y = above - rows.len() as i32 + row;
        let colour = palette.lantern.towards(palette.fire, 22 * row as u32);
        let style = if theme.display.ascii { theme.bold(colour).bg(theme.resolve(colour)) } else { theme.bold(colour) };
        for (glyph, x) in text.chars().zip(i32::from(screen.width / 2) - 26..).filter(|&(glyph, _)| glyph != ' ') {
            canvas.put(screen, (x, y), glyph.encode_utf8(&mut [0; 4]), style);
        }
    }
}
