//! The smallest changes to a [`Syntax`] tree that set, add, remove or reorder a value.
//!
//! What is added copies the line ends, the indentation and the commas of its neighbours.

use std::sync::Arc;

use woodlands_core::grid::Tile;
use woodlands_core::parse::{PathStep, ValuePath};

use super::syntax::Syntax;
use super::syntax_parser::{LINE_ENDS, parse};

const INDENT: &str = "    ";
/// These fields are added at the end. Any other goes above the long list of `chunks` or `rows`.
const LAST_FIELDS: [&str; 7] = ["legs", "rules", "enemies", "items", "shrines", "signs", "props"];

impl Syntax {
    /// Writes `value`, which is RON, at a path. A field that is left out is added.
    pub fn set(&mut self, path: &ValuePath, value: &str) {
        if let Some((node, new_line)) = self.reach(path) {
            node.take_value_of(parse(&value.replace('\n', &new_line)));
        }
    }

    pub fn set_tile(&mut self, path: &ValuePath, tile: Tile) {
        match self.get(path).and_then(Self::tile) {
            Some(old) => {
                let parts = [(old.col, tile.col), (old.row, tile.row)].into_iter().enumerate();
                for (index, (_, new)) in parts.filter(|(_, (old, new))| old != new) {
                    self.set(&path.item(index), &new.to_string());
                }
            }
            None => self.set(path, &format!("({}, {})", tile.col, tile.row)),
        }
    }

    /// Adds an item to a list, at the end if `index` is beyond it. Returns the item's path.
    pub fn insert(&mut self, list: &ValuePath, index: usize, value: &str) -> ValuePath {
        let Some((node, new_line)) = self.reach(list) else { return list.item(index) };
        node.ensure_brackets("[]");
        let index = index.min(node.items.len());
        let is_struct = parse(value).items.iter().any(|item| item.key().is_some());
        let is_block = is_struct && node.before.contains(LINE_ENDS);
        node.add_empty_item(index, &new_line, is_block);
        self.set(&list.item(index), value);
        list.item(index)
    }

    pub fn push(&mut self, list: &ValuePath, value: &str) -> ValuePath {
        self.insert(list, usize::MAX, value)
    }

    /// Removes a field or an item. The comments above it stay.
    pub fn remove(&mut self, path: &ValuePath) {
        let index = match (self.get(&path.parent()), path.steps().last()) {
            (Some(parent), Some(PathStep::Field(name))) => parent.position_of(name),
            (Some(parent), Some(&PathStep::Item(index))) if index < parent.items().len() => Some(index),
            _ => None,
        };
        if let Some(index) = index
            && let Some((parent, _)) = self.reach(&path.parent())
        {
            parent.remove_item(index);
        }
    }

    /// Swaps two items of a list. If each item has its own lines, their comments go with them.
    pub fn swap(&mut self, list: &ValuePath, one: usize, other: usize) {
        let has_both = self.get(list).is_some_and(|list| one.max(other) < list.items().len());
        let Some((list, _)) = has_both.then(|| self.reach(list)).flatten() else { return };
        let has_own_lines = |item: &Arc<Self>| item.has_comma && item.before.contains(LINE_ENDS);
        if list.tail.contains(LINE_ENDS) && list.items.iter().all(has_own_lines) {
            return list.items.swap(one, other);
        }
        let values = [other, one].map(|index| Self::clone(&list.items[index]));
        for (index, value) in [one, other].into_iter().zip(values) {
            Arc::make_mut(&mut list.items[index]).take_value_of(value);
        }
    }

    /// The node at a path, made if need be, with the line end and indentation of the line that it is on.
    fn reach(&mut self, path: &ValuePath) -> Option<(&mut Self, String)> {
        let mut new_line = self.line_end().to_owned();
        let mut node = self;
        for &step in path.steps() {
            node.ensure_brackets("()");
            let index = match step {
                PathStep::Field(name) => node.position_of(name).unwrap_or_else(|| node.add_field(name, &new_line)),
                PathStep::Item(index) if index == node.items.len() => {
                    node.add_empty_item(index, &new_line, false);
                    index
                }
                PathStep::Item(index) | PathStep::Character(index) => index,
            };
            node = Arc::make_mut(node.items.get_mut(index)?);
            new_line = last_line_start(&node.before).unwrap_or(new_line);
            if node.is_wrapped_in_some() {
                node = Arc::make_mut(&mut node.items[0]);
            }
        }
        Some((node, new_line))
    }

    /// The line end that the file uses.
    fn line_end(&self) -> &'static str {
        let blanks = self.items.iter().map(|item| &item.before).chain([&self.before, &self.after]);
        blanks.into_iter().find_map(|blank| last_line_end(blank)).unwrap_or("\n")
    }

    fn take_value_of(&mut self, value: Self) {
        self.head = value.head;
        self.items = value.items;
        self.tail = value.tail;
        self.has_brackets = value.has_brackets;
    }

    fn ensure_brackets(&mut self, empty: &str) {
        if !self.has_brackets {
            self.take_value_of(parse(empty));
        }
    }

    fn add_field(&mut self, name: &str, new_line: &str) -> usize {
        let long_list = self.position_of("chunks").or_else(|| self.position_of("rows"));
        let index = long_list.filter(|_| !LAST_FIELDS.contains(&name)).unwrap_or(self.items.len());
        self.add_empty_item(index, new_line, false);
        Arc::make_mut(&mut self.items[index]).key = format!("{name}: ");
        index
    }

    /// `is_block` gives the first item of an empty list a line of its own.
    fn add_empty_item(&mut self, index: usize, new_line: &str, is_block: bool) {
        let own_line = format!("{new_line}{INDENT}");
        let mut item = Self { has_comma: true, ..Self::default() };
        if let Some(next) = self.items.get_mut(index) {
            item.before = last_line_start(&next.before).unwrap_or_else(|| " ".to_owned());
            if index == 0 && !next.before.contains(LINE_ENDS) {
                std::mem::swap(&mut item.before, &mut Arc::make_mut(next).before);
            }
        } else if let Some(last) = self.items.last_mut() {
            let inline = if last.after.contains("//") { own_line } else { " ".to_owned() };
            item.before = last_line_start(&last.before).unwrap_or(inline);
            item.has_comma = last.has_comma;
            if !last.has_comma {
                let last = Arc::make_mut(last);
                last.after.insert(0, ',');
                last.has_comma = true;
            }
        } else if self.tail.contains(LINE_ENDS) {
            item.before = own_line;
        } else if is_block {
            item.before = own_line;
            self.tail = format!("{new_line}{}", self.tail.trim_start());
        } else {
            item.has_comma = false;
        }
        item.after = if item.has_comma { ",".to_owned() } else { String::new() };
        self.items.insert(index, Arc::new(item));
    }

    fn remove_item(&mut self, index: usize) {
        let removed = self.items.remove(index);
        let is_last = index == self.items.len();
        if let Some(last) = self.items.last_mut().filter(|last| is_last && !removed.has_comma && last.after == ",") {
            let last = Arc::make_mut(last);
            last.after.clear();
            last.has_comma = false;
        }
        let following = match self.items.get_mut(index) {
            Some(next) => &mut Arc::make_mut(next).before,
            None => &mut self.tail,
        };
        *following = if following.contains(LINE_ENDS) || is_last && !removed.before.contains(LINE_ENDS) {
            format!("{}{following}", removed.before.trim_end())
        } else {
            format!("{}{}", removed.before, following.trim_start())
        };
    }
}

fn last_line_end(blank: &str) -> Option<&'static str> {
    let line = &blank[..=blank.rfind(LINE_ENDS)?];
    ["\r\n", "\n", "\r"].into_iter().find(|end| line.ends_with(end))
}

/// The last line end in some space and comments, with the indentation after it.
fn last_line_start(blank: &str) -> Option<String> {
    let line = &blank[blank.rfind(LINE_ENDS)? + 1..];
    Some(format!("{}{}", last_line_end(blank)?, &line[..line.len() - line.trim_start().len()]))
}
