//! A level's own tuning and variants, and those that a pack gives to all its levels.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Enemy, Plan};
use crate::common::{Content, Difficulty, Tuning, TuningOverrides, Variant};
use crate::parse::{Finding, PathStep, ValuePath, did_you_mean, excerpt, with_article};

const MAX_VARIANTS: usize = 100;

/// What a pack adds to each of its levels.
#[derive(Clone, Debug, Default)]
pub struct SharedContent {
    pub tuning: TuningOverrides,
    pub variants: Vec<Variant>,
}

impl SharedContent {
    /// The plan with this content under its own. Its own variants come first, so paths into its file stay right.
    pub fn added_to<'a>(&self, plan: &'a Plan) -> Cow<'a, Plan> {
        if self.tuning.is_empty() && self.variants.is_empty() {
            return Cow::Borrowed(plan);
        }
        let inherited = self.variants.iter().filter(|variant| plan.variant_index(&variant.name).is_none());
        let variants = plan.variants.iter().chain(inherited).cloned().collect();
        Cow::Owned(Plan { tuning: plan.tuning.over(&self.tuning), variants, ..plan.clone() })
    }

    /// Like [`Self::added_to`], but leaves out the variants that the plan does not place. So a change to one of those
    /// costs no player their best time.
    pub(super) fn merged_into(&self, plan: Plan) -> Plan {
        let Cow::Owned(mut merged) = self.added_to(&plan) else { return plan };
        let placed: BTreeSet<_> = listed_enemies(&plan).filter_map(|enemy| enemy.variant.as_ref()).collect();
        merged.variants.retain(|variant| placed.contains(&variant.name) || plan.variant_index(&variant.name).is_some());
        merged
    }
}

impl Plan {
    /// The items and boons that it may name: those of `base`, with its own laid over them.
    pub fn content<'a>(&self, base: &'a Content) -> Cow<'a, Content> {
        if self.tuning.is_empty() { Cow::Borrowed(base) } else { Cow::Owned(base.changed_by(&self.tuning)) }
    }

    /// The numbers, items and boons that it is played with at a difficulty.
    pub fn tuning_at(&self, difficulty: Difficulty) -> Arc<Tuning> {
        let standard = Tuning::of(difficulty);
        if self.tuning.is_empty() { standard } else { Arc::new(standard.with(&self.tuning)) }
    }

    pub fn variant_index(&self, name: &str) -> Option<usize> {
        self.variants.iter().position(|variant| variant.name == name)
    }
}

fn listed_enemies(plan: &Plan) -> impl Iterator<Item = &Enemy> {
    plan.all_chunks().flat_map(|chunk| &chunk.enemies)
}

/// Checks a level's tuning and variants, and each enemy that names a variant.
pub fn check(plan: &Plan) -> Vec<Finding> {
    let mut findings = check_definitions(&plan.tuning, &plan.variants);
    for leg in plan.all_legs().filter(|_| plan.variants.len() <= MAX_VARIANTS) {
        for (index, chunk) in leg.chunks.iter().enumerate() {
            let faults = chunk.enemies.iter().enumerate().filter_map(|(nth, enemy)| {
                let (cause, fix) = fault_in_use(enemy, plan)?;
                let place = leg.place().field("chunks").item(index).field("enemies").item(nth).field("variant");
                Some(Finding::error(place, cause).fix(fix))
            });
            findings.extend(faults.take(Finding::MAX.saturating_sub(findings.len())));
        }
    }
    findings
}

/// Says so of each finding about an item or a boon that is not in the level's own file, but came from its pack.
pub fn mark_inherited(own: &Plan, findings: &mut [Finding]) {
    for finding in findings {
        let is_inherited = match *finding.at.steps() {
            [PathStep::Field("tuning"), PathStep::Field("items"), PathStep::Item(index), ..] => {
                index >= own.tuning.items.len()
            }
            [PathStep::Field("tuning"), PathStep::Field("boons"), PathStep::Item(index), ..] => {
                index >= own.tuning.boons.len()
            }
            _ => false,
        };
        if is_inherited {
            finding.at = ValuePath::top("name");
            finding.cause = format!("in the `tuning` of this level's pack: {}", finding.cause);
        }
    }
}

/// Checks the fields `tuning` and `variants` of a level or a pack.
pub fn check_definitions(tuning: &TuningOverrides, variants: &[Variant]) -> Vec<Finding> {
    let mut findings =
        if tuning.is_empty() { Vec::new() } else { Tuning::of(Difficulty::Normal).check_changes(tuning) };
    for finding in &mut findings {
        finding.at = ValuePath::top("tuning").join(&finding.at);
    }
    for (index, variant) in variants.iter().enumerate().take(MAX_VARIANTS) {
        let place = ValuePath::top("variants").item(index);
        if variant.name.trim().is_empty() {
            let fix = "give it one, for an enemy's `variant` to call it by";
            findings.push(Finding::error(place.field("name"), "this variant has no name").fix(fix));
        } else if variants[..index].iter().any(|earlier| earlier.name == variant.name) {
            let cause = format!("a second variant named `{}`", excerpt(&variant.name));
            findings.push(Finding::error(place.field("name"), cause).fix("give each variant a name of its own"));
        }
        if variant.kind.definition().level.instead.is_some() {
            let cause = format!("{} cannot be placed, so it has no variants", with_article(&variant.kind.noun()));
            findings.push(Finding::error(place.field("kind"), cause).fix("change its numbers in `tuning`"));
        }
        findings.extend(variant.check_numbers(&place.field("numbers")));
    }
    if variants.len() > MAX_VARIANTS {
        let cause = format!("too many variants: the limit is {MAX_VARIANTS}, with those of the pack");
        findings.push(Finding::error(ValuePath::top("variants").item(MAX_VARIANTS), cause).fix("leave some out"));
    }
    findings
}

/// The cause and the fix, if an enemy names a variant that it cannot be.
fn fault_in_use(enemy: &Enemy, plan: &Plan) -> Option<(String, String)> {
    let name = enemy.variant.as_ref()?;
    let Some(index) = plan.variant_index(name) else {
        let known: Vec<_> = plan.variants.iter().map(|variant| variant.name.as_str()).collect();
        let fix = if known.is_empty() {
            format!("add `variants: [Variant(name: {:?}, kind: {:?})]` to the level", excerpt(name), enemy.kind)
        } else {
            did_you_mean(name, &known)
        };
        return Some((format!("unknown variant `{}`", excerpt(name)), fix));
    };
    let kind = plan.variants[index].kind;
    (kind != enemy.kind).then(|| {
        let cause =
            format!("`{}` is a variant of {kind:?}, and this is {}", excerpt(name), with_article(&enemy.kind.noun()));
        (cause, format!("write `kind: {kind:?}`, or name another variant"))
    })
}
