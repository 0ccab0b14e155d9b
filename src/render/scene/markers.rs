//! Markers for sounds, and for important things off the screen, which are pinned to the map's edge.

use super::glyphs::creatures::highlight_style;
use super::{MapCanvas, arrow_between};
use crate::common::SoundKind;
use crate::grid::{Point, Ticks, Tile};
use crate::render::screen_effects::must_hide;
use crate::render::theme::Colour;

pub struct Marker {
    pub cell: (i32, i32),
    pub text: String,
    colour: Colour,
}

impl Marker {
    pub fn draw(&self, map: &mut MapCanvas) {
        map.put(self.cell, &self.text, highlight_style(map.canvas.theme, self.colour));
    }
}

pub fn of(map: &MapCanvas) -> Vec<Marker> {
    let view = map.view;
    let palette = map.canvas.palette;
    let mut markers = Vec::new();
    for sound in view.sounds() {
        match sound.voice {
            Some(voice) if !voice.marks.is_empty() => {
                let turn = map.beat(Ticks(4)) as usize % voice.marks.len();
                markers.extend(mark(map, sound.at, &voice.marks[turn], palette.ink(voice.ink)));
            }
            None if view.sounds().all(|other| other.kind != SoundKind::Rustle) => {
                markers.extend(mark(map, sound.at, "(!)", palette.friend));
            }
            _ => {}
        }
    }
    for (at, left) in view.cries() {
        let seconds = left.0.div_ceil(Ticks::PER_SECOND);
        let colour = if seconds <= 5 { palette.warning } else { palette.friend };
        let ((x, y), is_off_map) = map.camera.pinned(at, 0);
        if is_off_map || !view.is_in_light(at) && !view.is_revealed() {
            markers.extend(mark(map, at, "ö", colour));
        }
        // A sprite is taller than a glyph.
        let gap = if map.canvas.theme.has_pixels && !is_off_map { 1 + map.camera.sprite_zoom() } else { 1 };
        let below = if y + gap < map.camera.area.bottom().into() { y + gap } else { y - gap };
        let cell = (x.min(i32::from(map.camera.area.right()) - 4), below);
        markers.push(Marker { cell, text: format!("{seconds}s"), colour });
    }
    for it in view.creatures() {
        if let Some(text) = it.bearing().off_map.as_ref().filter(|_| map.camera.pinned(it.at(), 0).1) {
            markers.extend(mark(map, it.at(), text, palette.ink(it.kind().page().ink)));
        }
    }
    for flask in view.flasks().filter(|&flask| map.camera.pinned(flask, 0).1) {
        markers.extend(mark(map, flask, "*◆", palette.lantern));
    }
    let is_off_map = |tile: &&Tile| must_hide(&view) && map.camera.pinned(tile.centre(), 0).1;
    if let Some(refuge) = view.way_to_refuge().last().filter(is_off_map) {
        markers.extend(mark(map, refuge.centre(), "(O", palette.good));
    }
    markers
}

fn mark(map: &MapCanvas, at: Point, text: &str, colour: Colour) -> Option<Marker> {
    let width = text.chars().count() as i32;
    let (cell, is_off_map) = map.camera.pinned(at, width + 1);
    if is_off_map {
        return Some(Marker { cell, text: format!("{text}{}", arrow_between(map.view.at(), at)), colour });
    }
    let (x, y) = map.camera.cell(at);
    (at.tile() != map.view.at().tile()).then(|| Marker { cell: (x - width / 2, y), text: text.to_owned(), colour })
}
