//! What the screens share.

use std::time::Duration;

use ratatui::layout::Rect;

use super::hosting::{Aftermath, Hosting};
use super::speaker::Speaker;
use crate::host::Host;
use crate::picture::theme::{Display, Theme};
use crate::profile::{Bindings, Folders, Progress, Settings};
use crate::protocol::ClientEnd;
use crate::text::Source;

/// The smallest screen that the game is played on.
pub const LEAST: (u16, u16) = (80, 24);
const WARN_FOR: Duration = Duration::from_secs(8);

/// What every screen can reach.
pub struct Context {
    pub(super) folders: Folders,
    pub(super) settings: Settings,
    /// The settings as their file last had them.
    saved_settings: Settings,
    pub(super) keys: Bindings,
    pub(super) display: Display,
    pub(super) speaker: Speaker,
    /// The file that `--tuning` named, for the games that menus start.
    pub(super) tuning: Option<Source>,
    /// The time since the program began.
    pub(super) now: Duration,
    pub(super) screen: Rect,
    /// Whether the terminal has reported a key's release.
    pub(super) has_key_state: bool,
    /// The game that is being played here.
    pub(super) hosting: Option<Hosting>,
    /// The result of each daily run that has ended.
    pub(super) to_share: Vec<String>,
    /// The last warning, and until when it shows.
    pub(super) warning: Option<(String, Duration)>,
}

impl Context {
    pub fn new(folders: Folders, settings: Settings, display: Display, tuning: Option<Source>) -> Self {
        let (keys, screen) = (settings.bindings(), Rect::new(0, 0, LEAST.0, LEAST.1));
        Self {
            folders,
            saved_settings: settings.clone(),
            settings,
            keys,
            display,
            speaker: Speaker::default(),
            tuning,
            now: Duration::ZERO,
            screen,
            has_key_state: false,
            hosting: None,
            to_share: Vec::new(),
            warning: None,
        }
    }

    /// Without this, it is silent.
    pub fn with_speaker(mut self, speaker: Speaker) -> Self {
        self.speaker = speaker;
        self.speaker.follow(&self.settings);
        self
    }

    /// Tells the player of a trouble without stopping them.
    pub(super) fn warn(&mut self, warning: String) {
        self.warning = Some((warning, self.now + WARN_FOR));
    }

    /// Makes this the game that is played here, and gives a line to it.
    pub(super) fn host(&mut self, mut host: Host) -> ClientEnd {
        self.end_game();
        let connection = host.connect();
        self.hosting = Some(Hosting::new(host));
        connection
    }

    /// Lets the host answer what has been sent to it.
    pub(super) fn drive_host(&mut self) {
        if let Some(warning) = self.hosting.as_mut().and_then(|hosting| hosting.drive(self.now)) {
            self.warn(warning);
        }
        if self.hosting.as_ref().is_some_and(|hosting| hosting.host.is_deserted()) {
            self.end_game();
        }
    }

    /// Saves and scores the game that is played here.
    pub(super) fn end_game(&mut self) -> Option<Aftermath> {
        let (aftermath, warning) = self.hosting.take()?.close(&self.folders);
        if let Some(warning) = warning {
            self.warn(warning);
        }
        Some(aftermath)
    }

    /// The player's progress as its file has it now, or none if that cannot be read.
    pub(super) fn progress(&mut self) -> Progress {
        Progress::load(&self.folders.progress()).unwrap_or_else(|report| {
            self.warn(report.to_string().lines().take(2).collect());
            Progress::default()
        })
    }

    /// Changes the settings for every screen, and in their file. What has been edited there takes effect too.
    pub(super) fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        let before = self.settings.clone();
        change(&mut self.settings);
        if self.settings != before {
            match self.settings.save(&self.saved_settings, &self.folders.settings()) {
                Ok(saved) => (self.settings, self.saved_settings) = (saved.clone(), saved),
                Err(why) => self.warn(format!("The settings are not saved, and last until you quit: {why}")),
            }
        }
        self.keys = self.settings.bindings();
        self.speaker.follow(&self.settings);
    }

    pub(super) fn theme(&self) -> Theme {
        Theme::new(self.display, &self.settings)
    }
}
