//! The state that all screens share.

mod encounter_saver;
mod party;
mod progress;

use std::time::Duration;

use ratatui::layout::Rect;
use woodlands_core::parse::Source;
use woodlands_game::protocol::ClientEnd;
use woodlands_host::host::Host;
use woodlands_output::render::theme::{Display, Theme};
use woodlands_party::profile::{Bindings, Folders, KnownCreatures, Progress, Settings, StoryProgress};

use self::encounter_saver::EncounterSaver;
use super::app_requests::UiOutbox;
use super::clip_exporter::ClipExporter;
use super::local_game::{ClosedGame, LocalGame};
use super::party_link::PartyLink;
use super::speaker::Speaker;

/// The smallest screen that the game is played on.
pub const MIN_SCREEN_SIZE: (u16, u16) = (80, 24);
const WARN_FOR: Duration = Duration::from_secs(8);

/// Passed to every screen.
#[allow(clippy::struct_excessive_bools, reason = "they are independent")]
pub struct Context {
    pub(super) folders: Folders,
    pub(super) settings: Settings,
    /// The settings as they were last loaded or saved.
    saved_settings: Settings,
    pub(super) keys: Bindings,
    pub(super) display: Display,
    pub(super) speaker: Speaker,
    /// The `--tuning` file. It applies to games that are started from a menu.
    pub(super) tuning: Option<Source>,
    /// The time since the program began.
    pub(super) now: Duration,
    pub(super) screen: Rect,
    /// Whether the terminal has reported a key's release.
    pub(super) reports_releases: bool,
    /// The single-player game that is hosted in this thread.
    pub(super) local_game: Option<LocalGame>,
    pub(super) party: PartyLink,
    pub(super) outbox: UiOutbox,
    pub(super) clip_exporter: ClipExporter,
    /// Whether closing the last screen shows the title screen. If not, the program ends.
    pub(super) has_title: bool,
    /// An `ssh` guest has no files, and their settings last only until they disconnect.
    pub(super) is_ssh_guest: bool,
    pub(super) known_creatures: KnownCreatures,
    /// Whether lessons were entered from the bestiary. If not, they were asked for by name, and go on in order.
    pub(super) practises: bool,
    /// As it was last loaded or changed. An `ssh` guest's lasts until they disconnect.
    pub(super) story: StoryProgress,
    encounter_saver: EncounterSaver,
}

impl Context {
    pub fn new(folders: Folders, settings: Settings, display: Display, tuning: Option<Source>) -> Self {
        let keys = settings.bindings();
        let screen = Rect::new(0, 0, MIN_SCREEN_SIZE.0, MIN_SCREEN_SIZE.1);
        let warning = keys.missing_keys_warning().map(|warning| (warning, WARN_FOR));
        let progress = Progress::load(&folders.progress()).unwrap_or_default();
        Self {
            known_creatures: progress.bestiary,
            practises: false,
            story: progress.story,
            encounter_saver: EncounterSaver::default(),
            folders,
            saved_settings: settings.clone(),
            settings,
            keys,
            display,
            speaker: Speaker::default(),
            tuning,
            now: Duration::ZERO,
            screen,
            reports_releases: false,
            local_game: None,
            party: PartyLink::default(),
            outbox: UiOutbox { warning, ..UiOutbox::default() },
            clip_exporter: ClipExporter::default(),
            has_title: true,
            is_ssh_guest: false,
        }
    }

    pub(super) fn for_ssh_guest(display: Display) -> Self {
        let settings = Settings { mouse: false, ..Settings::default() };
        Self { is_ssh_guest: true, ..Self::new(Folders::nowhere(), settings, display, None) }
    }

    /// Turns sound on. A context is silent by default.
    pub fn with_speaker(mut self, speaker: Speaker) -> Self {
        self.speaker = speaker;
        self.speaker.apply_settings(&self.settings);
        self
    }

    /// Shows a warning over the current screen for a few seconds.
    pub(super) fn warn(&mut self, warning: String) {
        self.outbox.warning = Some((warning, self.now + WARN_FOR));
    }

    /// Replaces the local game with this one, and returns a connection to it.
    pub(super) fn host_local_game(&mut self, mut host: Host) -> ClientEnd {
        self.end_game();
        let connection = host.connect();
        let origin = host.info.origin.clone().map(|origin| origin.found_in(&self.folders.levels()));
        self.local_game = Some(LocalGame::new(host, origin));
        connection
    }

    /// Runs the local game's host, or exchanges messages with the party.
    pub(super) fn drive_host(&mut self) {
        self.drive_party();
        if !self.is_ssh_guest {
            self.encounter_saver.drive(&self.folders);
        }
        if let Some(game) = &mut self.local_game {
            game.host.runs_slowed = self.settings.speed < 100 && !game.host.info.takes_turns;
        }
        if let Some(warning) = self.local_game.as_mut().and_then(|game| game.drive(self.now)) {
            self.warn(warning);
        }
        if self.local_game.as_ref().is_some_and(|game| !game.has_player()) {
            self.end_game();
        }
    }

    /// Saves and closes the local game.
    pub(super) fn end_game(&mut self) -> Option<ClosedGame> {
        self.save_encounters();
        let game = self.local_game.take()?;
        let kinds_met = game.kinds_met();
        let (mut closed_game, warning) = game.close();
        if let Some(lesson) = closed_game.origin.as_ref().filter(|origin| self.practises && origin.is_lesson()) {
            closed_game.next = self.known_creatures.lesson_after(lesson);
        }
        if let Some(warning) = warning {
            self.warn(warning);
        }
        if !kinds_met.is_empty() {
            self.change_progress(|progress| progress.meet(kinds_met));
        }
        Some(closed_game)
    }

    /// Loads the progress file. If that fails, warns and returns empty progress.
    pub(super) fn progress(&mut self) -> Progress {
        if self.is_ssh_guest {
            return Progress::default();
        }
        Progress::load(&self.folders.progress()).unwrap_or_else(|report| {
            self.warn(report.to_string().lines().take(2).collect());
            Progress::default()
        })
    }

    /// Changes and saves the settings. Any edits that the user made to the file take effect too.
    pub(super) fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        let before = self.settings.clone();
        change(&mut self.settings);
        if self.settings != before && !self.is_ssh_guest {
            match self.settings.save(&self.saved_settings, &self.folders.settings()) {
                Ok(saved) => {
                    self.settings = saved.clone();
                    self.saved_settings = saved;
                }
                Err(why) => self.warn(format!("The settings are not saved, and last until you quit: {why}")),
            }
        }
        self.keys = self.settings.bindings();
        self.speaker.apply_settings(&self.settings);
    }

    /// Switches to the next picture. The player's choice overrides what was detected about the terminal.
    pub(super) fn switch_picture(&mut self) {
        let picture = self.theme().next_picture();
        self.display.picture = None;
        self.display.ascii &= !self.is_ssh_guest;
        self.change_settings(|settings| settings.picture = Some(picture));
        if self.theme().picture != picture {
            self.warn("Pixels need colour and a UTF-8 locale, and this terminal is set to do without.".to_owned());
        }
    }

    pub(super) fn theme(&self) -> Theme {
        Theme::new(self.display, &self.settings)
    }
}
