//! The status bar: health, oil, breath, dread, progress along the trail, and the Quirkymals saved.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use woodlands_core::grid::Ratio;
use woodlands_game::client::View;
use woodlands_game::protocol::Status;

use super::oil_gauge;
use crate::render::arrows::arrow_between;
use crate::render::bar;
use crate::render::canvas::Canvas;
use crate::render::player_name::{FULL_WIDTH, player_name};
use crate::render::scene::{player_colour, seconds_until};

pub fn draw(canvas: &mut Canvas, area: Rect, view: &View) {
    let width =
        if view.options().light_costs_oil { (area.width / 17).clamp(4, 12) } else { (area.width / 13).clamp(6, 14) };
    let palette = canvas.palette;
    let width = usize::from(width);
    let mut line = match view.status() {
        Status::Standing | Status::Away => vitals(canvas, view, width),
        Status::Downed => countdown(canvas, view, width),
        Status::Lost => watching(canvas, view, Span::styled(" LOST ", canvas.theme.banner(palette.quiet))),
        Status::Escaped => watching(canvas, view, Span::styled(" ESCAPED ", canvas.theme.banner(palette.lantern))),
    };
    line.push_span("  ");
    let tail = [
        canvas.bold(format!(" {}", arrow_between(view.at(), view.arrow_target())), palette.lantern),
        canvas.bold(format!("  ö {} ", view.me().saved), palette.friend),
    ];
    let room = usize::from(area.width).saturating_sub(line.width() + tail.iter().map(Span::width).sum::<usize>());
    line.extend(progress_track(canvas, view, room));
    line.extend(tail);
    canvas.fill(area, palette.panel);
    canvas.line(area, 0, line);
}

fn vitals(canvas: &Canvas, view: &View, width: usize) -> Line<'static> {
    let me = view.me();
    let palette = canvas.palette;
    let percent = |value: u8| Ratio::of(value.into(), 100);
    let health = Ratio::of(me.vitals.health.into(), me.stats.health.into());
    let breath = if me.stance.winded { ("Winded", palette.warning) } else { ("Breath", palette.good) };
    let dread_label =
        if me.stance.on_path { canvas.span("  Dread ", palette.quiet) } else { canvas.bold("  DREAD ", palette.dread) };
    let health_label = if view.party().has_fallen() {
        canvas.bold("  FRAIL ", palette.warning)
    } else {
        canvas.span(" Health ", palette.quiet)
    };

    let mut line = Line::from(health_label);
    line.extend(bar(canvas, health, width + 2, palette.danger));
    line.push_span(canvas.bold(format!(" {:<3}", me.vitals.health), palette.text));
    line.extend(oil_gauge::oil(canvas, view, width + 1));
    line.push_span(canvas.span(format!(" {} ", breath.0), palette.quiet));
    line.extend(bar(canvas, percent(me.vitals.breath), width, breath.1));
    if view.has_watcher() {
        line.push_span(dread_label);
        line.extend(bar(canvas, percent(me.vitals.dread), width, palette.dread));
    }
    line
}

/// The time left in which a downed player can be revived.
fn countdown(canvas: &Canvas, view: &View, width: usize) -> Line<'static> {
    let palette = canvas.palette;
    let banner = Span::styled(" DOWN ", canvas.theme.banner(palette.danger));
    let Some(until) = view.party().downed_until() else { return banner.into() };
    let left = Ratio::of(until.0.saturating_sub(view.tick()).into(), view.tuning().together.downed.0.max(1).into());
    let mut line = Line::from(vec![banner, " ".into()]);
    line.extend(bar(canvas, left, 3 * width, palette.warning));
    line.push_span(canvas.bold(format!(" {:>2} s", seconds_until(until, view)), palette.text));
    line
}

/// Names the friend whom a lost or escaped player is watching.
fn watching(canvas: &Canvas, view: &View, status: Span<'static>) -> Line<'static> {
    let palette = canvas.palette;
    let mut line = Line::from(status);
    if let Some(friend) = view.party().spectated_player().and_then(|watched| view.party().friend(watched)) {
        line.extend([canvas.span(" Watching ", palette.quiet), player_name(canvas, view, friend.id, FULL_WIDTH)]);
    }
    line
}

/// The whole trail in `width` columns, with its campfires and the player.
fn progress_track(canvas: &Canvas, view: &View, width: usize) -> Vec<Span<'static>> {
    let palette = canvas.palette;
    let column = |progress: Ratio| (progress.clamped().to_f64() * width.saturating_sub(1) as f64).round() as usize;
    let here = column(view.progress());
    let fires = view.hud().campfire_progress().map(column).collect::<Vec<_>>();
    let own = if view.options().is_party {
        player_colour(view.party().spectated_player().unwrap_or(view.you()), view, palette)
    } else {
        palette.bone
    };
    let look = |index| match index {
        _ if index == here => ("@", canvas.theme.bold(own)),
        _ if fires.contains(&index) => ("▲", canvas.theme.bold(palette.fire)),
        _ if index < here => ("━", canvas.theme.ink(palette.bark)),
        _ => ("─", canvas.theme.ink(palette.track)),
    };
    let columns: Vec<_> = (0..width).map(look).collect();
    columns.chunk_by(PartialEq::eq).map(|run| Span::styled(run[0].0.repeat(run.len()), run[0].1)).collect()
}
