//! The first screen.

mod picture;

use ratatui::layout::Rect;

use super::help::Help;
use super::levels::Levels;
use super::{Next, Screen};
use crate::profile::Key;
use crate::ui::app::Context;
use crate::ui::canvas::Canvas;
use crate::ui::input::Input;
use crate::ui::widgets::{Menu, Row};

const MENU_WIDTH: u16 = 30;

#[derive(Clone, Copy)]
enum Choice {
    Levels,
    Help,
    Quit,
}

pub struct Title(Menu<Choice>);

impl Title {
    pub fn new() -> Self {
        Self(Menu::new(vec![
            Row::new(Choice::Levels, "Levels"),
            Row::new(Choice::Help, "Help"),
            Row::new(Choice::Quit, "Quit"),
        ]))
    }
}

impl Screen for Title {
    fn input(&mut self, input: Input, context: &mut Context) -> Next {
        match (self.0.input(input, &context.keys), input.pressed()) {
            (Some(Choice::Levels), _) => Next::push(Levels::new(context)),
            (Some(Choice::Help), _) | (_, Some(Key::Char('?'))) => Next::push(Help),
            (Some(Choice::Quit), _) | (_, Some(Key::Char('q'))) => Next::Quit,
            _ => Next::Stay,
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &Context) {
        let (screen, top) = (canvas.area(), picture::draw(canvas));
        let height = self.0.height().min(screen.height.saturating_sub(top + 1));
        self.0.draw(canvas, Rect::new(screen.width.saturating_sub(MENU_WIDTH) / 2, top, MENU_WIDTH, height));
        canvas.footer(&[("↑↓", "choose"), ("enter", "select"), ("?", "help"), ("q", "quit")]);
    }
}
