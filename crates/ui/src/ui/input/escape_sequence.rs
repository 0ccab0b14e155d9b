//! What each escape sequence means, in the dialects of xterm, rxvt, the Linux console and the kitty protocol.

use ratatui::layout::Position;
use woodlands_party::profile::Key::{self, *};

use super::event::{Chord, ImageAnswer, KeyPhase, KeyStroke, UiEvent};

/// Modifier bits. A sequence sends their sum plus 1.
const SHIFT: u32 = 1;
const CONTROL: u32 = 4;
const CAPS_LOCK: u32 = 64;
const LOCKS: u32 = CAPS_LOCK | 128;
/// The kitty protocol's flags for reporting releases, and for reporting all keys.
const REPORT_RELEASES: u32 = 2 | 8;

/// A sequence's numbers: fields between `;`, with parts between `:`.
#[derive(Clone, Copy)]
struct Parameters<'a>(&'a str);

impl Parameters<'_> {
    fn get(self, field: usize, part: usize) -> Option<u32> {
        self.0.split(';').nth(field)?.split(':').nth(part)?.parse().ok()
    }

    fn character(self, field: usize, part: usize) -> Option<char> {
        self.get(field, part).and_then(character)
    }

    fn modifiers(self) -> u32 {
        self.get(1, 0).unwrap_or(1).saturating_sub(1) & !LOCKS
    }

    fn has_caps_lock(self) -> bool {
        self.get(1, 0).unwrap_or(1).saturating_sub(1) & CAPS_LOCK != 0
    }

    fn phase(self) -> KeyPhase {
        match self.get(1, 1) {
            Some(2) => KeyPhase::Repeat,
            Some(3) => KeyPhase::Release,
            _ => KeyPhase::Press,
        }
    }
}

/// `ESC [`, then `body` and `last`.
pub fn csi(body: &str, last: u8) -> Option<UiEvent> {
    let numbers = Parameters(body.trim_start_matches(['?', '<']));
    let first = numbers.get(0, 0);
    let modifiers = numbers.modifiers();
    let key = |key: Option<Key>, modifiers| report(key.map(KeyStroke::of), modifiers, numbers.phase());
    match (body.bytes().next(), last) {
        (Some(b'?'), b'c') => Some(UiEvent::DeviceAttributes),
        (Some(b'?'), b'u') => (first? & REPORT_RELEASES == REPORT_RELEASES).then_some(UiEvent::ReleasesReported),
        (Some(b'0'), b'n') => Some(UiEvent::Image(ImageAnswer::Fence)),
        (Some(b'<'), b'm') => first?.is_multiple_of(4).then_some(UiEvent::Release),
        (Some(b'<'), b'M') => mouse(first?, numbers.get(1, 0)?, numbers.get(2, 0)?),
        (Some(..b'0' | b'<'..), _) | (_, b'I') => None,
        (_, b'M') => mouse(first?.checked_sub(32)?, numbers.get(1, 0)?, numbers.get(2, 0)?),
        (None, b'O') => Some(UiEvent::FocusLost),
        (_, b'u') => kitty(numbers),
        (_, b'~') if first == Some(27) => other_key(numbers.get(2, 0)?, modifiers),
        (_, b'~') => key(numbered(first?), modifiers),
        (_, b'$') => key(numbered(first?), SHIFT),
        (_, b'^' | b'@') => Some(UiEvent::OtherKey),
        (None, b'a'..=b'd') => key(lettered(last.to_ascii_uppercase()), SHIFT),
        (_, b'Z') => key(Some(Tab), modifiers | SHIFT),
        _ if first.unwrap_or(1) == 1 => key(lettered(last), modifiers),
        _ => None,
    }
}

/// The text that the kitty protocol sent with a key, or with no key if an input method composed it.
pub fn kitty_text(body: &str) -> Vec<char> {
    if Parameters(body).phase() == KeyPhase::Release {
        return Vec::new();
    }
    let codes = body.split(';').nth(2).unwrap_or_default().split(':');
    codes.filter_map(|code| char::from_u32(code.parse().ok()?)).filter(|it| !it.is_control()).collect()
}

/// `ESC _ G`, then `body` and `ESC \`.
pub fn image_answer(body: &str) -> Option<UiEvent> {
    let (keys, message) = body.split_once(';')?;
    let id = keys.split(',').find_map(|key| key.strip_prefix("i="))?.parse().ok()?;
    Some(UiEvent::Image(if message == "OK" { ImageAnswer::Loaded(id) } else { ImageAnswer::Failed(id) }))
}

/// `ESC O`, then `body` and `last`.
pub fn ss3(body: &str, last: u8) -> Option<UiEvent> {
    let key = match last {
        b'M' => Some(Enter),
        // The keypad's `*+,-./` and digits.
        b'j'..=b'y' => Some(Char((last - 0x40).into())),
        _ => lettered(last),
    };
    let modifiers = body.rsplit(';').next().and_then(|number| number.parse().ok()).unwrap_or(1_u32);
    report(key.map(KeyStroke::of), modifiers.saturating_sub(1) & !LOCKS, KeyPhase::Press)
}

/// `ESC [ M`, then three numbers with 32 added.
pub fn old_mouse(button: u8, x: u8, y: u8) -> Option<UiEvent> {
    let number = |byte: u8| u32::from(byte).checked_sub(32);
    mouse(number(button)?, number(x)?, number(y)?)
}

fn mouse(button: u32, x: u32, y: u32) -> Option<UiEvent> {
    const MODIFIERS: u32 = 4 | 8 | 16;
    let cell = |number: u32| u16::try_from(number.saturating_sub(1)).ok();
    let at = Position::new(cell(x)?, cell(y)?);
    match button & !MODIFIERS {
        0 => Some(UiEvent::Click(at)),
        2 => Some(UiEvent::RightClick(at)),
        // The older reports do not say which button came up.
        3 => Some(UiEvent::Release),
        32..=34 => Some(UiEvent::Drag(at)),
        35 => Some(UiEvent::MouseMove(at)),
        64 => Some(UiEvent::Wheel(-1)),
        65 => Some(UiEvent::Wheel(1)),
        _ => None,
    }
}

fn report(stroke: Option<KeyStroke>, modifiers: u32, phase: KeyPhase) -> Option<UiEvent> {
    let Some(stroke) = stroke else { return (phase == KeyPhase::Press).then_some(UiEvent::OtherKey) };
    let chord = match modifiers & !SHIFT {
        0 => Chord::None,
        CONTROL => Chord::Control,
        _ => Chord::Other,
    };
    UiEvent::of_key(KeyStroke { shift: modifiers & SHIFT != 0, phase, ..stroke }, chord)
}

/// xterm's `modifyOtherKeys`, which reports the typed character and not the physical key.
fn other_key(code: u32, modifiers: u32) -> Option<UiEvent> {
    let stroke = named_by_code(code).map(KeyStroke::of).or(character(code).map(KeyStroke::typing));
    report(stroke, modifiers, KeyPhase::Press)
}

/// `code:shifted:on a US keyboard ; modifiers:phase ; text`
fn kitty(numbers: Parameters) -> Option<UiEvent> {
    let code = numbers.get(0, 0)?;
    let modifiers = numbers.modifiers();
    let phase = numbers.phase();
    let stroke = match code {
        57441 | 57447 => return Some(UiEvent::Shift(phase != KeyPhase::Release)),
        // 0 is text with no key. The rest are the locks and the other modifiers.
        0 | 57358..=57360 | 57442..=57454 => return None,
        _ => named_by_code(code).map(KeyStroke::of).or_else(|| kitty_character_key(numbers)),
    };
    report(stroke, modifiers, phase)
}

fn kitty_character_key(numbers: Parameters) -> Option<KeyStroke> {
    let alone = Key::for_char(numbers.character(0, 0)?);
    let shifted = numbers.character(0, 1).filter(|_| numbers.modifiers() & SHIFT != 0);
    let key = numbers.character(2, 0).or(shifted).map_or(alone, Key::for_char);
    let base_key =
        if alone.is_latin() { alone } else { numbers.character(0, 2).map_or(alone.in_latin(), Key::for_char) };
    // tmux uses this form too, but its code is the typed character, so a bare code may not be the physical key.
    let is_base_known = numbers.modifiers() & SHIFT == 0 || shifted.is_some() || alone != key;
    Some(KeyStroke { base_key: is_base_known.then_some(base_key), text: implied_text(numbers), ..KeyStroke::of(key) })
}

/// What a key types on a terminal that uses the kitty protocol's form but sends no text with it, as tmux does.
fn implied_text(numbers: Parameters) -> Option<char> {
    let code = numbers.character(0, 0)?;
    let has_shift = numbers.modifiers() & SHIFT != 0;
    let shifted = numbers.character(0, 1).filter(|_| has_shift);
    Some(match (has_shift, numbers.has_caps_lock() && code.is_lowercase()) {
        (false, false) | (true, true) => code,
        _ => shifted.or(code.to_uppercase().to_string().parse().ok()).unwrap_or(code),
    })
}

/// The kitty protocol numbers its own keys in the private use area.
fn character(code: u32) -> Option<char> {
    char::from_u32(code).filter(|it| !it.is_control() && !('\u{e000}'..='\u{f8ff}').contains(it))
}

/// The keys that are sent as a control character or as a kitty protocol key number.
pub fn named_by_code(code: u32) -> Option<Key> {
    const KEYPAD: [Key; 11] = [Left, Right, Up, Down, PageUp, PageDown, Home, End, Insert, Delete, Centre];
    Some(match code {
        8 | 127 => Backspace,
        9 => Tab,
        13 | 57414 => Enter,
        27 => Esc,
        57376..=57387 => Function((code - 57376) as u8 + 13),
        57399..=57416 => Char(b"0123456789./*-+\r=,"[code as usize - 57399].into()),
        57417..=57427 => KEYPAD[code as usize - 57417],
        _ => return None,
    })
}

fn lettered(letter: u8) -> Option<Key> {
    Some(match letter {
        b'A' => Up,
        b'B' => Down,
        b'C' => Right,
        b'D' => Left,
        b'E' | b'G' => Centre,
        b'F' => End,
        b'H' => Home,
        b'P'..=b'S' => Function(letter - b'P' + 1),
        _ => return None,
    })
}

fn numbered(number: u32) -> Option<Key> {
    const FUNCTIONS: [u32; 20] = [11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24, 25, 26, 28, 29, 31, 32, 33, 34];
    Some(match number {
        1 | 7 => Home,
        2 => Insert,
        3 => Delete,
        4 | 8 => End,
        5 => PageUp,
        6 => PageDown,
        57427 => Centre,
        _ => Function(FUNCTIONS.iter().position(|&known| known == number)? as u8 + 1),
    })
}
