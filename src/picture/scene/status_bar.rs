//! The top row: health, breath, dread, the way so far, and who has been saved.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::arrow_between;
use crate::client::View;
use crate::grid::Ratio;
use crate::picture::bar;
use crate::picture::canvas::Canvas;

pub fn draw(canvas: &mut Canvas, area: Rect, view: &View) {
    let (me, palette) = (view.me(), canvas.palette);
    let width = usize::from(area.width / 13).clamp(6, 14);
    let percent = |value: u8| Ratio::of(value.into(), 100);
    let health = Ratio::of(me.vitals.health.into(), me.traits.health.into());
    let breath = if me.stance.winded { ("Winded", palette.warning) } else { ("Breath", palette.good) };
    let dread_label =
        if me.stance.on_path { canvas.span("  Dread ", palette.quiet) } else { canvas.bold("  DREAD ", palette.dread) };

    let mut line = Line::from(canvas.span(" Health ", palette.quiet));
    line.extend(bar(canvas, health, width + 2, palette.danger));
    line.extend([
        canvas.bold(format!(" {:<3}", me.vitals.health), palette.text),
        canvas.span(format!(" {} ", breath.0), palette.quiet),
    ]);
    line.extend(bar(canvas, percent(me.vitals.breath), width, breath.1));
    if view.has_watcher() {
        line.push_span(dread_label);
        line.extend(bar(canvas, percent(me.vitals.dread), width, palette.dread));
    }
    line.push_span("  ");

    let tail = [
        canvas.bold(format!(" {}", arrow_between(view.at(), view.waymark())), palette.lantern),
        canvas.bold(format!("  ö {} ", me.saved), palette.friend),
    ];
    let room = usize::from(area.width).saturating_sub(line.width() + tail.iter().map(Span::width).sum::<usize>());
    line.extend(journey(canvas, view, room));
    line.extend(tail);
    canvas.fill(area, palette.panel);
    canvas.line(area, 0, line);
}

/// The whole trail in `width` columns, with its campfires and the player.
fn journey(canvas: &Canvas, view: &View, width: usize) -> Vec<Span<'static>> {
    let palette = canvas.palette;
    let column = |progress: Ratio| (progress.clamped().to_f64() * width.saturating_sub(1) as f64).round() as usize;
    let (here, fires) = (column(view.progress()), view.campfire_progress().map(column).collect::<Vec<_>>());
    let span = |index| match index {
        _ if index == here => canvas.bold("@", palette.bone),
        _ if fires.contains(&index) => canvas.bold("▲", palette.fire),
        _ if index < here => canvas.span("━", palette.bark),
        _ => canvas.span("─", palette.track),
    };
    (0..width).map(span).collect()
}
