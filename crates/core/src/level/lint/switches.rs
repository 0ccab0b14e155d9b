//! Warns about props and rules that can never do what they are for.

use std::collections::BTreeMap;

use super::possibilities::{Fact, Possibilities};
use crate::common::{Condition, Effect, Ground, RuleLocations};
use crate::grid::BitGrid;
use crate::level::PropKind;
use crate::level::layout::PartialLayout;
use crate::level::switch_names::{Named, Names, Thing};
use crate::parse::{Finding, excerpt};

/// The pairs of conditions that never hold together.
static OPPOSITES: [(Condition, Condition); 6] = [
    (Condition::Lit, Condition::Dark),
    (Condition::Still, Condition::Walking),
    (Condition::Still, Condition::Sprinting),
    (Condition::Covered, Condition::Uncovered),
    (Condition::Hiding, Condition::InTheOpen),
    (Condition::EmptyHanded, Condition::Carrying),
];

pub struct SwitchLint<'a> {
    pub names: &'a Names<'a>,
    pub rules: &'a [RuleLocations<'a>],
    pub layouts: &'a [PartialLayout],
    pub possible: &'a Possibilities<'a>,
}

/// How the rules mention a switch.
#[derive(Clone, Copy, Default)]
struct Mentions {
    is_read: bool,
    is_turned_on: bool,
    is_turned_off: bool,
}

impl SwitchLint<'_> {
    pub fn warnings(&self) -> Vec<Finding> {
        let mentions = self.mentions();
        // A repeated name has an error already.
        let firsts =
            self.names.all.iter().enumerate().filter(|&(index, it)| self.names.index_of(it.name) == Some(index));
        let switches = firsts.filter_map(|(index, named)| self.idle_switch(index, named, mentions[index]));
        let rules = self.rules.iter().enumerate().filter_map(|(index, rule)| self.idle_rule(index, rule, &mentions));
        switches.chain(rules).chain(self.gates()).chain(self.howls()).take(Finding::MAX).collect()
    }

    fn mentions(&self) -> Vec<Mentions> {
        let mut all = vec![Mentions::default(); self.names.all.len()];
        let indices = |names: Vec<&str>| -> Vec<_> { names.iter().filter_map(|it| self.names.index_of(it)).collect() };
        for switch in indices(self.rules.iter().flat_map(|rule| rule.when).filter_map(Condition::switch).collect()) {
            all[switch].is_read = true;
        }
        for effect in self.rules.iter().flat_map(RuleLocations::effects) {
            let switches = indices(effect.switches());
            // Every answer needs a flag, even one that changes nothing.
            let is_choice = matches!(effect, Effect::Ask(..)) && switches.iter().any(|&it| all[it].is_read);
            for switch in switches {
                all[switch].is_read |=
                    is_choice || matches!(effect, Effect::Send(..) | Effect::Sound(..) | Effect::Teleport(_));
                all[switch].is_turned_on |= matches!(effect, Effect::TurnOn(_) | Effect::Ask(..));
                all[switch].is_turned_off |= matches!(effect, Effect::TurnOff(_));
            }
        }
        all
    }

    fn idle_switch(&self, index: usize, named: &Named, mentions: Mentions) -> Option<Finding> {
        let name = excerpt(named.name);
        let noun = named.noun();
        let never_on = !self.possible.can(index, Fact::On);
        let turn_on = if mentions.is_turned_on {
            "the rules that turn it on can never begin".to_owned()
        } else {
            format!("add a rule with `then: [TurnOn({name:?})]`")
        };
        let (cause, fix) = match (named.thing, named.kind()) {
            (_, Some(PropKind::Gate)) => never_on.then(|| (format!("nothing opens the gate `{name}`"), turn_on))?,
            (Thing::Enemy(_), _) | (_, Some(PropKind::Figure)) => {
                never_on.then(|| (format!("the {noun} `{name}` never appears"), turn_on))?
            }
            // A brazier gives light and a note is there to be read, with no rule.
            (_, None | Some(PropKind::Lever | PropKind::Plate | PropKind::Area)) if !mentions.is_read => {
                (format!("nothing reads the {noun} `{name}`"), format!("add a rule with `when: [On({name:?})]`"))
            }
            // A rule may light a brazier that is only there to be seen.
            (Thing::Prop(_), Some(kind)) if kind != PropKind::Area && !self.possible.can(index, Fact::Reached) => {
                let is_scenery = kind == PropKind::Brazier && self.possible.can(index, Fact::On);
                let fix = "open a way to it with `.`, or with a gate that can be opened from outside".to_owned();
                (!is_scenery).then(|| (format!("the {noun} `{name}` cannot be walked to"), fix))?
            }
            _ => return None,
        };
        Some(Finding::warning(named.place.clone(), cause).fix(fix))
    }

    fn idle_rule(&self, index: usize, rule: &RuleLocations, mentions: &[Mentions]) -> Option<Finding> {
        if let Some(nth) = contradiction(rule.when) {
            let cause = "this rule can never begin: this condition contradicts an earlier one";
            let fix = "all the conditions must hold at once; for one or the other, write two rules";
            return Some(Finding::warning(rule.place.field("when").item(nth), cause).fix(fix));
        }
        let needs = rule.placed_conditions().filter_map(|(place, it)| Some((place, self.possible.need(it)?)));
        let mut unmet = needs.filter(|&(_, (switch, fact))| !self.possible.can(switch, fact));
        let (place, (switch, fact)) = (!self.possible.can_begin(index)).then(|| unmet.next())??;
        let named = &self.names.all[switch];
        let name = excerpt(named.name);
        let is_worked = named.kind().is_some_and(|kind| !matches!(kind, PropKind::Gate | PropKind::Figure));
        let (state, is_set, word) = match fact {
            Fact::Off => ("off", mentions[switch].is_turned_off, "TurnOff"),
            _ => ("on", mentions[switch].is_turned_on, "TurnOn"),
        };
        let (why, fix) = if is_worked && fact != Fact::Off && !self.possible.can(switch, Fact::Reached) {
            (format!("nobody can get to `{name}`"), "open a way to it that does not depend on this rule".to_owned())
        } else if is_set {
            (format!("`{name}` is never {state}"), format!("the rules that turn it {state} can never begin either"))
        } else {
            (format!("`{name}` is never {state}"), format!("add a rule with `then: [{word}({name:?})]`"))
        };
        Some(Finding::warning(place, format!("this rule can never begin: {why}")).fix(fix))
    }

    /// Gates that lie on each other, or on nothing that could be walked.
    fn gates(&self) -> impl Iterator<Item = Finding> {
        let mut covered: Vec<Option<BitGrid>> = vec![None; self.layouts.len()];
        self.names.all.iter().filter(|named| named.is(PropKind::Gate)).filter_map(move |gate| {
            let terrain = &self.layouts[gate.leg].terrain;
            let bounds = self.possible.bounds_of(gate);
            let covered = covered[gate.leg].get_or_insert_with(|| BitGrid::new(terrain.bounds()));
            let overlaps = bounds.tiles().any(|tile| covered.contains(tile));
            bounds.tiles().for_each(|tile| covered.insert(tile));
            let (cause, fix) = if overlaps {
                ("this gate shares a tile with another", "keep one gate there, and give its rule more conditions")
            } else if bounds.area() > 0 && !bounds.tiles().any(|tile| terrain.is_walkable(tile)) {
                ("this gate is solid even when it is open", "write the rows as they are with the gate open")
            } else {
                return None;
            };
            Some(Finding::warning(gate.place.clone(), cause).fix(fix))
        })
    }

    fn howls(&self) -> Option<Finding> {
        let mut effects = self.rules.iter().flat_map(RuleLocations::placed_effects);
        let (place, _) = effects.find(|(_, effect)| matches!(effect, Effect::Howl(_)))?;
        let mut terrains = self.layouts.iter().map(|layout| &layout.terrain);
        let has_log = terrains.any(|terrain| terrain.bounds().tiles().any(|tile| terrain.ground(tile) == Ground::Log));
        let cause = "this howl never comes: it waits for a hollow log to be near, and the level has none";
        (!has_log).then(|| Finding::warning(place, cause).fix("put an `o` beside the trail"))
    }
}

/// The index of the first condition that cannot hold together with an earlier one.
fn contradiction(when: &[Condition]) -> Option<usize> {
    // Each condition claims that one fact is true or false. A fact is a name or a pair of opposites, and a number.
    let mut claims = BTreeMap::new();
    when.iter().position(|condition| {
        let named = match condition {
            Condition::On(name) | Condition::In(name) | Condition::AllIn(name) => Some(((name.as_str(), 0), true)),
            Condition::Off(name) => Some(((name.as_str(), 0), false)),
            Condition::Seen(name) => Some(((name.as_str(), 1), true)),
            Condition::Unseen(name) => Some(((name.as_str(), 1), false)),
            _ => None,
        };
        let pairs = (2..).zip(&OPPOSITES).filter(|(_, (one, other))| condition == one || condition == other);
        let mut made = pairs.map(|(fact, (one, _))| (("", fact), condition == one)).chain(named);
        made.any(|(fact, is_true)| *claims.entry(fact).or_insert(is_true) != is_true)
    })
}
