//! The state of the rules of a player's modifiers. A player has it only after gaining a rule or using a shrine.

use super::macros::components;
use crate::common::{Condition, ModifierId, Perk, Tuning};
use crate::grid::{Ticks, Tile};
use crate::protocol::NetworkId;

components! { RuleState }

/// A modifier, and the index of one of its rules.
pub type RuleId = (ModifierId, usize);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RuleState {
    /// The rules whose conditions hold, or that are cooling down.
    pub rules_in_progress: Vec<(RuleId, RuleProgress)>,
    /// What happened to the player in the last tick.
    pub recent_events: Vec<Condition>,
    /// When the player was last told that each modifier acted.
    pub last_notices: Vec<(ModifierId, Ticks)>,
    /// The shrines that they have used, each with its leg.
    pub used_shrines: Vec<(usize, Tile)>,
    /// Their permanent companion Quirkymal.
    pub companion: Option<NetworkId>,
    /// Whether they have received the starting boons.
    pub has_starting_boons: bool,
}

/// The progress of one rule.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RuleProgress {
    /// Since when its conditions have held.
    pub since: Option<Ticks>,
    pub has_begun: bool,
    pub rests_until: Ticks,
}

impl RuleState {
    /// The perks of the rules that have begun.
    pub fn perks<'a>(&'a self, tuning: &'a Tuning) -> impl Iterator<Item = Perk> {
        let begun = self.rules_in_progress.iter().filter(|(_, progress)| progress.has_begun);
        let rules = begun.filter_map(|&((modifier, nth), _)| tuning.modifier(modifier).rules.get(nth));
        rules.flat_map(|rule| rule.perks.iter().copied())
    }

    pub fn progress(&self, rule: RuleId) -> RuleProgress {
        self.rules_in_progress
            .iter()
            .find(|&&(other, _)| other == rule)
            .map(|&(_, progress)| progress)
            .unwrap_or_default()
    }

    /// Records a notice and returns true, unless the modifier's last one was less than `gap` ago.
    pub fn may_notify(&mut self, modifier: ModifierId, now: Ticks, gap: Ticks) -> bool {
        if self.last_notices.iter().any(|&(other, when)| other == modifier && now < when + gap) {
            return false;
        }
        self.last_notices.retain(|&(other, _)| other != modifier);
        self.last_notices.push((modifier, now));
        true
    }
}
