//! The weather's name in a corner of the map, with the time that a gust or the moon has left.

use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::client::View;
use crate::grid::Ratio;
use crate::level::{Phase, Weather};
use crate::picture::bar;
use crate::picture::canvas::Canvas;
use crate::picture::sky::Sky;

const METER: usize = 6;

pub fn draw(canvas: &mut Canvas, map: Rect, view: &View) {
    let Some(weather) = view.weather() else { return };
    let (palette, own) = (canvas.palette, Sky::of(weather).colour());
    let (word, colour) = match (weather, view.spell().map(|spell| spell.phase)) {
        (Weather::Wind, Some(Phase::Coming | Phase::Full)) => ("Gust", palette.warning),
        (Weather::Moon, Some(Phase::Gone | Phase::Coming)) => ("Cloud", palette.quiet),
        (Weather::Moon, Some(Phase::Going)) => ("Moon", palette.warning),
        _ => (weather.name(), own),
    };
    let mut line = Line::from(canvas.span(format!(" {word} "), colour));
    if let Some(spell) = view.spell() {
        // The bar fills until the gust or the moon comes, and empties while it lasts.
        let left = Ratio::of((spell.turns_at - view.now()).0.into(), spell.lasts.0.into());
        line.spans.extend(bar(canvas, if spell.holds() { left } else { Ratio::ONE - left }, METER, colour));
        line.spans.push(" ".into());
    }
    let width = line.width().min(map.width.into()) as u16;
    let area = Rect { x: map.right() - width, width, height: map.height.min(1), ..map };
    canvas.fill(area, palette.night);
    canvas.line(area, 0, line);
}
