//! The words, strings and marks of RON. `ron` judges the syntax; this only finds where things end,
//! which is many times quicker than parsing a value again at each depth.

use std::ops::Range;

/// Each token's bytes, leaving out space and comments. Any text will do.
pub fn tokens(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut at = 0;
    std::iter::from_fn(move || {
        loop {
            let rest = &text[at..];
            let first = rest.chars().next()?;
            let (length, counts) = match rest.as_bytes() {
                [b'/', b'/', ..] => (rest.find('\n').unwrap_or(rest.len()), false),
                [b'/', b'*', ..] => (block_comment(rest.as_bytes()), false),
                [quote @ (b'"' | b'\''), ..] => (quoted(rest.as_bytes(), *quote), true),
                [b'r', b'"' | b'#', ..] => (raw(rest), true),
                _ if is_in_word(first) => (rest.find(|c| !is_in_word(c)).unwrap_or(rest.len()), true),
                _ => (first.len_utf8(), !first.is_whitespace() && !matches!(first, '\u{200e}' | '\u{200f}')),
            };
            at += length;
            if counts {
                return Some(at - length..at);
            }
        }
    })
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

fn block_comment(bytes: &[u8]) -> usize {
    let (mut at, mut depth) = (2, 1);
    while depth > 0 && at < bytes.len() {
        (at, depth) = match bytes[at..] {
            [b'/', b'*', ..] => (at + 2, depth + 1),
            [b'*', b'/', ..] => (at + 2, depth - 1),
            _ => (at + 1, depth),
        };
    }
    at
}

fn quoted(bytes: &[u8], quote: u8) -> usize {
    let mut at = 1;
    while bytes.get(at).is_some_and(|&byte| byte != quote) {
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    bytes.len().min(at + 1)
}

/// A string such as `r#".."#`, or else just the `r#` of a raw name.
fn raw(text: &str) -> usize {
    let opening = text.len() - text[1..].trim_start_matches('#').len();
    let Some(inside) = text[opening..].strip_prefix('"') else { return opening };
    let closing = format!("\"{}", &text[1..opening]);
    inside.find(&closing).map_or(text.len(), |at| opening + 1 + at + closing.len())
}
