//! Draws the route map in glyphs: a tree for each leg, and roads between them.

use super::Tileset;
use crate::render::canvas::Canvas;
use crate::render::position_hash;
use crate::render::route_map::layout::{Emphasis, Grove, RouteLayout};
use crate::render::theme::Colour;

pub fn draw(canvas: &mut Canvas, layout: &RouteLayout, groves: &[Grove]) {
    let area = layout.area;
    let theme = canvas.theme;
    let palette = canvas.palette;
    if theme.has_shades() {
        draw_background(canvas, layout);
    }
    for (ends, emphasis) in layout.roads() {
        let (is_heavy, style) = match emphasis {
            Emphasis::Unreachable if !theme.has_shades() => continue,
            Emphasis::Unreachable => (false, theme.ink(palette.track.towards(palette.night, 30))),
            Emphasis::Reachable => (false, theme.ink(palette.memory.towards(palette.quiet, 20))),
            Emphasis::BeyondSelected => (false, theme.ink(palette.bark.towards(palette.night, 30))),
            Emphasis::Walked => (true, theme.bold(palette.fire)),
            Emphasis::Selected => (true, theme.bold(palette.lantern)),
        };
        for (cell, glyph) in strokes(ends) {
            canvas.put(area, cell, if is_heavy && glyph == "─" { "━" } else { glyph }, style);
        }
    }
    for (leg, (x, y), emphasis) in layout.legs() {
        let tileset = Tileset::of(groves[leg].look);
        let leaves = match emphasis {
            Emphasis::Unreachable => palette.memory,
            Emphasis::Reachable => tileset.leaves().towards(palette.night, 35).or_basic(Colour::GREEN),
            _ => tileset.leaves(),
        };
        for (text, row) in tileset.large_tree().iter().zip(0..) {
            canvas.put(area, (x - 2, y - 1 + row), text, theme.ink(leaves));
        }
    }
    if let Some((x, y)) = layout.current_cell() {
        canvas.put(area, (x - 2, y), " @▲ ", theme.bold(palette.fire));
        canvas.put(area, (x - 1, y), "@", theme.bold(palette.bone));
    }
}

/// A road runs level, then slantwise in the middle, straight up or down if it must, and level again.
fn strokes([from, to]: [(i32, i32); 2]) -> Vec<((i32, i32), &'static str)> {
    let drop = (to.1 - from.1).abs();
    let down = (to.1 - from.1).signum();
    let slanted = (drop - 1).clamp(0, (to.0 - from.0 - 5).max(0));
    let mut x = from.0 + (to.0 - from.0 - slanted + 1) / 2;
    let mut strokes = Vec::new();
    strokes.extend((from.0..x).map(|x| ((x, from.1), "─")));
    for row in 1..drop {
        let is_slanted = row <= slanted / 2 || drop - row <= slanted - slanted / 2;
        let glyph = if !is_slanted {
            "│"
        } else if down > 0 {
            "╲"
        } else {
            "╱"
        };
        strokes.push(((x, from.1 + down * row), glyph));
        x += i32::from(is_slanted);
    }
    strokes.extend((x..=to.0).map(|x| ((x, to.1), "─")));
    strokes
}

fn draw_background(canvas: &mut Canvas, layout: &RouteLayout) {
    let area = layout.area;
    let palette = canvas.palette;
    let is_clear =
        |x: i32, y: i32| layout.legs().all(|(_, leg, _)| (leg.0 - x).abs() > 6 || !(-1..=2).contains(&(y - leg.1)));
    for (x, y) in area.positions().map(|cell| (i32::from(cell.x), i32::from(cell.y))) {
        if x % 3 == 0 && position_hash(x, y, 5).is_multiple_of(5) && is_clear(x, y) {
            canvas.put(area, (x, y), "/\\", canvas.theme.ink(palette.memory.towards(palette.night, 62)));
        }
    }
}
