//! Draws the weather in glyphs. It uses only blank cells and is never bold, so it never looks like a tell.

use woodlands_core::grid::Point;
use woodlands_game::client::TileLight;

use crate::render::map_canvas::MapCanvas;
use crate::render::position_hash;
use crate::render::theme::Colour;
use crate::render::weather_style::WeatherStyle;

pub fn draw(map: &mut MapCanvas) {
    let scene = map.scene;
    let night = map.canvas.palette.night;
    for litter in &scene.weather.litter {
        let style = WeatherStyle::of(litter.weather);
        let faded = if litter.glows || scene.ground.light(litter.tile) == TileLight::Lit { 0 } else { 65 };
        let colour = Colour::from_rgb(litter.shade, style.colour().basic).towards(night, faded);
        fill_in(map, map.camera.middle(litter.tile), &style.glyph, colour);
    }
    let Some(air) = scene.weather.particles else { return };
    let Some(style) = scene.weather.kind.map(WeatherStyle::of) else { return };
    let seconds = map.scene.beat(6) as f32 / 5.0;
    let origin = map.camera.cell(Point::ZERO);
    let blown = ((2.0 * air.drift.0 * seconds) as i32, (air.drift.1 * seconds) as i32);
    for cell in map.camera.area.positions() {
        let x = i32::from(cell.x);
        let y = i32::from(cell.y);
        if position_hash(x - origin.0 - blown.0, y - origin.1 - blown.1, 46) % 2000 < air.specks {
            fill_in(map, (x, y), &style.glyph, style.colour().towards(night, 45));
        }
    }
}

fn fill_in(map: &mut MapCanvas, place: (i32, i32), glyph: &str, colour: Colour) {
    let ink = map.canvas.colour(colour);
    if let Some(cell) = map.canvas.cell(map.camera.area, place).filter(|cell| cell.symbol() == " ") {
        cell.set_symbol(glyph).set_fg(ink);
    }
}
