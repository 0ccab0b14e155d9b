//! A list to choose from, by keys or by mouse.

use ratatui::layout::{Position, Rect};
use ratatui::text::Line;
use woodlands_core::grid::Direction;
use woodlands_output::render::canvas::Canvas;
use woodlands_party::profile::{Bindings, Control, Key};

use super::highlight_colour;
use crate::ui::input::UiEvent;

/// One line of a menu. Without a value it is a heading, and is skipped.
#[derive(Clone, Debug)]
pub struct Row<T> {
    value: Option<T>,
    label: String,
    detail: String,
}

impl<T> Row<T> {
    pub fn new(value: T, label: impl Into<String>) -> Self {
        Self { value: Some(value), label: label.into(), detail: String::new() }
    }

    /// `None` for a heading.
    pub fn value(&self) -> Option<&T> {
        self.value.as_ref()
    }

    pub fn heading(label: impl Into<String>) -> Self {
        Self { value: None, label: label.into(), detail: String::new() }
    }

    /// Adds quieter text at the right.
    pub fn detail(self, detail: impl Into<String>) -> Self {
        Self { detail: detail.into(), ..self }
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, is_selected: bool) {
        let palette = canvas.palette;
        let label = match self.value {
            None => canvas.bold(&self.label, palette.quiet),
            Some(_) if is_selected => canvas.bold(format!("› {}", self.label), palette.lantern),
            Some(_) => canvas.span(format!("  {}", self.label), palette.text),
        };
        if is_selected {
            canvas.highlight_row(area, highlight_colour(canvas));
        }
        canvas.line(area, 0, label);
        if !self.detail.is_empty() {
            let detail =
                canvas.span(format!(" {} ", self.detail), if is_selected { palette.text } else { palette.quiet });
            canvas.line(area, 0, Line::from(detail).right_aligned());
        }
    }
}

#[derive(Clone, Debug)]
pub struct Menu<T> {
    rows: Vec<Row<T>>,
    selected: usize,
    /// Where it was last drawn. `scroll` is the first row that was visible.
    area: Rect,
    scroll: usize,
}

impl<T> Menu<T> {
    pub fn new(rows: Vec<Row<T>>) -> Self {
        let selected = rows.iter().position(|row| row.value.is_some()).unwrap_or(0);
        Self { rows, selected, area: Rect::ZERO, scroll: 0 }
    }

    /// Replaces the rows, and keeps the selected index if possible.
    pub fn refill(&mut self, rows: Vec<Row<T>>) {
        let fresh = Self::new(rows);
        let is_still_there = fresh.rows.get(self.selected).is_some_and(|row| row.value.is_some());
        self.selected = if is_still_there { self.selected } else { fresh.selected };
        self.rows = fresh.rows;
    }

    pub fn select(&mut self, wanted: impl Fn(&T) -> bool) {
        self.selected =
            self.rows.iter().position(|row| row.value.as_ref().is_some_and(&wanted)).unwrap_or(self.selected);
    }

    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.rows.iter().filter_map(|row| row.value.as_ref())
    }

    /// The values that were last drawn, each with its row of the screen.
    pub fn shown(&self) -> impl Iterator<Item = (&T, u16)> {
        let rows = self.rows.iter().skip(self.scroll).zip(self.area.top()..self.area.bottom());
        rows.filter_map(|(row, y)| Some((row.value.as_ref()?, y)))
    }

    pub fn selected(&self) -> Option<&T> {
        self.rows.get(self.selected)?.value.as_ref()
    }

    pub fn selected_index(&self) -> usize {
        self.selected
    }

    pub fn first(&self) -> Option<&T> {
        self.values().next()
    }

    pub fn height(&self) -> u16 {
        self.rows.len().min(u16::MAX.into()) as u16
    }

    /// Moves the selection. Returns the selected value if the input confirms it.
    pub fn input(&mut self, input: UiEvent, keys: &Bindings) -> Option<&T> {
        let page = i32::from(self.area.height.max(1));
        match (input, input.held()) {
            (UiEvent::MouseMove(at), _) => drop(self.point(at)),
            (UiEvent::Click(at), _) => return self.point(at).then(|| self.selected())?,
            (UiEvent::Wheel(by), _) => self.move_selection(by, false),
            (_, Some(Key::Enter | Key::Char(' '))) if !input.is_repeat() => return self.selected(),
            (_, Some(Key::PageUp)) => self.move_selection(-page, false),
            (_, Some(Key::PageDown)) => self.move_selection(page, false),
            (UiEvent::Key(stroke), Some(Key::Tab)) if stroke.shift => self.move_selection(-1, true),
            (_, Some(key)) => self.move_selection(rows_moved_by(key, keys), true),
            _ => {}
        }
        None
    }

    fn point(&mut self, at: Position) -> bool {
        let index = self.scroll + usize::from(at.y.saturating_sub(self.area.y));
        let is_on_a_row = self.area.contains(at) && self.rows.get(index).is_some_and(|row| row.value.is_some());
        self.selected = if is_on_a_row { index } else { self.selected };
        is_on_a_row
    }

    fn move_selection(&mut self, by: i32, wraps: bool) {
        let choices: Vec<usize> = (0..self.rows.len()).filter(|&index| self.rows[index].value.is_some()).collect();
        if let Some(place) = choices.iter().position(|&index| index == self.selected) {
            let place = place as i32 + by;
            let count = choices.len() as i32;
            self.selected = choices[if wraps { place.rem_euclid(count) } else { place.clamp(0, count - 1) } as usize];
        }
    }

    pub fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        self.draw_with_cursor(canvas, area, true);
    }

    /// For one of several menus on a screen. Only the one that takes the keys shows its cursor.
    pub fn draw_with_cursor(&mut self, canvas: &mut Canvas, area: Rect, has_cursor: bool) {
        let height = usize::from(area.height);
        self.area = area;
        self.scroll = self.scroll.min(self.selected.saturating_sub(1)).max((self.selected + 1).saturating_sub(height));
        for ((index, row), y) in self.rows.iter().enumerate().skip(self.scroll).zip(area.top()..area.bottom()) {
            row.draw(
                canvas,
                Rect { y, height: 1, ..area },
                has_cursor && index == self.selected && row.value.is_some(),
            );
        }
        scroll_bar(canvas, area, self.scroll, self.rows.len());
    }
}

/// The player's own walking keys take priority over `j` and `k`.
#[allow(clippy::match_same_arms, reason = "their order is the rule")]
fn rows_moved_by(key: Key, keys: &Bindings) -> i32 {
    match (key, keys.control(key)) {
        (Key::Up, _) => -1,
        (Key::Down, _) | (_, Some(Control::Walk(Direction::S))) => 1,
        (_, Some(Control::Walk(Direction::N))) => -1,
        (_, Some(Control::Walk(_))) => 0,
        (Key::Char('k'), _) => -1,
        (Key::Char('j') | Key::Tab, _) => 1,
        _ => 0,
    }
}

/// Shows, just to the right of `area`, which part of `count` rows is in it, if they do not all fit.
pub fn scroll_bar(canvas: &mut Canvas, area: Rect, first: usize, count: usize) {
    let height = usize::from(area.height);
    let palette = canvas.palette;
    for row in (0..area.height).filter(|_| count > height) {
        let thumb = first * height / count..((first + height) * height).div_ceil(count);
        let part = if thumb.contains(&row.into()) {
            canvas.span("█", palette.quiet)
        } else {
            canvas.span("│", palette.track)
        };
        canvas.line(Rect { x: area.right(), width: 1, ..area }, row, part);
    }
}
