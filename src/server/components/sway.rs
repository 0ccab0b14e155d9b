//! The state of a player's charms' rules. Only one who has had such a charm, or dealt with a shrine, has any.

use serde::{Deserialize, Serialize};

use super::storage::components;
use crate::grid::{Ticks, Tile};
use crate::protocol::NetworkId;
use crate::rules::{CharmId, Moment, Perk, Tuning};

components! { Sway }

/// A charm, and one of its rules.
pub type ClauseId = (CharmId, usize);

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Sway {
    /// Those rules that are not at rest.
    pub clauses: Vec<(ClauseId, ClauseCourse)>,
    /// What befell the player in the last tick.
    pub lately: Vec<Moment>,
    /// When each charm last gave a sign.
    pub signs: Vec<(CharmId, Ticks)>,
    /// The shrines that they have dealt with, each with its leg.
    pub bargains: Vec<(usize, Tile)>,
    /// The Quirkymal that stays with them.
    pub sentry: Option<NetworkId>,
    /// Whether they have had what every player is given.
    pub is_endowed: bool,
}

/// How far one rule has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct ClauseCourse {
    /// Since when its moment has lasted.
    pub since: Option<Ticks>,
    pub has_begun: bool,
    pub rests_until: Ticks,
}

impl Sway {
    /// Those of the rules that have begun.
    pub fn perks<'a>(&'a self, tuning: &'a Tuning) -> impl Iterator<Item = Perk> {
        let begun = self.clauses.iter().filter(|(_, course)| course.has_begun);
        let clauses = begun.filter_map(|&((charm, nth), _)| tuning.charm(charm).rules.get(nth));
        clauses.flat_map(|clause| clause.perks.iter().copied())
    }

    pub fn course(&self, clause: ClauseId) -> ClauseCourse {
        self.clauses.iter().find(|&&(other, _)| other == clause).map(|&(_, course)| course).unwrap_or_default()
    }

    /// Notes a sign, unless the charm's last was less than `gap` ago.
    pub fn may_sign(&mut self, charm: CharmId, now: Ticks, gap: Ticks) -> bool {
        if self.signs.iter().any(|&(other, when)| other == charm && now < when + gap) {
            return false;
        }
        self.signs.retain(|&(other, _)| other != charm);
        self.signs.push((charm, now));
        true
    }
}
