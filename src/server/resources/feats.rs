//! What each player's score will be made of. Sessions store it as own state, in a level with oil or legs.

use serde::{Deserialize, Serialize};

use crate::protocol::{PlayerId, Scorecard};

/// In the order in which the players came.
#[derive(Default, Serialize, Deserialize)]
pub struct AllFeats(Vec<(PlayerId, Feats)>);

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Feats {
    pub card: Scorecard,
    /// On the leg being walked.
    pub is_hurt: bool,
    /// The leg and the chunk of each find off the path.
    pub detours: Vec<(usize, usize)>,
}

impl AllFeats {
    pub fn of(&mut self, player: PlayerId) -> &mut Feats {
        let index = self.0.iter().position(|&(id, _)| id == player).unwrap_or_else(|| {
            self.0.push((player, Feats::default()));
            self.0.len() - 1
        });
        &mut self.0[index].1
    }
}
