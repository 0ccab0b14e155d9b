//! Frames to put a screen's content in.

use ratatui::layout::{Constraint, Margin, Rect};
use ratatui::text::{Line, Text};
use ratatui::widgets::{Block, BorderType, Wrap};
use woodlands_core::parse::printable;
use woodlands_output::render::canvas::Canvas;
use woodlands_output::render::renderer_for;
use woodlands_output::render::theme::Colour;
use woodlands_output::render::wrapping::draw_wrapped;

const PAGE_WIDTH: u16 = 88;
/// The fewest columns of forest worth showing on each side of a page.
const MIN_BACKDROP_WIDTH: u16 = 10;

/// Draws a box in the middle of the screen, and returns the area inside it.
pub fn dialog(canvas: &mut Canvas, title: &str, colour: Colour, (width, height): (u16, u16)) -> Rect {
    let area = canvas.area().centered(Constraint::Length(width + 6), Constraint::Length(height + 4));
    let title = Line::from(canvas.bold(format!(" {title} "), colour)).centered();
    let border = canvas.theme.ink(colour.towards(canvas.palette.panel, 55));
    canvas.fill(area, canvas.palette.panel);
    canvas.render(Block::bordered().border_type(BorderType::Rounded).border_style(border).title(title), area);
    area.inner(Margin::new(3, 2))
}

/// Draws a full-screen page's title and backdrop, and returns the centred column for its content.
pub fn page(canvas: &mut Canvas, title: &str) -> Rect {
    let screen = canvas.area();
    let column = screen.centered_horizontally(Constraint::Max(PAGE_WIDTH));
    if canvas.theme.has_shades() && screen.width >= PAGE_WIDTH + 2 * MIN_BACKDROP_WIDTH {
        renderer_for(canvas.theme).draw_page_backdrop(canvas, column);
        canvas.fill(column, canvas.palette.night);
    }
    title_bar(canvas, title);
    column.inner(Margin::new(2, 2))
}

/// Clears the screen and draws a title. Returns the whole area between the title and the footer.
pub fn heading(canvas: &mut Canvas, title: &str) -> Rect {
    canvas.fill(canvas.area(), canvas.palette.night);
    title_bar(canvas, title);
    canvas.area().inner(Margin::new(0, 1))
}

fn title_bar(canvas: &mut Canvas, title: &str) {
    let bar = Rect { height: 1, ..canvas.area() };
    canvas.fill(bar, canvas.palette.panel);
    canvas.line(bar, 0, Line::from(canvas.bold(title, canvas.palette.lantern)).centered());
}

pub fn paragraphs<'a>(canvas: &mut Canvas, area: Rect, text: impl Into<Text<'a>>) {
    draw_wrapped(canvas, area, text.into(), Wrap { trim: false });
}

/// Draws a warning across the top of the screen.
pub fn toast(canvas: &mut Canvas, text: &str) {
    let screen = canvas.area();
    let text = canvas.bold(printable(text), canvas.palette.warning);
    let rows = (text.width() / usize::from(screen.width.max(40) - 12) + 1).min(3) as u16;
    let area = Rect { y: 1, height: rows, ..screen };
    canvas.fill(area, canvas.palette.panel);
    paragraphs(canvas, area.inner(Margin::new(1, 0)), text);
}
