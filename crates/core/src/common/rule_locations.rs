//! The conditions and effects of a file, each with its place, for the checks that point at them.

use super::{Condition, Effect, Modifier, Rule};
use crate::parse::{Finding, ValuePath};

/// A rule as it is written. A modifier's `now` counts as a rule with no conditions.
pub struct RuleLocations<'a> {
    pub place: ValuePath,
    pub when: &'a [Condition],
    /// Each list of effects, with the name of its field.
    lists: [(&'static str, &'a [Effect]); 2],
}

impl<'a> RuleLocations<'a> {
    /// The `rules` of whatever is at `place`.
    pub fn of_rules(place: &ValuePath, rules: &'a [Rule]) -> impl Iterator<Item = Self> + use<'a> {
        let place = place.field("rules");
        rules.iter().enumerate().map(move |(index, rule)| Self {
            place: place.item(index),
            when: &rule.when,
            lists: [("then", &rule.then), ("finally", &rule.finally)],
        })
    }

    /// All that the items and boons of the tuning at `place` do.
    pub fn of_tuning(place: &ValuePath, items: &'a [Modifier], boons: &'a [Modifier]) -> Vec<Self> {
        let mut texts = Vec::new();
        for (list, modifiers) in [("items", items), ("boons", boons)] {
            for (index, modifier) in modifiers.iter().enumerate() {
                let place = place.field(list).item(index);
                texts.extend(Self::of_rules(&place, &modifier.rules));
                texts.push(Self { place, when: &[], lists: [("now", &modifier.now), ("now", &[])] });
            }
        }
        texts
    }

    pub fn effects(&self) -> impl Iterator<Item = &'a Effect> + use<'a> {
        self.lists.into_iter().flat_map(|(_, effects)| effects)
    }

    pub fn placed_effects(&self) -> impl Iterator<Item = (ValuePath, &'a Effect)> {
        self.lists.into_iter().flat_map(move |(field, effects)| {
            effects.iter().enumerate().map(move |(index, effect)| (self.place.field(field).item(index), effect))
        })
    }

    pub fn placed_conditions(&self) -> impl Iterator<Item = (ValuePath, &'a Condition)> {
        self.when.iter().enumerate().map(|(index, condition)| (self.place.field("when").item(index), condition))
    }
}

/// Refuses, in a tuning file, the words that only a level can use.
pub(super) fn level_only_words(items: &[Modifier], boons: &[Modifier]) -> Vec<Finding> {
    const FIX: &str = "move this item or boon into the level's own `tuning`";
    const NAMES_A_SWITCH: &str = "this names a switch, and only a level has switches";
    let mut findings = Vec::new();
    for text in RuleLocations::of_tuning(&ValuePath::default(), items, boons) {
        let conditions = text.placed_conditions().filter(|(_, condition)| condition.switch().is_some());
        let effects = text.placed_effects().filter_map(|(place, effect)| match effect {
            Effect::Checkpoint => Some((place, "`Checkpoint` is only for a level, and a night has none")),
            _ => (!effect.switches().is_empty()).then_some((place, NAMES_A_SWITCH)),
        });
        let misplaced = conditions.map(|(place, _)| (place, NAMES_A_SWITCH)).chain(effects);
        let room = Finding::MAX - findings.len();
        findings.extend(misplaced.take(room).map(|(place, cause)| Finding::error(place, cause).fix(FIX)));
    }
    findings
}
