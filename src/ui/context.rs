//! The state that all screens share.

mod lore;
mod party;

use std::time::Duration;

use ratatui::layout::Rect;

use super::hosting::{Aftermath, Hosting};
use super::leadership::{HostingPlan, Leadership};
use super::membership::Membership;
use super::speaker::Speaker;
use crate::client::Experience;
use crate::host::Host;
use crate::picture::theme::{Display, Theme};
use crate::profile::{Bindings, Folders, Lore, Picture, Progress, Settings};
use crate::protocol::{Bye, ClientEnd};
use crate::rules::EnemyKind;
use crate::text::Source;

/// The smallest screen that the game is played on.
pub const LEAST: (u16, u16) = (80, 24);
const WARN_FOR: Duration = Duration::from_secs(8);

/// Passed to every screen.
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
    pub(super) has_key_state: bool,
    /// The single-player game that is hosted in this thread.
    pub(super) hosting: Option<Hosting>,
    /// Starts hosting a party. It fails except on this computer's own terminal.
    pub(super) host_party: fn(HostingPlan, &Folders) -> Result<Leadership, String>,
    /// The party that this player hosts. The next field is their connection to a party, their own or another's.
    pub(super) leadership: Option<Leadership>,
    pub(super) membership: Option<Membership>,
    /// Why a party ended, if the program ends with it.
    pub(super) bye: Option<Bye>,
    /// Whether closing the last screen shows the title screen. If not, the program ends.
    pub(super) has_title: bool,
    /// An `ssh` guest has no files, and their settings last only until they disconnect.
    pub(super) is_visiting: bool,
    /// Text that is waiting to be sent to the terminal's clipboard.
    pub(super) to_copy: Option<String>,
    /// A line to share for each finished daily night. They are printed on exit.
    pub(super) to_share: Vec<String>,
    pub(super) lore: Lore,
    /// Encounters of the current game that are in `known_creatures` but not yet in the progress file.
    unsaved_lore: Vec<(EnemyKind, Experience)>,
    /// The last warning, and until when it shows.
    pub(super) warning: Option<(String, Duration)>,
}

impl Context {
    pub fn new(folders: Folders, settings: Settings, display: Display, tuning: Option<Source>) -> Self {
        let (keys, screen) = (settings.bindings(), Rect::new(0, 0, LEAST.0, LEAST.1));
        let warning = keys.lack().map(|lack| (lack, WARN_FOR));
        Self {
            lore: Progress::load(&folders.progress()).map(|progress| progress.bestiary).unwrap_or_default(),
            unsaved_lore: Vec::new(),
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
            host_party: |_, _| Err("this screen cannot host".to_owned()),
            leadership: None,
            membership: None,
            bye: None,
            has_title: true,
            is_visiting: false,
            to_copy: None,
            to_share: Vec::new(),
            warning,
        }
    }

    pub(super) fn for_a_visitor(display: Display) -> Self {
        let settings = Settings { mouse: false, ..Settings::default() };
        Self { is_visiting: true, ..Self::new(Folders::nowhere(), settings, display, None) }
    }

    /// Turns sound on. A context is silent by default.
    pub fn with_speaker(mut self, speaker: Speaker) -> Self {
        self.speaker = speaker;
        self.speaker.follow(&self.settings);
        self
    }

    /// Shows a warning over the current screen for a few seconds.
    pub(super) fn warn(&mut self, warning: String) {
        self.warning = Some((warning, self.now + WARN_FOR));
    }

    /// Replaces the local game with this one, and returns a connection to it.
    pub(super) fn host(&mut self, mut host: Host) -> ClientEnd {
        self.end_game();
        let connection = host.connect();
        self.hosting = Some(Hosting::new(host));
        connection
    }

    /// Runs the local game's host, or exchanges messages with the party.
    pub(super) fn drive_host(&mut self) {
        self.drive_party();
        if let Some(warning) = self.hosting.as_mut().and_then(|hosting| hosting.drive(self.now)) {
            self.warn(warning);
        }
        if self.hosting.as_ref().is_some_and(|hosting| hosting.host.is_deserted()) {
            self.end_game();
        }
    }

    /// Saves and closes the local game, and records its result.
    pub(super) fn end_game(&mut self) -> Option<Aftermath> {
        self.save_lore();
        let (aftermath, warning) = self.hosting.take()?.close(&self.folders);
        if let Some(warning) = warning {
            self.warn(warning);
        }
        Some(aftermath)
    }

    /// Loads the progress file. If that fails, warns and returns empty progress.
    pub(super) fn progress(&mut self) -> Progress {
        if self.is_visiting {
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
        if self.settings != before && !self.is_visiting {
            match self.settings.save(&self.saved_settings, &self.folders.settings()) {
                Ok(saved) => (self.settings, self.saved_settings) = (saved.clone(), saved),
                Err(why) => self.warn(format!("The settings are not saved, and last until you quit: {why}")),
            }
        }
        self.keys = self.settings.bindings();
        self.speaker.follow(&self.settings);
    }

    /// Switches between pixels and glyphs. The player's choice overrides what was detected about the terminal.
    pub(super) fn switch_picture(&mut self) {
        let picture = if self.theme().has_pixels { Picture::Glyphs } else { Picture::Pixels };
        self.display.picture = None;
        self.display.ascii &= !self.is_visiting;
        self.change_settings(|settings| settings.picture = Some(picture));
        if picture == Picture::Pixels && !self.theme().has_pixels {
            self.warn("Pixels need colour and a UTF-8 locale, and this terminal is set to do without.".to_owned());
        }
    }

    pub(super) fn theme(&self) -> Theme {
        Theme::new(self.display, &self.settings)
    }
}
