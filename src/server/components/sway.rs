//! The state of the rules of a player's modifiers. A player has it only after gaining a rule or using a shrine.

use serde::{Deserialize, Serialize};

use super::storage::components;
use crate::grid::{Ticks, Tile};
use crate::protocol::NetworkId;
use crate::rules::{CharmId, Moment, Perk, Tuning};

components! { Sway }

/// A modifier, and the index of one of its rules.
pub type ClauseId = (CharmId, usize);

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Sway {
    /// The rules whose conditions hold, or that are cooling down.
    pub clauses: Vec<(ClauseId, ClauseCourse)>,
    /// What happened to the player in the last tick.
    pub lately: Vec<Moment>,
    /// When the player was last told that each modifier acted.
    pub signs: Vec<(CharmId, Ticks)>,
    /// The shrines that they have used, each with its leg.
    pub bargains: Vec<(usize, Tile)>,
    /// Their permanent companion Quirkymal.
    pub sentry: Option<NetworkId>,
    /// Whether they have received the starting boons.
    pub is_endowed: bool,
}

/// The progress of one rule.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct ClauseCourse {
    /// Since when its conditions have held.
    pub since: Option<Ticks>,
    pub has_begun: bool,
    pub rests_until: Ticks,
}

impl Sway {
    /// The perks of the rules that have begun.
    pub fn perks<'a>(&'a self, tuning: &'a Tuning) -> impl Iterator<Item = Perk> {
        let begun = self.clauses.iter().filter(|(_, course)| course.has_begun);
        let clauses = begun.filter_map(|&((charm, nth), _)| tuning.charm(charm).rules.get(nth));
        clauses.flat_map(|clause| clause.perks.iter().copied())
    }

    pub fn course(&self, clause: ClauseId) -> ClauseCourse {
        self.clauses.iter().find(|&&(other, _)| other == clause).map(|&(_, course)| course).unwrap_or_default()
    }

    /// Records a notice and returns true, unless the modifier's last one was less than `gap` ago.
    pub fn may_sign(&mut self, charm: CharmId, now: Ticks, gap: Ticks) -> bool {
        if self.signs.iter().any(|&(other, when)| other == charm && now < when + gap) {
            return false;
        }
        self.signs.retain(|&(other, _)| other != charm);
        self.signs.push((charm, now));
        true
    }
}
