//! Names a screen to open. Games and replays lead to each other, so building them directly would be a module cycle.

use std::path::PathBuf;

use woodlands_core::common::Difficulty;
use woodlands_core::level::Origin;
use woodlands_game::protocol::PlayerId;
use woodlands_game::server::Setup;
use woodlands_host::host::{Race, ResumedGame};
use woodlands_party::party::GameChoice;

use crate::ui::local_game::ClosedGame;
use crate::ui::party_client::PartyClient;
use crate::ui::party_host::PartyHost;

pub enum Destination {
    /// A level, played with a fresh seed.
    Level {
        origin: Origin,
        difficulty: Option<Difficulty>,
        takes_turns: bool,
    },
    Game(NewGame),
    Practice(NewGame),
    /// A race, after a warning if it would use up the player's try at today's night.
    Race(NewGame),
    /// A race against a session, and against the first of the others that fit.
    RaceAgainst {
        session: PathBuf,
        others: Vec<PathBuf>,
    },
    /// The unfinished game in a session file.
    Saved(PathBuf),
    Continued(Box<ResumedGame>),
    Replay(PathBuf),
    /// The viewer, with one player's best moment marked and playing.
    BestMoment(PathBuf, PlayerId),
    /// The lobby: of a party to start hosting, of one that is already hosted here, or of one that was joined.
    HostParty(GameChoice),
    OwnParty(Box<PartyHost>),
    JoinedParty(Box<PartyClient>),
    /// The current party's lobby, opened from the pause menu.
    Lobby,
}

/// A game about to be played, and where its level came from.
#[derive(Clone, Debug)]
pub struct NewGame {
    pub setup: Setup,
    pub origin: Option<Origin>,
    /// Whether time passes only when the player acts.
    pub takes_turns: bool,
}

impl NewGame {
    pub fn race(race: Race, takes_turns: bool) -> Self {
        Self { origin: race.origin(), setup: race.into_setup(), takes_turns }
    }

    /// The same game as one that has just been closed.
    pub(super) fn like(ClosedGame { setup, info, origin, .. }: &ClosedGame) -> Self {
        Self { setup: setup.clone(), origin: origin.clone(), takes_turns: info.takes_turns }
    }

    /// With a bot in each other seat that the level needs.
    pub(super) fn with_bots(self) -> Self {
        let players = self.setup.players + self.setup.missing_players();
        Self { setup: Setup { players, together: players > 1, ..self.setup }, ..self }
    }

    /// A new night after a night, and otherwise the same level. The seed is new, so that dying does not reveal which
    /// creatures are dangerous. A race is simply run again.
    pub(super) fn again(&self) -> Destination {
        if !self.setup.rivals.is_empty() {
            return Destination::Practice(self.clone());
        }
        let difficulty = Some(self.setup.difficulty);
        let takes_turns = self.takes_turns;
        if let Some(origin) = self.origin.as_ref().filter(|origin| origin.is_generated()) {
            return Destination::Level { origin: origin.another(), difficulty, takes_turns };
        }
        let setup = Setup { seed: Origin::random_seed(), players: 1, together: false, ..self.setup.clone() };
        Destination::Game(Self { setup, ..self.clone() }.with_bots())
    }
}
