//! A RON value as a slice of its file, split into its parts on demand.

use std::ops::Range;

use ron::error::SpannedResult;
use serde::de::{Deserializer, IgnoredAny};

use super::token::{around_token, is_mark, starts_name};

/// A piece of a file, with no space or comment around it.
#[derive(Clone, Copy, Default, PartialEq)]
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

    /// The value in a text whose syntax is known to be valid.
    pub fn trusted(text: &'a str) -> Self {
        let all = Self { start: 0, text };
        let spans = all.tokens().map(Self::span);
        all.part(spans.reduce(|first, last| first.start..last.end).unwrap_or_default())
    }

    pub fn span(self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    /// The part of it that lies at these bytes of the file.
    fn part(self, span: Range<usize>) -> Self {
        Self { start: span.start, text: &self.text[span.start - self.start..span.end - self.start] }
    }

    /// Its punctuation, names and literals, up to the first that `ron` cannot read.
    pub fn tokens(mut self) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || self.take_token())
    }

    /// Splits off its first token.
    fn take_token(&mut self) -> Option<Self> {
        if self.text.is_empty() {
            return None;
        }
        let end = self.span().end;
        let (from, rest) = around_token(self.text)?;
        *self = Self { start: end - rest.len(), text: rest };
        Some(Self { start: end - from.len(), text: &from[..from.len() - rest.len()] })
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
        let inside = self.brackets().map(Self::inside).unwrap_or_default();
        inside.map(|(key, value)| (key.and_then(Self::name), value))
    }

    /// The entries of a value that starts with its opening bracket.
    pub fn inside(mut self) -> Entries<'a> {
        self.take_token();
        Entries { rest: self }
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
        let in_any_form = || match ron::from_str(literal) {
            Ok(ron::Value::Number(number)) => Some(number.into_f64()),
            _ => None,
        };
        literal.parse().ok().or_else(in_any_form).filter(|number| number.is_finite())
    }

    pub fn string(self) -> Option<String> {
        let inside = self.text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        inside.filter(|text| !text.contains('\\')).map(str::to_owned).or_else(|| ron::from_str(self.text).ok())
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

/// The entries between a pair of brackets: each value, with its key if it has one.
#[derive(Default)]
pub struct Entries<'a> {
    /// What follows the last entry, up to and with the closing bracket.
    rest: Node<'a>,
}

impl<'a> Iterator for Entries<'a> {
    type Item = (Option<Node<'a>>, Node<'a>);

    #[inline(never)]
    fn next(&mut self) -> Option<Self::Item> {
        let all = self.rest;
        let mut key = None;
        let mut value = None::<Range<usize>>;
        let mut depth = 0;
        while let Some(token) = self.rest.take_token() {
            match (token.text.as_bytes(), depth) {
                (b"," | b")" | b"]" | b"}", 0) => break,
                (b":", 0) => {
                    key = value.take();
                    continue;
                }
                (b"(" | b"[" | b"{", _) => depth += 1,
                (b")" | b"]" | b"}", _) => depth -= 1,
                _ => {}
            }
            value = Some(value.map_or(token.start, |so_far| so_far.start)..token.span().end);
        }
        Some((key.map(|span| all.part(span)), all.part(value?)))
    }
}
