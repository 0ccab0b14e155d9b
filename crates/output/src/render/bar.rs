//! A horizontal bar, such as the one for health.

use ratatui::text::Span;
use woodlands_core::grid::Ratio;

use crate::render::canvas::Canvas;
use crate::render::theme::Colour;

/// Returns the full part and the empty part. Any value above 0 fills one cell, and only 1 fills them all.
pub fn bar(canvas: &Canvas, value: Ratio, width: usize, colour: Colour) -> [Span<'static>; 2] {
    let value = value.clamped();
    let nearest = (value.to_f64() * width as f64).round() as usize;
    let full = nearest.max(usize::from(value > Ratio::ZERO)).min(width.saturating_sub(usize::from(value < Ratio::ONE)));
    let empty = if canvas.theme.has_shades() && !canvas.theme.display.ascii { "■" } else { "·" };
    [canvas.span("■".repeat(full), colour), canvas.span(empty.repeat(width - full), canvas.palette.track)]
}
