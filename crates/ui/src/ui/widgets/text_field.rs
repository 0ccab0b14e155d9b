//! Draws a line of text that is being edited.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;
use woodlands_output::render::canvas::Canvas;

use crate::ui::input::{TextInput, graphemes};

/// Draws in the first row of `area`. A long text scrolls so that the cursor stays in view.
pub fn text_field(canvas: &mut Canvas, area: Rect, label: &str, input: &TextInput) {
    let theme = canvas.theme;
    let palette = canvas.palette;
    let label = if input.is_full() { format!(" {label} (full) ") } else { format!(" {label} ") };
    let (before, after) = input.split_at_cursor();
    let mut before = graphemes(before);
    let mut after = graphemes(after).into_iter();
    let under_cursor = after.next().unwrap_or_else(|| " ".to_owned());
    let room = usize::from(area.width).saturating_sub(label.width() + under_cursor.width());
    let mut width: usize = before.iter().map(|grapheme| grapheme.width()).sum();
    while width > room {
        width -= before.remove(0).width();
    }
    let spans = [
        canvas.bold(label, palette.lantern),
        Span::styled(before.concat(), theme.verbatim(theme.ink(palette.text))),
        Span::styled(under_cursor, theme.verbatim(theme.banner(palette.lantern))),
        Span::styled(after.collect::<String>(), theme.verbatim(theme.ink(palette.text))),
    ];
    canvas.fill(Rect { height: area.height.min(1), ..area }, palette.panel);
    canvas.line(area, 0, Line::from_iter(spans));
}
