//! The pause menu. A party's game goes on under it.

use super::help::Help;
use super::settings::SettingsPage;
use super::{Destination, Next, Reply, Screen};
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
    Party,
    Restart,
    Leave,
    Quit,
}

pub struct Pause(Menu<PauseRow>);

impl Pause {
    pub fn new(context: &Context) -> Self {
        let usual = [(PauseRow::Resume, "Walk on"), (PauseRow::Help, "Help"), (PauseRow::Settings, "Settings")];
        let ways_out: &[_] = match (&context.membership, &context.leadership) {
            (None, _) => &[
                (PauseRow::Restart, "Start again"),
                (PauseRow::Leave, "Save and leave"),
                (PauseRow::Quit, "Save and quit"),
            ],
            (_, Some(_)) => &[
                (PauseRow::Party, "Invite and seats"),
                (PauseRow::Leave, "Save; all to the lobby"),
                (PauseRow::Quit, "Save and quit"),
            ],
            _ => &[(PauseRow::Party, "Who is here"), (PauseRow::Quit, "Leave; your seat is kept")],
        };
        Self(Menu::new(usual.iter().chain(ways_out).map(|&(row, label)| Row::new(row, label)).collect()))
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
            Some(PauseRow::Help) => Next::push(Help::for_game(context)),
            Some(PauseRow::Settings) => Next::push(SettingsPage::new(context)),
            Some(PauseRow::Party) => Next::Open(Destination::Lobby),
            Some(PauseRow::Restart) => Next::Back(Some(Reply::Restart)),
            Some(PauseRow::Leave) => Next::Back(Some(Reply::Leave)),
            Some(PauseRow::Quit) => Next::Quit,
            None => Next::Stay,
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        let (title, colour, width) = match &context.membership {
            None => ("Paused", canvas.palette.lantern, 24),
            Some(party) if party.is_paused() => ("Paused", canvas.palette.lantern, 28),
            Some(_) => ("The woods do not wait", canvas.palette.warning, 28),
        };
        let area = dialog(canvas, title, colour, (width, self.0.height()));
        self.0.draw(canvas, area);
        canvas.footer(&[("↑↓", "choose"), ("enter", "select"), ("esc", "walk on")]);
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
