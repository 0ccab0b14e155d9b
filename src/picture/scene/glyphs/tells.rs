//! Draws each creature's tell in glyphs, on the ground that it threatens.

use super::creatures::{ghostly, standing_out};
use super::heed;
use super::threat::{DARK_RED, Threat, is_bare, spots_around, threatened};
use crate::client::Sighting;
use crate::grid::{Point, Studs, Ticks};
use crate::picture::camera::Spot;
use crate::picture::feeling::must_hide;
use crate::picture::scatter;
use crate::picture::scene::stage::{MapCanvas, arrow_between};
use crate::picture::thread::{Silk, strand};
use crate::rules::{Ground, Tell, Tension};

pub fn draw(map: &mut MapCanvas) {
    let (view, theme, tuning) = (map.view, map.canvas.theme, map.view.tuning());
    for it in view.creatures() {
        match &it.bearing().tell {
            Some(Tell::Cracks(radius)) => cracks(map, &it, tuning.get(radius)),
            Some(Tell::Thread(tension)) => thread(map, &it, *tension),
            Some(Tell::Leaves(radius)) if it.is_seen() => falling_leaves(map, it.at(), tuning.get(radius)),
            Some(Tell::Circle(radius, ink)) if it.is_seen() => {
                circle(map, it.at(), tuning.get(radius), Threat::of(theme, *ink));
            }
            Some(Tell::Motes(radius, ink)) => heed::motes(map, &it, tuning.get(radius), *ink),
            Some(Tell::Stare(reach, ink)) if it.is_seen() => heed::stare(map, &it, tuning.get(reach), *ink),
            Some(Tell::Earshot) => heed::earshot(map, &it),
            _ => {}
        }
    }
    if must_hide(&view) {
        way_to_refuge(map);
    }
}

/// Tints the ground that will be struck, and rings it with marks for those who see no tint.
fn circle(map: &mut MapCanvas, centre: Point, radius: Studs, threat: Threat) {
    let (theme, view, camera) = (map.canvas.theme, map.view, map.camera);
    // By the cell, as the player is drawn, and with half a column to spare, so that standing outside it is safe.
    let radius = radius + Studs(camera.row_height().0 / 4);
    let is_inside = |place: (i32, i32)| camera.point_at(place).is_within(radius, centre);
    for spot in spots_around(map, centre, radius) {
        for (x, y) in spot.cells().into_iter().filter(|&place| is_inside(place)) {
            let Some(cell) = map.canvas.cell(camera.area, (x, y)) else { continue };
            cell.set_bg(threat.paper);
            if is_bare(&view, spot) && ![(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)].into_iter().all(is_inside) {
                map.put((x, y), if theme.has_shades() { "·" } else { "!" }, theme.bold(threat.ring));
            }
        }
    }
}

/// Cracks run exactly as far as the snare's trigger radius.
fn cracks(map: &mut MapCanvas, snare: &Sighting, trigger: Studs) {
    let (view, theme, palette) = (map.view, map.canvas.theme, map.canvas.palette);
    let (left, row) = map.camera.middle(snare.at().tile());
    let lit = theme.ink(palette.warning.towards(palette.fire, 50).or_basic(palette.fire.basic)).bg(threatened(
        theme,
        palette.fire,
        DARK_RED,
    ));
    let remembered = theme.ink(palette.warning.towards(palette.memory, 45)).bg(theme.resolve(palette.night));
    let is_cracked = |spot: &Spot| {
        spot.centre.is_within(trigger, snare.at()) && view.ground_at(spot.tile).is_some() && is_bare(&view, *spot)
    };
    for spot in spots_around(map, snare.at(), trigger).filter(is_cracked) {
        let style = if snare.is_seen() && view.makes_out(spot.tile) { lit } else { remembered };
        for (x, y) in spot.cells() {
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
fn thread(map: &mut MapCanvas, maker: &Sighting, tension: Tension) {
    let (view, theme, palette) = (map.view, map.canvas.theme, map.canvas.palette);
    let Some(Point { x, y }) = view.thread_of(maker).map(|thread| thread.1 - thread.0) else { return };
    let stroke = match () {
        () if 3 * x.abs() < y.abs() => "│",
        () if 3 * y.abs() < x.abs() => "─",
        () if (x < 0) == (y < 0) => "╲",
        () => "╱",
    };
    let mut points = strand(&view, maker, tension, Studs(map.camera.row_height().0 / 3), theme.flicker);
    // Two strokes in a row would read as two threads.
    points.dedup_by(|one, next| stroke != "─" && map.camera.cell(one.0).1 == map.camera.cell(next.0).1);
    for (at, silk) in points {
        let (glyph, style) = match silk {
            Silk::Remembered => (stroke, ghostly(theme, palette.bone)),
            Silk::Plain => (stroke, standing_out(theme, palette.friend)),
            Silk::Glint => (stroke, standing_out(theme, palette.bone)),
            Silk::Ember => ("✸", standing_out(theme, palette.warning)),
            Silk::Taut => (stroke, standing_out(theme, palette.danger)),
        };
        map.put(map.camera.cell(at), glyph, style);
    }
}

/// Leaves drift down over all the lit ground on which a step would wake what hangs above.
fn falling_leaves(map: &mut MapCanvas, perch: Point, wake: Studs) {
    let (view, theme, beat) = (map.view, map.canvas.theme, map.beat(Ticks(6)));
    let is_beneath =
        |spot: &Spot| spot.centre.is_within(wake, perch) && view.makes_out(spot.tile) && is_bare(&view, *spot);
    for spot in spots_around(map, perch, wake).filter(is_beneath) {
        // A row lower and a beat later is the same leaf.
        let leaf = scatter(spot.grain.col, spot.grain.row - beat as i32, 3);
        if leaf.is_multiple_of(1 + map.camera.zoom as u32) {
            let ink = [theme.palette.warning, theme.palette.lantern][leaf as usize / 6 % 2]
                .or_basic(theme.palette.fire.basic);
            map.put(spot.cells()[spot.grain.row as usize % 2], ["♠", "•"][leaf as usize / 12 % 2], theme.bold(ink));
        }
    }
}

/// Arrows along the way to the nearest hiding place, seen before or not.
fn way_to_refuge(map: &mut MapCanvas) {
    let (way, theme) = (map.view.way_to_refuge(), map.canvas.theme);
    for step in way.windows(2).skip(1) {
        map.put(
            map.camera.middle(step[0]),
            arrow_between(step[0].centre(), step[1].centre()),
            theme.bold(theme.palette.good),
        );
    }
    if let Some(&refuge) = way.last() {
        let is_bush = map.view.ground_at(refuge) == Some(Ground::Bush);
        map.put(map.camera.middle(refuge), if is_bush { "%%" } else { "(O" }, theme.banner(theme.palette.good));
    }
}
