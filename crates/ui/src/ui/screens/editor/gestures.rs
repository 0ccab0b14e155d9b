//! What the tools do on the map. A gesture changes the text as the cursor moves, and is committed when it ends.

use woodlands_core::grid::{Rect, Tile};
use woodlands_core::parse::{PathStep, ValuePath};

use super::commands::Tool;
use super::state::{EditorScreen, Gesture};
use woodlands_edit::edit::painting::{flood, move_start, paint, solid_line};
use woodlands_edit::edit::things::{self, Clip, is_letter};
use woodlands_edit::edit::{Mark, Thing, chunks, clamped, relative, spanning, split_at_leg, value_prompts};

impl EditorScreen {
    /// Begins to use the tool at the cursor.
    pub(super) fn press(&mut self) {
        let here = self.cursor;
        let mark = self.brushes[self.brush].mark.clone();
        let selection = self.selection.take();
        // Props of different kinds may share a tile, as a figure that stands on a plate does.
        let is_like =
            |it: &Thing, list| it.list == list && (list != "props" || it.kind() == self.brushes[self.brush].name);
        let same_list =
            |list| self.leg_layout().things_at(here).into_iter().find(|it| is_like(it, list) && it.area.area() == 1);
        match (self.tool, &mark) {
            (Tool::Select, _) => self.begin(match selection.filter(|area| area.contains(here)) {
                Some(area) => Gesture::MoveArea(area, here),
                None => Gesture::Span(here),
            }),
            _ if self.leg_layout().chunks.is_empty() => self.change(chunks::add_chunk),
            _ if self.leg_layout().chunk_at(here).is_none() => {
                self.say("This is outside every chunk. k resizes or adds one.");
            }
            (_, Mark::Thing { has_two_ends: true, .. }) => self.begin(Gesture::Span(here)),
            (_, Mark::Thing { list, .. }) => {
                if let Some(thing) = same_list(*list) {
                    self.open_form(thing.path());
                } else {
                    self.mark_base();
                    let placed = self.apply_span(here);
                    self.ask_about_new(placed.as_ref());
                }
            }
            (_, Mark::Glyph('@')) | (Tool::Pencil, _) => self.begin(Gesture::Stroke(here)),
            (Tool::Fill, &Mark::Glyph(glyph)) => self.change(|level, leg_layout| {
                paint(
                    level,
                    leg_layout,
                    &flood(leg_layout, here).into_iter().map(|tile| (tile, glyph)).collect::<Vec<_>>(),
                );
            }),
            (Tool::Line | Tool::Box, _) => self.begin(Gesture::Span(here)),
        }
    }

    pub(super) fn begin(&mut self, gesture: Gesture) {
        self.mark_base();
        self.gesture = Some(gesture);
        self.follow_cursor();
    }

    /// Brings the open gesture up to the cursor. Returns the path of the thing that it places, if it places one.
    pub(super) fn follow_cursor(&mut self) -> Option<ValuePath> {
        let gesture = self.gesture.clone()?;
        let here = self.cursor;
        if !matches!(gesture, Gesture::Stroke(_) | Gesture::Pick(_)) {
            self.open_level.document.restore(&self.base);
        }
        match gesture {
            Gesture::Stroke(last) => {
                self.gesture = Some(Gesture::Stroke(here));
                self.paint_tiles(solid_line(last, here));
            }
            Gesture::Span(anchor) => return self.apply_span(anchor),
            Gesture::MoveArea(area, from) => {
                let by = relative(here, from);
                self.selection = Some(Rect { corner: area.corner.offset(by.col, by.row), ..area });
                self.edit(|level, leg_layout| things::move_area(level, leg_layout, area, by));
            }
            Gesture::MoveThing(path, from) => self.edit(|level, leg_layout| {
                let thing = Vec::from_iter(leg_layout.things().find(|thing| thing.path() == path));
                things::move_things(level, leg_layout, &thing, relative(here, from));
            }),
            Gesture::MoveChunk(chunk) => {
                self.edit(|level, leg_layout| chunks::move_chunk(level, leg_layout, chunk, here));
            }
            Gesture::Resize(chunk, fixed) => {
                self.edit(|level, leg_layout| chunks::resize_chunk(level, leg_layout, chunk, spanning(fixed, here)));
            }
            Gesture::Paste => {
                let clip = self.clipboard.as_ref()?;
                self.selection = Some(Rect { corner: here, ..clip.area });
                self.open_level.document.edit(|level, leg_layout| clip.paste(level, leg_layout, here));
            }
            Gesture::Pick(path) => {
                let tile = self.frame_of(&path).map_or(here, |chunk| relative(clamped(here, chunk), chunk.corner));
                self.edit(|level, _| level.set_tile(&path, tile));
            }
        }
        None
    }

    /// The chunk from whose corner the tile at `path` counts. A chunk's own place has none.
    pub(super) fn frame_of(&self, path: &ValuePath) -> Option<Rect> {
        let [_, PathStep::Item(chunk), _, _, ..] = split_at_leg(path).1 else { return None };
        Some(self.leg_layout().chunks.get(*chunk)?.bounds)
    }

    fn apply_span(&mut self, anchor: Tile) -> Option<ValuePath> {
        let here = self.cursor;
        match (self.tool, self.brushes[self.brush].mark.clone()) {
            (Tool::Select, _) => self.selection = Some(spanning(anchor, here)),
            (_, Mark::Thing { list, blank, .. }) => {
                return self.edit(|level, leg_layout| things::place(level, leg_layout, list, &blank, [anchor, here]));
            }
            (Tool::Box, _) => self.paint_tiles(spanning(anchor, here).tiles().collect()),
            _ => self.paint_tiles(solid_line(anchor, here)),
        }
        None
    }

    /// A stroke of many tiles passes over the start and the goal, so that redrawing the trail does not lose them.
    fn paint_tiles(&mut self, mut tiles: Vec<Tile>) {
        let here = self.cursor;
        let Some(glyph) = self.brushes[self.brush].glyph() else { return };
        self.edit(|level, leg_layout| {
            if glyph == '@' {
                return move_start(level, leg_layout, here);
            }
            if glyph == '=' && tiles.iter().any(|&tile| tile != here) {
                tiles.retain(|&tile| !matches!(leg_layout.glyph(tile), Some('@' | '>')));
            }
            paint(level, leg_layout, &tiles.into_iter().map(|tile| (tile, glyph)).collect::<Vec<_>>());
        });
    }

    pub(super) fn finish_gesture(&mut self) {
        let placed = self.follow_cursor();
        match self.gesture.take() {
            Some(Gesture::Pick(_)) => self.ask_next(),
            Some(gesture) => {
                if self.tool != Tool::Select || matches!(gesture, Gesture::MoveThing(..)) {
                    self.selection = None;
                }
                self.ask_about_new(placed.as_ref());
            }
            None => {}
        }
    }

    /// Asks for the words that a thing which has just been placed needs, and then commits.
    fn ask_about_new(&mut self, placed: Option<&ValuePath>) {
        let is_text = |path: &ValuePath| !matches!(path.steps(), [.., PathStep::Field("at" | "from" | "to" | "kind")]);
        let needed = placed.into_iter().flat_map(|path| value_prompts::needed_within(self.level(), path));
        let needed = needed.filter(is_text).collect();
        self.ask(needed);
    }

    /// Takes back the open gesture or questions.
    pub(super) fn cancel(&mut self) {
        self.gesture = None;
        self.pressed_at = None;
        self.selection = None;
        self.questions.clear();
        self.form_to_open = None;
        self.open_level.document.restore(&self.base);
        self.cursor = clamped(self.cursor, self.reach());
        self.refresh_forms();
    }

    /// The area that copying or cutting is about: the selection, or else what is under the cursor.
    pub(super) fn target_area(&self) -> Rect {
        let thing = self.leg_layout().things_at(self.cursor).first().map(|thing| thing.area);
        self.selection.or(thing).unwrap_or(Rect::new(self.cursor, 1, 1)).intersection(self.reach())
    }

    pub(super) fn copy(&mut self) {
        let area = self.target_area();
        self.clipboard = Some(Clip::of(self.leg_layout(), area));
        self.say(format!("Copied {} by {} tiles. v pastes them.", area.width, area.height));
    }

    pub(super) fn erase(&mut self) {
        let here = self.cursor;
        match self.selection.take() {
            Some(area) if area.area() > 1 => {
                self.change(|level, leg_layout| things::erase_area(level, leg_layout, area));
            }
            _ => self.change(|level, leg_layout| things::erase_tile(level, leg_layout, here)),
        }
    }

    /// The listed thing that the cursor means. A letter comes before an area that it stands in.
    pub(super) fn thing_here(&self) -> Option<ValuePath> {
        let has_letter = self.leg_layout().glyph(self.cursor).is_some_and(is_letter);
        let things = self.leg_layout().things_at(self.cursor);
        things.first().filter(|thing| thing.area.area() == 1 || !has_letter).map(Thing::path)
    }

    pub(super) fn begin_move(&mut self) {
        let here = self.cursor;
        self.begin(match (self.selection.filter(|area| area.area() > 1), self.thing_here()) {
            (None, Some(thing)) => Gesture::MoveThing(thing, here),
            (area, _) => Gesture::MoveArea(area.unwrap_or(Rect::new(here, 1, 1)), here),
        });
    }

    /// Opens the form of the thing under the cursor, or else of the chunk.
    pub(super) fn edit_here(&mut self) {
        let here = self.cursor;
        // A letter becomes a listed creature for good only if its form changes something.
        let path =
            self.thing_here().or_else(|| self.edit(|level, leg_layout| things::list_letter(level, leg_layout, here)));
        let chunk = self.leg_layout().nearest_chunk(here).map(|chunk| self.leg_layout().chunks_path().item(chunk));
        match path.or(chunk) {
            Some(path) => self.open_form(path),
            None => self.change(chunks::add_chunk),
        }
    }
}
