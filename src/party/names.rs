//! Cleans up members' names and chat lines, and makes names unique.

use crate::protocol::{MAX_CHAT_CHARS, MAX_NAME_CHARS, sanitize_text};

pub(super) const BOT: &str = "Bot";
pub(super) const GUEST: &str = "Guest";

pub(super) fn sanitize_name(name: &str) -> String {
    sanitize_text(name, MAX_NAME_CHARS)
}

pub(super) fn sanitize_line(line: &str) -> String {
    sanitize_text(line, MAX_CHAT_CHARS)
}

/// No person may have such a name, so a resumed game can recognise its bots by name.
pub(super) fn is_bot_name(name: &str) -> bool {
    name.strip_prefix(BOT).and_then(|rest| rest.strip_prefix(' ')).is_some_and(|number| number.parse::<u8>().is_ok())
}

/// `stem` with the first number from `from` that is not taken.
pub(super) fn numbered(stem: &str, from: u8, is_taken: impl Fn(&str) -> bool) -> String {
    let stem: String = stem.chars().take(MAX_NAME_CHARS - 3).collect();
    (from..100).map(|number| format!("{} {number}", stem.trim_end())).find(|name| !is_taken(name)).unwrap_or(stem)
}
