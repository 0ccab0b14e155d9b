//! Splits any stream of a terminal's bytes into events. It does no I/O and reads no clock.
//!
//! crossterm and termina are not used: they read Esc and a key as Alt, and lose the key after some rxvt sequences.

use std::time::Duration;

use super::event::{Chord, KeyPhase, Stroke, UiEvent};
use super::sequence;
use crate::profile::Key;

const ESC: u8 = 0x1b;
/// Longer than any sequence that we know. Bytes beyond this are dropped.
const LONGEST: usize = 64;
/// More keys than a keyboard can have down.
const MOST_DOWN: usize = 32;

#[derive(Debug, Default)]
pub struct Parser {
    /// The start of a sequence or of a character.
    pending: Vec<u8>,
    /// The press of each key that is down, if the terminal reported its physical key.
    down: Vec<Stroke>,
    events: Vec<UiEvent>,
}

impl Parser {
    /// Returns the events that these bytes complete. The bytes may end in the middle of a sequence.
    pub fn feed(&mut self, bytes: &[u8]) -> Vec<UiEvent> {
        for &byte in bytes {
            self.step(byte);
        }
        std::mem::take(&mut self.events)
    }

    /// How long to wait for more bytes before calling `flush`, if a sequence is unfinished.
    pub fn patience(&self) -> Option<Duration> {
        match self.pending[..] {
            [] => None,
            [ESC] => Some(Duration::from_millis(25)),
            _ => Some(Duration::from_millis(500)),
        }
    }

    /// Ends an unfinished sequence. What looked like its start was the Esc key.
    pub fn give_up(&mut self) -> Vec<UiEvent> {
        self.abandon();
        std::mem::take(&mut self.events)
    }

    fn abandon(&mut self) {
        if let [ESC, ref rest @ ..] = std::mem::take(&mut self.pending)[..]
            && rest.len() <= 1
        {
            self.emit(Some(UiEvent::Key(Stroke::of(Key::Esc))));
            for &byte in rest {
                self.step(byte);
            }
        }
    }

    fn step(&mut self, byte: u8) {
        match (&self.pending[..], byte) {
            // The oldest mouse report has three bytes of any value.
            (&[ESC, b'[', b'M', button, x], y) => self.finish(sequence::old_mouse(button, x, y)),
            ([], ESC | 0xc2..=0xf4)
            | ([ESC], b'[' | b'O')
            | ([ESC, b'['], b'[' | b'M')
            | ([ESC, b'[', b'M', ..], _) => {
                self.pending.push(byte);
            }
            ([], _) => self.emit(plain(byte)),
            ([ESC, b'[', b'['], b'A'..=b'E') => {
                self.finish(Some(UiEvent::Key(Stroke::of(Key::Function(byte - b'A' + 1)))));
            }
            ([ESC, kind, body @ ..], b' '..=b'~') if is_last(body, byte) => {
                let body = str::from_utf8(body).ok().filter(|_| self.pending.len() < LONGEST);
                let read = if *kind == b'O' { sequence::ss3 } else { sequence::csi };
                self.finish(body.and_then(|body| read(body, byte)));
            }
            ([ESC, _, ..], b' '..=b'~') => self.pending.extend((self.pending.len() < LONGEST).then_some(byte)),
            ([0xc2..=0xf4, ..], 0x80..=0xbf) => self.continue_character(byte),
            _ => {
                self.abandon();
                self.step(byte);
            }
        }
    }

    fn continue_character(&mut self, byte: u8) {
        self.pending.push(byte);
        match str::from_utf8(&self.pending) {
            Err(error) if error.error_len().is_none() => {}
            text => {
                let character = text.ok().and_then(|text| text.chars().next()).filter(|it| !it.is_control());
                self.finish(character.map(|character| UiEvent::Key(Stroke::typing(character))));
            }
        }
    }

    fn finish(&mut self, event: Option<UiEvent>) {
        self.pending.clear();
        self.emit(event);
    }

    fn emit(&mut self, mut event: Option<UiEvent>) {
        if let Some(UiEvent::Key(stroke)) = &mut event
            && stroke.place.is_some()
        {
            self.follow(stroke);
        }
        self.events.extend(event);
    }

    /// Gives a repeat or release the same key as its press, even if Shift has changed in between.
    fn follow(&mut self, stroke: &mut Stroke) {
        let pressed = self.down.extract_if(.., |down| down.place == stroke.place).last();
        stroke.key = pressed.filter(|_| stroke.phase != KeyPhase::Press).map_or(stroke.key, |pressed| pressed.key);
        if stroke.phase != KeyPhase::Release && self.down.len() < MOST_DOWN {
            self.down.push(*stroke);
        }
    }
}

/// rxvt ends a shifted key with `$`, which the standard allows only inside a sequence.
fn is_last(body: &[u8], byte: u8) -> bool {
    byte >= b'@' || byte == b'$' && body.iter().all(u8::is_ascii_digit)
}

fn plain(byte: u8) -> Option<UiEvent> {
    match (sequence::named_by_code(byte.into()), byte) {
        (Some(key), _) => Some(UiEvent::Key(Stroke::of(key))),
        (_, 0..b' ') => UiEvent::of_key(Stroke::typing((byte | 0x60).into()), Chord::Control),
        _ => byte.is_ascii().then(|| UiEvent::Key(Stroke::typing(byte.into()))),
    }
}
