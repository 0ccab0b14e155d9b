//! Translates the Windows console's events, which come from crossterm and not as bytes.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;

use super::event::{Chord, KeyPhase, KeyStroke, UiEvent};
use crate::profile::Key;

#[derive(Debug, Default)]
pub struct WindowsConsole {
    /// The last key pressed, while it is down. The console sends its repeats as presses.
    repeating: Option<Key>,
}

impl WindowsConsole {
    pub fn translate(&mut self, event: &Event) -> Option<UiEvent> {
        match *event {
            Event::Key(key) => self.key(key),
            Event::Mouse(event) => mouse(event),
            Event::Resize(..) => Some(UiEvent::Resize),
            Event::FocusLost => {
                self.repeating = None;
                Some(UiEvent::FocusLost)
            }
            _ => None,
        }
    }

    fn key(&mut self, event: KeyEvent) -> Option<UiEvent> {
        let Some(key) = key_of(event.code) else {
            return (event.kind == KeyEventKind::Press).then_some(UiEvent::OtherKey);
        };
        // A capital without Shift is Caps Lock.
        let shift = event.modifiers.contains(KeyModifiers::SHIFT) || event.code == KeyCode::BackTab;
        let text = event.code.as_char();
        UiEvent::of_key(
            KeyStroke { text, shift, phase: self.phase(key, event.kind), ..KeyStroke::of(key) },
            chord(event),
        )
    }

    fn phase(&mut self, key: Key, kind: KeyEventKind) -> KeyPhase {
        if kind == KeyEventKind::Release {
            // Shift may have changed since the press.
            self.repeating.take_if(|down| down.may_be_same_key(key));
            KeyPhase::Release
        } else if self.repeating.replace(key).is_some_and(|down| down.may_be_same_key(key)) {
            KeyPhase::Repeat
        } else {
            KeyPhase::Press
        }
    }
}

fn chord(event: KeyEvent) -> Chord {
    let is_a_symbol = matches!(event.code, KeyCode::Char(character) if !character.is_ascii_alphanumeric());
    match event.modifiers - KeyModifiers::SHIFT {
        KeyModifiers::NONE => Chord::None,
        KeyModifiers::CONTROL => Chord::Control,
        // Windows reports AltGr as Ctrl+Alt.
        both if both == KeyModifiers::CONTROL | KeyModifiers::ALT && is_a_symbol => Chord::None,
        _ => Chord::Other,
    }
}

fn mouse(event: MouseEvent) -> Option<UiEvent> {
    let at = Position::new(event.column, event.row);
    match event.kind {
        MouseEventKind::Down(MouseButton::Left) => Some(UiEvent::Click(at)),
        MouseEventKind::Drag(_) => Some(UiEvent::Drag(at)),
        MouseEventKind::Moved => Some(UiEvent::MouseMove(at)),
        MouseEventKind::ScrollDown => Some(UiEvent::Wheel(1)),
        MouseEventKind::ScrollUp => Some(UiEvent::Wheel(-1)),
        _ => None,
    }
}

fn key_of(code: KeyCode) -> Option<Key> {
    Some(match code {
        KeyCode::Char(character) if !character.is_control() => Key::for_char(character),
        KeyCode::F(number @ 1..=Key::FUNCTIONS) => Key::Function(number),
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
