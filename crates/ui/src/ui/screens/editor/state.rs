//! What the editor's screen remembers.

use std::sync::Arc;
use std::time::Duration;

use ratatui::layout::Rect as Area;
use woodlands_core::grid::{Rect, Tile};
use woodlands_core::parse::ValuePath;
use woodlands_party::profile::Key;

use super::commands::{Overlay, Tool};
use super::panel::Panel;
use super::viewport::Viewport;
use woodlands_edit::edit::things::Clip;
use woodlands_edit::edit::{AvailableContent, Brush, LegLayout, OpenLevel, Syntax, Version, clamped, palette};

#[allow(clippy::struct_excessive_bools, reason = "they are independent")]
pub struct EditorScreen {
    pub(super) open_level: OpenLevel,
    pub(super) viewport: Viewport,
    pub(super) cursor: Tile,
    pub(super) tool: Tool,
    pub(super) brushes: Vec<Brush>,
    pub(super) brush: usize,
    pub(super) gesture: Option<Gesture>,
    /// The text as it was when the open gesture or question began, to go back to.
    pub(super) base: Version,
    pub(super) selection: Option<Rect>,
    pub(super) clipboard: Option<Clip>,
    /// The last is on top.
    pub(super) panels: Vec<Panel>,
    /// The values that are still to be asked for, last first, and the form to open after them.
    pub(super) questions: Vec<ValuePath>,
    pub(super) form_to_open: Option<ValuePath>,
    pub(super) overlays: Vec<Overlay>,
    /// It shows until the next key or click.
    pub(super) message: Option<String>,
    /// The problem that was last gone to.
    pub(super) problem: Option<usize>,
    /// What a click does at each place, as last drawn. Later ones lie on top.
    pub(super) hotspots: Vec<(Area, Hotspot)>,
    /// Where the button went down, while it is down on the map.
    pub(super) pressed_at: Option<Tile>,
    /// Whether the mouse is over the palette, which the wheel then scrolls.
    pub(super) is_over_palette: bool,
    /// Whether the level has no file yet, and the author has not chosen its name.
    pub(super) needs_name: bool,
    pub(super) last_poll: Duration,
    pub(super) has_changed: bool,
}

/// Something on the map that has begun, and that follows the cursor until it is finished or cancelled.
#[derive(Clone)]
pub enum Gesture {
    /// The pencil, with the last tile that it painted.
    Stroke(Tile),
    /// A line, a box, a selection or a thing with two ends, from this tile.
    Span(Tile),
    /// Moves an area, or the listed thing at a path, by as far as the cursor has gone from a tile.
    MoveArea(Rect, Tile),
    MoveThing(ValuePath, Tile),
    MoveChunk(usize),
    /// With the corner that stays.
    Resize(usize, Tile),
    Paste,
    /// Answers a question with a tile.
    Pick(ValuePath),
}

#[derive(Clone, Copy)]
pub enum Hotspot {
    Map,
    Key(Key),
    Brush(usize),
    Scroll(i32, i32),
    /// A panel's row, and its button that removes it.
    Row(usize),
    RemoveRow(usize),
    /// The rest of a panel.
    Nothing,
}

impl EditorScreen {
    pub(super) fn level(&self) -> &Syntax {
        self.open_level.document.level()
    }

    pub(super) fn leg_layout(&self) -> &LegLayout {
        self.open_level.document.leg_layout()
    }

    pub(super) fn edit<T>(&mut self, change: impl FnOnce(&mut Syntax, &LegLayout) -> T) -> T {
        self.open_level.document.edit(change)
    }

    /// Makes one change, as one step of undo.
    pub(super) fn change(&mut self, change: impl FnOnce(&mut Syntax, &LegLayout)) {
        self.edit(change);
        self.commit();
    }

    pub(super) fn commit(&mut self) {
        self.open_level.document.commit(self.cursor);
        self.open_level.publish();
        self.refresh_forms();
    }

    pub(super) fn mark_base(&mut self) {
        self.base = Arc::clone(self.open_level.document.level());
    }

    pub(super) fn say(&mut self, message: impl Into<String>) {
        self.message = Some(message.into());
    }

    pub(super) fn with_known<T>(&self, read: impl FnOnce(AvailableContent) -> T) -> T {
        read(AvailableContent { tuning: &self.open_level.tuning(), variants: &self.open_level.variants })
    }

    /// Keeps the same brush in hand, if it is still there.
    pub(super) fn refresh_brushes(&mut self) {
        let brushes = self.with_known(palette);
        let held = self.brushes.get(self.brush).map(|brush| &brush.mark);
        self.brush = brushes.iter().position(|brush| Some(&brush.mark) == held).unwrap_or(0);
        self.brushes = brushes;
    }

    /// The tiles that the cursor may be on. It leaves the leg only to move or resize a chunk.
    pub(super) fn reach(&self) -> Rect {
        const BEYOND: i32 = 500;
        let bounds = self.leg_layout().bounds();
        if matches!(self.gesture, Some(Gesture::Resize(..) | Gesture::MoveChunk(_))) {
            let grown = |length: u32| length.saturating_add(2 * BEYOND as u32);
            return Rect::new(bounds.corner.offset(-BEYOND, -BEYOND), grown(bounds.width), grown(bounds.height));
        }
        self.leg_layout().things().map(|thing| Rect::new(thing.area.corner, 1, 1)).fold(bounds, Rect::union)
    }

    pub(super) fn go_to(&mut self, tile: Tile) {
        self.cursor = clamped(tile, self.reach());
        if !self.viewport.tiles().contains(self.cursor) {
            self.viewport.centre_on(self.cursor);
        }
    }

    pub(super) fn show_leg(&mut self, leg: usize) {
        if leg != self.leg_layout().leg {
            self.open_level.document.show_leg(leg);
            self.selection = None;
            self.go_to(self.open_level.start());
        }
    }
}
