//! The creatures of the woods, each unknown until it has been met.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;

use super::{Next, Screen};
use crate::client::{Manner, Pose};
use crate::grid::Ticks;
use crate::picture::bestiary::{ENTRIES, colour, entry};
use crate::picture::canvas::Canvas;
use crate::profile::{Key, Progress};
use crate::rules::{EnemyKind, EnemyState, Model};
use crate::ui::Context;
use crate::ui::input::Input;
use crate::ui::widgets::{Menu, Row, page, paragraphs};

const UNKNOWN: &str = "???";

/// Each row's kind, if it has been met.
pub struct Bestiary(Menu<Option<EnemyKind>>);

impl Bestiary {
    pub fn new(progress: &Progress) -> Self {
        let kinds: Vec<_> = ENTRIES.keys().map(|&kind| progress.has_met(kind).then_some(kind)).collect();
        let count = format!("  {} of {} met", kinds.iter().flatten().count(), kinds.len());
        let label = |kind: Option<EnemyKind>| {
            kind.map(entry).map_or(format!("  {UNKNOWN}"), |entry| format!("{} {}", entry.glyph, entry.name))
        };
        let rows = kinds.into_iter().map(|kind| Row::new(kind, label(kind)));
        let mut menu = Menu::new(rows.chain([Row::heading(""), Row::heading(count)]).collect());
        menu.select(Option::is_some);
        Self(menu)
    }
}

/// Shows it as it looks when it matters.
fn draw_sprite(canvas: &mut Canvas, area: Rect, kind: EnemyKind) {
    let state = match kind {
        EnemyKind::Watcher => EnemyState::Following,
        EnemyKind::GigglingBush => EnemyState::Giggling,
        _ => EnemyState::Idle,
    };
    let (x, y) = (i32::from(area.x + area.width / 2), i32::from(area.y + area.height / 2));
    let manner = Manner { is_large: true, is_calm: true };
    for part in Pose::of(Model::of(kind), state, false).into_iter().flat_map(|pose| pose.parts(Ticks(0), manner)) {
        let style = canvas.theme.bold(canvas.palette.ink(part.ink));
        canvas.put(area, (x + part.offset.0, y + part.offset.1), part.glyph.encode_utf8(&mut [0; 4]), style);
    }
}

fn description(canvas: &Canvas, kind: EnemyKind) -> Vec<Line<'static>> {
    let (entry, palette) = (entry(kind), canvas.palette);
    let sections =
        [(entry.name.as_str(), &entry.lore), ("Its tell", &entry.tell), ("What to do", &entry.counter)].into_iter();
    let lines = sections.zip([colour(kind, palette), palette.quiet, palette.quiet]).map(|((name, text), colour)| {
        [canvas.bold(name, colour).into(), canvas.with_keys(text, canvas.theme.ink(palette.text)), Line::default()]
    });
    lines.flatten().collect()
}

impl Screen for Bestiary {
    fn input(&mut self, input: Input, context: &mut Context) -> Next {
        self.0.input(input, &context.keys);
        if input.pressed() == Some(Key::Esc) { Next::BACK } else { Next::Stay }
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &Context) {
        let [list, leaf] = Layout::horizontal([Constraint::Length(20), Constraint::Fill(1)])
            .spacing(3)
            .areas(page(canvas, "Bestiary").centered_vertically(Constraint::Max(20)));
        let [plate, text] = Layout::vertical([Constraint::Length(5), Constraint::Fill(1)]).spacing(1).areas(leaf);
        self.0.draw(canvas, list);
        canvas.fill(plate, canvas.palette.panel);
        if let Some(&Some(kind)) = self.0.selected() {
            draw_sprite(canvas, plate, kind);
            paragraphs(canvas, text, description(canvas, kind));
        } else {
            canvas.line(plate, 2, Line::from(canvas.bold(UNKNOWN, canvas.palette.quiet)).centered());
            paragraphs(canvas, text, canvas.span("You have not met this one yet.", canvas.palette.quiet));
        }
        canvas.footer(&[("↑↓", "choose"), ("esc", "back")]);
    }
}
