//! The input events that screens receive. They are the same for every kind of terminal.

use ratatui::layout::Position;
use woodlands_party::profile::Key;

/// An event from the terminal or the operating system.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UiEvent {
    Key(KeyStroke),
    /// A character that is no key of its own: it was pasted, or composed by an input method.
    Text(char),
    /// A key with no name, or a chord that the game does not use, was pressed.
    OtherKey,
    /// Shift itself went down or up. Only the kitty protocol reports this.
    Shift(bool),
    /// The terminal will report repeats and releases.
    ReleasesReported,
    /// The reply to a device attributes query. It shows that the terminal has read all earlier output.
    DeviceAttributes,
    Image(ImageAnswer),
    /// The mouse moved here.
    MouseMove(Position),
    /// The left button went down here, or is being dragged through here.
    Click(Position),
    Drag(Position),
    /// The left button came up.
    Release,
    RightClick(Position),
    /// The wheel turned: 1 is down, -1 up.
    Wheel(i32),
    Resize,
    FocusLost,
    Suspend,
    Quit,
}

/// What the terminal says about the image with an id.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImageAnswer {
    Loaded(u32),
    Failed(u32),
    /// The reply to a status query. An earlier image that has no answer by now will get none.
    Fence,
}

/// A key with no modifier other than Shift.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KeyStroke {
    /// The name that controls are bound to. It is in lower case, and is `!` for Shift+1.
    pub key: Key,
    /// The character that the key typed, as the terminal delivered it.
    pub text: Option<char>,
    /// The physical key, if the terminal reports it: its unshifted character, or the US one on a non-Latin layout.
    pub base_key: Option<Key>,
    pub shift: bool,
    pub phase: KeyPhase,
}

/// Most terminals report only presses, and send repeats as presses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyPhase {
    Press,
    Repeat,
    Release,
}

/// The modifiers other than Shift that are down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Chord {
    None,
    Control,
    Other,
}

impl KeyStroke {
    pub fn of(key: Key) -> Self {
        let text = if let Key::Char(character) = key { Some(character) } else { None };
        Self { key, text, base_key: None, shift: false, phase: KeyPhase::Press }
    }

    /// The stroke that types a character. A capital letter is the only sign of Shift.
    pub fn typing(character: char) -> Self {
        Self { text: Some(character), shift: character.is_uppercase(), ..Self::of(Key::for_char(character)) }
    }

    /// What it would type under a Latin layout.
    fn in_latin(self) -> Key {
        self.base_key.filter(|_| !self.key.is_latin()).unwrap_or(self.key.in_latin())
    }
}

impl UiEvent {
    /// A chord never acts as its bare key. A release always counts, whatever modifiers are down.
    pub(super) fn of_key(stroke: KeyStroke, chord: Chord) -> Option<Self> {
        match (chord, stroke.phase) {
            (Chord::None, _) | (_, KeyPhase::Release) => Some(Self::Key(stroke)),
            (_, KeyPhase::Repeat) => None,
            (Chord::Control, _) if !stroke.shift => Some(match stroke.in_latin() {
                Key::Char('c') => Self::Quit,
                Key::Char('z') => Self::Suspend,
                Key::Char('l') => Self::Resize,
                // A line feed, which ends the lines of some pastes.
                Key::Char('j') => Self::Text('\n'),
                _ => Self::OtherKey,
            }),
            _ => Some(Self::OtherKey),
        }
    }

    /// Whether the terminal sent it because the game asked, and not because the player did something.
    pub fn is_reply(self) -> bool {
        matches!(self, Self::ReleasesReported | Self::DeviceAttributes | Self::Image(_))
    }

    /// The character that this event adds to a line of text.
    pub fn text(self) -> Option<char> {
        match self {
            Self::Text(character) => Some(character),
            Self::Key(stroke) if stroke.phase != KeyPhase::Release => stroke.text,
            _ => None,
        }
    }

    pub fn is_repeat(self) -> bool {
        matches!(self, Self::Key(KeyStroke { phase: KeyPhase::Repeat, .. }))
    }

    /// The key, if this is a press. Use it for actions that open, close, choose or switch.
    pub fn pressed(self) -> Option<Key> {
        self.held().filter(|_| !self.is_repeat())
    }

    /// The key, if this is a press or a repeat. Use it for actions that move or scroll.
    pub fn held(self) -> Option<Key> {
        match self {
            Self::Key(stroke) if stroke.phase != KeyPhase::Release => Some(stroke.in_latin()),
            _ => None,
        }
    }
}
