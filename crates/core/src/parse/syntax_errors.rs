//! Rewords `ron`'s syntax errors for the file's author, and suggests a fix.

use ron::Error;
use ron::error::SpannedError;

use super::finding::{Finding, SpannedFinding};

const CURLY_QUOTES: [char; 7] = ['“', '”', '„', '‘', '’', '«', '»'];

/// Explains why `ron` could not parse `text`.
pub fn explain(text: &str, error: &SpannedError) -> SpannedFinding {
    let stopped = offset(text, error.span.end.line, error.span.end.col);
    if let Some(finding) = bad_quote(text, stopped) {
        return finding;
    }
    let here = stopped..stopped + text[stopped..].chars().next().map_or(0, char::len_utf8);
    let is_at_end = text[stopped..].trim().is_empty();
    let last_word = text[..stopped].trim_end().len();
    match &error.code {
        _ if text.trim().is_empty() => {
            Finding::error(0..0, "the file is empty").fix("save it again, or look for another copy")
        }
        _ if is_at_end && !matches!(error.code, Error::UnclosedBlockComment) => {
            Finding::error(last_word..last_word, "the file ends too early")
                .fix("close every `(` with `)` and every `[` with `]`")
        }
        _ if text[..stopped].ends_with(|c: char| c.is_ascii_digit())
            && text[stopped..].starts_with(char::is_alphabetic) =>
        {
            Finding::error(here, "a number has no unit")
                .fix("write only the number: times are seconds, distances studs")
        }
        Error::ExpectedComma | Error::ExpectedArrayEnd | Error::ExpectedStructLikeEnd => {
            Finding::error(here, "expected a comma or a closing bracket before this")
                .fix("put `,` after the value before it, or close that value's `(` or `[`")
        }
        Error::ExpectedMapColon => Finding::error(here, "expected `:`").fix("a field is written `name: value`"),
        Error::TrailingCharacters => {
            Finding::error(here, "there is more after the end").fix("look for a closing bracket too many before this")
        }
        Error::ExceededRecursionLimit => {
            Finding::error(here, "the brackets nest too deeply").fix("close each bracket before opening the next")
        }
        other => Finding::error(here, lower_case_first(&other.to_string()))
            .fix("look for a missing comma, colon, quote or bracket just before this"),
    }
}

/// Looks for a wrong quote, or punctuation from another file format, up to the line where parsing stopped.
/// The parser may go on for some lines after such a mistake before it fails.
fn bad_quote(text: &str, stopped: usize) -> Option<SpannedFinding> {
    let mut start = 0;
    for line in text.split_inclusive('\n') {
        let mut open = None;
        let mut characters = line.char_indices();
        while let Some((at, character)) = characters.next() {
            match (character, open) {
                ('\\', Some(_)) => drop(characters.next()),
                ('"', _) => open = open.xor(Some(at)),
                // One character may be in single quotes, as a gate's ground is.
                ('\'', None) if line[at..].chars().nth(2) == Some('\'') => drop(characters.nth(1)),
                ('/', None) if line[at..].starts_with("//") => break,
                ('/', None) if line[at..].starts_with("/*") => return None,
                (_, None) if let Some(finding) = stray_mark(&line[at..], start + at) => return Some(finding),
                _ => {}
            }
        }
        if let Some(open) = open {
            return Some(unclosed(&line[open..], start + open));
        }
        start += line.len();
        if start > stopped {
            break;
        }
    }
    None
}

/// The mistake that `rest` begins with, if any. `rest` starts at byte `at`, outside quotes.
fn stray_mark(rest: &str, at: usize) -> Option<SpannedFinding> {
    let (cause, fix) = match rest.chars().next()? {
        '\'' => ("text is in single quotes", "use double quotes (\")"),
        '#' if !rest[1..].starts_with(['!', '"', '#']) => ("`#` does not start a comment", "start a comment with `//`"),
        '=' => ("`=` stands outside quotes", "a field is written `name: value`, and a row `\"@===>\"`"),
        '{' => ("curly brackets are not used here", "put fields in `(..)` and lists in `[..]`"),
        '\0' => ("a zero byte is not text", "save the file as UTF-8, or as UTF-16 with a byte-order mark"),
        mark => return CURLY_QUOTES.contains(&mark).then(|| curly(at, mark)),
    };
    Some(Finding::error(at..at + 1, cause).fix(fix))
}

/// The error for an unclosed quote at byte `at`. If a curly quote follows on the line, that is reported instead.
fn unclosed(rest: &str, at: usize) -> SpannedFinding {
    match rest.char_indices().find(|(_, mark)| CURLY_QUOTES.contains(mark)) {
        Some((further, quote)) => curly(at + further, quote),
        None => Finding::error(at..at + 1, "this quote is never closed").fix("end the text with `\"` on the same line"),
    }
}

fn curly(at: usize, quote: char) -> SpannedFinding {
    Finding::error(at..at + quote.len_utf8(), format!("`{quote}` is a curly quote"))
        .fix("use straight quotes (\"), and turn off smart quotes in your editor")
}

/// The byte at a line and column, both counted from 1.
fn offset(text: &str, line: usize, column: usize) -> usize {
    let start: usize = text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
    start + text[start..].chars().take(column.saturating_sub(1)).map(char::len_utf8).sum::<usize>()
}

fn lower_case_first(message: &str) -> String {
    let mut characters = message.chars();
    characters.next().into_iter().flat_map(char::to_lowercase).chain(characters).collect()
}
