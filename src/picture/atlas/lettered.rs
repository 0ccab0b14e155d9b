//! The map in glyphs: dotted roads between a few of each leg's own trees.

use super::plot::{Plot, Prospect, along};
use crate::level::Look;
use crate::picture::canvas::Canvas;
use crate::picture::scatter;
use crate::picture::scene::Forest;
use crate::picture::theme::Colour;

pub fn draw(canvas: &mut Canvas, plot: &Plot, look_of: impl Fn(usize) -> Look) {
    let (area, theme, palette) = (plot.area, canvas.theme, canvas.palette);
    if theme.has_shades() {
        draw_wilderness(canvas, plot);
    }
    for (ends, prospect) in plot.roads() {
        let (glyph, style) = match prospect {
            Prospect::Forgone if !theme.has_shades() => continue,
            Prospect::Forgone => ("·", theme.ink(palette.track)),
            Prospect::Possible => ("·", theme.ink(palette.quiet)),
            Prospect::Beyond => ("·", theme.bold(palette.bark)),
            Prospect::Walked => ("•", theme.ink(palette.fire)),
            Prospect::Considered => ("•", theme.bold(palette.lantern)),
        };
        for cell in along(ends, (ends[1].0 - ends[0].0).abs().max(2 * (ends[1].1 - ends[0].1).abs())) {
            canvas.put(area, cell, glyph, style);
        }
    }
    for (leg, (x, y), prospect) in plot.legs() {
        let forest = Forest::of(look_of(leg));
        let leaves = match prospect {
            Prospect::Forgone => palette.memory,
            Prospect::Possible => forest.leaves().towards(palette.night, 35).or_basic(Colour::GREEN),
            _ => forest.leaves(),
        };
        for (text, row) in forest.large_tree().iter().zip(0..) {
            canvas.put(area, (x - 2, y - 1 + row), text, theme.ink(leaves));
        }
    }
    if let Some((x, y)) = plot.here() {
        canvas.put(area, (x - 2, y), " @▲ ", theme.bold(palette.fire));
        canvas.put(area, (x - 1, y), "@", theme.bold(palette.bone));
    }
}

fn draw_wilderness(canvas: &mut Canvas, plot: &Plot) {
    let (area, palette) = (plot.area, canvas.palette);
    let is_clear =
        |x: i32, y: i32| plot.legs().all(|(_, leg, _)| (leg.0 - x).abs() > 6 || !(-1..=2).contains(&(y - leg.1)));
    for (x, y) in area.positions().map(|cell| (i32::from(cell.x), i32::from(cell.y))) {
        if x % 3 == 0 && scatter(x, y, 5).is_multiple_of(5) && is_clear(x, y) {
            canvas.put(area, (x, y), "/\\", canvas.theme.ink(palette.memory.towards(palette.night, 62)));
        }
    }
}
