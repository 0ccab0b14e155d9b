//! The title screen, with the main menu.

mod backdrop;

use std::path::PathBuf;

use ratatui::layout::Rect;

use super::bestiary::BestiaryScreen;
use super::help::HelpScreen;
use super::join::JoinScreen;
use super::level_list::LevelList;
use super::loadout::LoadoutScreen;
use super::replay_list::ReplayList;
use super::scores::ScoresScreen;
use super::settings::SettingsScreen;
use super::text_page::TextPage;
use super::{Destination, Next, Reply, Screen};
use crate::audio::Tune;
use crate::common::Difficulty;
use crate::grid::{Direction, Ticks};
use crate::level::{Origin, Pack};
use crate::party::GameChoice;
use crate::profile::{Control, Key, Progress, Settings, Unlocks};
use crate::render::canvas::Canvas;
use crate::ui::Context;
use crate::ui::input::UiEvent;
use crate::ui::widgets::{Menu, Row};

/// The widths of the menu's two columns: games on the left, other screens on the right.
const COLUMNS: [u16; 2] = [36, 13];
const PAGES: u16 = 7;

/// How many of the newest sessions are checked for one to continue. It is small, since this delays the first frame.
const RECENT: usize = 8;

#[derive(Clone, PartialEq, Eq)]
enum TitleRow {
    Continue(PathBuf),
    /// A built-in pack, and its level that is to be played next.
    Pack(&'static str, Origin),
    Run,
    Loadout,
    Daily,
    Host,
    Join,
    Levels,
    Replays,
    Bestiary,
    Scores,
    Settings,
    Help,
    Quit,
}

pub struct TitleScreen {
    menu: Menu<TitleRow>,
    /// The rows above New run, which come from files.
    top_rows: Vec<Row<TitleRow>>,
    unlocks: Unlocks,
}

impl TitleScreen {
    pub fn new(context: &mut Context) -> Self {
        let mut title = Self { menu: Menu::new(Vec::new()), top_rows: Vec::new(), unlocks: Unlocks::default() };
        title.reload(context);
        context.speaker.play(Tune::Title);
        title
    }

    /// Reloads the player's progress, and selects the row that they most likely want.
    fn reload(&mut self, context: &mut Context) {
        let progress = context.progress();
        let packs = [Pack::LESSONS, Pack::CAMPAIGN].into_iter().filter_map(|pack| next_in(pack, &progress));
        self.top_rows = unfinished(context).into_iter().chain(packs).collect();
        self.unlocks = progress.earned.clone();
        self.menu = Menu::new(self.rows(&context.settings));
        self.menu.select(|choice| match *choice {
            TitleRow::Pack(pack, _) => is_under_way(pack, &progress),
            _ => true,
        });
    }

    fn rows(&self, settings: &Settings) -> Vec<Row<TitleRow>> {
        let turns = if settings.turns { "in turns" } else { "" };
        let loadout = self.unlocks.allowed(settings.loadout());
        let always = [
            Row::new(TitleRow::Run, "New run").detail(format!("{turns} ← {} →", settings.difficulty.name())),
            Row::new(TitleRow::Loadout, "Lantern and depth").detail(format!(
                "{}, {}",
                loadout.lantern.name(),
                loadout.depth
            )),
            Row::new(TitleRow::Daily, "Daily run").detail(turns),
            Row::new(TitleRow::Host, "Host").detail("play with friends"),
            Row::new(TitleRow::Join, "Join").detail("with an invite"),
            Row::new(TitleRow::Levels, "Levels"),
            Row::new(TitleRow::Replays, "Replays"),
            Row::new(TitleRow::Bestiary, "Bestiary"),
            Row::new(TitleRow::Scores, "Scores"),
            Row::new(TitleRow::Settings, "Settings"),
            Row::new(TitleRow::Help, "Help"),
            Row::new(TitleRow::Quit, "Quit"),
        ];
        self.top_rows.iter().cloned().chain(always).collect()
    }

    fn is_on_run(&self) -> bool {
        self.menu.selected() == Some(&TitleRow::Run)
    }

    /// Changes the difficulty or the mode, if the key is one that does.
    fn adjust(&mut self, key: Key, context: &mut Context) {
        let Settings { difficulty, turns, .. } = context.settings;
        let shifted = |by| Difficulty::ALL.get((difficulty as usize).saturating_add_signed(by)).copied();
        let shift = |by| move |settings: &mut Settings| settings.difficulty = shifted(by).unwrap_or(difficulty);
        match (key, context.keys.control(key)) {
            (Key::Char('t'), _) => context.change_settings(|settings| settings.turns = !turns),
            (Key::Left | Key::Right, _) | (_, Some(Control::Walk(Direction::W | Direction::E)))
                if !self.is_on_run() =>
            {
                return self.menu.switch_column();
            }
            (Key::Left, _) | (_, Some(Control::Walk(Direction::W))) => context.change_settings(shift(-1)),
            (Key::Right, _) | (_, Some(Control::Walk(Direction::E))) => context.change_settings(shift(1)),
            _ => return,
        }
        self.menu.refill(self.rows(&context.settings));
    }

    fn open(&self, choice: TitleRow, context: &mut Context) -> Next {
        let takes_turns = context.settings.turns;
        let night = Origin::Night(self.unlocks.allowed(context.settings.loadout()));
        let play = |origin, difficulty| Next::Open(Destination::Level { origin, difficulty, takes_turns });
        match choice {
            TitleRow::Continue(path) => Next::Open(Destination::Saved(path)),
            TitleRow::Pack(_, level) => play(level, None),
            TitleRow::Run => play(night, Some(context.settings.difficulty)),
            TitleRow::Loadout => Next::push(LoadoutScreen::new(context)),
            TitleRow::Daily => play(Origin::DailyNight, None),
            TitleRow::Host => match context.next_game(night, Some(context.settings.difficulty)) {
                Ok(next) => Next::Open(Destination::HostParty(GameChoice::New(next))),
                Err(report) => Next::push(TextPage::new("This game cannot be hosted", &report)),
            },
            TitleRow::Join => Next::push(JoinScreen::new(None)),
            TitleRow::Levels => Next::push(LevelList::new(takes_turns, context)),
            TitleRow::Replays => Next::push(ReplayList::new(context)),
            TitleRow::Bestiary => Next::push(BestiaryScreen::new(&context.progress().bestiary)),
            TitleRow::Scores => Next::push(ScoresScreen::new(context)),
            TitleRow::Settings => Next::push(SettingsScreen::new(context)),
            TitleRow::Help => Next::push(HelpScreen::for_game(context)),
            TitleRow::Quit => Next::Quit,
        }
    }
}

fn unfinished(context: &Context) -> Option<Row<TitleRow>> {
    let session = context.folders.sessions().newest_unfinished(RECENT)?;
    let row = TitleRow::Continue(session.path().to_owned());
    let time = Ticks(session.ticks());
    if session.info().practice {
        return Some(Row::new(row, "Continue practice").detail(time.to_string()));
    }
    if session.info().needs_hosting() {
        return Some(Row::new(row, "Host your party again").detail(time.to_string()));
    }
    let level: String = session.level_name().chars().take(14).collect();
    Some(Row::new(row, "Continue").detail(format!("{level} {time}")))
}

/// Whether to preselect a pack. Until the player has a score, that is the tutorial, or else a started campaign.
fn is_under_way(name: &str, progress: &Progress) -> bool {
    let next = Pack::built_in(name).and_then(|pack| progress.first_unescaped(pack));
    let has_no_score = progress.runs().is_empty() && progress.nights().is_empty();
    has_no_score && next.is_some_and(|next| name == Pack::LESSONS || next > 0)
}

fn next_in(name: &'static str, progress: &Progress) -> Option<Row<TitleRow>> {
    let pack = Pack::built_in(name)?;
    let next = progress.first_unescaped(pack);
    let part = if name == Pack::LESSONS { "lesson" } else { "level" };
    let detail = next.map_or("done".to_owned(), |next| format!("{part} {} of {}", next + 1, pack.count()));
    Some(Row::new(TitleRow::Pack(name, pack.origin(next.unwrap_or(0))), &pack.name).detail(detail))
}

impl Screen for TitleScreen {
    fn input(&mut self, input: UiEvent, context: &mut Context) -> Next {
        match (self.menu.input(input, &context.keys).cloned(), input.pressed()) {
            (Some(choice), _) => return self.open(choice, context),
            (_, Some(Key::Char('?'))) => return Next::push(HelpScreen::for_game(context)),
            (_, Some(key)) if matches!(context.keys.control(key), Some(Control::Walk(Direction::N | Direction::S))) => {
            }
            // On some keyboards `q` walks west. On the New run row it then lowers the difficulty, and must not quit.
            (_, Some(key @ Key::Char('q')))
                if !self.is_on_run() || context.keys.control(key) != Some(Control::Walk(Direction::W)) =>
            {
                return Next::Quit;
            }
            (_, Some(key)) => self.adjust(key, context),
            _ => {}
        }
        Next::Stay
    }

    fn resume(&mut self, _: Option<Reply>, context: &mut Context) -> Next {
        let is_a_page = |it: &&TitleRow| {
            matches!(
                it,
                TitleRow::Replays | TitleRow::Bestiary | TitleRow::Scores | TitleRow::Settings | TitleRow::Help
            )
        };
        let after_loadout = (self.menu.selected() == Some(&TitleRow::Loadout)).then_some(TitleRow::Run);
        let page = self.menu.selected().filter(is_a_page).cloned().or(after_loadout);
        self.reload(context);
        self.menu.select(|choice| Some(choice) == page.as_ref());
        Next::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        let screen = canvas.area();
        let top = backdrop::draw(canvas, self.unlocks.saved);
        let left = screen.width.saturating_sub(COLUMNS[0] + 3 + COLUMNS[1]) / 2;
        let games = Rect::new(left, top, COLUMNS[0], self.menu.height());
        self.menu.draw_two_columns(canvas, games, Rect::new(games.right() + 3, top, COLUMNS[1], PAGES));
        let hints = [
            Some(("↑↓", "choose")),
            Some(("enter", "select")),
            self.is_on_run().then_some(("←→", "difficulty")),
            Some(("t", if context.settings.turns { "turn mode: on" } else { "turn mode: off" })),
            Some(("?", "help")),
            Some(("q", "quit")),
        ];
        canvas.footer(&hints.into_iter().flatten().collect::<Vec<_>>());
    }
}
