//! Stores who owns each seat of an unfinished game. This is kept out of the session, because people share sessions.

use std::io::{self, ErrorKind};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use woodlands_game::protocol::GameId;

use super::identity::Identity;

/// The files store these names.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Owner {
    Person(Identity),
    /// The game was saved by an older release, or on another computer.
    Unknown,
    /// A bot's seat, or one that is free for the next newcomer.
    Nobody,
}

/// A folder with one file for each game, which lists the owners in seat order.
pub struct SeatOwners(pub PathBuf);

impl SeatOwners {
    fn path_of(&self, game: GameId) -> PathBuf {
        self.0.join(format!("{}-{}.json", game.started, game.nonce))
    }

    /// The list is empty if the game has no file.
    pub(super) fn load(&self, game: GameId) -> Result<Vec<Owner>, String> {
        let path = self.path_of(game);
        let read = || -> io::Result<Vec<Owner>> { Ok(serde_json::from_slice(&std::fs::read(&path)?)?) };
        match read() {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Vec::new()),
            read => read.map_err(|why| format!("The seats' owners cannot be read: {why} ({})", path.display())),
        }
    }

    pub(super) fn save(&self, game: GameId, owners: &[Owner]) -> Result<(), String> {
        let path = self.path_of(game);
        let write = || -> io::Result<()> {
            std::fs::create_dir_all(&self.0)?;
            // Return codes are secret, and a temporary file is readable only by its owner.
            let mut draft = tempfile::NamedTempFile::new_in(&self.0)?;
            serde_json::to_writer(&mut draft, owners)?;
            draft.persist(&path)?;
            Ok(())
        };
        write().map_err(|why| format!("The seats' owners are not saved: {why} ({})", path.display()))
    }

    pub(super) fn delete(&self, game: GameId) {
        std::fs::remove_file(self.path_of(game)).ok();
    }
}
