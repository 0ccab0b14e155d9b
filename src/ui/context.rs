//! What the screens share.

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
    /// Only a screen on this computer's own terminal is given one that does.
    pub(super) host_party: fn(HostingPlan, &Folders) -> Result<Leadership, String>,
    /// The party that this screen hosts, and its own place in that or in another's.
    pub(super) leadership: Option<Leadership>,
    pub(super) membership: Option<Membership>,
    /// Why a party ended, if the program ends with it.
    pub(super) bye: Option<Bye>,
    /// Whether the title is where the last screen leads. If not, the program ends.
    pub(super) has_title: bool,
    /// Whether this is an `ssh` guest's, who has no files, and whose settings last as long as their visit.
    pub(super) is_visiting: bool,
    /// What the terminal is to put on the clipboard.
    pub(super) to_copy: Option<String>,
    /// The result of each daily run that has ended.
    pub(super) to_share: Vec<String>,
    pub(super) lore: Lore,
    /// What the game that is on has added to that.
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

    /// Lets the host answer what has been sent to it, or passes that on to a party's.
    pub(super) fn drive_host(&mut self) {
        self.drive_party();
        if let Some(warning) = self.hosting.as_mut().and_then(|hosting| hosting.drive(self.now)) {
            self.warn(warning);
        }
        if self.hosting.as_ref().is_some_and(|hosting| hosting.host.is_deserted()) {
            self.end_game();
        }
    }

    /// Saves and scores the game that is played here.
    pub(super) fn end_game(&mut self) -> Option<Aftermath> {
        self.save_lore();
        let (aftermath, warning) = self.hosting.take()?.close(&self.folders);
        if let Some(warning) = warning {
            self.warn(warning);
        }
        Some(aftermath)
    }

    /// The player's progress as its file has it now, or none if that cannot be read.
    pub(super) fn progress(&mut self) -> Progress {
        if self.is_visiting {
            return Progress::default();
        }
        Progress::load(&self.folders.progress()).unwrap_or_else(|report| {
            self.warn(report.to_string().lines().take(2).collect());
            Progress::default()
        })
    }

    /// Changes the settings for every screen, and in their file. What has been edited there takes effect too.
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

    /// Whoever asks for pixels knows their terminal better than its variables do.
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
