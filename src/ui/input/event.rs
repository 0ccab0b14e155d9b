//! What the terminal tells, in the game's own terms.

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyEventState, KeyModifiers, ModifierKeyCode, MouseButton, MouseEventKind,
};
use ratatui::layout::Position;

use crate::profile::Key;

/// Something that the terminal or the system told us.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UiEvent {
    Key(Stroke),
    /// Shift itself went down or up, which only the kitty protocol tells.
    Shift(bool),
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stroke {
    pub key: Key,
    pub shift: bool,
    pub phase: Phase,
}

/// Most terminals report only presses, and send a repeat as another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Press,
    Repeat,
    Release,
}

impl UiEvent {
    pub fn of(event: &Event) -> Option<Self> {
        match *event {
            Event::Key(key) => Self::of_key(key),
            Event::Mouse(mouse) => {
                let at = Position::new(mouse.column, mouse.row);
                match mouse.kind {
                    MouseEventKind::Down(MouseButton::Left) => Some(Self::Click(at)),
                    MouseEventKind::Drag(_) => Some(Self::Drag(at)),
                    MouseEventKind::Moved => Some(Self::Point(at)),
                    MouseEventKind::ScrollDown => Some(Self::Wheel(1)),
                    MouseEventKind::ScrollUp => Some(Self::Wheel(-1)),
                    _ => None,
                }
            }
            Event::Resize(..) => Some(Self::Resize),
            Event::FocusLost => Some(Self::FocusLost),
            _ => None,
        }
    }

    fn of_key(event: KeyEvent) -> Option<Self> {
        let phase = match event.kind {
            KeyEventKind::Press => Phase::Press,
            KeyEventKind::Repeat => Phase::Repeat,
            KeyEventKind::Release => Phase::Release,
        };
        if let KeyCode::Modifier(ModifierKeyCode::LeftShift | ModifierKeyCode::RightShift) = event.code {
            return Some(Self::Shift(phase != Phase::Release));
        }
        let key = key_of(event.code)?;
        if event.modifiers == KeyModifiers::CONTROL && phase != Phase::Release {
            return match key.in_latin() {
                Key::Char('c') => Some(Self::Quit),
                Key::Char('z') => Some(Self::Suspend),
                Key::Char('l') => Some(Self::Resize),
                _ => None,
            };
        }
        // Shift+w arrives as `W`, as `w` with SHIFT, or as both. On Windows a bare `W` is Caps Lock.
        let is_capital = matches!(event.code, KeyCode::Char(letter) if letter.is_uppercase());
        let has_caps_lock = cfg!(windows) || event.state.contains(KeyEventState::CAPS_LOCK);
        let shift = event.modifiers.contains(KeyModifiers::SHIFT) || is_capital && !has_caps_lock;
        Some(Self::Key(Stroke { key, shift: shift || event.code == KeyCode::BackTab, phase }))
    }

    pub fn is_repeat(self) -> bool {
        matches!(self, Self::Key(Stroke { phase: Phase::Repeat, .. }))
    }

    /// The key, if this is one going down or repeating: what a menu answers to.
    pub fn pressed(self) -> Option<Key> {
        match self {
            Self::Key(Stroke { key, phase: Phase::Press | Phase::Repeat, .. }) => Some(key.in_latin()),
            _ => None,
        }
    }
}

fn key_of(code: KeyCode) -> Option<Key> {
    Some(match code {
        KeyCode::Char(character) if !character.is_control() => Key::Char(character.to_lowercase().next()?),
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
        KeyCode::KeypadBegin => Key::Centre,
        KeyCode::Insert => Key::Insert,
        KeyCode::Delete => Key::Delete,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Tab | KeyCode::BackTab => Key::Tab,
        KeyCode::Enter => Key::Enter,
        KeyCode::Esc => Key::Esc,
        _ => return None,
    })
}
