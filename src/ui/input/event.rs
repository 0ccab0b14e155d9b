//! What the terminal tells, in the game's own terms. What a key is gets decided here, for every terminal.

use ratatui::layout::Position;

use crate::profile::Key;

/// Something that the terminal or the system told us.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UiEvent {
    Key(Stroke),
    /// A chord that is not ours, or a key that has no name, went down.
    OtherKey,
    /// Shift itself went down or up, which only the kitty protocol tells.
    Shift(bool),
    /// The terminal will report repeats and releases.
    KeyState,
    /// The terminal has answered a request for its attributes, and so has read all that came before it.
    Answer,
    /// The mouse moved here.
    Point(Position),
    /// The left button went down here, or is being dragged through here.
    Click(Position),
    Drag(Position),
    /// The wheel turned: 1 is down, -1 up.
    Wheel(i32),
    Resize,
    FocusLost,
    Suspend,
    Quit,
}

/// A key that is in no chord, but perhaps with Shift.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stroke {
    /// What it types, in lower case: `!` for Shift+1.
    pub key: Key,
    /// The key itself, if the terminal tells: what it types alone, or on a US keyboard if that is not Latin.
    pub place: Option<Key>,
    pub shift: bool,
    pub phase: KeyPhase,
}

/// Most terminals report only presses, and send a repeat as another.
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

impl Stroke {
    pub fn of(key: Key) -> Self {
        Self { key, place: None, shift: false, phase: KeyPhase::Press }
    }

    /// A character as text, where a capital is the only sign of Shift.
    pub fn typing(character: char) -> Self {
        Self { shift: character.is_uppercase(), ..Self::of(Key::typing(character)) }
    }

    /// What it would type under a Latin layout.
    fn in_latin(self) -> Key {
        self.place.filter(|_| !self.key.is_latin()).unwrap_or(self.key.in_latin())
    }
}

impl UiEvent {
    /// A chord is never its bare key. But a key that goes up is up, whatever else is down by then.
    pub(super) fn of_key(stroke: Stroke, chord: Chord) -> Option<Self> {
        match (chord, stroke.phase) {
            (Chord::None, _) | (_, KeyPhase::Release) => Some(Self::Key(stroke)),
            (_, KeyPhase::Repeat) => None,
            (Chord::Control, _) if !stroke.shift => Some(match stroke.in_latin() {
                Key::Char('c') => Self::Quit,
                Key::Char('z') => Self::Suspend,
                Key::Char('l') => Self::Resize,
                _ => Self::OtherKey,
            }),
            _ => Some(Self::OtherKey),
        }
    }

    pub fn is_repeat(self) -> bool {
        matches!(self, Self::Key(Stroke { phase: KeyPhase::Repeat, .. }))
    }

    /// The key, if this is one going down: for whatever opens, closes, chooses or switches.
    pub fn pressed(self) -> Option<Key> {
        self.held().filter(|_| !self.is_repeat())
    }

    /// The key, if this is one going down or repeating: for whatever moves or scrolls.
    pub fn held(self) -> Option<Key> {
        match self {
            Self::Key(stroke) if stroke.phase != KeyPhase::Release => Some(stroke.in_latin()),
            _ => None,
        }
    }
}
