//! Inspects a file's top-level fields, and changes one of them without touching the rest of the text.

use super::node::Node;
use super::source::Source;
use super::string_helpers::same_name;

impl Source {
    /// Whether it holds nothing but space and comments.
    pub fn is_blank(&self) -> bool {
        ron::Deserializer::from_str(&self.text).is_ok_and(|ron| ron.remainder().is_empty())
    }

    /// Its punctuation, names and literals, as far as they can be read.
    pub fn tokens(&self) -> impl Iterator<Item = &str> {
        Node { start: 0, text: &self.text }.tokens().map(|token| token.text)
    }

    /// The name and the text of each field of its struct.
    pub fn fields(&self) -> impl Iterator<Item = (&str, &str)> {
        let entries = Node::root(&self.text).into_iter().flat_map(Node::entries);
        entries.filter_map(|(name, value)| Some((name?.text, value.text)))
    }

    /// With one field set, and every comment and other field as it was.
    pub fn with_field(&self, name: &str, value: &str) -> Self {
        let mut changed = self.clone();
        let line_end = if self.text.contains("\r\n") { "\r\n" } else { "\n" };
        let Some(root) = Node::root(&self.text).ok().and_then(Node::brackets) else {
            changed.text += &format!("\n(\n    {name}: {value},\n)\n").replace('\n', line_end);
            return changed;
        };
        let (span, text) = match root.entries().find(|(own, _)| own.is_some_and(|own| same_name(own.text, name))) {
            Some((_, old)) => (old.span(), value.to_owned()),
            None => (root.start + 1..root.start + 1, format!("\n    {name}: {value},")),
        };
        changed.text.replace_range(span, &text.replace('\n', line_end));
        changed
    }

    pub fn text(&self) -> &str {
        &self.text
    }
}
