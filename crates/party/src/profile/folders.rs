//! Where the user's files live.

use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use woodlands_session::session::SessionFolder;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Folders {
    data: PathBuf,
    config: PathBuf,
}

impl Folders {
    /// `WOODLANDS_HOME` if it is set, or else the platform's folders. A folder is created when it is first needed.
    pub fn find() -> Self {
        if let Some(home) = std::env::var_os("WOODLANDS_HOME").filter(|home| !home.is_empty()) {
            return Self::under(Path::new(&home));
        }
        match etcetera::base_strategy::choose_native_strategy() {
            Ok(platform) => {
                Self { data: platform.data_dir().join("woodlands"), config: platform.config_dir().join("woodlands") }
            }
            Err(_) => Self::under(Path::new(".woodlands")),
        }
    }

    pub fn under(home: &Path) -> Self {
        Self { data: home.to_owned(), config: home.to_owned() }
    }

    /// For an `ssh` guest. The path is invalid on every system, so no screen can open the host's files.
    pub fn nowhere() -> Self {
        Self::under(Path::new("\0"))
    }

    pub fn host_key(&self) -> PathBuf {
        self.data.join("host_key")
    }

    pub fn player_key(&self) -> PathBuf {
        self.data.join("player_key")
    }

    /// The folder that says who owns the seats of each unfinished party game.
    pub fn seats(&self) -> PathBuf {
        self.data.join("seats")
    }

    pub fn settings(&self) -> PathBuf {
        self.config.join("settings.ron")
    }

    pub fn progress(&self) -> PathBuf {
        self.data.join("progress.ron")
    }

    pub fn sessions(&self) -> SessionFolder {
        SessionFolder(self.data.join("saves"))
    }

    /// Where the editor keeps work that has not been saved.
    pub fn unsaved(&self) -> PathBuf {
        self.data.join("unsaved")
    }

    /// The clips that were exported from the viewer.
    pub fn clips(&self) -> PathBuf {
        self.data.join("clips")
    }

    /// The copies of the sessions whose scores were added, and the list of those scores.
    pub fn friends(&self) -> SessionFolder {
        SessionFolder(self.data.join("friends"))
    }

    pub fn levels(&self) -> PathBuf {
        self.data.join("levels")
    }
}
