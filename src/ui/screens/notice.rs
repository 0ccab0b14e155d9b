//! A page of text to read and dismiss, such as a file's errors.

use ratatui::text::Text;

use super::{Next, Screen};
use crate::text::harmless;
use crate::ui::app::Context;
use crate::ui::canvas::Canvas;
use crate::ui::input::Input;
use crate::ui::widgets::{page, paragraphs};

pub struct Notice {
    title: &'static str,
    lines: Vec<String>,
}

impl Notice {
    pub fn new(title: &'static str, text: &str) -> Self {
        Self { title, lines: text.lines().map(harmless).collect() }
    }
}

impl Screen for Notice {
    fn input(&mut self, input: Input, _: &mut Context) -> Next {
        if input.pressed().is_some() || matches!(input, Input::Click(_)) { Next::BACK } else { Next::Stay }
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &Context) {
        let (area, palette) = (page(canvas, self.title), canvas.palette);
        let line =
            |text: &String| canvas.span(text, if text.starts_with("error") { palette.danger } else { palette.text });
        let text: Text = self.lines.iter().map(line).collect();
        paragraphs(canvas, area, text);
        canvas.footer(&[("any key", "back")]);
    }
}
