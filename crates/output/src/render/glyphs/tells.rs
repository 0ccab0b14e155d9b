//! Draws each creature's tell in glyphs, on the ground that it threatens.

use woodlands_core::common::Ground;
use woodlands_core::grid::{Point, Studs};

use super::figure_styles::{ghost_style, highlight_style};
use super::sense_tells;
use super::tell_style::{DARK_RED, TellColours, is_bare, squares_around, threatened_background};
use crate::render::arrows::arrow_between;
use crate::render::camera::Square;
use crate::render::map_canvas::MapCanvas;
use crate::render::position_hash;
use crate::render::scene::{TellFigure, TellShape, ThreadFigure, ThreadLook};

pub fn draw(map: &mut MapCanvas) {
    let scene = map.scene;
    let theme = map.canvas.theme;
    for tell in &scene.tells {
        match &tell.shape {
            TellShape::Circle(ink) => circle(map, tell.at, tell.radius, TellColours::of(theme, *ink)),
            TellShape::Leaves => falling_leaves(map, tell),
            TellShape::Cracks => cracks(map, tell),
            TellShape::Motes(ink) => sense_tells::motes(map, tell, *ink),
            TellShape::Stare(sight, ink) => sense_tells::stare(map, tell, sight, *ink),
            TellShape::Earshot { is_quiet } => sense_tells::earshot(map, tell, *is_quiet),
            TellShape::Thread(figure) => thread(map, figure),
        }
    }
    way_to_refuge(map);
}

/// Tints the ground that will be struck, and rings it with marks for those who see no tint.
fn circle(map: &mut MapCanvas, centre: Point, radius: Studs, colours: TellColours) {
    let theme = map.canvas.theme;
    let ground = &map.scene.ground;
    let camera = map.camera;
    // By the cell, as the player is drawn, and with half a column to spare, so that standing outside it is safe.
    let radius = radius + Studs(camera.row_height().0 / 4);
    let is_inside = |place: (i32, i32)| camera.point_at(place).is_within(radius, centre);
    for square in squares_around(map, centre, radius) {
        for (x, y) in square.cells().into_iter().filter(|&place| is_inside(place)) {
            let Some(cell) = map.canvas.cell(camera.area, (x, y)) else { continue };
            cell.set_bg(colours.paper);
            if is_bare(ground, square) && ![(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)].into_iter().all(is_inside) {
                map.put((x, y), if theme.has_shades() { "·" } else { "!" }, theme.bold(colours.ring));
            }
        }
    }
}

/// Cracks run exactly as far as the snare's trigger radius.
fn cracks(map: &mut MapCanvas, tell: &TellFigure) {
    let ground = &map.scene.ground;
    let theme = map.canvas.theme;
    let palette = map.canvas.palette;
    let (left, row) = map.camera.middle(tell.at.tile());
    let lit = theme
        .ink(palette.warning.towards(palette.fire, 50).or_basic(palette.fire.basic))
        .bg(threatened_background(theme, palette.fire, DARK_RED));
    let remembered = theme.ink(palette.warning.towards(palette.memory, 45)).bg(theme.resolve(palette.night));
    let is_cracked = |square: &Square| {
        square.centre.is_within(tell.radius, tell.at) && ground.is_known(square.tile) && is_bare(ground, *square)
    };
    for square in squares_around(map, tell.at, tell.radius).filter(is_cracked) {
        let style = if tell.is_seen && ground.can_make_out(square.tile) { lit } else { remembered };
        for (x, y) in square.cells() {
            map.put((x, y), crack(2 * (x - left) - 1, y - row), style);
        }
    }
}

/// The glyph of a star of cracks, so many half columns and rows from its middle.
fn crack(across: i32, down: i32) -> &'static str {
    let spoke = if (across < 0) == (down < 0) { "╲" } else { "╱" };
    match (across.abs(), down.abs()) {
        (_, 0) => "─",
        (1, 1) => spoke,
        (1, _) if (across < 0) == (down < 0) => "│",
        (across, down) if across == 4 * down - 1 => spoke,
        _ => " ",
    }
}

/// A line of strokes that slope as the thread does.
fn thread(map: &mut MapCanvas, figure: &ThreadFigure) {
    let ground = &map.scene.ground;
    let theme = map.canvas.theme;
    let palette = map.canvas.palette;
    let Point { x, y } = figure.line.1 - figure.line.0;
    let stroke = match () {
        () if 3 * x.abs() < y.abs() => "│",
        () if 3 * y.abs() < x.abs() => "─",
        () if (x < 0) == (y < 0) => "╲",
        () => "╱",
    };
    let mut points = figure.points(Studs(map.camera.row_height().0 / 3), ground);
    // Two strokes in a row would read as two threads.
    points.dedup_by(|one, next| stroke != "─" && map.camera.cell(one.0).1 == map.camera.cell(next.0).1);
    for (at, look) in points {
        let (glyph, style) = match look {
            ThreadLook::Remembered => (stroke, ghost_style(theme, palette.bone)),
            ThreadLook::Plain => (stroke, highlight_style(theme, palette.friend)),
            ThreadLook::Glint => (stroke, highlight_style(theme, palette.bone)),
            ThreadLook::Ember => ("✸", highlight_style(theme, palette.warning)),
            ThreadLook::Taut => (stroke, highlight_style(theme, palette.danger)),
        };
        map.put(map.camera.cell(at), glyph, style);
    }
}

/// Leaves drift down over all the lit ground on which a step would wake what hangs above.
fn falling_leaves(map: &mut MapCanvas, tell: &TellFigure) {
    let ground = &map.scene.ground;
    let theme = map.canvas.theme;
    let beat = map.scene.beat(6);
    let is_beneath = |square: &Square| {
        square.centre.is_within(tell.radius, tell.at) && tell.shows_on(square.tile, ground) && is_bare(ground, *square)
    };
    for square in squares_around(map, tell.at, tell.radius).filter(is_beneath) {
        // A row lower and a beat later is the same leaf.
        let leaf = position_hash(square.index.col, square.index.row - beat as i32, 3);
        if leaf.is_multiple_of(1 + map.camera.zoom as u32) {
            let ink = [theme.palette.warning, theme.palette.lantern][leaf as usize / 6 % 2]
                .or_basic(theme.palette.fire.basic);
            map.put(square.cells()[square.index.row as usize % 2], ["♠", "•"][leaf as usize / 12 % 2], theme.bold(ink));
        }
    }
}

/// Arrows along the way to the nearest hiding place, seen before or not.
fn way_to_refuge(map: &mut MapCanvas) {
    let way = map.scene.way_to_refuge;
    let theme = map.canvas.theme;
    for step in way.windows(2).skip(1) {
        map.put(
            map.camera.middle(step[0]),
            arrow_between(step[0].centre(), step[1].centre()),
            theme.bold(theme.palette.good),
        );
    }
    if let Some(&refuge) = way.last() {
        let is_bush = map.scene.ground.at(refuge) == Some(Ground::Bush);
        map.put(map.camera.middle(refuge), if is_bush { "%%" } else { "(O" }, theme.banner(theme.palette.good));
    }
}
