//! Treats each item of a list as a source of its own, and puts whole files in the place of items.

use super::node::Node;
use super::source::Source;
use super::string_helpers::same_name;

/// How far an item of a top-level list is indented.
const ITEM_INDENT: &str = "        ";

impl Source {
    /// Each item of the list in a top-level field. An item's findings point into this file.
    pub fn items_of(&self, field: &str) -> Vec<Self> {
        let mut start = self.start;
        let mut passed = 0;
        let part = |item: Node| {
            start = start.after(&self.text[passed..item.start]);
            passed = item.start;
            self.part(item.text, start)
        };
        self.item_nodes(field).into_iter().map(part).collect()
    }

    /// This text, with each item of the list in `field` replaced by its file, if it has one. All comments are kept.
    pub fn with_items_replaced(&self, field: &str, files: &[Option<Self>]) -> String {
        let mut text = String::new();
        let mut copied = 0;
        for (item, file) in self.item_nodes(field).into_iter().zip(files) {
            let Some(file) = file else { continue };
            text += self.text[copied..item.start].trim_end();
            text += &file.as_item();
            copied = item.span().end;
        }
        text + &self.text[copied..]
    }

    fn item_nodes(&self, field: &str) -> Vec<Node<'_>> {
        let mut fields = Node::root(&self.text).into_iter().flat_map(Node::entries);
        let list = fields.find(|(name, _)| name.is_some_and(|name| same_name(name.text, field)));
        list.into_iter().flat_map(|(_, list)| list.entries()).map(|(_, item)| item).collect()
    }

    /// The whole file on lines of its own, in a form that a comma may follow.
    fn as_item(&self) -> String {
        let Ok(root) = Node::root(&self.text) else { return self.text.clone() };
        let after = self.text[root.span().end..].trim_end();
        let line_end = if after.is_empty() { "" } else { "\n" };
        let before = without_attributes(&self.text[..root.start]);
        let text = format!("\n{}{}{after}{line_end}", before.trim_start(), root.text);
        // Indenting would change a string that runs over several lines.
        if root.tokens().any(|token| token.text.contains('\n')) {
            return text;
        }
        let indented = |line: &str| if line.is_empty() { String::new() } else { format!("{ITEM_INDENT}{line}") };
        text.lines().map(indented).collect::<Vec<_>>().join("\n") + line_end
    }
}

/// Removes each `#![enable(..)]` from the comments before a value, because only the start of a file may have one.
fn without_attributes(mut rest: &str) -> String {
    let mut kept = String::new();
    while let Some(at) = rest.find(['/', '#']) {
        let (space, piece) = rest.split_at(at);
        let closing = match piece.as_bytes() {
            [b'#', ..] => "]",
            [b'/', b'*', ..] => "*/",
            _ => "\n",
        };
        let end = piece.find(closing).map_or(piece.len(), |at| at + closing.len());
        kept += space;
        if !piece.starts_with('#') {
            kept += &piece[..end];
        }
        rest = &piece[end..];
    }
    kept + rest
}
