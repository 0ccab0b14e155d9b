//! Marks for what is heard but not seen. One that is off the map is pinned to its edge.

use super::glyphs::creatures::standing_out;
use super::{MapCanvas, arrow_between};
use crate::grid::{Point, Ticks};
use crate::picture::theme::Colour;
use crate::rules::SoundKind;

pub fn draw(map: &mut MapCanvas) {
    let (view, palette) = (map.view, map.canvas.palette);
    for sound in view.sounds() {
        match sound.voice {
            Some(voice) if !voice.marks.is_empty() => {
                let turn = map.beat(Ticks(4)) as usize % voice.marks.len();
                mark(map, sound.at, &voice.marks[turn], palette.ink(voice.ink));
            }
            None if view.sounds().all(|other| other.kind != SoundKind::Rustle) => {
                mark(map, sound.at, "(!)", palette.friend);
            }
            _ => {}
        }
    }
    for (at, left) in view.cries() {
        let seconds = left.0.div_ceil(Ticks::PER_SECOND);
        let colour = if seconds <= 5 { palette.warning } else { palette.friend };
        let ((x, y), is_off_map) = map.camera.pinned(at, 0);
        if is_off_map || !view.lights(at) && !view.is_revealed() {
            mark(map, at, "ö", colour);
        }
        let timer = format!("{seconds}s");
        // A sprite is taller than a glyph.
        let gap = if map.canvas.theme.has_pixels && !is_off_map { 1 + (map.camera.scale + 1) / 3 } else { 1 };
        let below = if y + gap < map.camera.area.bottom().into() { y + gap } else { y - gap };
        map.put((x.min(i32::from(map.camera.area.right()) - 4), below), &timer, standing_out(map.canvas.theme, colour));
    }
    for it in view.creatures() {
        if let Some(text) = it.bearing().off_map.as_ref().filter(|_| map.camera.pinned(it.at(), 0).1) {
            mark(map, it.at(), text, palette.ink(it.kind().page().ink));
        }
    }
    if let Some(&refuge) =
        view.way_to_refuge().last().filter(|tile| view.howl().is_some() && map.camera.pinned(tile.centre(), 0).1)
    {
        mark(map, refuge.centre(), "(O", palette.good);
    }
}

fn mark(map: &mut MapCanvas, at: Point, text: &str, colour: Colour) {
    let width = text.chars().count() as i32;
    let (((x, y), is_off_map), style) = (map.camera.pinned(at, width + 1), standing_out(map.canvas.theme, colour));
    if is_off_map {
        map.put((x, y), &format!("{text}{}", arrow_between(map.view.at(), at)), style);
    } else if at.tile() != map.view.at().tile() {
        let (x, y) = map.camera.cell(at);
        map.put((x - width / 2, y), text, style);
    }
}
