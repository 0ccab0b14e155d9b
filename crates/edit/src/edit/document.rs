//! A level's text while it is edited, with every earlier version of it.

use std::sync::Arc;

use woodlands_core::grid::Tile;

use super::leg_layout::LegLayout;
use super::syntax::Syntax;
use super::syntax_parser::parse;

/// The whole text at one moment. It is cheap to keep and to send to another thread.
pub type Version = Arc<Syntax>;

/// An edit shows at once, and becomes one step of undo when it is committed. Until then it can be taken back without
/// a trace, which is how a line or a paste follows the cursor.
pub struct Document {
    current: Version,
    committed: Version,
    past: Vec<HistoryEntry>,
    future: Vec<HistoryEntry>,
    leg_layout: LegLayout,
}

/// The version on the other side of a change, and where that change was made.
struct HistoryEntry {
    version: Version,
    leg: usize,
    cursor: Tile,
}

impl Document {
    pub fn new(text: &str) -> Self {
        let current = Arc::new(parse(text));
        let leg_layout = LegLayout::read(&current, 0, &LegLayout::default());
        Self { committed: Arc::clone(&current), current, past: Vec::new(), future: Vec::new(), leg_layout }
    }

    pub fn level(&self) -> &Version {
        &self.current
    }

    pub fn committed(&self) -> &Version {
        &self.committed
    }

    pub fn leg_layout(&self) -> &LegLayout {
        &self.leg_layout
    }

    pub fn show_leg(&mut self, leg: usize) {
        self.leg_layout = LegLayout::read(&self.current, leg, &self.leg_layout);
    }

    /// `change` gets the leg's layout as it was before the change.
    pub fn edit<T>(&mut self, change: impl FnOnce(&mut Syntax, &LegLayout) -> T) -> T {
        let result = change(Arc::make_mut(&mut self.current), &self.leg_layout);
        self.show_leg(self.leg_layout.leg);
        result
    }

    pub fn replace_text(&mut self, text: &str) {
        self.restore(&Arc::new(parse(text)));
    }

    pub fn restore(&mut self, version: &Version) {
        self.current = Arc::clone(version);
        self.show_leg(self.leg_layout.leg);
    }

    /// Takes back all that has not been committed.
    pub fn revert(&mut self) {
        self.restore(&Arc::clone(&self.committed));
    }

    /// Makes the edits so far one step of undo, unless they changed nothing.
    pub fn commit(&mut self, cursor: Tile) {
        if self.current == self.committed {
            return self.revert();
        }
        let version = std::mem::replace(&mut self.committed, Arc::clone(&self.current));
        self.past.push(HistoryEntry { version, leg: self.leg_layout.leg, cursor });
        self.future.clear();
    }

    /// Returns where the change was, or `None` if there is nothing to undo.
    pub fn undo(&mut self) -> Option<Tile> {
        let entry = self.past.pop()?;
        let back = self.go_to(entry);
        self.future.push(back);
        self.future.last().map(|entry| entry.cursor)
    }

    pub fn redo(&mut self) -> Option<Tile> {
        let entry = self.future.pop()?;
        let back = self.go_to(entry);
        self.past.push(back);
        self.past.last().map(|entry| entry.cursor)
    }

    /// Returns the entry that leads back.
    fn go_to(&mut self, entry: HistoryEntry) -> HistoryEntry {
        self.current = Arc::clone(&entry.version);
        self.show_leg(entry.leg);
        HistoryEntry { version: std::mem::replace(&mut self.committed, entry.version), ..entry }
    }
}
