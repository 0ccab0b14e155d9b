//! Selection keys and highlighting, for screens that offer choices without a `Menu`.

use ratatui::layout::Rect;
use woodlands_core::grid::Direction;
use woodlands_output::render::canvas::Canvas;
use woodlands_output::render::theme::Colour;
use woodlands_party::profile::{Bindings, Control, Key};

pub fn highlight(canvas: &mut Canvas, area: Rect) {
    canvas.fill(area, highlight_colour(canvas));
}

pub fn highlight_colour(canvas: &Canvas) -> Colour {
    canvas.palette.lantern.towards(canvas.palette.night, 86).or_basic(Colour::BLACK)
}

/// The index, from 0, that a digit or an item key selects. `None` for a digit that is bound to walking.
pub fn numbered(key: Key, keys: &Bindings) -> Option<usize> {
    match (key, keys.control(key)) {
        (_, Some(Control::Walk(_) | Control::Stop)) => None,
        (Key::Char(digit @ '1'..='9'), _) => Some(digit as usize - '1' as usize),
        (_, Some(Control::Item(slot))) => Some(slot.into()),
        _ => None,
    }
}

/// How far across and down an arrow or a walking key moves.
pub fn step_of(key: Key, keys: &Bindings) -> Option<(i32, i32)> {
    match (key, keys.control(key)) {
        (Key::Up, _) | (_, Some(Control::Walk(Direction::N))) => Some((0, -1)),
        (Key::Down, _) | (_, Some(Control::Walk(Direction::S))) => Some((0, 1)),
        (Key::Left, _) | (_, Some(Control::Walk(Direction::W))) => Some((-1, 0)),
        (Key::Right, _) | (_, Some(Control::Walk(Direction::E))) => Some((1, 0)),
        _ => None,
    }
}
