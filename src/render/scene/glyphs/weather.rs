//! Draws the weather in glyphs. It uses only blank cells and is never bold, so it never looks like a tell.

use crate::client::TileLight;
use crate::grid::Ticks;
use crate::render::position_hash;
use crate::render::scene::stage::MapCanvas;
use crate::render::theme::Colour;
use crate::render::weather_style::{Litter, WeatherStyle};

pub fn draw(map: &mut MapCanvas) {
    let view = map.view;
    let night = map.canvas.palette.night;
    for tile in map.camera.tiles().tiles() {
        let (Some(Litter { shade, glows }), Some(weather)) = (WeatherStyle::litter(&view, tile), view.weather_at(tile))
        else {
            continue;
        };
        let faded = if glows || view.tile_light(tile) == TileLight::Lit { 0 } else { 65 };
        let colour = Colour::from_rgb(shade, WeatherStyle::of(weather).colour().basic).towards(night, faded);
        fill_in(map, map.camera.middle(tile), &WeatherStyle::of(weather).glyph, colour);
    }
    let (Some(air), Some(sky)) = (WeatherStyle::air(&view), view.weather().map(WeatherStyle::of)) else { return };
    let seconds = map.beat(Ticks(6)) as f32 / 5.0;
    let origin = map.camera.cell(crate::grid::Point::ZERO);
    let blown = ((2.0 * air.drift.0 * seconds) as i32, (air.drift.1 * seconds) as i32);
    for cell in map.camera.area.positions() {
        let x = i32::from(cell.x);
        let y = i32::from(cell.y);
        if position_hash(x - origin.0 - blown.0, y - origin.1 - blown.1, 46) % 2000 < air.specks {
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
