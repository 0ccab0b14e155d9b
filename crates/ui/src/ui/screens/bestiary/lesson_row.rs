//! The row of a bestiary page from which the creature's lessons are played.

use ratatui::layout::Rect;
use ratatui::text::Line;
use woodlands_core::common::EnemyKind;
use woodlands_core::grid::Ticks;
use woodlands_core::level::{BuiltIn, Origin};
use woodlands_output::render::canvas::Canvas;
use woodlands_party::profile::Progress;

use crate::ui::widgets::highlight;

#[derive(Default)]
pub struct Lessons {
    /// Each with its title and its best time.
    all: Vec<(BuiltIn, String, Option<u32>)>,
    selected: usize,
    /// Where it was last drawn.
    pub area: Rect,
}

impl Lessons {
    /// Selects the first that has not been escaped.
    pub fn of(kind: EnemyKind, progress: &Progress) -> Self {
        let lessons = kind.page().lessons.iter().filter_map(|name| BuiltIn::named(name));
        let all: Vec<_> = lessons.map(|it| (it, it.level().name().to_owned(), progress.best_time(it.name))).collect();
        let selected = all.iter().position(|(.., best)| best.is_none()).unwrap_or(0);
        Self { all, selected, area: Rect::ZERO }
    }

    pub fn has_several(&self) -> bool {
        self.all.len() > 1
    }

    pub fn selected(&self) -> Option<Origin> {
        self.all.get(self.selected).map(|(lesson, ..)| lesson.origin())
    }

    pub fn shift(&mut self, by: i32) {
        self.selected = (self.selected as i32 + by).rem_euclid(self.all.len().max(1) as i32) as usize;
    }

    pub fn draw(&mut self, canvas: &mut Canvas, row: Rect) {
        let Some((_, title, best)) = self.all.get(self.selected) else { return };
        let palette = canvas.palette;
        let title = if self.has_several() { format!("← {title} →") } else { title.clone() };
        highlight(canvas, row);
        canvas.line(row, 0, vec![canvas.bold(" Practise  ", palette.lantern), canvas.span(title, palette.text)]);
        if let Some(best) = best {
            let best = canvas.span(format!("best {} ", Ticks(*best)), palette.text);
            canvas.line(row, 0, Line::from(best).right_aligned());
        }
        self.area = row;
    }
}
