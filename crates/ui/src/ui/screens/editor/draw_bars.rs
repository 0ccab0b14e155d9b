//! Draws what is around the editor's map: the tools, the commands, the palette, the status line and the hints.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use woodlands_core::parse::{Severity, counted, printable};
use woodlands_output::render::canvas::Canvas;
use woodlands_party::profile::Key;

use super::commands::Tool;
use super::panel::{Action, Panel, PanelKind, TextPurpose};
use super::state::{EditorScreen, Gesture, Hotspot};
use crate::ui::widgets::{highlight, paragraphs};
use woodlands_edit::edit::form::RowKind;
use woodlands_edit::edit::{BrushGroup, Mark, glyph_name, relative, spanning};

const PALETTE_WIDTH: u16 = 18;
const WIDE_PALETTE_WIDTH: u16 = 24;
const MIN_WIDTH_FOR_WIDE_PALETTE: u16 = 150;

const TOOLS: [(Tool, char, &str); 5] = [
    (Tool::Pencil, '1', "pencil"),
    (Tool::Line, '2', "line"),
    (Tool::Box, '3', "box"),
    (Tool::Fill, '4', "fill"),
    (Tool::Select, '5', "select"),
];
const COMMANDS: [(char, &str); 9] = [
    ('s', "save"),
    ('u', "undo"),
    ('l', "level"),
    ('r', "rules"),
    ('k', "chunks"),
    ('g', "legs"),
    ('o', "overlays"),
    ('p', "play"),
    ('t', "bot"),
];

/// A key and what it does. A click on it presses the key. With no key, it is only advice.
type Hint = (Option<Key>, &'static str, String);

fn hint(key: Key, what: impl Into<String>) -> Hint {
    (Some(key), "", what.into())
}

pub fn map_area(screen: Rect) -> Rect {
    let palette = if screen.width >= MIN_WIDTH_FOR_WIDE_PALETTE { WIDE_PALETTE_WIDTH } else { PALETTE_WIDTH };
    Rect::new(0, 2, screen.width.saturating_sub(palette), screen.height.saturating_sub(4))
}

impl EditorScreen {
    pub(super) fn draw_bars(&mut self, canvas: &mut Canvas) {
        let screen = canvas.area();
        let map = self.viewport.area;
        let row = |y| Rect { y, height: 1, ..screen };
        self.draw_title(canvas, row(0));
        let commands = COMMANDS.map(|(key, what)| hint(Key::Char(key), what));
        self.draw_hints(canvas, row(1), &commands);
        self.draw_palette(canvas, Rect { x: map.right(), width: screen.width - map.width, ..map });
        self.draw_status(canvas, row(map.bottom()));
        if self.is_panel_shown() {
            // A click beside a panel closes it.
            self.hotspots = vec![(screen, Hotspot::Key(Key::Esc)), (row(map.bottom() + 1), Hotspot::Nothing)];
        }
        self.draw_hints(canvas, row(map.bottom() + 1), &self.hints());
    }

    /// Draws a button, and returns the column after it.
    fn button(&mut self, canvas: &mut Canvas, x: u16, row: Rect, line: Line, hotspot: Hotspot) -> u16 {
        let area = Rect { x, width: line.width() as u16, ..row };
        canvas.line(area, 0, line);
        self.hotspots.push((area, hotspot));
        area.right()
    }

    fn draw_hints(&mut self, canvas: &mut Canvas, row: Rect, hints: &[Hint]) {
        canvas.fill(row, canvas.palette.panel);
        let mut x = 1;
        for (key, label, what) in hints {
            let label = key.map_or_else(|| (*label).to_owned(), Key::label);
            let line = canvas.hints(&[(label, what)], row.width.saturating_sub(x));
            if line.width() > 0 {
                x = self.button(canvas, x, row, line, key.map_or(Hotspot::Nothing, Hotspot::Key)) + 2;
            }
        }
    }

    fn draw_title(&mut self, canvas: &mut Canvas, row: Rect) {
        let palette = canvas.palette;
        canvas.fill(row, palette.panel);
        let mut x = 0;
        for (tool, key, name) in TOOLS {
            let line = if tool == self.tool {
                Span::styled(format!(" {key} {name} "), canvas.theme.banner(palette.lantern)).into()
            } else {
                Line::from(vec![
                    canvas.bold(format!(" {key}"), palette.key),
                    canvas.span(format!(" {name} "), palette.quiet),
                ])
            };
            x = self.button(canvas, x, row, line, Hotspot::Key(Key::Char(key)));
        }
        let count = |severity| self.open_level.problems.iter().filter(|it| it.finding.severity == severity).count();
        let (verdict, colour) = match (count(Severity::Error), count(Severity::Warning)) {
            (0, 0) if self.open_level.last_playable.is_none() => ("checking".to_owned(), palette.quiet),
            (0, 0) => ("no problems".to_owned(), palette.good),
            (0, warnings) => (format!("f {}", counted(warnings, "warning")), palette.warning),
            (errors, _) => (format!("f {}", counted(errors, "error")), palette.danger),
        };
        let verdict = Line::from(canvas.bold(format!(" {verdict} "), colour));
        let right = row.width.saturating_sub(verdict.width() as u16);
        self.button(canvas, right, row, verdict, Hotspot::Key(Key::Char('f')));
        let is_unsaved = self.open_level.has_unsaved_work() || !self.open_level.file.exists();
        let name = format!("{}{}", if is_unsaved { "*" } else { "" }, printable(&self.open_level.file.name()));
        let name = Span::styled(name, canvas.theme.verbatim(canvas.theme.bold(palette.text)));
        let room = Rect { x: x + 1, width: right.saturating_sub(x + 1), ..row };
        let fits = name.width() <= room.width.into();
        canvas.line(room, 0, if fits { Line::from(name).centered() } else { name.into() });
    }

    /// Every group has a heading, and the group of the brush in hand is open.
    fn draw_palette(&mut self, canvas: &mut Canvas, area: Rect) {
        const GROUPS: [BrushGroup; 4] =
            [BrushGroup::Ground, BrushGroup::Creatures, BrushGroup::Items, BrushGroup::Props];
        let palette = canvas.palette;
        canvas.fill(area, palette.panel);
        let room = usize::from(area.height).saturating_sub(GROUPS.len());
        let mut rows = area.rows();
        for group in GROUPS {
            let members: Vec<_> = (0..self.brushes.len()).filter(|&index| self.brushes[index].group == group).collect();
            let (Some(&first), Some(row)) = (members.first(), rows.next()) else { continue };
            let is_open = members.contains(&self.brush);
            let heading = format!(" {} {group:?}", if is_open { "▼" } else { "►" });
            canvas.line(row, 0, canvas.bold(heading, if is_open { palette.text } else { palette.quiet }));
            self.hotspots.push((row, Hotspot::Brush(first)));
            if !is_open {
                continue;
            }
            // A long group has two pages or more, with a last row that turns to the next.
            let page = if members.len() > room { room.max(2) - 1 } else { room.max(1) };
            let start = (self.brush - first) / page * page;
            for (&index, row) in members.iter().skip(start).take(page).zip(rows.by_ref()) {
                self.draw_brush(canvas, row, index);
            }
            if members.len() > room
                && let Some(row) = rows.next()
            {
                canvas.line(row, 0, canvas.span("    more…", palette.quiet));
                self.hotspots.push((row, Hotspot::Brush(*members.get(start + page).unwrap_or(&first))));
            }
        }
    }

    fn draw_brush(&mut self, canvas: &mut Canvas, row: Rect, index: usize) {
        let palette = canvas.palette;
        let brush = &self.brushes[index];
        let is_held = index == self.brush;
        if is_held {
            highlight(canvas, row);
        }
        let name = printable(&brush.name);
        let line = vec![
            canvas.bold(format!("{}{} ", if is_held { " ›" } else { "  " }, brush.glyph().unwrap_or(' ')), palette.key),
            if is_held { canvas.bold(name, palette.lantern) } else { canvas.span(name, palette.text) },
        ];
        canvas.line(row, 0, line);
        self.hotspots.push((row, Hotspot::Brush(index)));
    }

    /// A text that is too long takes a row of the map.
    fn draw_status(&mut self, canvas: &mut Canvas, row: Rect) {
        let palette = canvas.palette;
        let problem = self.open_level.problems.iter().position(|it| it.tile(self.leg_layout()) == Some(self.cursor));
        let (text, colour) = match (&self.message, problem) {
            (Some(message), _) => (message.clone(), palette.lantern),
            _ if self.open_level.is_bot_playing() => ("The bot is trying the level…".to_owned(), palette.lantern),
            (_, Some(problem)) if self.gesture.is_none() => (self.describe_problem(problem), palette.warning),
            _ => (self.describe_place(), palette.text),
        };
        let text = canvas.with_keys(&printable(&text), canvas.theme.ink(colour));
        let rows = text.width().div_ceil(usize::from(row.width).saturating_sub(2).max(1)).clamp(1, 3) as u16;
        let area = Rect { y: row.bottom().saturating_sub(rows), height: rows, ..row };
        canvas.fill(area, palette.night);
        paragraphs(canvas, Rect { x: 1, width: row.width.saturating_sub(1), ..area }, text);
    }

    fn describe_place(&self) -> String {
        let leg_layout = self.leg_layout();
        let size = match (&self.gesture, self.selection) {
            (Some(Gesture::Span(anchor) | Gesture::Resize(_, anchor)), _) => Some(spanning(*anchor, self.cursor)),
            (_, selection) => selection,
        };
        let size = size.map(|size| format!("  {} by {}", size.width, size.height)).unwrap_or_default();
        let leg = if self.level().list("legs").is_empty() {
            String::new()
        } else {
            format!("{}, ", self.leg_name(leg_layout.leg))
        };
        let Some(chunk) = leg_layout.chunk_at(self.cursor) else {
            return format!("{leg}{}{size}", self.describe_cursor());
        };
        let within = relative(self.cursor, leg_layout.chunks[chunk].bounds.corner);
        format!("{leg}chunk {chunk} ({}, {})  {}{size}", within.col, within.row, self.describe_cursor())
    }

    pub(super) fn describe_cursor(&self) -> String {
        let things = self.leg_layout().things_at(self.cursor).into_iter().map(|thing| thing.title());
        let ground = match self.leg_layout().glyph(self.cursor) {
            Some(glyph) => glyph_name(glyph),
            None if self.leg_layout().chunks.is_empty() => "There is no map yet. Space begins one.",
            None => "outside the chunks",
        };
        things.chain([ground.to_owned()]).collect::<Vec<_>>().join(", ")
    }

    /// What can be done next, most useful first.
    fn hints(&self) -> Vec<Hint> {
        let space = Key::Char(' ');
        let arrows = (None, "↑↓←→", "move".to_owned());
        if let Some(gesture) = &self.gesture {
            let finish = match gesture {
                Gesture::Span(_) | Gesture::Stroke(_) => "ends it here",
                Gesture::Resize(..) => "puts the corner here",
                Gesture::Pick(_) => "picks this tile",
                _ => "puts it down here",
            };
            return vec![arrows, hint(space, format!("or a click {finish}")), hint(Key::Esc, "cancel")];
        }
        if let Some(panel) = self.panels.last() {
            return panel_hints(panel);
        }
        let letter = |key, what: &str| hint(Key::Char(key), what);
        let has_thing = self.thing_here().is_some()
            || self.leg_layout().glyph(self.cursor).is_some_and(woodlands_edit::edit::things::is_letter);
        let mut hints = vec![hint(
            space,
            match (self.tool, &self.brushes[self.brush].mark) {
                (Tool::Select, _) => "select",
                (_, Mark::Thing { has_two_ends: true, .. }) | (Tool::Line | Tool::Box, Mark::Glyph(_)) => "begin",
                (_, Mark::Thing { .. }) => "place",
                (Tool::Fill, _) => "fill",
                _ => "paint",
            },
        )];
        hints.extend(has_thing.then(|| hint(Key::Enter, "edit")));
        if has_thing || self.selection.is_some() {
            hints.extend([letter('m', "move"), letter('c', "copy"), hint(Key::Delete, "erase")]);
        }
        hints.extend(self.clipboard.is_some().then(|| letter('v', "paste")));
        hints.push(letter('?', "menu"));
        hints.extend((!self.open_level.problems.is_empty()).then(|| letter('n', "next problem")));
        hints.extend([
            letter('b', "brushes"),
            hint(Key::Tab, "next brush"),
            arrows,
            letter('y', "redo"),
            letter('q', "leave"),
        ]);
        hints.extend([letter('+', "zoom in"), letter('-', "zoom out")]);
        hints
    }
}

fn panel_hints(panel: &Panel) -> Vec<Hint> {
    let choose = (None, "↑↓", "choose".to_owned());
    let back = hint(Key::Esc, "back");
    let undo = hint(Key::Char('u'), "undo");
    match (&panel.kind, panel.selected_action()) {
        (PanelKind::Text(entry), _) if matches!(entry.purpose, TextPurpose::Line(_)) => {
            vec![
                hint(Key::Enter, "done"),
                hint(Key::Esc, "cancel"),
                hint(Key::Up, "line above"),
                hint(Key::Down, "line below"),
            ]
        }
        (PanelKind::Text(_), _) => vec![hint(Key::Enter, "done"), hint(Key::Esc, "cancel")],
        (_, Some(Action::Problem(_))) => {
            vec![choose, hint(Key::Enter, "go there"), hint(Key::Tab, "edit its line"), back]
        }
        (_, Some(Action::Field(_, RowKind::Add))) => vec![choose, hint(Key::Enter, "add"), back, undo],
        (_, Some(Action::Field(_, kind))) => {
            let mut hints = vec![choose, hint(Key::Enter, "change"), back, undo];
            hints.extend((kind == RowKind::Optional).then(|| hint(Key::Delete, "use the default")));
            if kind == RowKind::Item {
                hints.extend([hint(Key::Delete, "remove"), hint(Key::Char('['), "up"), hint(Key::Char(']'), "down")]);
            }
            hints
        }
        _ => vec![choose, hint(Key::Enter, "select"), back, (None, "a-z", "type to find".to_owned())],
    }
}
