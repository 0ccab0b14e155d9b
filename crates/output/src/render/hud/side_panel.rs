//! The side panel of a wide screen: the lantern, pockets, boons and the creatures in sight.

use ratatui::layout::{Margin, Rect};
use ratatui::text::Line;
use woodlands_core::common::EnemyState::*;
use woodlands_core::grid::Ticks;
use woodlands_core::sort;
use woodlands_game::client::{Sighting, View};
use woodlands_party::profile::Control;

use super::oil_gauge;
use crate::render::arrows::arrow_between;
use crate::render::canvas::Canvas;

pub fn draw(canvas: &mut Canvas, area: Rect, view: &View) {
    let palette = canvas.palette;
    let has_shades = canvas.theme.has_shades();
    let heading = |text: &str| [Line::default(), Line::from(canvas.bold(text, palette.quiet))];
    let mut lines = vec![
        Line::from(canvas.bold(view.hud().level_name(), palette.lantern)),
        Line::from(canvas.span(view.now().to_string(), palette.quiet)),
    ];
    let lantern = oil_gauge::lines(canvas, view);
    if !lantern.is_empty() {
        lines.extend(heading("Lantern").into_iter().chain(lantern));
    }
    lines.extend(heading("Pockets").into_iter().chain(pockets(canvas, view)));
    if !view.me().boons.is_empty() {
        let boons =
            view.me().boons.iter().map(|&boon| Line::from(canvas.span(&view.tuning().boon(boon).name, palette.text)));
        lines.extend(heading("Boons").into_iter().chain(boons));
    }
    let mut seen: Vec<Sighting> = view.creatures().filter(Sighting::is_seen).collect();
    sort::by_key(&mut seen, |it| it.at().distance_squared(view.at()));
    lines.extend(heading("In sight"));
    lines.extend(seen.iter().take(area.height.into()).map(|it| sighting(canvas, view, it)));
    if seen.is_empty() {
        lines.push(canvas.span("only trees", palette.quiet).into());
    }
    canvas.fill(area, palette.panel);
    for row in (0..area.height).filter(|_| !has_shades) {
        canvas.line(area, row, canvas.span("│", palette.track));
    }
    for (line, row) in lines.into_iter().zip(0..) {
        canvas.line(area.inner(Margin::new(1, 1)), row, line);
    }
}

fn pockets(canvas: &Canvas, view: &View) -> Vec<Line<'static>> {
    let me = view.me();
    let palette = canvas.palette;
    let name = |item| view.tuning().item(item).name.clone();
    let slots = me.pockets.iter().zip(0..).map(|(item, slot)| {
        let content =
            item.map_or_else(|| canvas.span("·", palette.track), |item| canvas.span(name(item), palette.text));
        Line::from(vec![canvas.bold(canvas.keys.label(Control::Item(slot)) + " ", palette.key), content])
    });
    let in_use =
        me.active_items.iter().filter(|&&(_, until)| view.now() < until).map(|&(item, until)| {
            Line::from(canvas.span(
                format!("  {} {} s", name(item), (until - view.now()).0.div_ceil(Ticks::PER_SECOND)),
                palette.good,
            ))
        });
    slots.chain(in_use).collect()
}

fn sighting(canvas: &Canvas, view: &View, it: &Sighting) -> Line<'static> {
    let page = it.kind().page();
    let state_info = it.state_info();
    let palette = canvas.palette;
    let (glyph, name) = it.label();
    let word = state_info.lit_word.as_ref().filter(|_| view.is_in_light(it.at())).or(state_info.word.as_ref());
    let state = word.cloned().unwrap_or_else(|| match it.state() {
        Idle => "still".into(),
        Cooldown => "resting".into(),
        state => format!("{state:?}").to_lowercase(),
    });
    Line::from(vec![
        canvas.span(format!("{} ", arrow_between(view.at(), it.at())), palette.quiet),
        canvas.bold(format!("{glyph} "), palette.ink(page.ink)),
        canvas.span(format!("{name} "), palette.text),
        canvas.span(state, if it.is_active() { palette.danger } else { palette.quiet }),
    ])
}
