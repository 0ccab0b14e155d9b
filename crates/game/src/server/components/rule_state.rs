//! The state of the rules of a player's modifiers. A player has it only after gaining a rule or using a shrine.

use woodlands_core::common::{Condition, ModifierId, Perk, Rule, Tuning};
use woodlands_core::grid::{Ticks, Tile};

use super::macros::components;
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
    /// The level's rules that have begun for them and have perks.
    pub level_rules: Vec<usize>,
}

/// The progress of one rule.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RuleProgress {
    /// Since when its conditions have held.
    pub since: Option<Ticks>,
    pub has_begun: bool,
    pub rests_until: Ticks,
}

#[derive(Clone, Copy)]
pub enum RuleStep {
    Begin,
    End,
}

impl RuleProgress {
    /// A rule that begins only once rests until then.
    const NEVER: Ticks = Ticks(u32::MAX);

    /// The progress one tick on, and whether the rule begins or ends in that tick.
    pub fn advance(
        self,
        rule: &Rule,
        holds: bool,
        now: Ticks,
        can_pay: impl FnOnce() -> bool,
    ) -> (Self, Option<RuleStep>) {
        if !holds || self.rests_until == Self::NEVER && !self.has_begun {
            return (
                Self { rests_until: self.rests_until, ..Self::default() },
                self.has_begun.then_some(RuleStep::End),
            );
        }
        let waiting = Self { since: self.since.or(Some(now)), ..self };
        if waiting.due_at(rule).is_none_or(|due| now < due) || !can_pay() {
            return (waiting, None);
        }
        let rests_until = if rule.once { Self::NEVER } else { now + rule.rest };
        (Self { since: Some(now), has_begun: true, rests_until }, Some(RuleStep::Begin))
    }

    /// When the rule will begin, or begin again, if its conditions go on holding.
    pub fn due_at(self, rule: &Rule) -> Option<Ticks> {
        let due = self.rests_until.max(self.since? + rule.after);
        (due != Self::NEVER && (rule.repeats || !self.has_begun)).then_some(due)
    }

    pub fn delay(&mut self, by: Ticks) {
        self.since = self.since.map(|since| since + by);
        if self.rests_until > Ticks(0) {
            self.rests_until += by;
        }
    }
}

impl RuleState {
    /// The perks of the rules that have begun.
    pub fn perks<'a>(&'a self, tuning: &'a Tuning, of_level: &'a [Rule]) -> impl Iterator<Item = Perk> {
        let begun = self.rules_in_progress.iter().filter(|(_, progress)| progress.has_begun);
        let rules = begun.filter_map(|&((modifier, nth), _)| tuning.modifier(modifier).rules.get(nth));
        rules
            .chain(self.level_rules.iter().filter_map(|&index| of_level.get(index)))
            .flat_map(|rule| rule.perks.iter().copied())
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
