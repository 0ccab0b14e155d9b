//! Syntax errors in the writer's terms, with the likely fix.

use ron::Error;
use ron::error::SpannedError;

use super::finding::{Finding, Located};

const CURLY_QUOTES: [char; 7] = ['“', '”', '„', '‘', '’', '«', '»'];

/// Explains why `ron` could not parse `text`.
pub fn explain(text: &str, error: &SpannedError) -> Located {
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

/// A wrong quote, or a mark from another language, up to the line where parsing stopped. Each throws
/// the parser off, and it may go on for some lines before it notices.
fn bad_quote(text: &str, stopped: usize) -> Option<Located> {
    let mut start = 0;
    for line in text.split_inclusive('\n') {
        if start > stopped {
            break;
        }
        let mut open = None;
        let mut characters = line.char_indices();
        while let Some((at, character)) = characters.next() {
            match (character, open) {
                ('\\', Some(_)) => drop(characters.next()),
                ('"', _) => open = open.xor(Some(at)),
                ('/', None) if line[at..].starts_with("//") => break,
                ('\'', None) => return Some(slip(start + at, "text is in single quotes", "use double quotes (\")")),
                ('#', None) if !line[at + 1..].starts_with(['!', '"', '#']) => {
                    return Some(slip(start + at, "`#` does not start a comment", "start a comment with `//`"));
                }
                ('=', None) => {
                    return Some(slip(
                        start + at,
                        "`=` stands outside quotes",
                        "a field is written `name: value`, and a row `\"@===>\"`",
                    ));
                }
                ('{', None) => {
                    return Some(slip(
                        start + at,
                        "curly brackets are not used here",
                        "put fields in `(..)` and lists in `[..]`",
                    ));
                }
                ('/', None) if line[at..].starts_with("/*") => return None,
                (quote, None) if CURLY_QUOTES.contains(&quote) => return Some(curly(start + at, quote)),
                _ => {}
            }
        }
        if let Some(open) = open {
            let closer = line[open..].char_indices().find(|(_, c)| CURLY_QUOTES.contains(c));
            return Some(match closer {
                Some((at, quote)) => curly(start + open + at, quote),
                None => Finding::error(start + open..start + open + 1, "this quote is never closed")
                    .fix("end the text with `\"` on the same line"),
            });
        }
        start += line.len();
    }
    None
}

fn slip(at: usize, cause: &str, fix: &str) -> Located {
    Finding::error(at..at + 1, cause).fix(fix)
}

fn curly(at: usize, quote: char) -> Located {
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
