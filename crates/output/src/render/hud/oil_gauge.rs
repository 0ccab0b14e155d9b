//! The oil gauge and the lantern's state, for the status bar and the side panel.

use ratatui::text::{Line, Span};
use woodlands_core::grid::{Ratio, Ticks};
use woodlands_game::client::View;

use crate::render::bar;
use crate::render::canvas::Canvas;
use crate::render::theme::Colour;

/// The oil at which the gauge is full. A lantern holds more.
const FULL: i64 = 100;

/// Empty in a level without oil.
pub fn oil(canvas: &Canvas, view: &View, width: usize) -> Vec<Span<'static>> {
    let Some(oil) = view.oil() else { return Vec::new() };
    let palette = canvas.palette;
    let (_, colour) = condition(canvas, view);
    let label = match () {
        () if view.is_shuttered() => canvas.span(" Shut ", palette.quiet),
        () if colour == palette.lantern => canvas.span("  Oil ", palette.quiet),
        () => canvas.bold("  OIL ", colour),
    };
    let count = canvas.bold(format!(" {oil:<3}"), if view.is_guttering() { palette.warning } else { palette.text });
    [label]
        .into_iter()
        .chain(bar(canvas, Ratio::of(i64::from(oil).min(FULL), FULL), width, colour))
        .chain([count])
        .collect()
}

/// The lines for the side panel. Empty for an open lantern that needs no oil.
pub fn lines(canvas: &Canvas, view: &View) -> Vec<Line<'static>> {
    let (words, colour) = condition(canvas, view);
    let gauge = view.oil().map(|_| oil(canvas, view, 14).into_iter().skip(1).collect());
    let words = (view.options().light_costs_oil || view.is_shuttered()).then(|| canvas.span(words, colour).into());
    gauge.into_iter().chain(words).collect()
}

fn condition(canvas: &Canvas, view: &View) -> (String, Colour) {
    let palette = canvas.palette;
    let thirst = view.flame().thirst.unwrap_or(Ratio::ONE);
    let a_second = (view.tuning().oil.burn * view.stats().thirst * thirst).to_f64();
    let (words, colour) = match view.oil() {
        _ if view.is_dark_too_long() => ("shut for too long", palette.dread),
        _ if view.eyes_adjusted() => ("shut; eyes adjusted", palette.quiet),
        _ if view.is_shuttered() => ("shut", palette.quiet),
        _ if view.me().stance.safe => ("free by the fire", palette.lantern),
        Some(0) => ("burning your health", palette.danger),
        _ if thirst > Ratio::ONE && a_second > 0.0 => ("burning fast", palette.danger),
        _ if view.is_guttering() => ("guttering", palette.warning),
        Some(oil) if a_second > 0.0 => {
            let left = Ticks::from_f64(f64::from(oil) / a_second);
            return (format!("light for {left}"), palette.lantern);
        }
        _ => ("open", palette.lantern),
    };
    (words.into(), colour)
}
