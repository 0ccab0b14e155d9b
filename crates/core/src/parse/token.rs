//! Finds where a token of RON begins and ends.
//!
//! Nearly all tokens are punctuation, or a plain name, number or string. Starting `ron`'s parser for each of those would
//! take most of the time of reading a file, so only the other forms are left to it.

use serde::de::{Deserializer, IgnoredAny};

/// The text from its first token on, and the text after that token.
pub fn around_token(text: &str) -> Option<(&str, &str)> {
    let from = after_blanks(text);
    match plain_token_length(from.as_bytes()) {
        Some(length) => Some((from, &from[length..])),
        None => around_any_token(from),
    }
}

/// Passes over ASCII space and line comments.
fn after_blanks(text: &str) -> &str {
    let mut rest = text.trim_ascii_start();
    while rest.starts_with("//") {
        rest = rest.split_once('\n').map_or("", |(_, below)| below.trim_ascii_start());
    }
    rest
}

fn plain_token_length(text: &[u8]) -> Option<usize> {
    let ends_word = |&byte: &u8| is_mark(byte.into()) || byte.is_ascii_whitespace();
    let word = |is_inside: fn(&u8) -> bool| {
        let length = 1 + text[1..].iter().take_while(|byte| is_inside(byte)).count();
        text.get(length).is_none_or(ends_word).then_some(length)
    };
    match *text.first()? {
        first if is_mark(first.into()) => Some(1),
        b'"' => {
            let end = 1 + text[1..].iter().position(|&byte| byte == b'"' || byte == b'\\')?;
            (text[end] == b'"').then_some(end + 1)
        }
        b'A'..=b'Z' | b'a'..=b'z' | b'_' => word(|&byte| byte.is_ascii_alphanumeric() || byte == b'_'),
        b'0'..=b'9' | b'-' => word(|&byte| byte.is_ascii_digit() || byte == b'.'),
        _ => None,
    }
}

#[cold]
fn around_any_token(text: &str) -> Option<(&str, &str)> {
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

pub fn is_mark(character: char) -> bool {
    matches!(character, '(' | ')' | '[' | ']' | '{' | '}' | ',' | ':')
}

pub fn starts_name(character: char) -> bool {
    character.is_alphabetic() || character == '_'
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_token_ends_where_ron_ends_it() {
        let mut rest = "#![enable(implicit_some)] // one\n Level /* two */ (r#name: \"é\", b: \"a\\\"\", c: r\"x\", \
            d: [-1, 2.5, 1e3, 0x1f, -inf, 'c', b'c', true], e: {été: Some(1_0)},\u{2028}f_2\t:4.) // three";
        let mut count = 0;
        while let Some(split) = around_any_token(rest) {
            assert_eq!(around_token(rest), Some(split));
            rest = split.1;
            count += 1;
        }
        assert_eq!(around_token(rest), None);
        assert_eq!(count, 49);
    }
}
