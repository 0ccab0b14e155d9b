//! The rivals of a race, and how far the player is ahead of each.

use woodlands_core::grid::Ticks;

use super::View;
use crate::protocol::{FireVisit, Outcome, Rival};

/// How the player stands against one rival, at the last fire, at the way out or where they fell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Split {
    /// There is nothing to compare yet.
    None,
    Ahead(Ticks),
    Behind(Ticks),
    /// The rival never got there.
    Further,
    /// The player has fallen, and the rival's game ended sooner.
    Outlasted,
    /// The player has fallen, and the rival escaped or went on.
    LeftBehind,
}

#[doc(hidden)]
impl<'a> View<'a> {
    /// Empty unless the game is a race.
    pub fn rivals(&self) -> &'a [Rival] {
        &self.client.scenario.rivals
    }

    /// The player's arrival at a fire in this tick, given their last.
    pub fn fire_visit(&self, last: Option<&FireVisit>) -> FireVisit {
        FireVisit::after(last, self.now(), (self.road().taken.len(), self.road().leg()), self.me().at)
    }

    pub fn split_against(&self, rival: &Rival) -> Split {
        let has_escaped = self.me().ending.is_some_and(|ending| ending.outcome == Outcome::Escaped);
        let has_fallen = self.me().ending.is_some() && !has_escaped;
        let (own, theirs) = match &self.client.state.last_fire {
            _ if has_fallen && rival.outcome != Some(Outcome::Escaped) && rival.until < self.now() => {
                return Split::Outlasted;
            }
            _ if has_fallen => return Split::LeftBehind,
            _ if has_escaped => (self.now(), Some(rival.until).filter(|_| rival.outcome == Some(Outcome::Escaped))),
            Some(visit) => (visit.tick, rival.arrival_at(visit, self.tuning().campfire.radius)),
            None => return Split::None,
        };
        match theirs {
            Some(theirs) if theirs >= own => Split::Ahead(Ticks(theirs.0 - own.0)),
            Some(theirs) => Split::Behind(Ticks(own.0 - theirs.0)),
            None => Split::Further,
        }
    }
}
