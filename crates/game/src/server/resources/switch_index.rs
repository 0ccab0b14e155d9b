//! Every switch of a level, found by name or by place. It is built once, and never changes.

use std::collections::{BTreeMap, BTreeSet};

use woodlands_core::common::{Condition, Effect, Ground, Modifier, Rule, Tuning};
use woodlands_core::grid::{Rect, RectIndex, Ticks};
use woodlands_core::level::{Level, Prop, PropKind};
use woodlands_core::parse::printable_lines;

use crate::server::prop_descriptions::props_of;

/// An index into [`SwitchIndex::switches`]: the flags, and then each leg's props and named enemies, in the file's order.
pub type SwitchId = usize;

pub struct Switch {
    pub name: String,
    pub starts_on: bool,
    /// Whether any rule asks if it is seen.
    pub is_watched: bool,
    pub thing: Thing,
    /// Where the level puts it. A flag has neither.
    pub leg: Option<usize>,
    pub bounds: Rect,
}

pub enum Thing {
    Flag,
    /// Its index among the leg's enemies.
    Enemy(usize),
    Prop(PlacedProp),
}

pub struct PlacedProp {
    pub kind: PropKind,
    /// Its id for clients. They are not told of areas.
    pub shown_as: Option<usize>,
    /// A gate's ground while it is closed.
    pub closed: Option<Ground>,
    pub unseen: bool,
    /// Whether its changes show without a lantern: a brazier's by its own light, and a figure's by the moon.
    pub shows_afar: bool,
    pub text: String,
    /// How long a damp brazier takes to catch.
    pub takes: Ticks,
}

impl Switch {
    pub fn prop(&self) -> Option<&PlacedProp> {
        if let Thing::Prop(prop) = &self.thing { Some(prop) } else { None }
    }

    pub fn is_damp(&self) -> bool {
        self.prop().is_some_and(|prop| prop.takes > Ticks(0))
    }

    pub fn is(&self, kind: PropKind) -> bool {
        self.prop().is_some_and(|prop| prop.kind == kind)
    }
}

#[derive(Default)]
pub struct SwitchIndex {
    pub switches: Vec<Switch>,
    /// Whether the game has any switch, level rule or effect on the level. If not, none of their systems run.
    pub is_used: bool,
    /// The switch of each named enemy, by its leg and index.
    pub enemies: BTreeMap<(usize, usize), SwitchId>,
    pub watches_enemies: bool,
    pub legs_with_damp_braziers: BTreeSet<usize>,
    pub props: RectIndex,
    pub watched: RectIndex,
    by_name: BTreeMap<String, SwitchId>,
}

impl SwitchIndex {
    pub fn new(level: &Level, tuning: &Tuning) -> Self {
        let mut switch_index = Self::default();
        for name in &level.plan().flags {
            switch_index.add(name, false, Thing::Flag, None, Rect::default());
        }
        for leg in 0..level.layouts().len() {
            switch_index.add_leg(level, leg);
        }
        let modifiers = || tuning.content.items.iter().chain(&tuning.content.boons).chain(&tuning.gear);
        let rules = level.plan().rules.iter().chain(modifiers().flat_map(|modifier| &modifier.rules));
        for condition in rules.flat_map(|rule| &rule.when) {
            if let Condition::Seen(name) | Condition::Unseen(name) = condition {
                switch_index.watch(name);
            }
        }
        switch_index.is_used =
            !switch_index.switches.is_empty() || !level.plan().rules.is_empty() || modifiers().any(acts_on_level);
        switch_index
    }

    pub fn named(&self, name: &str) -> Option<SwitchId> {
        self.by_name.get(name).copied()
    }

    fn add_leg(&mut self, level: &Level, leg: usize) {
        let mut shown = 0..;
        for (prop, info) in props_of(level, leg) {
            let placed = PlacedProp {
                kind: info.kind,
                shown_as: if info.kind == PropKind::Area { None } else { shown.next() },
                closed: info.closed_ground(),
                unseen: info.unseen,
                shows_afar: info.is_moonlit || info.kind == PropKind::Brazier,
                takes: prop.takes(),
                text: if let Prop::Note { text, .. } = prop { printable_lines(text) } else { String::new() },
            };
            let id = self.add(prop.name(), info.is_on, Thing::Prop(placed), Some(leg), info.bounds);
            self.props.insert(leg, info.bounds, id);
            self.legs_with_damp_braziers.extend(info.is_damp.then_some(leg));
        }
        for (index, placed) in level.layouts()[leg].enemies.iter().enumerate() {
            let enemy = &placed.enemy;
            if enemy.name.is_some() || enemy.absent {
                let name = enemy.name.as_deref().unwrap_or_default();
                let id = self.add(name, !enemy.absent, Thing::Enemy(index), Some(leg), Rect::around(enemy.at, 0));
                self.enemies.insert((leg, index), id);
            }
        }
    }

    fn add(&mut self, name: &str, starts_on: bool, thing: Thing, leg: Option<usize>, bounds: Rect) -> SwitchId {
        let id = self.switches.len();
        self.by_name.entry(name.to_owned()).or_insert(id);
        self.switches.push(Switch { name: name.to_owned(), starts_on, is_watched: false, thing, leg, bounds });
        id
    }

    fn watch(&mut self, name: &str) {
        let Some(id) = self.named(name) else { return };
        let switch = &mut self.switches[id];
        if let Some(leg) = switch.leg.filter(|_| !switch.is_watched) {
            switch.is_watched = true;
            self.watches_enemies |= matches!(switch.thing, Thing::Enemy(_));
            self.watched.insert(leg, switch.bounds, id);
        }
    }
}

fn acts_on_level(modifier: &Modifier) -> bool {
    let of_rules = modifier.rules.iter().flat_map(|Rule { then, finally, .. }| then.iter().chain(finally));
    modifier.now.iter().chain(of_rules).any(Effect::is_on_level)
}
