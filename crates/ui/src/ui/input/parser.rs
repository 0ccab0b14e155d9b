//! Splits any stream of a terminal's bytes into events. It does no I/O and reads no clock.
//!
//! crossterm and termina are not used: they read Esc and a key as Alt, and lose the key after some rxvt sequences.

use std::time::Duration;

use woodlands_party::profile::Key;

use super::escape_sequence;
use super::event::{Chord, KeyPhase, KeyStroke, UiEvent};

const ESC: u8 = 0x1b;
/// An input method may send a whole sentence in one sequence. Bytes beyond this are dropped.
const MAX_SEQUENCE_LEN: usize = 4096;
/// A paste whose end has not come after this much silence is over, so that the keys work again.
const PASTE_TIMEOUT: Duration = Duration::from_secs(2);
/// More keys than a keyboard can have down.
const MAX_KEYS_DOWN: usize = 32;

#[derive(Debug, Default)]
pub struct Parser {
    /// The start of a sequence or of a character.
    pending: Vec<u8>,
    /// The press of each key that is down, if the terminal reported its physical key.
    down: Vec<KeyStroke>,
    /// Whether the terminal has marked the start of a paste, and not yet its end.
    is_in_paste: bool,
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
    pub fn timeout(&self) -> Option<Duration> {
        match self.pending[..] {
            _ if self.is_in_paste => Some(PASTE_TIMEOUT),
            [] => None,
            [ESC] => Some(Duration::from_millis(25)),
            _ => Some(Duration::from_millis(500)),
        }
    }

    /// Ends an unfinished sequence or paste. What looked like the start of a sequence was the Esc key.
    pub fn flush(&mut self) -> Vec<UiEvent> {
        self.abandon();
        self.is_in_paste = false;
        std::mem::take(&mut self.events)
    }

    fn abandon(&mut self) {
        if let [ESC, ref rest @ ..] = std::mem::take(&mut self.pending)[..]
            && rest.len() <= 1
        {
            self.emit(Some(UiEvent::Key(KeyStroke::of(Key::Esc))));
            for &byte in rest {
                self.step(byte);
            }
        }
    }

    fn step(&mut self, byte: u8) {
        match (&self.pending[..], byte) {
            ([ESC, b'_', b'G', ..], _) => self.continue_image_answer(byte),
            ([ESC], b'_') | ([ESC, b'_'], b'G') => self.pending.push(byte),
            ([ESC, b'_'], _) => {
                self.abandon();
                self.step(byte);
            }
            // The oldest mouse report has three bytes of any value.
            (&[ESC, b'[', b'M', button, x], y) => self.finish(escape_sequence::old_mouse(button, x, y)),
            ([], ESC | 0xc2..=0xf4)
            | ([ESC], b'[' | b'O')
            | ([ESC, b'['], b'[' | b'M')
            | ([ESC, b'[', b'M', ..], _) => {
                self.pending.push(byte);
            }
            ([], _) => self.emit(plain(byte)),
            ([ESC, b'[', b'['], b'A'..=b'E') => {
                self.finish(Some(UiEvent::Key(KeyStroke::of(Key::Function(byte - b'A' + 1)))));
            }
            ([ESC, kind, body @ ..], b' '..=b'~') if is_final_byte(body, byte) => {
                let kind = *kind;
                let body = String::from_utf8_lossy(body).into_owned();
                self.finish_sequence(kind, &body, byte);
            }
            ([ESC, _, ..], b' '..=b'~') => self.pending.extend((self.pending.len() < MAX_SEQUENCE_LEN).then_some(byte)),
            ([0xc2..=0xf4, ..], 0x80..=0xbf) => self.continue_character(byte),
            _ => {
                self.abandon();
                self.step(byte);
            }
        }
    }

    fn continue_image_answer(&mut self, byte: u8) {
        match (&self.pending[..], byte) {
            ([_, _, _, body @ .., ESC], b'\\') => {
                let answer = escape_sequence::image_answer(&String::from_utf8_lossy(body));
                self.finish(answer);
            }
            // The answer was cut short by another sequence, or by a key such as Ctrl-C.
            ([.., ESC], _) => {
                self.pending = vec![ESC];
                self.step(byte);
            }
            (_, ESC) => self.pending.push(byte),
            (_, ..b' ') => {
                self.pending.clear();
                self.step(byte);
            }
            _ => self.pending.extend((self.pending.len() < MAX_SEQUENCE_LEN).then_some(byte)),
        }
    }

    fn finish_sequence(&mut self, kind: u8, body: &str, last: u8) {
        let is_truncated = self.pending.len() >= MAX_SEQUENCE_LEN;
        self.pending.clear();
        match (kind, body, last) {
            _ if is_truncated => {}
            (b'O', ..) => self.emit(escape_sequence::ss3(body, last)),
            (_, "200", b'~') => self.is_in_paste = true,
            (_, "201", b'~') => self.is_in_paste = false,
            (_, _, b'u') => self.emit_with_text(escape_sequence::csi(body, last), &escape_sequence::kitty_text(body)),
            _ => self.emit(escape_sequence::csi(body, last)),
        }
    }

    /// A key carries the first character of its text. The rest, or all of it if there is no key, follows as `Text`.
    fn emit_with_text(&mut self, event: Option<UiEvent>, text: &[char]) {
        let rest = if let (Some(UiEvent::Key(stroke)), [first, rest @ ..]) = (event, text) {
            self.emit(Some(UiEvent::Key(KeyStroke { text: Some(*first), ..stroke })));
            rest
        } else {
            self.emit(event);
            text
        };
        self.events.extend(rest.iter().copied().map(UiEvent::Text));
    }

    fn continue_character(&mut self, byte: u8) {
        self.pending.push(byte);
        match str::from_utf8(&self.pending) {
            Err(error) if error.error_len().is_none() => {}
            text => {
                let character = text.ok().and_then(|text| text.chars().next()).filter(|it| !it.is_control());
                self.finish(character.map(|character| UiEvent::Key(KeyStroke::typing(character))));
            }
        }
    }

    fn finish(&mut self, event: Option<UiEvent>) {
        self.pending.clear();
        self.emit(event);
    }

    fn emit(&mut self, mut event: Option<UiEvent>) {
        if self.is_in_paste {
            event = event.and_then(as_pasted);
        }
        if let Some(UiEvent::Key(stroke)) = &mut event
            && stroke.base_key.is_some()
        {
            self.track_key(stroke);
        }
        self.events.extend(event);
    }

    /// Gives a repeat or release the same key as its press, even if Shift has changed in between.
    fn track_key(&mut self, stroke: &mut KeyStroke) {
        let pressed = self.down.extract_if(.., |down| down.base_key == stroke.base_key).last();
        stroke.key = pressed.filter(|_| stroke.phase != KeyPhase::Press).map_or(stroke.key, |pressed| pressed.key);
        if stroke.phase != KeyPhase::Release && self.down.len() < MAX_KEYS_DOWN {
            self.down.push(*stroke);
        }
    }
}

/// Nothing in a paste is a key. The terminal's replies may still arrive in the middle of one.
fn as_pasted(event: UiEvent) -> Option<UiEvent> {
    match (event, event.held()) {
        _ if event.is_reply() => Some(event),
        (_, Some(Key::Enter)) => Some(UiEvent::Text('\n')),
        (_, Some(Key::Tab)) => Some(UiEvent::Text('\t')),
        _ => event.text().map(UiEvent::Text),
    }
}

/// rxvt ends a shifted key with `$`, which the standard allows only inside a sequence.
fn is_final_byte(body: &[u8], byte: u8) -> bool {
    byte >= b'@' || byte == b'$' && body.iter().all(u8::is_ascii_digit)
}

fn plain(byte: u8) -> Option<UiEvent> {
    match (escape_sequence::named_by_code(byte.into()), byte) {
        (Some(key), _) => Some(UiEvent::Key(KeyStroke::of(key))),
        (_, 0..b' ') => UiEvent::of_key(KeyStroke::typing((byte | 0x60).into()), Chord::Control),
        _ => byte.is_ascii().then(|| UiEvent::Key(KeyStroke::typing(byte.into()))),
    }
}
