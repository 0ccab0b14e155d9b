//! A RON value as a slice of its file, split into its parts on demand.

use std::ops::Range;

use ron::value::RawValue;
use serde::de::{Deserialize, Deserializer};

use super::token::tokens;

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
        let mut entries = self.0.ends_with([')', ']']).then(|| self.entries())?.peekable();
        Some(match entries.peek() {
            Some((Some(_), _)) => Parts::Fields(entries.filter_map(|(name, value)| Some((name?, value))).collect()),
            _ => Parts::Items(entries.map(|(_, value)| value).collect()),
        })
    }

    /// The values between its brackets, each with its name if it has one.
    pub fn entries(self) -> impl Iterator<Item = (Option<Self>, Self)> {
        let text = self.0;
        let mut inside = tokens(text).skip_while(|span| !matches!(&text[span.clone()], "(" | "[")).skip(1);
        std::iter::from_fn(move || {
            let (mut name, mut value, mut depth) = (None, None::<Range<usize>>, 0);
            for span in inside.by_ref() {
                match (text.as_bytes()[span.start], depth) {
                    (b',' | b')' | b']', 0) => break,
                    (b':', 0) => {
                        name = value.take();
                        continue;
                    }
                    (b'(' | b'[' | b'{', _) => depth += 1,
                    (b')' | b']' | b'}', _) => depth -= 1,
                    _ => {}
                }
                value = Some(value.map_or(span.start, |so_far| so_far.start)..span.end);
            }
            Some((name.map(|name| Self(&text[name])), Self(&text[value?])))
        })
    }

    /// The text of a string.
    pub fn text(self) -> Option<String> {
        let plain = self.0.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).filter(|it| !it.contains('\\'));
        plain.map(str::to_owned).or_else(|| ron::from_str(self.0).ok())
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
