//! Draws the weather in glyphs. It uses only blank cells and is never bold, so it never looks like a tell.

use crate::client::Light;
use crate::grid::Ticks;
use crate::picture::scatter;
use crate::picture::scene::stage::MapCanvas;
use crate::picture::sky::{Litter, Sky};
use crate::picture::theme::Colour;

pub fn draw(map: &mut MapCanvas) {
    let (view, night) = (map.view, map.canvas.palette.night);
    for tile in map.camera.tiles().tiles() {
        let (Some(Litter { shade, glows }), Some(weather)) = (Sky::litter(&view, tile), view.weather_at(tile)) else {
            continue;
        };
        let faded = if glows || view.light(tile) == Light::Lit { 0 } else { 65 };
        let colour = Colour::from_rgb(shade, Sky::of(weather).colour().basic).towards(night, faded);
        fill_in(map, map.camera.middle(tile), &Sky::of(weather).glyph, colour);
    }
    let (Some(air), Some(sky)) = (Sky::air(&view), view.weather().map(Sky::of)) else { return };
    let (seconds, origin) = (map.beat(Ticks(6)) as f32 / 5.0, map.camera.cell(crate::grid::Point::ZERO));
    let blown = ((2.0 * air.drift.0 * seconds) as i32, (air.drift.1 * seconds) as i32);
    for cell in map.camera.area.positions() {
        let (x, y) = (i32::from(cell.x), i32::from(cell.y));
        if scatter(x - origin.0 - blown.0, y - origin.1 - blown.1, 46) % 2000 < air.specks {
            fill_in(map, (x, y), &sky.glyph, sky.colour().towards(night, 45));
        }
    }
}

fn fill_in(map: &mut MapCanvas, place: (i32, i32), glyph: &str, colour: Colour) {
    let ink = map.canvas.colour(colour);
    if let Some(cell) = map.canvas.cell(map.camera.area, place).filter(|cell| cell.symbol() == " ") {
        cell.set_symbol(glyph).set_fg(ink);
    }
}
