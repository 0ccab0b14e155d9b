//! What shows in place of any screen when the terminal is too small.

use ratatui::layout::Constraint;
use ratatui::text::Line;

use crate::picture::canvas::Canvas;
use crate::ui::context::LEAST;

/// Draws three short lines, the most important first, so that it is readable at 20×5 and smaller.
pub fn draw_too_small(canvas: &mut Canvas) {
    let (screen, palette) = (canvas.area(), canvas.palette);
    let lines = [
        canvas.bold(format!("Needs {}x{}", LEAST.0, LEAST.1), palette.lantern),
        canvas.span(format!("This is {}x{}", screen.width, screen.height), palette.text),
        canvas.span("Paused", palette.quiet),
    ];
    let area = screen.centered_vertically(Constraint::Length(3));
    for (line, row) in lines.into_iter().zip(0..) {
        canvas.line(area, row, Line::from(line).centered());
    }
}
