//! Friends' scores, with a copy of each one's session. They are kept apart from the player's own progress.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use woodlands_core::fs::{self, AtomicFile};
use woodlands_core::parse::{Report, printable};
use woodlands_game::protocol::GameId;
use woodlands_host::host::{CheckedScore, check_score};
use woodlands_session::session::Session;

use super::folders::Folders;
use super::progress::{Progress, Score};
use super::record_result::Standing;
use super::ron_file;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct FriendScores {
    format: u32,
    pub scores: Vec<FriendScore>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FriendScore {
    /// Empty if they chose none.
    pub name: String,
    game: GameId,
    /// Whether it was checked, by the release that recorded it.
    pub verified: bool,
    /// Its `session` is in [`Folders::friends`].
    pub night: Score,
}

/// What became of a session that counts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Addition {
    New(FriendScore),
    AlreadyAdded,
    /// It is one of the player's own games.
    Own,
}

impl Default for FriendScores {
    fn default() -> Self {
        Self { format: Self::FORMAT, scores: Vec::new() }
    }
}

impl FriendScores {
    const FORMAT: u32 = 1;

    fn path(folders: &Folders) -> PathBuf {
        folders.friends().0.join("scores.ron")
    }

    pub fn load(folders: &Folders) -> Result<Self, Report> {
        let source = ron_file::open(&Self::path(folders))?;
        let mut list: Self = ron_file::read_or_default(&source, Self::FORMAT, |_| Vec::new())?;
        for score in &mut list.scores {
            score.name = printable(&score.name);
            score.night.date = printable(&score.night.date);
        }
        Ok(list)
    }

    /// Checks a session, and then keeps it. The error says why it does not count, or why it cannot be kept.
    pub fn add(folders: &Folders, session: &Session) -> Result<Addition, String> {
        let CheckedScore { result, is_verified } = check_score(session).map_err(|error| error.to_string())?;
        let progress = Progress::load(&folders.progress()).unwrap_or_default();
        if progress.standing(&result.game) == Standing::AlreadyCounted {
            return Ok(Addition::Own);
        }
        let game = result.game.id;
        let copy = folders.friends().path_of(&format!("{}-{}-{}", result.seed, game.started, game.nonce));
        let night = Score::of(&result, Some(&copy)).ok_or("only nights have scores")?;
        let score = FriendScore { name: session.info().player_name.clone(), game, verified: is_verified, night };

        let path = Self::path(folders);
        // Another process may be adding too. If the file system has no locks, go on without one.
        let _turn = ron_file::make_folder_of(&path).and_then(|()| fs::wait_for_lock(&path));
        let mut list = Self::load(folders).map_err(|_| ron_file::unreadable_message(&path))?;
        if list.scores.iter().any(|known| known.game == game && known.night.seed == result.seed) {
            return Ok(Addition::AlreadyAdded);
        }
        let keep = || {
            let draft = AtomicFile::create(&copy)?;
            session.copy_file(&mut draft.file())?;
            draft.finish()
        };
        keep().map_err(|error| format!("{error} ({})", copy.display()))?;
        list.scores.push(score.clone());
        ron_file::write(&path, &ron_file::to_ron(&list)?)?;
        Ok(Addition::New(score))
    }
}
