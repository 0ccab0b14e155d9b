//! Collects what each player's score is computed from. Sessions store it as extra state.

use serde::{Deserialize, Serialize};

use crate::protocol::{OtherHarm, PlayerId, Scorecard};

/// One tracker for each player, in the order in which they joined.
#[derive(Default, Serialize, Deserialize)]
pub struct ScoreTrackers(Vec<(PlayerId, ScoreTracker)>);

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct ScoreTracker {
    pub card: Scorecard,
    /// They have been hurt on the current leg.
    pub is_hurt: bool,
    /// It goes on the card when the game ends.
    #[serde(skip_serializing_if = "OtherHarm::is_none")]
    pub other_harm: OtherHarm,
    /// The leg and the chunk of each find off the path.
    pub detours: Vec<(usize, usize)>,
}

impl ScoreTrackers {
    pub fn of(&mut self, player: PlayerId) -> &mut ScoreTracker {
        let index = self.0.iter().position(|&(id, _)| id == player).unwrap_or_else(|| {
            self.0.push((player, ScoreTracker::default()));
            self.0.len() - 1
        });
        &mut self.0[index].1
    }
}
