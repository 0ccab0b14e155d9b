//! Collects what each player's score is computed from.

use crate::protocol::{OtherHarm, PlayerId, Scorecard};

/// One tracker for each player, in the order in which they joined.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ScoreTrackers(pub Vec<(PlayerId, ScoreTracker)>);

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ScoreTracker {
    pub card: Scorecard,
    /// They have been hurt on the current leg.
    pub is_hurt: bool,
    /// It goes on the card when the game ends.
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
