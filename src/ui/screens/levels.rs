//! The list of levels: the built-in ones, then the user's own.

use ratatui::layout::{Constraint, Layout};

use super::{Next, Outing, Screen};
use crate::level::{BuiltIn, Origin};
use crate::profile::Key;
use crate::text::harmless;
use crate::ui::app::Context;
use crate::ui::canvas::Canvas;
use crate::ui::input::Input;
use crate::ui::widgets::{Menu, Row, page, paragraphs};

/// Each level with its line of description.
pub struct Levels(Menu<(Origin, String)>);

impl Levels {
    pub fn new(context: &Context) -> Self {
        let row = |origin: Origin, file: String| match origin.level() {
            Ok(level) => Row::new((origin, harmless(&level.plan().about)), level.name()),
            Err(_) => Row::new((origin, "This file has errors. Choose it to see them.".into()), harmless(&file))
                .detail("errors"),
        };
        let mut rows: Vec<_> = BuiltIn::ALL.iter().map(|level| row(level.origin(), level.name.into())).collect();
        let own = context.folders.user_levels();
        rows.extend([
            Row::heading(""),
            Row::heading(format!("Your own, in {}", harmless(&context.folders.levels().to_string_lossy()))),
        ]);
        rows.extend(own.into_iter().map(|path| {
            row(Origin::File(path.clone()), path.file_name().unwrap_or_default().to_string_lossy().into())
        }));
        Self(Menu::new(rows))
    }
}

impl Screen for Levels {
    fn input(&mut self, input: Input, context: &mut Context) -> Next {
        match self.0.input(input, &context.keys) {
            Some((origin, _)) => Next::Push(Outing::screen(origin.clone(), context)),
            None if input.pressed() == Some(Key::Esc) => Next::BACK,
            None => Next::Stay,
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &Context) {
        let [list, about] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(2)]).spacing(1).areas(page(canvas, "Levels"));
        self.0.draw(canvas, list);
        if let Some((_, text)) = self.0.selected() {
            paragraphs(canvas, about, canvas.span(text, canvas.palette.text));
        }
        canvas.footer(&[("↑↓", "choose"), ("enter", "play"), ("esc", "back")]);
    }
}
