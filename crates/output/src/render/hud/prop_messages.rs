//! Messages about the props at hand.

use ratatui::text::Line;
use woodlands_core::common::is_facing;
use woodlands_core::level::PropKind;
use woodlands_game::client::View;

use crate::render::canvas::Canvas;

/// What the interact key would do to a prop, or else that a gate is shut.
pub fn of(view: &View, canvas: &Canvas) -> Option<Line<'static>> {
    let palette = canvas.palette;
    let (text, colour) = match view.prop_to_work().map(|prop| (prop.kind, prop.is_on)) {
        _ if view.me().ending.is_some() => return None,
        Some((PropKind::Brazier, _)) if let Some(text) = kindling(view) => (text, palette.lantern),
        Some((PropKind::Brazier, _)) => ("A cold brazier. {interact} lights it.", palette.lantern),
        Some((PropKind::Lever, false)) => ("A lever. {interact} pulls it.", palette.lantern),
        Some((PropKind::Lever, true)) => ("The lever is down. {interact} pushes it back.", palette.quiet),
        Some((PropKind::Note, false)) => ("A note. {interact} reads it.", palette.lantern),
        _ if view.is_at_shut_gate() => ("The way is shut. Something must open it.", palette.warning),
        _ => return None,
    };
    Some(canvas.with_keys(text, canvas.theme.bold(colour)))
}

/// How to light the brazier in reach, if it is damp.
fn kindling(view: &View) -> Option<&'static str> {
    let brazier = view.prop_to_work().filter(|prop| prop.is_damp)?;
    Some(match is_facing(view.at(), view.gaze(), brazier.bounds.corner) {
        false => "A damp brazier. Face it with {interact}, and hold your light on it.",
        true if view.is_shuttered() => "A damp brazier. It needs your flame: {shutter}",
        true => "It is catching. Keep your light on it.",
    })
}
