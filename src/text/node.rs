//! A RON value as a slice of its file, split into its parts on demand.

use std::fmt;
use std::ops::Range;

use ron::value::RawValue;
use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};

/// One value, with no space or comment around it. Its syntax has been checked.
#[derive(Clone, Copy, Debug)]
pub struct Node<'a>(pub &'a str);

/// What stands between a value's brackets.
#[derive(Debug)]
pub enum Parts<'a> {
    Items(Vec<Node<'a>>),
    /// Each name with its value.
    Fields(Vec<(Node<'a>, Node<'a>)>),
}

impl<'a> Node<'a> {
    pub fn root(text: &'a str) -> ron::error::SpannedResult<Self> {
        ron::from_str(text)
    }

    /// Where this lies in `text`, if it is a slice of it.
    pub fn span_in(self, text: &str) -> Option<Range<usize>> {
        let start = self.0.as_ptr().addr().checked_sub(text.as_ptr().addr())?;
        (start + self.0.len() <= text.len()).then(|| start..start + self.0.len())
    }

    /// The word that the value starts with: `Chunk` in `Chunk(..)`, or all of `true`.
    pub fn name(self) -> Self {
        if self.is_string() || !self.0.starts_with(|c: char| c.is_alphabetic() || c == '_') {
            return Self(&self.0[..0]);
        }
        Self(self.0.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or_default())
    }

    pub fn is_string(self) -> bool {
        self.0.trim_end_matches('#').ends_with('"')
    }

    pub fn is_list(self) -> bool {
        self.0.starts_with('[')
    }

    /// The parts of a list, tuple or struct; `None` for anything else.
    pub fn parts(self) -> Option<Parts<'a>> {
        self.0.ends_with([')', ']']).then(|| ron::from_str(&self.0[self.name().0.len()..]).ok())?
    }

    /// The `index`th character of a string, escapes and all.
    pub fn character(self, index: usize) -> Option<Self> {
        let (is_raw, mut rest) = (self.0.starts_with('r'), self.0.split_once('"')?.1);
        let mut characters = std::iter::from_fn(|| {
            let length = match rest.as_bytes() {
                [b'\\', b'u', ..] if !is_raw => rest.find('}')? + 1,
                [b'\\', b'x', ..] if !is_raw => 4,
                [b'\\', ..] if !is_raw => 2,
                _ => rest.chars().next()?.len_utf8(),
            };
            let character;
            (character, rest) = rest.split_at_checked(length)?;
            Some(Self(character))
        });
        characters.nth(index)
    }
}

impl<'de> Deserialize<'de> for Node<'de> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let raw = <&RawValue>::deserialize(from)?;
        let text = raw.get_ron().trim();
        // Trimming comments parses the value again, and most values have none at their ends.
        let last_line = text.rsplit('\n').next().unwrap_or(text);
        let is_bare = !text.starts_with(['/', '#']) && !last_line.contains('/') && text.is_ascii();
        Ok(Self(if is_bare { text } else { raw.trim().get_ron() }))
    }
}

impl<'de> Deserialize<'de> for Parts<'de> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(Splitter)
    }
}

struct Splitter;

impl<'de> Visitor<'de> for Splitter {
    type Value = Parts<'de>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("brackets")
    }

    fn visit_unit<E>(self) -> Result<Self::Value, E> {
        Ok(Parts::Items(Vec::new()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose()).collect::<Result<_, _>>().map(Parts::Items)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Self::Value, A::Error> {
        let mut next = || Ok(fields.next_entry::<&str, Node>()?.map(|(name, value)| (Node(name), value)));
        std::iter::from_fn(|| next().transpose()).collect::<Result<_, _>>().map(Parts::Fields)
    }
}
