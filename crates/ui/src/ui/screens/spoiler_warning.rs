//! Asks before a replay or a race gives away a night that the player has not walked yet.

use ratatui::text::Line;
use woodlands_output::render::canvas::Canvas;
use woodlands_party::profile::Key;

use super::{Destination, Next, Screen};
use crate::ui::Context;
use crate::ui::input::UiEvent;
use crate::ui::widgets::{dialog, paragraphs};

pub struct SpoilerWarning {
    /// What going on would cost.
    cost: &'static str,
    /// The night itself, and what the player asked for. They are gone once one has been chosen.
    choices: Option<(Destination, Destination)>,
}

impl SpoilerWarning {
    pub fn new(cost: &'static str, night: Destination, spoiler: Destination) -> Self {
        Self { cost, choices: Some((night, spoiler)) }
    }
}

impl Screen for SpoilerWarning {
    fn input(&mut self, input: UiEvent, _: &mut Context) -> Next {
        let chosen = match input.pressed().filter(|_| !input.is_repeat()) {
            Some(Key::Char('p')) => self.choices.take().map(|(night, _)| night),
            Some(Key::Char('y')) => self.choices.take().map(|(_, spoiler)| spoiler),
            Some(Key::Esc) => return Next::BACK,
            _ => None,
        };
        chosen.map_or(Next::Stay, Next::Switch)
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &Context) {
        let area = dialog(canvas, "You have not walked this night", canvas.palette.warning, (56, 2));
        paragraphs(canvas, area, Line::from(canvas.span(self.cost, canvas.palette.text)));
        canvas.footer(&[("p", "play it first"), ("y", "go on anyway"), ("esc", "back")]);
    }
}
