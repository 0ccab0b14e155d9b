//! The first screen.

mod picture;

use std::path::PathBuf;

use ratatui::layout::Rect;

use super::bestiary::Bestiary;
use super::help::Help;
use super::levels::Levels;
use super::replays::Replays;
use super::scores::Scores;
use super::settings::SettingsPage;
use super::{Destination, Next, Reply, Screen};
use crate::grid::{Direction, Ticks};
use crate::level::{BuiltIn, Origin, Series};
use crate::picture::canvas::Canvas;
use crate::profile::{Control, Key, Progress};
use crate::rules::Difficulty;
use crate::ui::Context;
use crate::ui::input::UiEvent;
use crate::ui::widgets::{Menu, Row};

const MENU_WIDTH: u16 = 34;

/// How many of the newest sessions are looked at for one to continue, as the first frame waits for it.
const RECENT: usize = 8;

#[derive(Clone, PartialEq, Eq)]
enum TitleRow {
    Continue(PathBuf),
    Tutorial(Origin),
    Run,
    Daily,
    Levels,
    Replays,
    Bestiary,
    Scores,
    Settings,
    Help,
    Quit,
}

pub struct Title {
    menu: Menu<TitleRow>,
    /// The rows above New run, which come from files.
    offers: Vec<Row<TitleRow>>,
    difficulty: Difficulty,
    /// Whether every new game that starts from here is in turn mode.
    takes_turns: bool,
}

impl Title {
    pub fn new(context: &mut Context) -> Self {
        let (menu, difficulty) = (Menu::new(Vec::new()), Difficulty::default());
        let mut title = Self { menu, offers: Vec::new(), difficulty, takes_turns: false };
        title.take_stock(context);
        title
    }

    /// Reads what the player has done, and selects what they are likeliest to want.
    fn take_stock(&mut self, context: &mut Context) {
        let progress = context.progress();
        self.offers = unfinished(context).into_iter().chain(tutorial(&progress)).collect();
        self.menu = Menu::new(self.rows());
        let is_new = progress.runs().is_empty() && next_lesson(&progress).is_some();
        self.menu.select(|choice| is_new || !matches!(choice, TitleRow::Tutorial(_)));
    }

    fn rows(&self) -> Vec<Row<TitleRow>> {
        let turns = if self.takes_turns { "in turns" } else { "" };
        let always = [
            Row::new(TitleRow::Run, "New run").detail(format!("{turns} ← {} →", self.difficulty.name())),
            Row::new(TitleRow::Daily, "Daily run").detail(turns),
            Row::new(TitleRow::Levels, "Levels"),
            Row::new(TitleRow::Replays, "Replays"),
            Row::new(TitleRow::Bestiary, "Bestiary"),
            Row::new(TitleRow::Scores, "Scores"),
            Row::new(TitleRow::Settings, "Settings"),
            Row::new(TitleRow::Help, "Help"),
            Row::new(TitleRow::Quit, "Quit"),
        ];
        self.offers.iter().cloned().chain(always).collect()
    }

    fn is_on_run(&self) -> bool {
        self.menu.selected() == Some(&TitleRow::Run)
    }

    /// Changes the difficulty or the mode, if the key is one that does.
    fn adjust(&mut self, key: Key, control: Option<Control>) {
        let by = match (key, control) {
            (Key::Char('t'), _) => {
                self.takes_turns = !self.takes_turns;
                0
            }
            _ if !self.is_on_run() => return,
            (Key::Left, _) | (_, Some(Control::Walk(Direction::W))) => -1,
            (Key::Right, _) | (_, Some(Control::Walk(Direction::E))) => 1,
            _ => return,
        };
        let index = (self.difficulty as usize).saturating_add_signed(by);
        self.difficulty = Difficulty::ALL.get(index).copied().unwrap_or(self.difficulty);
        self.menu.refill(self.rows());
    }

    fn open(&self, choice: TitleRow, context: &mut Context) -> Next {
        let play =
            |origin, difficulty| Next::Open(Destination::Level { origin, difficulty, takes_turns: self.takes_turns });
        match choice {
            TitleRow::Continue(path) => Next::Open(Destination::Saved(path)),
            TitleRow::Tutorial(lesson) => play(lesson, None),
            TitleRow::Run => play(Origin::Run, Some(self.difficulty)),
            TitleRow::Daily => play(Origin::Daily, None),
            TitleRow::Levels => Next::push(Levels::new(self.takes_turns, context)),
            TitleRow::Replays => Next::push(Replays::new(context)),
            TitleRow::Bestiary => Next::push(Bestiary::new(&context.progress())),
            TitleRow::Scores => Next::push(Scores::new(&context.progress())),
            TitleRow::Settings => Next::push(SettingsPage::new(&context.settings)),
            TitleRow::Help => Next::push(Help::default()),
            TitleRow::Quit => Next::Quit,
        }
    }
}

fn unfinished(context: &Context) -> Option<Row<TitleRow>> {
    let session = context.folders.sessions().newest_unfinished(RECENT)?;
    let level: String = session.level_name().chars().take(14).collect();
    let row = Row::new(TitleRow::Continue(session.path().to_owned()), "Continue");
    Some(row.detail(format!("{level} {}", Ticks(session.ticks()))))
}

fn lessons() -> impl Iterator<Item = Origin> {
    BuiltIn::ALL.iter().filter(|level| level.series == Series::Tutorial).map(|level| level.origin())
}

/// The place of the first lesson not yet escaped.
fn next_lesson(progress: &Progress) -> Option<usize> {
    lessons().position(|lesson| progress.best_time(&lesson.key()).is_none())
}

fn tutorial(progress: &Progress) -> Option<Row<TitleRow>> {
    let next = next_lesson(progress);
    let detail = next.map_or("done".to_owned(), |next| format!("lesson {} of {}", next + 1, lessons().count()));
    Some(Row::new(TitleRow::Tutorial(lessons().nth(next.unwrap_or(0))?), "Tutorial").detail(detail))
}

impl Screen for Title {
    fn input(&mut self, input: UiEvent, context: &mut Context) -> Next {
        match (self.menu.input(input, &context.keys).cloned(), input.pressed()) {
            (Some(choice), _) => return self.open(choice, context),
            (_, Some(Key::Char('?'))) => return Next::push(Help::default()),
            (_, Some(key)) if matches!(context.keys.control(key), Some(Control::Walk(Direction::N | Direction::S))) => {
            }
            // On some keyboards `q` walks west, and is a hand's way to a gentler run.
            (_, Some(key @ Key::Char('q')))
                if !self.is_on_run() || context.keys.control(key) != Some(Control::Walk(Direction::W)) =>
            {
                return Next::Quit;
            }
            (_, Some(key)) => self.adjust(key, context.keys.control(key)),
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
        let page = self.menu.selected().filter(is_a_page).cloned();
        self.take_stock(context);
        self.menu.select(|choice| Some(choice) == page.as_ref());
        Next::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &Context) {
        let (screen, top) = (canvas.area(), picture::draw(canvas));
        let height = self.menu.height().min(screen.height.saturating_sub(top + 1));
        let area = Rect::new(screen.width.saturating_sub(MENU_WIDTH) / 2, top, MENU_WIDTH, height);
        self.menu.draw(canvas, area);
        let hints = [
            Some(("↑↓", "choose")),
            Some(("enter", "select")),
            self.is_on_run().then_some(("←→", "difficulty")),
            Some(("t", if self.takes_turns { "turn mode: on" } else { "turn mode: off" })),
            Some(("?", "help")),
            Some(("q", "quit")),
        ];
        canvas.footer(&hints.into_iter().flatten().collect::<Vec<_>>());
    }
}
