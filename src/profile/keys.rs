//! Keys, what they can be bound to, and the presets.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::grid::Direction::{self, *};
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

/// What a key can be bound to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Control {
    Walk(Direction),
    /// Stops a walk; in turn mode, waits.
    Stop,
    Look(Direction),
    /// Lets the gaze follow the walk again.
    Release,
    LockOn,
    Jump,
    Interact,
    /// By slot, from 0.
    Item(u8),
    Pause,
    Help,
}

impl Control {
    /// Those that a preset gives a key to.
    pub fn all() -> impl Iterator<Item = Self> {
        let walks = [N, W, S, E, NW, NE, SW, SE].map(Self::Walk).into_iter().chain([Self::Stop]);
        let looks = [N, W, S, E].map(Self::Look).into_iter().chain([Self::Release, Self::LockOn]);
        walks
            .chain(looks)
            .chain([Self::Jump, Self::Interact])
            .chain((0..3).map(Self::Item))
            .chain([Self::Pause, Self::Help])
    }

    pub fn name(self) -> String {
        const WAYS: [&str; 8] = ["up", "up-right", "right", "down-right", "down", "down-left", "left", "up-left"];
        match self {
            Self::Walk(direction) => format!("Walk {}", WAYS[direction as usize]),
            Self::Look(direction) => format!("Look {}", WAYS[direction as usize]),
            Self::Item(slot) => format!("Use item {}", u16::from(slot) + 1),
            Self::Release => "Look ahead".into(),
            Self::LockOn => "Lock on".into(),
            Self::Stop | Self::Jump | Self::Interact | Self::Pause | Self::Help => format!("{self:?}"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Preset {
    Wasd,
    Azerty,
    Vi,
    Numpad,
    Arrows,
}

impl Preset {
    pub const ALL: [Self; 5] = [Self::Wasd, Self::Azerty, Self::Vi, Self::Numpad, Self::Arrows];

    pub fn name(self) -> &'static str {
        ["WASD", "AZERTY", "vi", "numpad", "arrows"][self as usize]
    }

    fn keys(self) -> Vec<(Control, Key)> {
        let letters = |text: &str| text.chars().map(Key::Char).collect::<Vec<_>>();
        // Clockwise from north, then the key in the middle.
        let pad =
            [Key::Up, Key::PageUp, Key::Right, Key::PageDown, Key::Down, Key::End, Key::Left, Key::Home, Key::Centre];
        let arrows = vec![Key::Up, Key::Right, Key::Down, Key::Left];
        let (walks, looks, items) = match self {
            Self::Wasd => (vec![letters("wedcszaqx")], arrows, "123"),
            Self::Azerty => (vec![letters("zedcswqax")], arrows, "&é\"123"),
            Self::Vi => (vec![letters("kulnjbhy.")], arrows, "123"),
            Self::Numpad => (vec![letters("896321475"), pad.to_vec()], letters("wdsa"), "zxc"),
            Self::Arrows => (vec![[&pad[..8], &[Key::Char('x')]].concat()], letters("wdsa"), "123"),
        };
        let steps = Direction::ALL.map(Control::Walk).into_iter().chain([Control::Stop]);
        let walks = walks.into_iter().flat_map(|keys| steps.clone().zip(keys));
        let looks = [N, E, S, W].map(Control::Look).into_iter().zip(looks);
        let items = (0..3).map(Control::Item).cycle().zip(letters(items));
        let rest = [
            (Control::Release, Key::Char('r')),
            (Control::LockOn, Key::Tab),
            (Control::Jump, Key::Char(' ')),
            (Control::Interact, Key::Char('f')),
            (Control::Pause, Key::Char('p')),
            (Control::Help, Key::Char('?')),
        ];
        // Without Num Lock the numpad's 5 sends a code that crossterm drops, so its 0 stops too.
        let zero = [Key::Char('0'), Key::Insert].map(|key| (Control::Stop, key));
        let zero = zero.into_iter().filter(|_| self == Self::Numpad);
        walks.chain(zero).chain(looks).chain(items).chain(rest).collect()
    }
}

/// Which key does what. Esc always pauses.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bindings(Vec<(Control, Key)>);

impl Bindings {
    /// A change takes its key from whatever had it, and replaces the preset's keys for its control.
    pub fn new(preset: Preset, changes: &[(Control, Key)]) -> Self {
        let mut keys = preset.keys();
        for &change in changes {
            keys.retain(|&(control, key)| change.0 != control && change.1 != key);
            keys.push(change);
        }
        Self(keys)
    }

    pub fn control(&self, key: Key) -> Option<Control> {
        let bound = |key| self.0.iter().find(|&&(_, bound)| bound == key).map(|&(control, _)| control);
        if key == Key::Esc { Some(Control::Pause) } else { bound(key).or_else(|| bound(key.in_latin())) }
    }

    pub fn key(&self, control: Control) -> Option<Key> {
        self.0.iter().find(|&&(bound, _)| bound == control).map(|&(_, key)| key)
    }

    pub fn label(&self, control: Control) -> String {
        self.key(control).map_or_else(|| "(no key)".into(), Key::label)
    }

    /// The keys for a group of controls: run together if each is one character, as in `wasd`.
    pub fn labels(&self, controls: impl IntoIterator<Item = Control>) -> String {
        let labels: Vec<_> = controls.into_iter().map(|control| self.label(control)).collect();
        labels.join(if labels.iter().all(|label| label.chars().count() == 1) { "" } else { " " })
    }

    /// The keys that a text names as `{name}`.
    pub fn named(&self, name: &str) -> Option<String> {
        Some(match name {
            "walk" => self.labels([N, W, S, E].map(Control::Walk)),
            "diagonals" => self.labels([NW, NE, SW, SE].map(Control::Walk)),
            "sprint" => format!("shift+{}", self.named("walk")?),
            "look" => self.labels([W, N, S, E].map(Control::Look)),
            "struggle" => format!("{} {}", self.label(Control::Walk(W)), self.label(Control::Walk(E))),
            "items" => (0..3).map(|slot| self.label(Control::Item(slot))).collect::<Vec<_>>().join(" "),
            "stop" => self.label(Control::Stop),
            "release" => self.label(Control::Release),
            "lock" => self.label(Control::LockOn),
            "jump" => self.label(Control::Jump),
            "interact" => self.label(Control::Interact),
            "pause" => self.label(Control::Pause),
            "help" => self.label(Control::Help),
            _ => return None,
        })
    }
}
