//! The panels that open over the editor's map: a form, a list to choose from, or a line to type.

use woodlands_core::grid::Tile;
use woodlands_core::parse::ValuePath;

use super::commands::Command;
use crate::ui::input::TextInput;
use woodlands_edit::edit::form::RowKind;

/// Longer than any line that a person types.
const MAX_TYPED: usize = 10_000;

/// What choosing a row does.
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Run(Command),
    /// A row of a form.
    Field(ValuePath, RowKind),
    /// Answers the open question with this RON, or asks for a new flag.
    Answer(ValuePath, Option<String>),
    Brush(usize),
    GoTo {
        leg: usize,
        tile: Option<Tile>,
    },
    Problem(usize),
}

#[derive(Clone)]
pub struct PanelRow {
    pub label: String,
    pub value: String,
    pub help: String,
    pub action: Action,
}

pub struct Panel {
    pub title: String,
    pub kind: PanelKind,
    /// All of them, whatever the filter.
    pub rows: Vec<PanelRow>,
    /// An index among the rows that show.
    pub selected: usize,
    pub scroll: usize,
}

pub enum PanelKind {
    Form(ValuePath),
    /// With what has been typed to narrow it.
    List(String),
    Text(Box<TextEntry>),
}

pub struct TextEntry {
    pub input: TextInput,
    pub purpose: TextPurpose,
    pub help: String,
    pub error: Option<String>,
    /// Whether typing replaces the text, as it does until another key is pressed.
    pub is_selected: bool,
}

#[derive(Clone)]
pub enum TextPurpose {
    Value(ValuePath),
    NewFlag(ValuePath),
    FileName,
    /// A line of the file, counted from 1.
    Line(usize),
}

impl PanelRow {
    pub fn new(label: impl Into<String>, value: impl Into<String>, help: impl Into<String>, action: Action) -> Self {
        Self { label: label.into(), value: value.into(), help: help.into(), action }
    }
}

impl Panel {
    pub fn new(title: impl Into<String>, kind: PanelKind, rows: Vec<PanelRow>) -> Self {
        Self { title: title.into(), kind, rows, selected: 0, scroll: 0 }
    }

    pub fn list(title: impl Into<String>, rows: Vec<PanelRow>) -> Self {
        Self::new(title, PanelKind::List(String::new()), rows)
    }

    /// A short text is replaced by typing, and a long one is added to.
    pub fn text(title: impl Into<String>, text: &str, help: &str, purpose: TextPurpose) -> Self {
        let is_selected = !text.is_empty() && text.split(' ').count() <= 2 && !matches!(purpose, TextPurpose::Line(_));
        let entry = TextEntry { input: text_input(text), purpose, help: help.to_owned(), error: None, is_selected };
        Self::new(title, PanelKind::Text(Box::new(entry)), Vec::new())
    }

    /// The rows that match the filter. One that equals it comes first, and then those that begin with it.
    pub fn shown(&self) -> Vec<&PanelRow> {
        let filter = match &self.kind {
            PanelKind::List(filter) if !filter.is_empty() => filter.to_lowercase(),
            _ => return self.rows.iter().collect(),
        };
        let label = |row: &PanelRow| row.label.to_lowercase();
        let matching = self.rows.iter().filter(|row| label(row).contains(&filter));
        let (first, rest): (Vec<_>, Vec<_>) = matching.partition(|row| label(row).starts_with(&filter));
        let (exact, first): (Vec<_>, Vec<_>) = first.into_iter().partition(|row| label(row) == filter);
        [exact, first, rest].concat()
    }

    pub fn selected_action(&self) -> Option<Action> {
        self.shown().get(self.selected).map(|row| row.action.clone())
    }

    pub fn select(&mut self, is_wanted: impl Fn(&Action) -> bool) {
        self.selected = self.rows.iter().position(|row| is_wanted(&row.action)).unwrap_or(self.selected);
    }

    /// A single step goes round the ends.
    pub fn move_selection(&mut self, by: i32, wraps: bool) {
        let count = self.shown().len().max(1) as i32;
        let wanted = self.selected as i32 + by;
        self.selected = if wraps { wanted.rem_euclid(count) } else { wanted.clamp(0, count - 1) } as usize;
    }
}

pub fn text_input(text: &str) -> TextInput {
    TextInput::with_text(text, text.len() + MAX_TYPED)
}
