//! The pause menu. A party's game keeps running under it, until every player has opened theirs.

pub(super) mod chat_history;
mod inventory;
mod message_log;
mod notes;

use chat_history::ChatScreen;
use inventory::InventoryList;
use message_log::MessageLogScreen;
use notes::NotesScreen;
use ratatui::layout::Rect;
use woodlands_core::grid::Direction;
use woodlands_core::level::Origin;
use woodlands_game::client::Client;
use woodlands_output::render::canvas::Canvas;
use woodlands_party::profile::{Control, Key};

use super::book::BookScreen;
use super::help::HelpScreen;
use super::settings::SettingsScreen;
use super::{Destination, Next, Reply, Screen};
use crate::ui::Context;
use crate::ui::input::UiEvent;
use crate::ui::text_prompt::PromptKind;
use crate::ui::widgets::{Menu, Row, chat_key, dialog};

/// The dialog's greatest width, with the inventory beside the menu.
const WIDEST: u16 = 120;

#[derive(Clone, Copy)]
enum PauseRow {
    Resume,
    Map,
    Messages,
    Notes,
    Book,
    Help,
    Settings,
    Chat,
    Party,
    Skip,
    Restart,
    Leave,
    Quit,
}

pub struct PauseScreen {
    menu: Menu<PauseRow>,
    inventory: InventoryList,
    /// The game as it was paused.
    client: Client,
}

impl PauseScreen {
    pub fn new(client: &Client, context: &Context) -> Self {
        let view = client.view();
        let usual = [
            (PauseRow::Resume, "Walk on"),
            (PauseRow::Map, "The map"),
            (PauseRow::Book, "The book"),
            (PauseRow::Help, "Help"),
            (PauseRow::Settings, "Settings"),
            (PauseRow::Messages, "Messages"),
            (PauseRow::Notes, "Notes"),
            (PauseRow::Skip, "Skip to the night"),
        ];
        let usual = usual.iter().filter(|(row, _)| match row {
            PauseRow::Map => view.options().has_legs,
            PauseRow::Notes => NotesScreen::new(&view).is_some(),
            PauseRow::Skip => context.local_origin() == Some(&Origin::first_night()),
            PauseRow::Book => context.story.pages_read() > 0,
            _ => true,
        });
        let ways_out: &[_] = match (&context.party.client, &context.party.host) {
            (None, _) => &[
                (PauseRow::Restart, "Start again"),
                (PauseRow::Leave, "Save and leave"),
                (PauseRow::Quit, "Save and quit"),
            ],
            (_, Some(_)) => &[
                (PauseRow::Chat, "Chat"),
                (PauseRow::Party, "Invite and seats"),
                (PauseRow::Leave, "Save; all to the lobby"),
                (PauseRow::Quit, "Save and quit"),
            ],
            _ => &[
                (PauseRow::Chat, "Chat"),
                (PauseRow::Party, "Who is here"),
                (PauseRow::Quit, "Leave; your seat is kept"),
            ],
        };
        Self {
            menu: Menu::new(usual.chain(ways_out).map(|&(row, label)| Row::new(row, label)).collect()),
            inventory: InventoryList::of(&view),
            client: client.clone(),
        }
    }
}

impl Screen for PauseScreen {
    fn input(&mut self, input: UiEvent, context: &mut Context) -> Next {
        match input.held().map(|key| (key, context.keys.control(key))) {
            Some((Key::Left, _) | (_, Some(Control::Walk(Direction::W)))) => self.inventory.turn_page(-1),
            Some((Key::Right, _) | (_, Some(Control::Walk(Direction::E)))) => self.inventory.turn_page(1),
            _ => {}
        }
        if context.party.client.is_some() && input.pressed().is_some_and(|key| Some(key) == chat_key(&context.keys)) {
            return Next::Prompt(PromptKind::Chat);
        }
        let shortcut = match input.pressed().and_then(|key| context.keys.control(key)) {
            Some(Control::Pause) => Some(PauseRow::Resume),
            Some(Control::Help) => Some(PauseRow::Help),
            _ => None,
        };
        match shortcut.or_else(|| self.menu.input(input, &context.keys).copied()) {
            Some(PauseRow::Resume) => Next::BACK,
            Some(PauseRow::Map) => Next::Back(Some(Reply::Map)),
            Some(PauseRow::Messages) => Next::push(MessageLogScreen::new(self.client.clone())),
            Some(PauseRow::Notes) => NotesScreen::new(&self.client.view()).map_or(Next::Stay, Next::push),
            Some(PauseRow::Book) => Next::push(BookScreen::new(context)),
            Some(PauseRow::Help) => Next::push(HelpScreen::for_game(context).in_level(&self.client.view())),
            Some(PauseRow::Settings) => Next::push(SettingsScreen::new(context)),
            Some(PauseRow::Chat) => Next::push(ChatScreen::new(context)),
            Some(PauseRow::Party) => Next::Open(Destination::Lobby),
            Some(PauseRow::Skip) => Next::Back(Some(Reply::Skip)),
            Some(PauseRow::Restart) => Next::Back(Some(Reply::Restart)),
            Some(PauseRow::Leave) => Next::Back(Some(Reply::Leave)),
            Some(PauseRow::Quit) => Next::Quit,
            None => Next::Stay,
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        let (title, colour, width) = match &context.party.client {
            None => ("Paused", canvas.palette.lantern, 24),
            Some(party) if party.is_paused() => ("Paused", canvas.palette.lantern, 28),
            Some(_) => ("The woods do not wait", canvas.palette.warning, 28),
        };
        let screen = canvas.area();
        let menu_width = if context.party.client.is_some() { 26 } else { 19 };
        let whole = if self.inventory.is_empty() { width } else { screen.width.saturating_sub(6).clamp(width, WIDEST) };
        let list_width = whole.saturating_sub(menu_width + 2);
        let height =
            self.inventory.height(canvas, list_width).min(screen.height.saturating_sub(6)).max(self.menu.height());
        let area = dialog(canvas, title, colour, (whole, height));
        self.menu.draw(
            canvas,
            Rect { width: if self.inventory.is_empty() { width } else { menu_width }, ..area }.intersection(area),
        );
        self.inventory.draw(canvas, Rect { x: area.x + menu_width + 2, width: list_width, ..area }.intersection(area));
        let more = self.inventory.has_pages().then_some(("←→", "more of what you carry"));
        let hints = [("↑↓", "choose"), ("enter", "select"), ("esc", "walk on")];
        let talk_key = context.party.client.as_ref().and(chat_key(&context.keys)).map(Key::label);
        let talk = talk_key.as_deref().map(|key| (key, "talk"));
        canvas.footer(&hints.into_iter().chain(talk).chain(more).collect::<Vec<_>>());
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
