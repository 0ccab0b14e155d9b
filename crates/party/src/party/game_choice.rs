//! The game that a party has chosen to play next.

use std::path::PathBuf;

use woodlands_core::common::EnemyKind;
use woodlands_core::level::{Level, Origin};
use woodlands_game::server::Setup;
use woodlands_host::host::Host;
use woodlands_session::session::{SessionFolder, SessionInfo};

#[derive(Clone, Debug)]
pub enum GameChoice {
    New(NextGame),
    /// The unfinished game in a session file.
    Saved(PathBuf),
}

/// A new game whose level has been read and checked. The number of players is decided when it starts.
#[derive(Clone, Debug)]
pub struct NextGame {
    pub setup: Setup,
    pub origin: Origin,
    /// Whether every game has the setup's seed. If not, each draws its own.
    pub keeps_seed: bool,
    /// Set if the lantern or depth was given on the command line, where it need not be unlocked.
    pub is_practice: bool,
}

impl NextGame {
    /// The game to offer after a resumed one: the same level, with a new seed.
    pub(super) fn after_resumed(host: &Host) -> Self {
        let origin = host.info.origin.clone().unwrap_or_else(|| Origin::File(host.info.level.clone().into()));
        if matches!(origin, Origin::Run | Origin::Daily) {
            // The old forest is no longer generated, and its stored tuning may lack what a night needs.
            let Setup { seed, difficulty, .. } = *host.setup();
            let setup = Setup::at(&Level::generate(seed, difficulty), seed, difficulty);
            return Self { setup, origin: origin.another(), keeps_seed: false, is_practice: host.info.practice };
        }
        Self { setup: host.setup().clone(), origin, keeps_seed: false, is_practice: host.info.practice }
    }

    pub(super) fn title(&self) -> String {
        let name = match self.origin {
            Origin::DailyNight => "The daily run",
            // A night's own name would give its seed away.
            Origin::Night(_) if self.keeps_seed => "A chosen night",
            Origin::Night(_) => "A new night",
            _ => self.setup.level.name(),
        };
        let outfit = self.setup.tuning.loadout.to_string();
        format!("{name}, {}{}{outfit}", self.setup.difficulty.name(), if outfit.is_empty() { "" } else { ", " })
    }

    /// `met` has the creatures that the hosting player has met. It is `None` if the host has no screen.
    pub(super) fn host(
        &self,
        names: &[String],
        met: Option<&[EnemyKind]>,
        folder: &SessionFolder,
    ) -> Result<Host, String> {
        let players = names.len();
        let difficulty = self.setup.difficulty;
        let seed = match met {
            _ if self.keeps_seed => self.setup.seed,
            Some(met) => self.origin.seed_for(|kind| met.contains(&kind)),
            None => self.origin.fresh_seed(),
        };
        let level = if self.origin.is_generated() {
            self.origin.level_for(players, seed, Some(difficulty)).map_err(|report| report.to_string())?
        } else {
            self.setup.level.clone()
        };
        let setup = Setup { level, seed, players, together: true, ..self.setup.clone() };
        let mut info = SessionInfo::new(&setup, Some(self.origin.clone()));
        info.practice |= self.is_practice;
        let mut host = Host::new(setup, info);
        host.name_seats(names);
        host.record_once_played(folder.clone());
        Ok(host)
    }
}
