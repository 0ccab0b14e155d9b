//! The title screen, with the main menu and the two menus under it.

mod backdrop;
mod rows;

use ratatui::layout::Rect;
use rows::{TitleMenu, TitleRow};
use woodlands_core::level::Origin;
use woodlands_output::audio::Tune;
use woodlands_output::render::canvas::Canvas;
use woodlands_party::party::GameChoice;
use woodlands_party::profile::{Key, Progress};

use super::bestiary::BestiaryScreen;
use super::book::BookScreen;
use super::help::HelpScreen;
use super::join::JoinScreen;
use super::level_list::LevelList;
use super::loadout::LoadoutScreen;
use super::replay_list::ReplayList;
use super::scores::ScoresScreen;
use super::settings::SettingsScreen;
use super::text_page::TextPage;
use super::{Destination, Next, Reply, Screen};
use crate::ui::Context;
use crate::ui::input::UiEvent;
use crate::ui::widgets::Menu;

pub struct TitleScreen {
    shown: TitleMenu,
    menu: Menu<TitleRow>,
    progress: Progress,
}

impl TitleScreen {
    pub fn new(context: &mut Context) -> Self {
        let progress = context.progress();
        context.speaker.play(Tune::Title);
        Self { shown: TitleMenu::Main, menu: Menu::new(TitleMenu::Main.rows(&progress, context)), progress }
    }

    /// Shows a menu. Coming back from another one selects that one's row.
    fn show(&mut self, menu: TitleMenu, context: &Context) -> Next {
        let left = TitleRow::Menu(std::mem::replace(&mut self.shown, menu));
        self.menu = Menu::new(menu.rows(&self.progress, context));
        self.menu.select(|row| *row == left);
        Next::Stay
    }

    fn is_on_first_night(&self) -> bool {
        self.menu.selected() == Some(&TitleRow::FirstNight)
    }

    fn open(&mut self, choice: TitleRow, context: &mut Context) -> Next {
        let takes_turns = context.settings.turns;
        let play = |origin| Next::Open(Destination::Level { origin, difficulty: None, takes_turns });
        match choice {
            TitleRow::Continue(path) => Next::Open(Destination::Saved(path)),
            TitleRow::FirstNight => play(Origin::first_night()),
            TitleRow::Night => Next::push(LoadoutScreen::new(context)),
            TitleRow::Daily => play(Origin::DailyNight),
            TitleRow::Menu(menu) => self.show(menu, context),
            TitleRow::Levels => Next::push(LevelList::new(takes_turns, context)),
            TitleRow::Settings => Next::push(SettingsScreen::new(context)),
            TitleRow::Host => {
                let night = Origin::Night(self.progress.earned.allowed(context.settings.loadout()));
                match context.next_game(night, Some(context.settings.difficulty)) {
                    Ok(next) => Next::Open(Destination::HostParty(GameChoice::New(next))),
                    Err(report) => Next::push(TextPage::new("This game cannot be hosted", &report)),
                }
            }
            TitleRow::Join => Next::push(JoinScreen::new(None)),
            TitleRow::Bestiary => Next::push(BestiaryScreen::new(context)),
            TitleRow::Pages => Next::push(BookScreen::new(context)),
            TitleRow::Scores => Next::push(ScoresScreen::new(context)),
            TitleRow::Replays => Next::push(ReplayList::new(context)),
            TitleRow::Back => self.show(TitleMenu::Main, context),
        }
    }
}

impl Screen for TitleScreen {
    fn input(&mut self, input: UiEvent, context: &mut Context) -> Next {
        let before = self.menu.selected_index();
        if let Some(choice) = self.menu.input(input, &context.keys).cloned() {
            return self.open(choice, context);
        }
        match input.pressed().filter(|_| self.menu.selected_index() == before) {
            Some(Key::Char('?')) => return Next::push(HelpScreen::for_game(context)),
            Some(Key::Char('q')) => return Next::Quit,
            Some(Key::Char('t')) => context.change_settings(|settings| settings.turns ^= true),
            Some(Key::Esc) if self.is_on_first_night() => self.menu.select(|row| *row == TitleRow::Night),
            Some(Key::Esc) if self.shown != TitleMenu::Main => return self.show(TitleMenu::Main, context),
            Some(_) if self.is_on_first_night() => return self.open(TitleRow::FirstNight, context),
            _ => {}
        }
        Next::Stay
    }

    /// Keeps the selection, unless a game has been left that can be continued.
    fn resume(&mut self, _: Option<Reply>, context: &mut Context) -> Next {
        let selected = self.menu.selected().cloned();
        let first = self.menu.first().cloned();
        self.progress = context.progress();
        self.show(self.shown, context);
        let has_new_save =
            matches!(self.menu.first(), Some(TitleRow::Continue(_))) && self.menu.first() != first.as_ref();
        self.menu.select(|row| !has_new_save && Some(row) == selected.as_ref());
        Next::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        let area = backdrop::draw(canvas, self.progress.earned.saved, self.progress.story.has_seen_kneeling);
        self.menu.draw(canvas, Rect { height: self.menu.height().min(area.height), ..area });
        let choosing = if self.is_on_first_night() {
            [("any key", "begin"), ("↑↓", "skip it")]
        } else {
            [("↑↓", "choose"), ("enter", "select")]
        };
        let turns = ("t", if context.settings.turns { "turn mode: on" } else { "turn mode: off" });
        let back = (self.shown != TitleMenu::Main).then_some(("esc", "back"));
        let hints = choosing.into_iter().chain([back.unwrap_or(turns), ("?", "help"), ("q", "quit")]);
        canvas.footer(&hints.collect::<Vec<_>>());
    }
}
