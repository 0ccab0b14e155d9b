//! Translates the Windows console's events, which come from crossterm and not as bytes.

use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;
use woodlands_party::profile::Key;

use super::event::{Chord, KeyPhase, KeyStroke, UiEvent};

/// No finger lifts sooner. Behind a terminal that sends only text, the console invents a release for each press.
const SHORTEST_PRESS: Duration = Duration::from_millis(30);
/// The most real releases that it takes to outweigh invented ones.
const MAX_DOUBT: u32 = 3;

#[derive(Debug, Default)]
pub struct WindowsConsole {
    /// The keys that are down, and since when. The console sends their repeats as presses.
    down: Vec<(Key, Duration)>,
    /// Until releases are known to be real they are dropped, and the game guesses as it does in most terminals.
    has_real_releases: bool,
    /// Rises with each instant release, so that one which was read late does not pass for proof.
    doubt: u32,
    is_shift_down: bool,
}

impl WindowsConsole {
    pub fn translate(&mut self, event: &Event, now: Duration) -> Option<UiEvent> {
        match *event {
            Event::Key(key) => self.key(key, now),
            Event::Mouse(event) => mouse(event),
            Event::Resize(..) => Some(UiEvent::Resize),
            Event::FocusLost => {
                self.down.clear();
                Some(UiEvent::FocusLost)
            }
            _ => None,
        }
    }

    /// Whether Shift must be polled. It ends a held key's repeats, and crossterm has no event for Shift itself.
    pub fn watches_shift(&self) -> bool {
        self.is_shift_down || self.has_real_releases && !self.down.is_empty()
    }

    /// Takes the polled state of Shift, and reports a change.
    pub fn shift(&mut self, is_down: bool) -> Option<UiEvent> {
        let is_down = is_down && self.watches_shift();
        (std::mem::replace(&mut self.is_shift_down, is_down) != is_down).then_some(UiEvent::Shift(is_down))
    }

    fn key(&mut self, event: KeyEvent, now: Duration) -> Option<UiEvent> {
        let text = event.code.as_char();
        // crossterm reports every surrogate pair as a press, so such a key would never be released.
        if let Some(character) = text.filter(|character| character.len_utf16() > 1) {
            return Some(UiEvent::Text(character));
        }
        let Some(key) = key_of(event.code) else {
            return (event.kind == KeyEventKind::Press).then_some(UiEvent::OtherKey);
        };
        // A capital without Shift is Caps Lock.
        let shift = event.modifiers.contains(KeyModifiers::SHIFT) || event.code == KeyCode::BackTab;
        let phase = if event.kind == KeyEventKind::Release { self.release(key, now)? } else { self.press(key, now) };
        UiEvent::of_key(KeyStroke { text, shift, phase, ..KeyStroke::of(key) }, chord(event))
    }

    fn press(&mut self, key: Key, now: Duration) -> KeyPhase {
        // Only the last key pressed repeats. An invented release would have come in between.
        if self.down.last().is_some_and(|(last, _)| last.may_be_same_key(key)) {
            self.has_real_releases = true;
            return KeyPhase::Repeat;
        }
        self.lift(key);
        self.down.push((key, now));
        KeyPhase::Press
    }

    fn release(&mut self, key: Key, now: Duration) -> Option<KeyPhase> {
        match self.lift(key) {
            Some(since) if now < since + SHORTEST_PRESS => self.doubt = MAX_DOUBT.min(self.doubt + 1),
            Some(_) if self.doubt > 0 => self.doubt -= 1,
            Some(_) => self.has_real_releases = true,
            None => {}
        }
        self.has_real_releases.then_some(KeyPhase::Release)
    }

    /// Forgets that a key is down, and returns when it was pressed. Shift may have changed since.
    fn lift(&mut self, key: Key) -> Option<Duration> {
        let index = self.down.iter().position(|(down, _)| down.may_be_same_key(key))?;
        Some(self.down.remove(index).1)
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
        MouseEventKind::Down(MouseButton::Right) => Some(UiEvent::RightClick(at)),
        MouseEventKind::Up(MouseButton::Left) => Some(UiEvent::Release),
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
