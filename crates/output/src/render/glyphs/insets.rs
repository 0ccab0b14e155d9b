//! Draws the mouth of a hiding place, a flower's teeth and the face of what has the player's mind, in glyphs.
//! They go under all signs and figures, and leave out the ground that matters.

use ratatui::style::Style;
use woodlands_core::common::Ground;
use woodlands_game::client::TileLight;

use crate::render::map_canvas::MapCanvas;
use crate::render::scene::Hideout;
use crate::render::theme::Colour;

const LOG: [&str; 7] = [
    r"  _.-=========-._  ",
    r" //             \\ ",
    r"((               ))",
    r"((               ))",
    r"((               ))",
    r" \\,.  ,  .  ,.,// ",
    r"  `-===========-'  ",
];
const BUSH: [&str; 7] = [
    r"  ,)\(/)\(/)\(/(,  ",
    r" )/`           `\( ",
    r"(>               <)",
    r")>               <(",
    r"(>               <)",
    r" )\,.  ,  .  ,.,/( ",
    r"  `)/(\)/(\)/(\(`  ",
];
/// Two steps of a walk. They fill the rows inside the opening.
const LEGS: [[&str; 5]; 2] = [
    [r" \\  ||  //", r"  \\ || // ", r"  // ||  \\", r" //  ||  ||", r"/|\ /|\ /|\"],
    [r" ||  //  \\", r" || //    \\", r" || \\    //", r" ||  \\  // ", r"/|\  /|\/|\"],
];
const FACE: [&str; 11] = [
    r"   .-'''''-.   ",
    r"  /|/|' '|\|\  ",
    r" |/ __   __ \| ",
    r" || (◉) (◉) || ",
    r" ||  :   :  || ",
    r" |\  : ' :  /| ",
    r" | \ .---. / | ",
    r" ' | |   | | ' ",
    r"   | |   | |   ",
    r"   \ |   | /   ",
    r"    `.___.'    ",
];
/// The strength of the vignette from which the face shows.
const FACE_FROM: f64 = 0.35;
/// The columns of a tooth. It is half as many rows long.
const TOOTH_WIDTH: i32 = 8;

pub fn draw(map: &mut MapCanvas) {
    let effects = &map.scene.effects;
    if let Some(grip) = effects.grip {
        draw_teeth(map, grip);
    }
    if let Some(hideout) = effects.hideout {
        draw_hideout(map, hideout);
    }
}

/// It shows in the darkness that has closed in, so it is drawn after that. `is_dark` says which cells those are.
pub fn draw_face(map: &mut MapCanvas, strength: f64, style: Style, is_dark: impl Fn((i32, i32)) -> bool) {
    let area = map.camera.area;
    let top = i32::from(area.y + area.height / 2) - FACE.len() as i32 / 2;
    let is_player_right = map.camera.cell(map.scene.viewpoint).0 > i32::from(area.x + area.width * 3 / 5);
    let left = if is_player_right { i32::from(area.x) + 7 } else { i32::from(area.right()) - FACE[0].len() as i32 - 2 };
    for (row, y) in FACE.iter().zip(top..).filter(|_| strength >= FACE_FROM) {
        for (glyph, x) in row.chars().zip(left..) {
            if is_dark((x, y)) {
                map.put((x, y), glyph.encode_utf8(&mut [0; 4]), style);
            }
        }
    }
}

fn draw_hideout(map: &mut MapCanvas, hideout: Hideout) {
    let palette = map.canvas.palette;
    let (rim, colour) = if hideout.is_log { (LOG, palette.bark) } else { (BUSH, palette.good) };
    let width = rim[0].len() as i32;
    let left = i32::from(map.camera.area.right()) - width - 1;
    let top = i32::from(map.camera.area.y);
    let legs = LEGS[map.scene.beat(10) as usize % 2];
    let leg_at = |column: i32, row: usize| {
        let first = (0.5 * width as f32 * (1.0 + hideout.passer?.across)) as i32 - legs[0].len() as i32 / 2;
        legs.get(row.checked_sub(1)?)?.chars().nth(usize::try_from(column - first).ok()?).filter(|&it| it != ' ')
    };
    for (row, text) in rim.iter().enumerate() {
        for (glyph, column) in text.chars().zip(0..) {
            let leg = leg_at(column, row).filter(|_| (3..width - 3).contains(&column));
            let (glyph, colour) = leg.map_or((glyph, colour), |leg| (leg, palette.bone));
            put(map, (left + column, top + row as i32), glyph, colour);
        }
    }
}

/// `grip` runs from 0, with only the tips in sight, to 1.
fn draw_teeth(map: &mut MapCanvas, grip: f32) {
    let area = map.camera.area;
    let bone = map.canvas.palette.bone;
    let rows = 1 + (grip * (TOOTH_WIDTH / 2 - 1) as f32).round() as i32;
    for (from_edge, x) in (0..rows).flat_map(|row| (area.left()..area.right()).map(move |x| (row, i32::from(x)))) {
        let jaws = [
            (i32::from(area.top()) + from_edge, 0, ['\\', '/']),
            (i32::from(area.bottom()) - 1 - from_edge, 1, ['/', '\\']),
        ];
        for (y, jaw, [left, right]) in jaws {
            let column = (x + jaw * TOOTH_WIDTH / 2) % TOOTH_WIDTH - TOOTH_WIDTH / 2;
            let half_width = rows - from_edge;
            match column {
                _ if column == -half_width => put(map, (x, y), left, bone),
                _ if column == half_width - 1 => put(map, (x, y), right, bone),
                _ if (-half_width..half_width).contains(&column) => put(map, (x, y), ' ', bone),
                _ => {}
            }
        }
    }
}

fn put(map: &mut MapCanvas, cell: (i32, i32), glyph: char, colour: Colour) {
    let ground = &map.scene.ground;
    let tile = map.camera.point_at(cell).tile();
    let matters = |it: Ground| it.hides() || it == Ground::Goal || ground.light(tile) >= TileLight::Glow;
    if !ground.at(tile).is_some_and(matters) {
        let theme = map.canvas.theme;
        map.put(cell, glyph.encode_utf8(&mut [0; 4]), theme.ink(colour).bg(theme.resolve(theme.palette.night)));
    }
}
