//! Sends each key and click to the open panel, the open gesture, or the map.

use ratatui::layout::Position;
use woodlands_core::grid::Tile;
use woodlands_party::profile::Key;

use super::commands::{Command, Tool};
use super::panel::{Action, Panel, PanelKind, TextPurpose, text_input};
use super::state::{EditorScreen, Gesture, Hotspot};
use crate::ui::Context;
use crate::ui::input::{KeyStroke, TextOutcome, UiEvent};
use crate::ui::screens::Next;
use woodlands_edit::edit::clamped;

/// The tiles that Home, End, the page keys and the wheel go.
const LONG_STEP: i32 = 8;
const WHEEL_STEP: i32 = 3;
const PAGE_OF_ROWS: i32 = 10;

impl EditorScreen {
    pub(super) fn take_input(&mut self, input: UiEvent, context: &mut Context) -> Next {
        if input.held().is_some() || matches!(input, UiEvent::Click(_) | UiEvent::RightClick(_)) {
            self.message = None;
        }
        match input {
            UiEvent::Click(at) => return self.click(at, context),
            UiEvent::RightClick(at) => self.right_click(at),
            UiEvent::Drag(at) if self.pressed_at.is_some() => self.point_at(at),
            UiEvent::MouseMove(at) => self.hover(at),
            UiEvent::Release => self.release(),
            UiEvent::Wheel(by) => self.wheel(by),
            UiEvent::OtherKey => {
                self.say("The editor's keys need no Ctrl or Alt: s saves, u undoes, and ? lists the rest.");
            }
            _ if self.is_panel_shown() => return self.panel_key(input, context),
            _ => return self.map_key(input, context),
        }
        Next::Stay
    }

    /// A form is hidden while a tile is picked for it.
    pub(super) fn is_panel_shown(&self) -> bool {
        !self.panels.is_empty() && self.gesture.is_none()
    }

    fn hotspot_at(&self, at: Position) -> Option<Hotspot> {
        self.hotspots.iter().rev().find(|(area, _)| area.contains(at)).map(|&(_, hotspot)| hotspot)
    }

    fn click(&mut self, at: Position, context: &mut Context) -> Next {
        let key = |key| UiEvent::Key(KeyStroke::of(key));
        match self.hotspot_at(at) {
            Some(Hotspot::Key(pressed)) => return self.take_input(key(pressed), context),
            Some(Hotspot::Row(row) | Hotspot::RemoveRow(row)) => {
                let removes = matches!(self.hotspot_at(at), Some(Hotspot::RemoveRow(_)));
                self.panels.last_mut().into_iter().for_each(|panel| panel.selected = row);
                return self.take_input(key(if removes { Key::Delete } else { Key::Enter }), context);
            }
            Some(Hotspot::Brush(index)) if self.gesture.is_none() => self.take_brush(index.min(self.brushes.len() - 1)),
            Some(Hotspot::Scroll(across, down)) => self.scroll(across * LONG_STEP, down * LONG_STEP),
            Some(Hotspot::Map) if self.gesture.is_some() => {
                self.point_at(at);
                self.finish_gesture();
            }
            Some(Hotspot::Map) => {
                self.point_at(at);
                self.press();
                self.pressed_at = self.gesture.is_some().then_some(self.cursor);
            }
            _ => {}
        }
        Next::Stay
    }

    fn right_click(&mut self, at: Position) {
        if self.gesture.is_some() {
            self.cancel();
        } else if matches!(self.hotspot_at(at), Some(Hotspot::Map)) {
            self.point_at(at);
            self.selection = self.selection.filter(|area| area.contains(self.cursor));
            self.open_tile_menu();
        }
    }

    /// A drag ends as the button is let go. A click with no drag leaves a line or a box open for a second click.
    fn release(&mut self) {
        let Some(pressed_at) = self.pressed_at.take() else { return };
        let waits = matches!(self.gesture, Some(Gesture::Span(_))) && self.tool != Tool::Select;
        if pressed_at != self.cursor || !waits {
            self.finish_gesture();
        }
    }

    fn hover(&mut self, at: Position) {
        // The button is up, though its release was not reported.
        self.release();
        self.is_over_palette = at.x >= self.viewport.area.right();
        match (self.hotspot_at(at), self.panels.last_mut()) {
            (Some(Hotspot::Row(row) | Hotspot::RemoveRow(row)), Some(panel)) => panel.selected = row,
            (Some(Hotspot::Map), _) if self.gesture.is_some() => self.point_at(at),
            _ => {}
        }
    }

    /// Dragging past the edge of the map scrolls it.
    fn point_at(&mut self, at: Position) {
        let shown = self.viewport.tiles();
        let one_beyond =
            woodlands_core::grid::Rect::new(shown.corner.offset(-1, -1), shown.width + 2, shown.height + 2);
        self.move_cursor(clamped(self.viewport.tile_at(at), one_beyond));
        if !self.viewport.area.contains(at) {
            self.viewport.reveal(self.cursor, false);
        }
    }

    fn move_cursor(&mut self, to: Tile) {
        let to = clamped(to, self.reach());
        if std::mem::replace(&mut self.cursor, to) != to {
            self.follow_cursor();
        }
    }

    /// The wheel goes up and down a leg that is taller than the screen, and along any other.
    fn wheel(&mut self, by: i32) {
        let is_tall = self.leg_layout().bounds().height > self.viewport.tiles().height;
        let is_panel_shown = self.is_panel_shown();
        match self.panels.last_mut() {
            Some(panel) if is_panel_shown => panel.move_selection(by, false),
            _ if self.is_over_palette => {
                self.take_brush(self.brush.saturating_add_signed(by as isize).min(self.brushes.len() - 1));
            }
            _ if is_tall => self.scroll(0, by * WHEEL_STEP),
            _ => self.scroll(by * WHEEL_STEP, 0),
        }
    }

    fn scroll(&mut self, across: i32, down: i32) {
        self.viewport.corner = self.viewport.corner.offset(across, down);
        self.viewport.keep_on(self.reach());
        self.move_cursor(clamped(self.cursor, self.viewport.tiles()));
    }

    fn map_key(&mut self, input: UiEvent, context: &mut Context) -> Next {
        let (UiEvent::Key(stroke), Some(key)) = (input, input.held()) else { return Next::Stay };
        if let Some((across, down)) = step_of(key) {
            let draws = stroke.shift && self.gesture.is_none() && self.tool == Tool::Pencil;
            if draws && self.brushes[self.brush].glyph().is_some() {
                self.begin(Gesture::Stroke(self.cursor));
            }
            self.move_cursor(self.cursor.offset(across, down));
            self.viewport.reveal(self.cursor, true);
            if draws {
                self.finish_gesture();
            }
            return Next::Stay;
        }
        let command = Command::of_key(key);
        let typed = stroke.text.filter(|typed| !typed.is_lowercase());
        let brush = self.brushes.iter().position(|brush| typed.is_some() && brush.glyph() == typed);
        let count = self.brushes.len();
        match (key, command) {
            _ if input.is_repeat() && !matches!(command, Some(Command::Undo | Command::Redo)) && key != Key::Tab => {}
            (_, Some(command @ Command::Zoom(_))) => return self.run(command, context),
            (Key::Esc, _) if self.gesture.is_some() => self.cancel(),
            (Key::Enter | Key::Char(' '), _) if self.gesture.is_some() => self.finish_gesture(),
            _ if self.gesture.is_some() => {}
            (Key::Esc, _) if self.selection.take().is_some() || self.open_level.bot_run.take().is_some() => {}
            (Key::Esc, _) => self.open_menu(),
            (Key::Tab, _) => self.take_brush((self.brush + if stroke.shift { count - 1 } else { 1 }) % count),
            _ if let Some(brush) = brush => self.take_brush(brush),
            (_, Some(command)) => return self.run(command, context),
            _ => {}
        }
        Next::Stay
    }

    fn panel_key(&mut self, input: UiEvent, context: &mut Context) -> Next {
        let Some(panel) = self.panels.last() else { return Next::Stay };
        match (&panel.kind, input.held(), input.text()) {
            (PanelKind::Text(_), ..) => self.text_key(input, context),
            (_, Some(Key::Enter | Key::Esc | Key::Delete), _) if input.is_repeat() => {}
            (_, Some(Key::Esc), _) => self.close_panel(),
            (_, Some(Key::Enter), _) | (PanelKind::Form(_), Some(Key::Char(' ')), _) => {
                return panel.selected_action().map_or(Next::Stay, |action| self.choose(action, context));
            }
            (_, Some(Key::Tab), _) if let Some(Action::Problem(index)) = panel.selected_action() => {
                self.panels.pop();
                self.edit_line_of(index);
            }
            (PanelKind::Form(_), Some(key), _) => return self.form_key(key, context),
            (_, key, typed) => self.list_key(key, typed),
        }
        Next::Stay
    }

    fn form_key(&mut self, key: Key, context: &mut Context) -> Next {
        match (key, Command::of_key(key)) {
            (_, Some(Command::Erase)) => self.remove_selected(),
            (Key::Char('['), _) => self.reorder_selected(-1),
            (Key::Char(']'), _) => self.reorder_selected(1),
            (_, Some(command @ (Command::Undo | Command::Redo | Command::Save))) => return self.run(command, context),
            _ => self.list_key(Some(key), None),
        }
        Next::Stay
    }

    fn list_key(&mut self, key: Option<Key>, typed: Option<char>) {
        let Some(panel) = self.panels.last_mut() else { return };
        match (key, typed, &mut panel.kind) {
            (Some(Key::Up), ..) => panel.move_selection(-1, true),
            (Some(Key::Down | Key::Tab), ..) => panel.move_selection(1, true),
            (Some(Key::PageUp), ..) => panel.move_selection(-PAGE_OF_ROWS, false),
            (Some(Key::PageDown), ..) => panel.move_selection(PAGE_OF_ROWS, false),
            (Some(Key::Home), ..) => panel.selected = 0,
            (Some(Key::End), ..) => panel.move_selection(panel.rows.len() as i32, false),
            (Some(Key::Backspace), _, PanelKind::List(filter)) => {
                filter.pop();
                panel.selected = 0;
            }
            (_, Some(typed), PanelKind::List(filter)) if !typed.is_control() => {
                filter.push(typed);
                panel.selected = 0;
            }
            _ => {}
        }
    }

    fn text_key(&mut self, input: UiEvent, context: &Context) {
        let Some(Panel { kind: PanelKind::Text(entry), .. }) = self.panels.last_mut() else { return };
        // The parser may have stopped some lines after the mistake.
        if let (&TextPurpose::Line(line), Some(key @ (Key::Up | Key::Down))) = (&entry.purpose, input.held()) {
            let (before, after) = entry.input.split_at_cursor();
            let typed = format!("{before}{after}");
            let help = entry.help.clone();
            self.enter_text(&TextPurpose::Line(line), &typed, context);
            return self.edit_line(if key == Key::Up { line.max(2) - 1 } else { line + 1 }, &help);
        }
        let replaces = input.text().is_some() || matches!(input.held(), Some(Key::Backspace | Key::Delete));
        if replaces || input.held().is_some() {
            entry.error = None;
            if std::mem::take(&mut entry.is_selected) && replaces {
                entry.input = text_input("");
            }
        }
        match entry.input.input(input) {
            Some(TextOutcome::Entered(typed)) => {
                let purpose = entry.purpose.clone();
                self.enter_text(&purpose, &typed, context);
            }
            Some(TextOutcome::Cancelled) => self.close_panel(),
            None => {}
        }
    }
}

fn step_of(key: Key) -> Option<(i32, i32)> {
    Some(match key {
        Key::Left => (-1, 0),
        Key::Right => (1, 0),
        Key::Up => (0, -1),
        Key::Down => (0, 1),
        Key::Home => (-LONG_STEP, 0),
        Key::End => (LONG_STEP, 0),
        Key::PageUp => (0, -LONG_STEP),
        Key::PageDown => (0, LONG_STEP),
        _ => return None,
    })
}
