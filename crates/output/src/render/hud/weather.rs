//! The weather's name in a corner of the map, with the time that a gust or the moon has left.

use ratatui::layout::Rect;
use ratatui::text::Line;
use woodlands_core::grid::Ratio;
use woodlands_core::level::{Weather, WeatherPhase};
use woodlands_game::client::View;

use crate::render::bar;
use crate::render::canvas::Canvas;
use crate::render::weather_style::WeatherStyle;

const METER: usize = 6;

pub fn draw(canvas: &mut Canvas, map: Rect, view: &View) {
    let Some(weather) = view.weather() else { return };
    let palette = canvas.palette;
    let own = WeatherStyle::of(weather).colour();
    let (word, colour) = match (weather, view.weather_phase().map(|period| period.phase)) {
        (Weather::Wind, Some(WeatherPhase::Coming | WeatherPhase::Full)) => ("Gust", palette.warning),
        (Weather::Moon, Some(WeatherPhase::Gone | WeatherPhase::Coming)) => ("Cloud", palette.quiet),
        (Weather::Moon, Some(WeatherPhase::Going)) => ("Moon", palette.warning),
        _ => (weather.name(), own),
    };
    let mut line = Line::from(canvas.span(format!(" {word} "), colour));
    if let Some(period) = view.weather_phase() {
        // The bar fills until the gust or the moon comes, and empties while it lasts.
        let left = Ratio::of((period.turns_at - view.now()).0.into(), period.lasts.0.into());
        line.spans.extend(bar(canvas, if period.is_active() { left } else { Ratio::ONE - left }, METER, colour));
        line.spans.push(" ".into());
    }
    let width = line.width().min(map.width.into()) as u16;
    let area = Rect { x: map.right() - width, width, height: map.height.min(1), ..map };
    canvas.fill(area, palette.night);
    canvas.line(area, 0, line);
}
