//! The party's lobby. It stays on the screen stack under the party's games, and opens each one when it begins.

mod menu_rows;
mod party_panel;
mod saved_games;
mod tally_page;
mod watch;

use std::time::Duration;

use menu_rows::{LobbyRow, rows, rows_for_seat};
use saved_games::SavedGames;
use tally_page::TallyPage;
use watch::WatchScreen;
use woodlands_core::grid::Direction;
use woodlands_output::render::canvas::Canvas;
use woodlands_party::party::{HostCommand, Lobby, ToParty};
use woodlands_party::profile::{Control, Key};

use super::help::HelpScreen;
use super::level_list::LevelList;
use super::loadout::LoadoutScreen;
use super::pause::chat_history::ChatScreen;
use super::play::PlayScreen;
use super::settings::SettingsScreen;
use super::text_page::{TextPage, sentence};
use super::{Next, Reply, Screen};
use crate::ui::Context;
use crate::ui::input::UiEvent;
use crate::ui::text_prompt::PromptKind;
use crate::ui::widgets::Menu;

const POLL_INTERVAL: Duration = Duration::from_millis(50);

#[allow(clippy::struct_excessive_bools, reason = "they are independent")]
pub struct LobbyScreen {
    menu: Menu<LobbyRow>,
    /// Opened from a game's menu, to see the invite and who is there.
    is_over_a_game: bool,
    /// The seat that the host is giving away. The menu then lists who can have it.
    chosen_seat: Option<String>,
    has_saved_games: bool,
    /// The last game that this spectator was warned about.
    warned_of: Option<u32>,
    has_copied: bool,
    revision: u32,
    next_poll: Duration,
    has_changed: bool,
}

impl LobbyScreen {
    pub fn new(is_over_a_game: bool, context: &Context) -> Self {
        let has_saved_games = !is_over_a_game && SavedGames::are_any(context);
        let menu = Menu::new(rows(context, is_over_a_game, has_saved_games));
        Self {
            menu,
            is_over_a_game,
            chosen_seat: None,
            has_saved_games,
            warned_of: None,
            has_copied: false,
            revision: 0,
            next_poll: context.now,
            has_changed: true,
        }
    }

    fn choose(&mut self, row: LobbyRow, context: &mut Context) -> Next {
        let seat = self.chosen_seat.take();
        match row {
            LobbyRow::Ready(is_ready) => context.party.send(ToParty::Ready(is_ready)),
            LobbyRow::Resume => return Next::push(SavedGames::new(context)),
            LobbyRow::Watch => context.party.send(ToParty::Watch(None)),
            LobbyRow::Chat => return Next::push(ChatScreen::new(context)),
            LobbyRow::Tally => return Next::push(TallyPage::new(context)),
            LobbyRow::Start => context.party.instruct(HostCommand::Start),
            LobbyRow::Game => return Next::push(LevelList::for_a_party(context)),
            LobbyRow::Difficulty => context.shift_difficulty(1),
            LobbyRow::Loadout => return Next::push(LoadoutScreen::new(context)),
            LobbyRow::AddBot => context.party.instruct(HostCommand::AddBot),
            LobbyRow::Remove(name) => context.party.instruct(HostCommand::Remove(name)),
            LobbyRow::Seat(name) => self.chosen_seat = Some(name),
            LobbyRow::GiveSeat { seat, to } => context.party.instruct(HostCommand::GiveSeat { seat, to }),
            LobbyRow::GiveSeatToBot(seat) => context.party.instruct(HostCommand::GiveSeatToBot(seat)),
            LobbyRow::FreeSeat(seat) => context.party.instruct(HostCommand::FreeSeat(seat)),
            LobbyRow::TakeNewSeat => context.party.send(ToParty::TakeNewSeat),
            LobbyRow::Back if seat.is_some() => {}
            LobbyRow::Name => return Next::Prompt(PromptKind::Name),
            LobbyRow::Say => return Next::Prompt(PromptKind::Chat),
            LobbyRow::Settings => return Next::push(SettingsScreen::new(context)),
            LobbyRow::Help => return Next::push(HelpScreen::for_game(context)),
            LobbyRow::Back => return Next::BACK,
            LobbyRow::Leave => {
                context.leave_party();
                return Next::BACK;
            }
        }
        if seat != self.chosen_seat {
            self.refill(context);
        }
        Next::Stay
    }

    fn shortcut(&mut self, key: Key, is_shifted: bool, context: &mut Context) -> Next {
        let is_on_difficulty = self.menu.selected() == Some(&LobbyRow::Difficulty);
        match (key, context.keys.control(key)) {
            (Key::Esc, _) if self.chosen_seat.is_some() => return self.choose(LobbyRow::Back, context),
            (Key::Esc, _) if self.is_over_a_game => return Next::BACK,
            // Leaving may end everyone's game, so it takes a second key.
            (Key::Esc, _) => self.menu.select(|row| *row == LobbyRow::Leave),
            (Key::Char('c'), _) => {
                context.copy_invite(is_shifted);
                self.has_copied = true;
            }
            (_, Some(Control::Picture)) => context.switch_picture(),
            (_, Some(Control::Help)) => return Next::push(HelpScreen::for_game(context)),
            (Key::Left, _) | (_, Some(Control::Walk(Direction::W))) if is_on_difficulty => context.shift_difficulty(2),
            (Key::Right, _) | (_, Some(Control::Walk(Direction::E))) if is_on_difficulty => {
                context.shift_difficulty(1);
            }
            _ => {}
        }
        Next::Stay
    }

    fn refill(&mut self, context: &Context) {
        let selected = self.menu.selected().cloned();
        let first = self.menu.first().cloned();
        let for_seat = self.chosen_seat.as_ref().and_then(|seat| rows_for_seat(context.party.lobby()?, seat));
        self.chosen_seat.take_if(|_| for_seat.is_none());
        self.menu = Menu::new(for_seat.unwrap_or_else(|| rows(context, self.is_over_a_game, self.has_saved_games)));
        // If the first row has changed, select it: the player most likely wants that one.
        if self.menu.first() == first.as_ref() {
            self.menu.select(|row| Some(row) == selected.as_ref());
        }
    }

    fn warn_of_spoilers(&mut self, context: &mut Context) {
        let Some(Lobby { game, game_info: Some(info), .. }) = context.party.lobby().cloned() else { return };
        let is_new = std::mem::replace(&mut self.warned_of, game) != game;
        if is_new && !context.is_ssh_guest && context.progress().is_first_try_today(&info) {
            context.warn("This is today's night, which you have not played yet. Esc stops watching.".to_owned());
        }
    }
}

impl Screen for LobbyScreen {
    fn input(&mut self, input: UiEvent, context: &mut Context) -> Next {
        if input.pressed() == Some(Key::PageUp) {
            return Next::push(ChatScreen::new(context));
        }
        match (self.menu.input(input, &context.keys).cloned(), input.pressed()) {
            (Some(row), _) => self.choose(row, context),
            (_, Some(key)) => self.shortcut(key, matches!(input, UiEvent::Key(stroke) if stroke.shift), context),
            _ => Next::Stay,
        }
    }

    fn wake_at(&self) -> Option<Duration> {
        Some(self.next_poll)
    }

    fn update(&mut self, context: &mut Context) -> Next {
        self.next_poll = context.now + POLL_INTERVAL;
        let Some(party_client) = &mut context.party.client else { return Next::BACK };
        self.has_changed = std::mem::replace(&mut self.revision, party_client.revision) != party_client.revision;
        if let Some((client, connection)) = self.runs_when_covered().then(|| party_client.take_seat()).flatten() {
            if party_client.is_spectator() {
                self.warn_of_spoilers(context);
                return Next::push(WatchScreen::new(client, connection, context.now));
            }
            return Next::push(PlayScreen::in_party(client, connection, context));
        }
        if let Some(why) = party_client.bye.filter(|_| self.runs_when_covered()) {
            context.leave_party();
            if context.has_title {
                return Next::replace(TextPage::new("The party is over", &sentence(&why.to_string())));
            }
            context.outbox.bye = Some(why);
            return Next::Quit;
        }
        if self.has_changed {
            self.refill(context);
        }
        Next::Stay
    }

    fn has_changed(&self) -> bool {
        self.has_changed
    }

    fn runs_when_covered(&self) -> bool {
        !self.is_over_a_game
    }

    fn say(&mut self, line: &str, context: &Context) -> bool {
        context.party.send(ToParty::Say(line.to_owned()));
        true
    }

    fn resume(&mut self, _: Option<Reply>, context: &mut Context) -> Next {
        self.has_saved_games = !self.is_over_a_game && SavedGames::are_any(context);
        self.refill(context);
        // After the choice of a saved game, the next step is to be ready.
        if self.menu.selected() == Some(&LobbyRow::Resume) {
            self.menu.select(|row| matches!(row, LobbyRow::Ready(_)));
        }
        Next::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        let area = party_panel::draw(canvas, context);
        self.menu.draw(canvas, area);
        // A terminal does not report whether it allowed the clipboard to be set.
        let copy = if self.has_copied { "copied, if allowed" } else { "copy an invite" };
        let hints = [
            Some(("↑↓".to_owned(), "choose")),
            Some(("enter".to_owned(), "select")),
            context.party.host.as_ref().map(|_| ("c/C".to_owned(), copy)),
            Some((context.keys.label(Control::Picture), canvas.theme.next_picture().label())),
            self.is_over_a_game.then(|| ("esc".to_owned(), "back")),
            Some(("pageup".to_owned(), "chat")),
        ];
        canvas.footer(&hints.into_iter().flatten().collect::<Vec<_>>());
    }
}
