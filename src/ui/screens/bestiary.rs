//! The creatures of the woods, each unknown until it has been met.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;

use super::{Next, Screen};
use crate::client::{Manner, Medium};
use crate::grid::Ticks;
use crate::picture::canvas::Canvas;
use crate::picture::vignettes;
use crate::profile::{Key, Progress};
use crate::rules::{EnemyKind, Model};
use crate::ui::Context;
use crate::ui::input::UiEvent;
use crate::ui::widgets::{Menu, Row, page, paragraphs};

const UNKNOWN: &str = "???";

pub struct Bestiary {
    /// Each row's kind, if it has been met.
    menu: Menu<Option<EnemyKind>>,
    count: String,
}

impl Bestiary {
    pub fn new(progress: &Progress) -> Self {
        Self::of(EnemyKind::ALL.iter().map(|&kind| progress.has_met(kind).then_some(kind)).collect())
    }

    pub fn of(kinds: Vec<Option<EnemyKind>>) -> Self {
        let count = format!("  {} of {} met", kinds.iter().flatten().count(), kinds.len());
        let label = |kind: Option<EnemyKind>| {
            kind.map(EnemyKind::page).map_or(format!("  {UNKNOWN}"), |page| format!("{} {}", page.glyph, page.name))
        };
        let mut menu = Menu::new(kinds.into_iter().map(|kind| Row::new(kind, label(kind))).collect());
        menu.select(Option::is_some);
        Self { menu, count }
    }
}

/// Shows it as it looks when it matters.
fn draw_sprite(canvas: &mut Canvas, area: Rect, kind: EnemyKind) {
    if canvas.theme.has_pixels {
        return vignettes::portrait(canvas, area, kind);
    }
    let (x, y) = (i32::from(area.x + area.width / 2), i32::from(area.y + area.height / 2));
    let manner = Manner { medium: Medium::LargeGlyphs, is_calm: true };
    let pose = manner.pose(Model::of(kind), kind.page().portrait, false);
    for part in pose.into_iter().flat_map(|pose| manner.parts(pose, Ticks(0))) {
        let style = canvas.theme.bold(canvas.palette.ink(part.ink));
        canvas.put(area, (x + part.offset.0, y + part.offset.1), part.glyph.encode_utf8(&mut [0; 4]), style);
    }
}

fn description(canvas: &Canvas, kind: EnemyKind) -> Vec<Line<'static>> {
    let (entry, palette) = (kind.page(), canvas.palette);
    let sections =
        [(entry.name.as_str(), &entry.lore), ("Its tell", &entry.tell), ("What to do", &entry.counter)].into_iter();
    let lines = sections.zip([palette.ink(entry.ink), palette.quiet, palette.quiet]).map(|((name, text), colour)| {
        [canvas.bold(name, colour).into(), canvas.with_keys(text, canvas.theme.ink(palette.text)), Line::default()]
    });
    lines.flatten().collect()
}

impl Screen for Bestiary {
    fn input(&mut self, input: UiEvent, context: &mut Context) -> Next {
        self.menu.input(input, &context.keys);
        if input.pressed() == Some(Key::Esc) { Next::BACK } else { Next::Stay }
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &Context) {
        let [list, leaf] = Layout::horizontal([Constraint::Length(20), Constraint::Fill(1)])
            .spacing(3)
            .areas(page(canvas, "Bestiary").centered_vertically(Constraint::Max(20)));
        let [plate, text] =
            Layout::vertical([Constraint::Length(if canvas.theme.has_pixels { 7 } else { 5 }), Constraint::Fill(1)])
                .spacing(1)
                .areas(leaf);
        let height = self.menu.height().min(list.height.saturating_sub(2));
        self.menu.draw(canvas, Rect { height, ..list });
        canvas.line(list, height + 1, canvas.bold(&self.count, canvas.palette.quiet));
        canvas.fill(plate, canvas.palette.panel);
        if let Some(&Some(kind)) = self.menu.selected() {
            draw_sprite(canvas, plate, kind);
            paragraphs(canvas, text, description(canvas, kind));
        } else {
            canvas.line(plate, 2, Line::from(canvas.bold(UNKNOWN, canvas.palette.quiet)).centered());
            paragraphs(canvas, text, canvas.span("You have not met this one yet.", canvas.palette.quiet));
        }
        canvas.footer(&[("↑↓", "choose"), ("esc", "back")]);
    }
}
