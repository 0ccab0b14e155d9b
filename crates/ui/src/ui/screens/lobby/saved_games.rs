//! The list from which a host chooses a saved game for the party that is here.

use std::path::PathBuf;

use woodlands_core::grid::Ticks;
use woodlands_core::parse::printable;
use woodlands_host::host::public_name;
use woodlands_output::render::canvas::Canvas;
use woodlands_party::party::GameChoice;
use woodlands_party::profile::Key;
use woodlands_session::session::{Session, SessionFolder};

use crate::ui::Context;
use crate::ui::input::UiEvent;
use crate::ui::screens::{Next, Screen};
use crate::ui::widgets::{Menu, Row, page};

/// How many of the newest sessions are searched. Each is a file to read, and `woodlands resume` takes any.
const MOST_SEARCHED: usize = 100;

pub struct SavedGames {
    menu: Menu<PathBuf>,
}

fn saved_in(folder: &SessionFolder) -> impl Iterator<Item = Session> {
    folder.unfinished(MOST_SEARCHED).filter(|session| session.info().needs_hosting())
}

fn row(session: &Session) -> Row<PathBuf> {
    let info = session.info();
    let started = info.format_start_time("%Y-%m-%d %H:%M");
    let label = format!("{started}  {}, {}", printable(public_name(info)), info.difficulty.name());
    Row::new(session.path().to_owned(), label).detail(format!("on from {}", Ticks(session.ticks())))
}

impl SavedGames {
    /// Always false for a guest.
    pub fn are_any(context: &Context) -> bool {
        context.party.host.is_some() && saved_in(&context.folders.sessions()).next().is_some()
    }

    pub fn new(context: &Context) -> Self {
        Self { menu: Menu::new(saved_in(&context.folders.sessions()).map(|session| row(&session)).collect()) }
    }
}

impl Screen for SavedGames {
    fn input(&mut self, input: UiEvent, context: &mut Context) -> Next {
        match (self.menu.input(input, &context.keys), &mut context.party.host) {
            (Some(path), Some(party_host)) => party_host.change_choice(GameChoice::Saved(path.clone())),
            _ if input.pressed() == Some(Key::Esc) => {}
            _ => return Next::Stay,
        }
        Next::BACK
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &Context) {
        let area = page(canvas, "Saved games");
        self.menu.draw(canvas, area);
        canvas.footer(&[("↑↓", "move"), ("enter", "choose; the invite stays the same"), ("esc", "back")]);
    }
}
