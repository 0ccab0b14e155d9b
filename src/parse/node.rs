//! A RON value as a slice of its file, split into its parts on demand. `ron` finds where each part ends.

use std::ops::Range;

use ron::error::SpannedResult;
use serde::de::{Deserializer, IgnoredAny};

/// A piece of a file, with no space or comment around it.
#[derive(Clone, Copy, PartialEq)]
pub struct Node<'a> {
    pub start: usize,
    pub text: &'a str,
}

impl<'a> Node<'a> {
    /// The value that a file holds, if its syntax is valid.
    pub fn root(text: &'a str) -> SpannedResult<Self> {
        let mut ron = ron::Deserializer::from_str(text)?;
        let start = text.len() - ron.remainder().len();
        ron.deserialize_any(IgnoredAny).map_err(|error| ron.span_error(error))?;
        let end = text.len() - ron.remainder().len();
        ron.end().map_err(|error| ron.span_error(error))?;
        let root = Self { start, text: &text[start..end] };
        // `ron` has read past the space and comments after a lone name.
        Ok(root.name().filter(|_| root.brackets().is_none()).unwrap_or(root))
    }

    pub fn span(self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    /// The part of it that lies at these bytes of the file.
    fn part(self, span: Range<usize>) -> Self {
        Self { start: span.start, text: &self.text[span.start - self.start..span.end - self.start] }
    }

    /// Its punctuation, names and literals, up to the first that `ron` cannot read.
    pub fn tokens(self) -> impl Iterator<Item = Self> {
        let mut rest = self.text;
        let end = self.span().end;
        std::iter::from_fn(move || {
            let from;
            (from, rest) = around_token(rest)?;
            Some(self.part(end - from.len()..end - rest.len()))
        })
    }

    /// The name that it starts with, less any `r#`: `Chunk` in `Chunk(..)`, or all of `true`.
    pub fn name(self) -> Option<Self> {
        let name = (self.text.starts_with(starts_name) && !self.is_string()).then(|| self.tokens().next())??;
        Some(name.part(name.span().end - name.text.trim_start_matches("r#").len()..name.span().end))
    }

    /// A list, tuple or struct without its name.
    pub fn brackets(self) -> Option<Self> {
        let opening = self.tokens().take(2).find(|token| matches!(token.text, "(" | "["))?;
        (!self.text.starts_with('{')).then(|| self.part(opening.start..self.span().end))
    }

    /// The values in its brackets, each with its name if it is a field.
    pub fn entries(self) -> impl Iterator<Item = (Option<Self>, Self)> {
        let mut inside = self.brackets().into_iter().flat_map(Self::tokens).skip(1);
        std::iter::from_fn(move || {
            let mut name = None;
            let mut value = None::<Self>;
            let mut depth = 0;
            for token in inside.by_ref() {
                match (token.text, depth) {
                    ("," | ")" | "]", 0) => break,
                    (":", 0) => {
                        name = value.take().and_then(Self::name);
                        continue;
                    }
                    ("(" | "[" | "{", _) => depth += 1,
                    (")" | "]" | "}", _) => depth -= 1,
                    _ => {}
                }
                value = Some(self.part(value.unwrap_or(token).start..token.span().end));
            }
            Some((name, value?))
        })
    }

    /// The values of a list or tuple, if it has just `count` of them.
    pub fn items(self, count: usize) -> Option<Vec<Self>> {
        let items = self.entries().take(count + 1).map(|(name, value)| name.is_none().then_some(value));
        items.collect::<Option<Vec<_>>>().filter(|items| items.len() == count)
    }

    /// The names and values of a struct.
    pub fn fields(self) -> Option<Vec<(Self, Self)>> {
        self.text.ends_with(')').then(|| self.entries().map(|(name, value)| Some((name?, value))).collect())?
    }

    pub fn is_string(self) -> bool {
        self.text.trim_end_matches('#').ends_with('"')
    }

    pub fn number(self) -> Option<f64> {
        let literal = Some(self.text).filter(|text| !text.ends_with(is_mark))?;
        let Ok(ron::Value::Number(number)) = ron::from_str(literal) else { return None };
        Some(number.into_f64()).filter(|number| number.is_finite())
    }

    /// A number with no fraction. A seed has more digits than an `f64` holds.
    pub fn whole_number(self) -> Option<i128> {
        let exact = self.text.parse().ok().or_else(|| ron::from_str::<u64>(self.text).ok().map(i128::from));
        exact.or_else(|| self.number().filter(|number| number.fract() == 0.0).map(|number| number as i128))
    }

    /// The `index`th character of a string, escapes and all.
    pub fn character(self, index: usize) -> Option<Self> {
        let is_raw = self.text.starts_with('r');
        let mut rest = self.text.split_once('"')?.1;
        let mut characters = std::iter::from_fn(|| {
            let length = match rest.as_bytes() {
                [b'\\', b'u', ..] if !is_raw => rest.find('}')? + 1,
                [b'\\', b'x', ..] if !is_raw => 4,
                [b'\\', ..] if !is_raw => 2,
                _ => rest.chars().next()?.len_utf8(),
            };
            let character = Self { start: self.span().end - rest.len(), text: rest.get(..length)? };
            rest = &rest[length..];
            Some(character)
        });
        characters.nth(index)
    }
}

/// The text from its first token on, and the text after that token.
fn around_token(text: &str) -> Option<(&str, &str)> {
    // Half of all tokens are punctuation with no space before it, which needs no parser.
    if let Some(rest) = text.strip_prefix(is_mark) {
        return Some((text, rest));
    }
    // A new deserializer has already passed over space and comments.
    let mut ron = ron::Deserializer::from_str(text).ok()?;
    let from = ron.remainder();
    let read = match from.chars().next()? {
        first if is_mark(first) => return Some((from, &from[1..])),
        '"' => ron.deserialize_str(IgnoredAny),
        first if starts_name(first) && ron.deserialize_identifier(IgnoredAny).is_ok() => Ok(IgnoredAny),
        _ => ron.deserialize_any(IgnoredAny),
    };
    read.ok().map(|_| (from, ron.remainder()))
}

fn is_mark(character: char) -> bool {
    matches!(character, '(' | ')' | '[' | ']' | '{' | '}' | ',' | ':')
}

fn starts_name(character: char) -> bool {
    character.is_alphabetic() || character == '_'
}
