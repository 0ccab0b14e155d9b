//! Tests of the screens and keys, with a simulated player, clock and screen.

#![allow(clippy::unwrap_used, reason = "a test's fixtures may panic as the test does")]

mod advice;
mod aiming;
mod bestiary;
mod camp;
mod clips;
mod contrast;
mod editor;
mod evening;
mod items_and_shrines;
mod keyboard_layouts;
mod keys;
mod levels;
mod messages;
mod new_player;
mod nights;
mod omens;
mod packs;
mod painter;
#[cfg(unix)]
mod panic;
mod parser;
mod party;
mod party_display;
mod races;
mod replays;
mod results;
mod saving;
mod scene;
mod screen_flow;
mod settings;
mod shutter;
mod sound;
mod story;
mod terminal_kinds;
mod text;
mod title_and_scores;
mod trail_following;
mod travel;
mod turn_mode;
mod walking;
mod weaver_and_wisp;

use std::time::Duration;

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use tempfile::TempDir;
use woodlands_core::level::{Level, Origin};
use woodlands_game::server::Setup;
use woodlands_output::render::theme::{Depth, Display};
use woodlands_party::profile::{Folders, Key, Picture, Progress, Settings};

use super::app::App;
use super::input::{KeyPhase, KeyStroke, Parser, UiEvent};
use super::{Context, NewGame, StartScreen};

/// A player who stands still is dragged to their death, and one who runs escapes.
const DOOMED: [&str; 1] = ["F..@==>"];

/// Most tests read the glyph picture, in which a creature is a letter.
const GLYPHS: Display = Display { picture: Some(Picture::Glyphs), ..Display::BEST };

const DEPTHS: [Depth; 4] = [Depth::True, Depth::Indexed, Depth::Basic, Depth::None];

/// What a test may choose before the game starts.
struct Fixture {
    settings: Settings,
    display: Display,
    takes_turns: bool,
}

impl Default for Fixture {
    fn default() -> Self {
        Self { settings: Settings::default(), display: GLYPHS, takes_turns: false }
    }
}

impl Fixture {
    fn with(settings: Settings) -> Self {
        Self { settings, ..Self::default() }
    }

    /// Opens a level, or else the title, at 80×24.
    fn open(self, level: Option<&Level>) -> Player {
        let home = TempDir::new().unwrap();
        let context = Context::new(Folders::under(home.path()), self.settings, self.display, None);
        let opening = level.map_or(StartScreen::Title, |level| {
            let origin = Some(Origin::File(home.path().join("level.ron")));
            StartScreen::Play(NewGame { setup: Setup::new(level, 1), origin, takes_turns: self.takes_turns })
        });
        let frame = Buffer::empty(Rect::new(0, 0, 80, 24));
        let mut player = Player { app: App::new(context, opening), now: Duration::ZERO, frame, home };
        player.refresh();
        player
    }

    /// A short level that counts as a run.
    fn run(self, origin: Origin, rows: &[&str]) -> Player {
        let display = self.display;
        let mut player = self.open(None);
        let setup = Setup::new(
            &level(rows, "watcher: false, boons: false"),
            if origin == Origin::DailyNight { 20_260_309 } else { 1 },
        );
        player.reopen_on(display, StartScreen::Play(NewGame { setup, origin: Some(origin), takes_turns: false }));
        player
    }

    fn play(self, rows: &[&str]) -> Player {
        self.open(Some(&level(rows, "watcher: false")))
    }
}

/// The origin of a night with the plain loadout.
fn plain_night() -> Origin {
    Origin::Night(woodlands_core::common::Loadout::default())
}

/// A level of one chunk. `more` is its other fields, in RON.
fn level(rows: &[&str], more: &str) -> Level {
    Level::from_ron(&format!("Level(name: \"Test\", chunks: [Chunk(rows: {rows:?})], {more})")).unwrap()
}

fn play(rows: &[&str]) -> Player {
    Fixture::default().play(rows)
}

/// Drives the `App` as `ui::run` does, so the frame is drawn only when the game asks for it.
struct Player {
    app: App,
    now: Duration,
    frame: Buffer,
    home: TempDir,
}

impl Player {
    fn refresh(&mut self) {
        if self.app.update(self.now, self.frame.area) {
            self.app.draw(&mut self.frame);
        }
    }

    fn folders(&self) -> Folders {
        Folders::under(self.home.path())
    }

    /// Starts the program again, in the same home.
    fn reopen(&mut self, opening: StartScreen) -> &mut Self {
        self.reopen_on(GLYPHS, opening)
    }

    fn reopen_on(&mut self, display: Display, opening: StartScreen) -> &mut Self {
        self.app = App::new(Context::new(self.folders(), Settings::default(), display, None), opening);
        self.refresh();
        self
    }

    fn progress(&self) -> Progress {
        Progress::load(&self.folders().progress()).unwrap()
    }

    /// Changes the progress, and starts again at the title.
    fn with_progress(&mut self, change: impl FnOnce(&mut Progress)) -> &mut Self {
        Progress::update(&self.folders().progress(), change).unwrap();
        self.reopen(StartScreen::Title)
    }

    #[track_caller]
    fn click(&mut self, text: &str) -> &mut Self {
        let (x, y) = self.sees(text).find(text).unwrap();
        self.send(UiEvent::Click((x as u16, y as u16).into()))
    }

    /// Opens an entry of the title, whichever of its menus shows and whichever holds the entry.
    #[track_caller]
    fn goes_to(&mut self, entry: &str) -> &mut Self {
        if self.sees("Mind where you look").shows("esc back") {
            self.press("esc");
        }
        match entry {
            "Bestiary" | "Pages" | "Scores" | "Replays" => self.click("Journal").click(entry),
            "Host" | "Join" => self.click("Together").click(entry),
            _ => self.click(entry),
        }
    }

    fn send(&mut self, input: UiEvent) -> &mut Self {
        self.app.input(input, self.now);
        self.refresh();
        self
    }

    /// Presses keys all at one moment. They are named as in the settings, and a capital is shifted: `"d D up space"`.
    fn press(&mut self, keys: &str) -> &mut Self {
        self.report(keys, KeyPhase::Press)
    }

    fn release(&mut self, keys: &str) -> &mut Self {
        self.report(keys, KeyPhase::Release)
    }

    fn report(&mut self, keys: &str, phase: KeyPhase) -> &mut Self {
        for name in keys.split_whitespace() {
            let key = Key::try_from(name.to_owned()).unwrap();
            let shift = name.starts_with(char::is_uppercase);
            self.send(UiEvent::Key(KeyStroke { shift, phase, ..KeyStroke::of(key) }));
        }
        self
    }

    /// Sends what a terminal would, in one read that a silence follows.
    fn types(&mut self, bytes: &str) -> &mut Self {
        parse(bytes.as_bytes()).into_iter().fold(self, Self::send)
    }

    /// Lets milliseconds pass, waking the game whenever it asks.
    fn wait(&mut self, millis: u64) -> &mut Self {
        let end = self.now + Duration::from_millis(millis);
        while let Some(time) = self.app.wake_at().filter(|&time| time <= end) {
            self.now = self.now.max(time);
            self.refresh();
        }
        self.now = end;
        self
    }

    /// Waits until the screen shows a text, for at most a minute of the game's time.
    #[track_caller]
    fn wait_for(&mut self, text: &str) -> &mut Self {
        self.wait_until(|player| player.shows(text))
    }

    #[track_caller]
    fn wait_until(&mut self, is_done: impl Fn(&Self) -> bool) -> &mut Self {
        let end = self.now + Duration::from_mins(1);
        while !is_done(self) {
            assert!(self.now < end, "it never happened:\n{}", self.text());
            self.wait(20);
        }
        self
    }

    fn resize(&mut self, width: u16, height: u16) -> &mut Self {
        self.frame = Buffer::empty(Rect::new(0, 0, width, height));
        self.send(UiEvent::Resize)
    }

    fn row(&self, y: u16) -> String {
        (0..self.frame.area.width).map(|x| self.frame[(x, y)].symbol()).collect()
    }

    fn text(&self) -> String {
        (0..self.frame.area.height).map(|y| self.row(y) + "\n").collect()
    }

    fn shows(&self, text: &str) -> bool {
        self.text().contains(text)
    }

    #[track_caller]
    fn sees(&mut self, text: &str) -> &mut Self {
        assert!(self.shows(text), "no `{text}` in:\n{}", self.text());
        self
    }

    #[track_caller]
    fn sees_no(&mut self, text: &str) -> &mut Self {
        assert!(!self.shows(text), "`{text}` is in:\n{}", self.text());
        self
    }

    /// The column and row where a text first shows below the status bar.
    fn find(&self, text: &str) -> Option<(i32, i32)> {
        (1..self.frame.area.height).find_map(|y| {
            let row = self.row(y);
            row.find(text).map(|index| (row[..index].chars().count() as i32, y.into()))
        })
    }

    /// The player's cell.
    #[track_caller]
    fn at(&self) -> (i32, i32) {
        self.find("@").expect("the player is on the screen")
    }

    fn cell(&self, (x, y): (i32, i32)) -> &Cell {
        &self.frame[(x as u16, y as u16)]
    }
}

fn parse(bytes: &[u8]) -> Vec<UiEvent> {
    let mut parser = Parser::default();
    [parser.feed(bytes), parser.flush()].concat()
}

/// Open trail of 36 × 19 tiles, which fits the screen, with the player at (8, 9) and `things` by tile.
fn clearing(things: &[(usize, usize, char)]) -> Level {
    let mut rows = vec![vec!['='; 36]; 19];
    for &(col, row, glyph) in [(8, 9, '@'), (35, 0, '>')].iter().chain(things) {
        rows[row][col] = glyph;
    }
    let rows: Vec<String> = rows.into_iter().map(String::from_iter).collect();
    level(&rows.iter().map(String::as_str).collect::<Vec<_>>(), "watcher: false")
}

fn campsite() -> Level {
    level(&["@========^=========>"], "watcher: false, boons: true")
}

fn in_clearing(things: &[(usize, usize, char)]) -> Player {
    Fixture::default().open(Some(&clearing(things)))
}

/// The milliseconds before a held key's first repeat, and between its repeats.
type Keyboard = (u64, u64);

const KEYBOARDS: [Keyboard; 4] = [(250, 16), (400, 90), (500, 33), (660, 40)];

impl Player {
    /// Holds a key on a terminal that reports no release, calling `each` every 10 ms.
    fn hold_and(&mut self, key: &str, (delay, gap): Keyboard, millis: u64, mut each: impl FnMut(&Self)) -> &mut Self {
        for time in 0..millis {
            if time == 0 || time >= delay && (time - delay).is_multiple_of(gap) {
                self.press(key);
            }
            self.wait(1);
            if time.is_multiple_of(10) {
                each(self);
            }
        }
        self
    }

    fn hold(&mut self, key: &str, keyboard: Keyboard, millis: u64) -> &mut Self {
        self.hold_and(key, keyboard, millis, |_| {})
    }

    /// How many tiles the player is from the start of the `clearing`.
    fn walked(&self) -> (i32, i32) {
        let (x, y) = self.at();
        (x / 2 - 10, y - 11)
    }

    /// The arrow beside the player.
    fn gaze(&self) -> &str {
        let (x, y) = self.at();
        let around = (-1..=1).flat_map(|down| (-1..=1).map(move |across| (x + across, y + down)));
        around.map(|at| self.cell(at).symbol()).find(|glyph| "↑↗→↘↓↙←↖".contains(glyph)).unwrap_or_default()
    }

    #[track_caller]
    fn stands_still(&mut self) -> &mut Self {
        let before = self.at();
        assert_eq!(self.wait(1000).at(), before, "the player walks on");
        self
    }
}
