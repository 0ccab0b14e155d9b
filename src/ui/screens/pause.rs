//! The pause menu.

use super::help::Help;
use super::settings::SettingsPage;
use super::{Next, Reply, Screen};
use crate::picture::canvas::Canvas;
use crate::profile::Control;
use crate::ui::Context;
use crate::ui::input::UiEvent;
use crate::ui::widgets::{Menu, Row, dialog};

#[derive(Clone, Copy)]
enum PauseRow {
    Resume,
    Help,
    Settings,
    Restart,
    Leave,
    Quit,
}

pub struct Pause(Menu<PauseRow>);

impl Pause {
    pub fn new() -> Self {
        Self(Menu::new(vec![
            Row::new(PauseRow::Resume, "Walk on"),
            Row::new(PauseRow::Help, "Help"),
            Row::new(PauseRow::Settings, "Settings"),
            Row::new(PauseRow::Restart, "Start again"),
            Row::new(PauseRow::Leave, "Save and leave"),
            Row::new(PauseRow::Quit, "Save and quit"),
        ]))
    }
}

impl Screen for Pause {
    fn input(&mut self, input: UiEvent, context: &mut Context) -> Next {
        let shortcut = match input.pressed().and_then(|key| context.keys.control(key)) {
            Some(Control::Pause) => Some(PauseRow::Resume),
            Some(Control::Help) => Some(PauseRow::Help),
            _ => None,
        };
        match shortcut.or_else(|| self.0.input(input, &context.keys).copied()) {
            Some(PauseRow::Resume) => Next::BACK,
            Some(PauseRow::Help) => Next::push(Help::default()),
            Some(PauseRow::Settings) => Next::push(SettingsPage::new(context)),
            Some(PauseRow::Restart) => Next::Back(Some(Reply::Restart)),
            Some(PauseRow::Leave) => Next::Back(Some(Reply::Leave)),
            Some(PauseRow::Quit) => Next::Quit,
            None => Next::Stay,
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &Context) {
        let area = dialog(canvas, "Paused", canvas.palette.lantern, (24, self.0.height()));
        self.0.draw(canvas, area);
        canvas.footer(&[("↑↓", "choose"), ("enter", "select"), ("esc", "walk on")]);
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
