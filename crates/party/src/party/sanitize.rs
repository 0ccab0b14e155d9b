//! Cleans up members' names and chat lines, and makes names unique.

use serde::{Deserialize, Serialize};
use unicode_width::UnicodeWidthChar;
use woodlands_game::protocol::{MAX_CHAT_CHARS, MAX_NAME_CHARS, sanitize_text};

pub(super) const BOT: &str = "Bot";
pub(super) const GUEST: &str = "Guest";

/// Characters that take up room and draw nothing, though Unicode does not call them spaces.
const BLANKS: [char; 5] = ['\u{115f}', '\u{1160}', '\u{2800}', '\u{3164}', '\u{ffa0}'];

/// A Latin letter, and the digits, accented letters and Cyrillic and Greek letters that can be mistaken for it.
const LOOKALIKES: [(char, &str); 21] = [
    ('a', "àáâãäåаα"),
    ('b', "вβ"),
    ('c', "çсϲ"),
    ('d', "ԁ"),
    ('e', "èéêëеёε"),
    ('h', "нһη"),
    ('i', "l1|ìíîïіїӏι"),
    ('j', "ј"),
    ('k', "кκ"),
    ('m', "мμ"),
    ('n', "ñν"),
    ('o', "0òóôõöоο"),
    ('p', "рρ"),
    ('q', "ԛ"),
    ('s', "ѕ"),
    ('t', "тτ"),
    ('u', "ùúûü"),
    ('w', "ԝ"),
    ('x', "хχ"),
    ('y', "ýÿуυ"),
    ('z', "ζ"),
];

/// Why a member cannot change to a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum NameRefusal {
    Invisible,
    ForBots,
    Taken,
    Playing,
}

impl NameRefusal {
    pub fn message(self) -> &'static str {
        match self {
            Self::Invisible => "A name needs a character that can be seen.",
            Self::ForBots => "That name is kept for bots. Choose another.",
            Self::Taken => "That name is taken, or looks like one that is. Choose another.",
            Self::Playing => "Your name cannot change during a game. Set it again in the lobby.",
        }
    }
}

/// The name as a party would show it, unless no person may have it in any party.
pub fn personal_name(name: &str) -> Result<String, NameRefusal> {
    match sanitize_name(name) {
        name if name.is_empty() => Err(NameRefusal::Invisible),
        name if name == BOT || is_bot_name(&name) => Err(NameRefusal::ForBots),
        name => Ok(name),
    }
}

/// A name of visible words with one space between them. It is empty if nothing in it can be seen.
pub(super) fn sanitize_name(name: &str) -> String {
    let words = name.split(|character: char| character.is_whitespace() || BLANKS.contains(&character));
    let words: Vec<_> = words.map(|word| word.trim_start_matches(has_no_width)).filter(|it| !it.is_empty()).collect();
    sanitize_text(&words.join(" "), MAX_NAME_CHARS)
}

fn has_no_width(character: char) -> bool {
    character.width() == Some(0)
}

/// Whether two names differ only in case, accents, invisible characters or letters of the same shape.
pub(super) fn look_alike(first: &str, second: &str) -> bool {
    shapes(first).eq(shapes(second))
}

fn shapes(name: &str) -> impl Iterator<Item = char> {
    let shape =
        |letter| LOOKALIKES.iter().find(|(_, alike)| alike.contains(letter)).map_or(letter, |&(latin, _)| latin);
    name.chars().flat_map(char::to_lowercase).filter(|&character| !has_no_width(character)).map(shape)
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
