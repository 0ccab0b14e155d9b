//! How and where a player's last night ended.

use serde::{Deserialize, Serialize};

use crate::client::View;
use crate::common::EnemyKind;
use crate::protocol::{Ending, GameId, Outcome};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fate {
    Escaped,
    Killed(EnemyKind),
    RanDry,
    FellAtLastLamp,
    /// The party went on without them.
    LeftBehind,
}

/// A place on a night's road, in terms that hold for any other night. Later places are greater.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct RoadPosition {
    /// How many legs lie behind it.
    pub leg: usize,
    /// How far it is along its own leg.
    pub percent: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LastNight {
    pub game: GameId,
    pub fate: Fate,
    pub at: RoadPosition,
    pub saved: u32,
    /// Whether the night before it ended in the same way.
    pub is_repeat: bool,
}

impl Fate {
    pub fn of(ending: Ending, view: &View) -> Self {
        let is_in_last_leg = view.options().has_legs && view.current_leg().ways.is_empty();
        match ending.killer {
            _ if ending.outcome == Outcome::Escaped => Self::Escaped,
            _ if is_in_last_leg => Self::FellAtLastLamp,
            Some(killer) => Self::Killed(killer),
            None if view.oil() == Some(0) => Self::RanDry,
            None => Self::LeftBehind,
        }
    }
}

impl RoadPosition {
    /// Where the player is, even if they are watching a friend.
    pub fn of(view: &View) -> Self {
        let trail = &view.map().trail;
        let along = trail.along(trail.nearest(view.me().at.tile()));
        Self { leg: view.road().taken.len(), percent: view.fraction_of_trail(along).percent() }
    }
}
