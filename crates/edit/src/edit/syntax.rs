//! A RON file as a tree that holds every character of it, so that printing the tree gives the file back.
//!
//! Versions of a tree share all that did not change. An edit copies only the nodes above it, and undo keeps old roots.

use std::borrow::Cow;
use std::fmt::{self, Write};
use std::sync::Arc;

use woodlands_core::common::Terrain;
use woodlands_core::grid::Tile;
use woodlands_core::parse::{PathStep, ValuePath, same_name};

/// One value, with the space and comments around it. Its text is its fields in this order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Syntax {
    pub(super) before: String,
    /// `name: ` for a field.
    pub(super) key: String,
    /// All of a literal, or else the name, the opening bracket and any comment on that line.
    pub(super) head: String,
    pub(super) items: Vec<Arc<Self>>,
    /// What follows the last item, up to and including the closing bracket.
    pub(super) tail: String,
    /// The comma, and any comment on the same line.
    pub(super) after: String,
    pub(super) has_brackets: bool,
    pub(super) has_comma: bool,
}

impl Syntax {
    /// The name of the field that it is.
    pub fn key(&self) -> Option<&str> {
        (!self.key.is_empty()).then(|| leading_name(&self.key))
    }

    /// The name that the value starts with: `Chunk` in `Chunk(..)`, or all of `true`.
    pub fn name(&self) -> &str {
        leading_name(&self.bare().head)
    }

    pub(super) fn is_wrapped_in_some(&self) -> bool {
        matches!(&self.items[..], [only] if only.key.is_empty()) && same_name(leading_name(&self.head), "Some")
    }

    fn bare(&self) -> &Self {
        if self.is_wrapped_in_some() { &self.items[0] } else { self }
    }

    pub fn items(&self) -> &[Arc<Self>] {
        &self.bare().items
    }

    pub(super) fn position_of(&self, field: &str) -> Option<usize> {
        self.items().iter().position(|item| item.key().is_some_and(|key| key == field || same_name(key, field)))
    }

    /// A field that is written, and is not `None`.
    pub fn field(&self, name: &str) -> Option<&Self> {
        Some(&*self.items()[self.position_of(name)?]).filter(|value| !same_name(value.name(), "None"))
    }

    /// The items of a field. There are none if it is left out.
    pub fn list(&self, name: &str) -> &[Arc<Self>] {
        self.field(name).map_or(&[], Self::items)
    }

    pub fn get(&self, path: &ValuePath) -> Option<&Self> {
        path.steps().iter().try_fold(self, |node, step| match *step {
            PathStep::Field(name) => node.field(name),
            PathStep::Item(index) => node.items().get(index).map(|item| &**item),
            PathStep::Character(_) => Some(node),
        })
    }

    /// The contents of a string or a character. Any other literal is given as it is written.
    pub fn text(&self) -> Cow<'_, str> {
        let head = self.bare().head.as_str();
        let between = |quote| head.strip_prefix(quote)?.strip_suffix(quote);
        match between('"').or_else(|| between('\'')) {
            Some(plain) if !plain.contains('\\') => plain.into(),
            _ => ron::from_str::<String>(head).map_or_else(|_| head.trim_matches('"').into(), Cow::Owned),
        }
    }

    /// The text of a field, which is empty if the field is left out.
    pub fn text_of(&self, field: &str) -> Cow<'_, str> {
        self.field(field).map(Self::text).unwrap_or_default()
    }

    /// A whole number, kept within the range of a level's coordinates.
    pub fn whole_number(&self) -> Option<i32> {
        let head = &self.bare().head;
        let number = head.parse().ok().or_else(|| ron::from_str::<i32>(head).ok().map(f64::from))?;
        let most = f64::from(Terrain::MAX_COORDINATE);
        Some(f64::clamp(number, -most, most) as i32)
    }

    pub fn tile(&self) -> Option<Tile> {
        let [col, row] = self.items() else { return None };
        Some(Tile::new(col.whole_number()?, row.whole_number()?))
    }

    /// The value on one line, with no comments.
    pub fn one_line(&self) -> String {
        let value = self.bare();
        if !value.has_brackets {
            return value.head.clone();
        }
        let item = |item: &Arc<Self>| item.key().map(|key| format!("{key}: ")).unwrap_or_default() + &item.one_line();
        let items = value.items.iter().map(item).collect::<Vec<_>>().join(", ");
        if value.head.starts_with('[') { format!("[{items}]") } else { format!("{}({items})", value.name()) }
    }

    /// The index of each item on the way to the value that holds a byte of the text, and the byte's offset in that
    /// value.
    pub(super) fn indices_at(&self, offset: usize) -> (Vec<usize>, usize) {
        let mut indices = Vec::new();
        let mut node = self;
        let mut offset = offset;
        'descend: loop {
            offset = offset.saturating_sub(node.before.len() + node.key.len());
            let Some(mut within) = offset.checked_sub(node.head.len()) else { break };
            for (index, item) in node.items.iter().enumerate() {
                let length = item.len();
                if within < length {
                    indices.extend((!node.is_wrapped_in_some()).then_some(index));
                    node = item;
                    offset = within;
                    continue 'descend;
                }
                within -= length;
            }
            break;
        }
        (indices, offset)
    }

    fn len(&self) -> usize {
        let own = [&self.before, &self.key, &self.head, &self.tail, &self.after].map(String::len);
        own.into_iter().chain(self.items.iter().map(|item| item.len())).sum()
    }
}

impl fmt::Display for Syntax {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        [&self.before, &self.key, &self.head].into_iter().try_for_each(|part| f.write_str(part))?;
        self.items.iter().try_for_each(|item| item.fmt(f))?;
        f.write_str(&self.tail)?;
        f.write_str(&self.after)
    }
}

pub(super) fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

fn leading_name(text: &str) -> &str {
    let text = text.strip_prefix("r#").unwrap_or(text);
    &text[..text.find(|character| !is_in_name(character)).unwrap_or(text.len())]
}

/// A text as a RON string. Only what must be escaped is, so that any script stays readable in the file.
pub fn quoted(text: &str) -> String {
    let mut literal = String::from('"');
    for character in text.chars() {
        if matches!(character, '"' | '\\') || character.is_control() {
            write!(literal, "{}", character.escape_default()).ok();
        } else {
            literal.push(character);
        }
    }
    literal + "\""
}
