//! What shows in place of any screen when the terminal is too small.

use ratatui::layout::Constraint;
use ratatui::text::Line;
use woodlands_output::render::canvas::Canvas;

use crate::ui::context::MIN_SCREEN_SIZE;

/// Draws three short lines, the most important first, so that it is readable at 20×5 and smaller.
pub fn draw_too_small(canvas: &mut Canvas) {
    let screen = canvas.area();
    let palette = canvas.palette;
    let lines = [
        canvas.bold(format!("Needs {}x{}", MIN_SCREEN_SIZE.0, MIN_SCREEN_SIZE.1), palette.lantern),
        canvas.span(format!("This is {}x{}", screen.width, screen.height), palette.text),
        canvas.span("Paused", palette.quiet),
    ];
    let area = screen.centered_vertically(Constraint::Length(3));
    for (line, row) in lines.into_iter().zip(0..) {
        canvas.line(area, row, Line::from(line).centered());
    }
}
