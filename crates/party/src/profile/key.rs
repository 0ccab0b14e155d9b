//! A key, and its name in the settings and on the screen.

use std::fmt;

use serde::{Deserialize, Serialize};
use woodlands_core::parse::{did_you_mean, same_name};

/// A key, whatever the state of Shift and Caps Lock.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Key {
    /// In lower case.
    Char(char),
    Up,
    Down,
    Left,
    Right,
    Home,
    End,
    PageUp,
    PageDown,
    /// The numpad's 5 without Num Lock.
    Centre,
    Insert,
    Delete,
    Backspace,
    Tab,
    Enter,
    Esc,
    /// From F1.
    Function(u8),
}

impl Key {
    pub const FUNCTIONS: u8 = 24;

    const NAMED: [(&str, Self); 16] = [
        ("space", Self::Char(' ')),
        ("up", Self::Up),
        ("down", Self::Down),
        ("left", Self::Left),
        ("right", Self::Right),
        ("home", Self::Home),
        ("end", Self::End),
        ("pageup", Self::PageUp),
        ("pagedown", Self::PageDown),
        ("centre", Self::Centre),
        ("insert", Self::Insert),
        ("delete", Self::Delete),
        ("backspace", Self::Backspace),
        ("tab", Self::Tab),
        ("enter", Self::Enter),
        ("esc", Self::Esc),
    ];

    /// The key that types a character, in either case.
    pub fn for_char(character: char) -> Self {
        Self::Char(character.to_lowercase().next().unwrap_or(character))
    }

    /// False for a letter of another script.
    pub fn is_latin(self) -> bool {
        !matches!(self, Self::Char(letter @ '\u{370}'..) if letter.is_alphabetic())
    }

    /// The keys that may have typed this character with Shift, most likely first: on a US keyboard, then on the
    /// British, German, Spanish and Russian ones.
    pub(super) fn unshifted(self) -> impl Iterator<Item = Self> {
        self.translate(r#"!@#$%^&*()_+{}|:"<>?~"£§·№:;"#, r"1234567890-=[]\;',./`23333.,")
    }

    /// Like `unshifted`, for a French keyboard.
    pub(super) fn unshifted_in_french(self) -> impl Iterator<Item = Self> {
        self.translate("1234567890°+£%µ?./§>", "&é\"'(-è_çà)=$ù*,;:!<")
    }

    /// Whether the two may be the same physical key, with and without Shift.
    pub fn may_be_same_key(self, other: Self) -> bool {
        let shifts = |a: Self, b| a.unshifted().chain(a.unshifted_in_french()).any(|key| key == b);
        self == other || shifts(self, other) || shifts(other, self)
    }

    fn translate(self, from: &'static str, to: &'static str) -> impl Iterator<Item = Self> {
        from.chars().zip(to.chars()).filter(move |&(it, _)| self == Self::Char(it)).map(|(_, twin)| Self::Char(twin))
    }

    /// For a Russian or Ukrainian letter, the character on the same key of a US keyboard.
    pub fn in_latin(self) -> Self {
        self.translate("йцукенгшщзхъфывапролджэячсмитьбюёіїє", "qwertyuiop[]asdfghjkl;'zxcvbnm,.`s]'")
            .next()
            .unwrap_or(self)
    }

    /// The key's name on the screen.
    pub fn label(self) -> String {
        match self {
            Self::Up => "↑".into(),
            Self::Down => "↓".into(),
            Self::Left => "←".into(),
            Self::Right => "→".into(),
            _ => self.to_string(),
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (Self::NAMED.iter().find(|(_, key)| key == self), self) {
            (Some((name, _)), _) => f.write_str(name),
            (None, Self::Char(character)) => write!(f, "{character}"),
            (None, Self::Function(number)) => write!(f, "f{number}"),
            (None, _) => Err(fmt::Error),
        }
    }
}

impl From<Key> for String {
    fn from(key: Key) -> Self {
        key.to_string()
    }
}

impl TryFrom<String> for Key {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        if let Some(number) = (1..=Self::FUNCTIONS).find(|number| name.eq_ignore_ascii_case(&format!("f{number}"))) {
            return Ok(Self::Function(number));
        }
        match name.to_lowercase().parse::<char>() {
            Ok(character) if !character.is_control() => Ok(Self::Char(character)),
            _ => Self::NAMED.iter().find(|(known, _)| same_name(known, &name)).map(|&(_, key)| key).ok_or_else(|| {
                format!(
                    "a key is one character or a key's name; {}",
                    did_you_mean(&name, &Self::NAMED.map(|(name, _)| name))
                )
            }),
        }
    }
}
