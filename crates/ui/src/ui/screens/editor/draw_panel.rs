//! Draws the editor's top panel, at the right of the screen.

use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType};
use unicode_width::UnicodeWidthStr;
use woodlands_core::parse::printable;
use woodlands_output::render::canvas::Canvas;

use super::panel::{Action, Panel, PanelKind, PanelRow, TextEntry};
use super::state::{EditorScreen, Hotspot};
use crate::ui::widgets::{highlight, paragraphs, scroll_bar, text_field};
use woodlands_edit::edit::form::RowKind;

const MIN_WIDTH: u16 = 44;
const MAX_WIDTH: u16 = 72;
const MAX_LABEL_WIDTH: usize = 28;
const HELP_ROWS: u16 = 3;
/// The border's two rows, and the gap above the help.
const FRAME_ROWS: u16 = 3;

impl EditorScreen {
    pub(super) fn draw_panel(&mut self, canvas: &mut Canvas) {
        let map = self.viewport.area;
        let screen = canvas.area();
        let Some(panel) = self.panels.last_mut() else { return };
        let label_width = panel.rows.iter().map(|row| row.label.width()).max().unwrap_or(0).min(MAX_LABEL_WIDTH) as u16;
        let value_width =
            panel.rows.iter().map(|row| row.value.width()).max().unwrap_or(0).min(MAX_WIDTH.into()) as u16;
        let (width, rows) = match &panel.kind {
            PanelKind::Text(_) => (MAX_WIDTH, 1),
            _ => (
                (label_width + value_width + 10).clamp(MIN_WIDTH, MAX_WIDTH),
                panel.rows.len().min(map.height.into()) as u16,
            ),
        };
        let height = (rows + HELP_ROWS + FRAME_ROWS).min(map.height);
        // A short panel keeps clear of the cursor.
        let hides_cursor = self.viewport.cell(self.cursor).1 < i32::from(map.y + height);
        let y = if hides_cursor && height <= map.height / 2 { map.bottom() - height } else { map.y };
        let area = Rect::new(screen.width.saturating_sub(width), y, width, height);
        let inside = draw_frame(canvas, area, panel);
        let list = Rect { height: inside.height.saturating_sub(HELP_ROWS + 1), ..inside };
        let help = Rect { x: inside.x + 1, y: list.bottom() + 1, width: inside.width - 1, height: HELP_ROWS };
        self.hotspots.push((area, Hotspot::Nothing));
        if let PanelKind::Text(entry) = &panel.kind {
            return draw_text_entry(canvas, list, help, entry);
        }
        let height = usize::from(list.height);
        panel.scroll = panel.scroll.min(panel.selected).max((panel.selected + 1).saturating_sub(height));
        let shown = panel.shown();
        for ((index, row), line) in shown.iter().enumerate().skip(panel.scroll).zip(list.rows()) {
            let is_selected = index == panel.selected;
            draw_row(canvas, line, row, label_width, is_selected);
            self.hotspots.push((line, Hotspot::Row(index)));
            if is_selected && matches!(row.action, Action::Field(_, RowKind::Item | RowKind::Optional)) {
                let button = Rect { x: line.right() - 2, width: 2, ..line };
                canvas.line(button, 0, canvas.bold(" ×", canvas.palette.danger));
                self.hotspots.push((button, Hotspot::RemoveRow(index)));
            }
        }
        scroll_bar(canvas, list, panel.scroll, shown.len());
        let text = shown.get(panel.selected).map_or("Nothing matches.", |row| &row.help);
        paragraphs(canvas, help, canvas.with_keys(&printable(text), canvas.theme.ink(canvas.palette.quiet)));
    }
}

/// Returns the area inside it.
fn draw_frame(canvas: &mut Canvas, area: Rect, panel: &Panel) -> Rect {
    let palette = canvas.palette;
    let mut letters = panel.title.chars();
    let title: String = letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
    let mut heading = Line::from(canvas.bold(format!(" {} ", printable(&title)), palette.lantern));
    if let PanelKind::List(filter) = &panel.kind
        && !filter.is_empty()
    {
        heading.push_span(Span::styled(format!(" {} ", printable(filter)), canvas.theme.banner(palette.lantern)));
    }
    let border = canvas.theme.ink(palette.lantern.towards(palette.panel, 55));
    canvas.fill(area, palette.panel);
    canvas.render(Block::bordered().border_type(BorderType::Rounded).border_style(border).title(heading), area);
    let inside = area.inner(Margin::new(1, 1));
    Rect { width: inside.width.saturating_sub(1), ..inside }
}

fn draw_row(canvas: &mut Canvas, area: Rect, row: &PanelRow, label_width: u16, is_selected: bool) {
    let palette = canvas.palette;
    let (label_colour, value_colour) = match row.action {
        Action::Field(_, RowKind::Absent) => (palette.text, palette.quiet),
        Action::Field(_, RowKind::Add) => (palette.text, palette.good),
        Action::Field(..) => (palette.text, palette.bone),
        Action::Run(_) => (palette.text, palette.key),
        Action::Problem(_) if row.label == "error" => (palette.danger, palette.text),
        Action::Problem(_) => (palette.warning, palette.text),
        _ => (palette.text, palette.quiet),
    };
    let label = printable(&row.label);
    if is_selected {
        highlight(canvas, area);
    }
    let label = if is_selected {
        canvas.bold(format!("› {label}"), palette.lantern)
    } else {
        canvas.span(format!("  {label}"), label_colour)
    };
    let value = Rect { x: area.x + label_width + 4, width: area.width.saturating_sub(label_width + 4), ..area };
    canvas.line(Rect { width: label_width + 2, ..area }, 0, label);
    canvas.line(value, 0, canvas.span(printable(&row.value), value_colour));
    if row.value.width() > value.width.into() {
        canvas.line(Rect { x: area.right() - 1, width: 1, ..area }, 0, canvas.span("…", palette.quiet));
    }
}

/// A text too long for its field is shown whole in the place of the help.
fn draw_text_entry(canvas: &mut Canvas, field: Rect, help: Rect, entry: &TextEntry) {
    let palette = canvas.palette;
    let (before, after) = entry.input.split_at_cursor();
    let text = format!("{before}{after}");
    if entry.is_selected {
        let selected = Span::styled(printable(&text), canvas.theme.verbatim(canvas.theme.banner(palette.lantern)));
        canvas.line(field, 0, vec![canvas.bold(" › ", palette.lantern), selected]);
    } else {
        text_field(canvas, field, "›", &entry.input);
    }
    let below = match &entry.error {
        Some(error) => canvas.bold(printable(error), palette.danger),
        None if text.width() + 4 > field.width.into() => canvas.span(printable(&text), palette.quiet),
        None => canvas.span(printable(&entry.help), palette.quiet),
    };
    paragraphs(canvas, help, below);
}
