//! The keys of a text that scrolls.

use woodlands_party::profile::{Bindings, Control, Key};

use super::selection::step_of;
use crate::ui::input::UiEvent;

const WHEEL_ROWS: isize = 3;
/// More rows than any text has.
const ALL_ROWS: isize = 1 << 24;

/// How many rows further on an input scrolls, when `shown` rows fit. `None` if it is not for scrolling.
pub fn rows_scrolled(input: UiEvent, keys: &Bindings, shown: usize) -> Option<isize> {
    let page = shown.saturating_sub(1).max(1) as isize;
    match (input, input.held()) {
        (UiEvent::Wheel(by), _) => Some(WHEEL_ROWS * by as isize),
        (_, Some(Key::PageUp)) => Some(-page),
        (_, Some(Key::PageDown)) => Some(page),
        (_, Some(Key::Home)) => Some(-ALL_ROWS),
        (_, Some(Key::End)) => Some(ALL_ROWS),
        (_, key) => step_of(key?, keys).map(|(_, down)| down as isize).filter(|&down| down != 0),
    }
}

pub fn closes_page(input: UiEvent, keys: &Bindings) -> bool {
    input.pressed().is_some_and(|key| key == Key::Enter || key == Key::Esc || keys.control(key) == Some(Control::Pause))
}
