//! A key, and its name in the settings and on the screen.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::text::{did_you_mean, same_name};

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
}

impl Key {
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

    /// The Latin letter on the same key of a Russian or Ukrainian keyboard.
    pub fn in_latin(self) -> Self {
        const CYRILLIC: &str = "йцукенгшщзфывапролдячсмитьюі";
        const LATIN: &str = "qwertyuiopasdfghjklzxcvbnm.s";
        let twin = CYRILLIC.chars().zip(LATIN.chars()).find(|&(cyrillic, _)| self == Self::Char(cyrillic));
        twin.map_or(self, |(_, latin)| Self::Char(latin))
    }

    /// As the screen shows it.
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
