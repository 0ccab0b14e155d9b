//! Draws the title screen's picture: the game's name over a forest at night.

use ratatui::layout::Rect;
use ratatui::text::Line;
use woodlands_output::render::canvas::Canvas;
use woodlands_output::render::menu_pictures::TitleLayout;
use woodlands_output::render::renderer_for;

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

/// Returns the area for the menu.
pub fn draw(canvas: &mut Canvas, saved: u32, has_seen_kneeling: bool) -> Rect {
    let TitleLayout { motto, has_name, menu } = renderer_for(canvas.theme).draw_title(canvas, saved, has_seen_kneeling);
    if !has_name {
        draw_name(canvas, motto);
    }
    let words = Line::from(canvas.span("Mind where you look.", canvas.palette.quiet));
    canvas.line(motto, 0, words.centered());
    menu
}

fn draw_name(canvas: &mut Canvas, above: Rect) {
    let screen = canvas.area();
    let theme = canvas.theme;
    let palette = canvas.palette;
    let rows = if theme.display.ascii { &NAME_IN_ASCII[..] } else { &NAME[..] };
    for (text, row) in rows.iter().zip(0..) {
        let y = i32::from(above.y) - rows.len() as i32 + row;
        let colour = palette.lantern.towards(palette.fire, 22 * row as u32);
        let style = if theme.display.ascii { theme.bold(colour).bg(theme.resolve(colour)) } else { theme.bold(colour) };
        for (glyph, x) in text.chars().zip(i32::from(above.x)..).filter(|&(glyph, _)| glyph != ' ') {
            canvas.put(screen, (x, y), glyph.encode_utf8(&mut [0; 4]), style);
        }
    }
}
