//! Splits any text into a [`Syntax`] tree. It never fails, so a file with mistakes can be opened and mended.

use std::sync::Arc;

use super::syntax::{Syntax, is_in_name};

/// Brackets deeper than this are kept as plain text, so that no file can overflow the stack.
const MAX_DEPTH: usize = 64;
const OPENING: [char; 3] = ['(', '[', '{'];
const CLOSING: [char; 3] = [')', ']', '}'];
pub(super) const LINE_ENDS: [char; 2] = ['\r', '\n'];

pub fn parse(text: &str) -> Syntax {
    let mut parser = Parser { rest: text, has_unclosed_quote: false };
    let mut root = Syntax { before: parser.blank().to_owned(), ..Syntax::default() };
    parser.value(&mut root, 0);
    root.after = parser.rest.to_owned();
    root
}

struct Parser<'a> {
    rest: &'a str,
    /// Once a quote was left open, every string is taken to end with its line.
    has_unclosed_quote: bool,
}

impl<'a> Parser<'a> {
    fn skip(&mut self, bytes: usize) {
        self.rest = &self.rest[bytes..];
    }

    fn skip_past(&mut self, end: &str) {
        self.skip(self.rest.find(end).map_or(self.rest.len(), |at| at + end.len()));
    }

    fn skip_line(&mut self) {
        self.skip(self.rest.find(LINE_ENDS).unwrap_or(self.rest.len()));
    }

    fn eat(&mut self, marks: &[char]) -> bool {
        self.rest.strip_prefix(marks).map(|rest| self.rest = rest).is_some()
    }

    /// What has been read since `start` was the rest.
    fn since(&self, start: &'a str) -> &'a str {
        &start[..start.len() - self.rest.len()]
    }

    /// Reads space, comments and `#![..]` attributes.
    fn blank(&mut self) -> &'a str {
        let start = self.rest;
        loop {
            self.rest = self.rest.trim_start_matches(|it: char| it.is_whitespace() || it == '\u{feff}');
            match self.rest.as_bytes() {
                [b'/', b'/', ..] => self.skip_line(),
                [b'/', b'*', ..] => self.block_comment(),
                [b'#', b'!', ..] => self.skip_past("]"),
                _ => return self.since(start),
            }
        }
    }

    /// Block comments nest.
    fn block_comment(&mut self) {
        let bytes = self.rest.as_bytes();
        let mut depth = 1;
        let mut at = 2;
        while depth > 0 && at < bytes.len() {
            let change = i32::from(bytes[at..].starts_with(b"/*")) - i32::from(bytes[at..].starts_with(b"*/"));
            depth += change;
            at += if change == 0 { 1 } else { 2 };
        }
        self.skip(at);
    }

    /// Reads a comment that ends the line, which belongs with what is before it.
    fn end_of_line_comment(&mut self) {
        if self.rest.trim_start_matches([' ', '\t']).starts_with("//") {
            self.skip_line();
        }
    }

    /// Reads a name or a literal, or else one character.
    fn token(&mut self) {
        let after_r = self.rest.strip_prefix('r').unwrap_or_default();
        let hashes = &after_r[..after_r.len() - after_r.trim_start_matches('#').len()];
        let mut characters = self.rest.char_indices();
        let is_in_word = |it: char| is_in_name(it) || matches!(it, '.' | '+' | '-' | '#');
        match characters.next() {
            Some((_, 'r')) if after_r[hashes.len()..].starts_with('"') => {
                self.skip(hashes.len() + 2);
                self.skip_past(&format!("\"{hashes}"));
            }
            Some((_, '"')) => self.string(),
            Some((_, '\'')) => {
                let closing = characters.skip(1).take(2).find(|&(_, it)| it == '\'');
                self.skip(closing.map_or(1, |(at, _)| at + 1));
            }
            Some((_, first)) if is_in_word(first) => self.rest = self.rest.trim_start_matches(is_in_word),
            Some((_, first)) => self.skip(first.len_utf8()),
            None => {}
        }
    }

    fn string(&mut self) {
        let mut is_escaped = true;
        let closes = |byte: u8| {
            let is_end = !is_escaped && byte == b'"' || self.has_unclosed_quote && matches!(byte, b'\r' | b'\n');
            is_escaped = !is_escaped && byte == b'\\';
            is_end
        };
        let end = self.rest.bytes().position(closes).filter(|&end| self.rest[end..].starts_with('"'));
        // A string may span lines, but one that is followed by more text has run into the next string.
        let is_whole = |&end: &usize| {
            let follows = self.rest[end + 1..].trim_start();
            !self.rest[..end].contains(LINE_ENDS) || follows.starts_with([',', ')', ']', '/'])
        };
        if let Some(end) = end.filter(is_whole) {
            return self.skip(end + 1);
        }
        self.has_unclosed_quote = true;
        let line = &self.rest[..self.rest.find(LINE_ENDS).unwrap_or(self.rest.len())];
        self.skip(line.trim_end().trim_end_matches(',').len());
    }

    fn item(&mut self, before: &str, depth: usize) -> Syntax {
        let mut item = Syntax { before: before.to_owned(), ..Syntax::default() };
        let start = self.rest;
        if start.starts_with(is_in_name) {
            self.token();
            self.blank();
        }
        if self.eat(&[':']) {
            self.blank();
            self.since(start).clone_into(&mut item.key);
        } else {
            self.rest = start;
        }
        self.value(&mut item, depth);
        let start = self.rest;
        self.blank();
        item.has_comma = self.eat(&[',']);
        if !item.has_comma {
            self.rest = start;
        }
        self.end_of_line_comment();
        self.since(start).clone_into(&mut item.after);
        item
    }

    fn value(&mut self, node: &mut Syntax, depth: usize) {
        let start = self.rest;
        if start.starts_with(CLOSING) || start.starts_with(',') {
            return;
        }
        let may_nest = depth < MAX_DEPTH;
        node.has_brackets = may_nest && self.eat(&OPENING);
        if !node.has_brackets {
            self.token();
            let after_token = self.rest;
            self.blank();
            node.has_brackets = may_nest && start.starts_with(char::is_alphabetic) && self.eat(&['(']);
            if !node.has_brackets {
                self.rest = after_token;
                return self.since(start).clone_into(&mut node.head);
            }
        }
        self.end_of_line_comment();
        self.since(start).clone_into(&mut node.head);
        loop {
            let start = self.rest;
            let before = self.blank();
            if self.rest.is_empty() || self.eat(&CLOSING) {
                return self.since(start).clone_into(&mut node.tail);
            }
            node.items.push(Arc::new(self.item(before, depth + 1)));
        }
    }
}
