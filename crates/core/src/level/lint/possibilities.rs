//! Works out what can ever happen in a level: where players can walk, which switches can change, and which rules can
//! begin. Each of these can enable the others, so they grow together, and each fact is handled once.
//!
//! It ignores order and timing. So what it finds impossible is impossible, but not the other way round.

use std::collections::{BTreeSet, VecDeque};

use crate::common::{Condition, Effect, Ground, RuleLocations};
use crate::grid::{BitGrid, Direction, Rect, Tile};
use crate::level::PropKind;
use crate::level::layout::PartialLayout;
use crate::level::switch_names::{Named, Names, Thing};

const SIDES: [Direction; 4] = [Direction::N, Direction::E, Direction::S, Direction::W];

/// What can become true of a switch.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fact {
    On,
    Off,
    /// A player can work it or stand in it.
    Reached,
}

enum Discovery {
    Tile(usize, Tile),
    Fact(usize, Fact),
    Rule(usize),
}

struct LegState {
    walked: BitGrid,
    /// The tiles of the gates that nothing is known to open.
    closed: BitGrid,
    /// The tiles from which props are reached, as a quick test before `triggers`.
    has_trigger: BitGrid,
    triggers: BTreeSet<(Tile, usize)>,
}

pub struct Possibilities<'a> {
    names: &'a Names<'a>,
    layouts: &'a [PartialLayout],
    legs: Vec<LegState>,
    /// For each switch and each `Fact`: whether it can hold, and the rules that wait for it.
    facts: Vec<[(bool, Vec<usize>); 3]>,
    /// For each rule, how many of its conditions are not known to be possible.
    unmet: Vec<usize>,
    queue: VecDeque<Discovery>,
}

impl<'a> Possibilities<'a> {
    /// `reach` is how many tiles away a prop can be worked.
    pub fn of(names: &'a Names<'a>, rules: &[RuleLocations], layouts: &'a [PartialLayout], reach: i32) -> Self {
        let leg = |layout: &PartialLayout| {
            let empty = BitGrid::new(layout.terrain.bounds());
            LegState { walked: empty.clone(), closed: empty.clone(), has_trigger: empty, triggers: BTreeSet::new() }
        };
        let facts = names.all.iter().map(|_| Default::default()).collect();
        let legs = layouts.iter().map(leg).collect();
        let mut found = Self { names, layouts, legs, facts, unmet: Vec::new(), queue: VecDeque::new() };
        for rule in rules.iter().as_slice() {
            found.add_rule(rule);
        }
        let gives_items =
            rules.iter().flat_map(RuleLocations::effects).any(|it| matches!(it, Effect::Give(_) | Effect::Throw(_)));
        let has_weights = gives_items || layouts.iter().any(|it| !it.items.is_empty() || !it.enemies.is_empty());
        for (index, named) in names.all.iter().enumerate() {
            found.add_switch(index, named, reach, has_weights);
        }
        for (leg, layout) in layouts.iter().enumerate() {
            match &layout.trail {
                Some(trail) => found.walk(leg, trail.nodes()[0]),
                // With no trail there is an error already, and nothing to be known about walking.
                None => found.reach_everything(leg),
            }
        }
        while let Some(discovery) = found.queue.pop_front() {
            match discovery {
                Discovery::Tile(leg, tile) => found.spread_from(leg, tile),
                Discovery::Fact(switch, fact) => found.follow(switch, fact),
                Discovery::Rule(rule) => rules[rule].effects().for_each(|effect| found.apply(effect)),
            }
        }
        found
    }

    /// Every tile of a leg that a player can come to. The walk stops at a goal.
    pub fn walked(&self, leg: usize) -> &BitGrid {
        &self.legs[leg].walked
    }

    pub fn is_always_closed(&self, leg: usize, tile: Tile) -> bool {
        self.legs[leg].closed.contains(tile)
    }

    pub fn can(&self, switch: usize, fact: Fact) -> bool {
        self.facts[switch][fact as usize].0
    }

    pub fn can_begin(&self, rule: usize) -> bool {
        self.unmet[rule] == 0
    }

    /// The switch that a condition is about, and what must be possible for it. A name that is wrong has an error.
    pub fn need(&self, condition: &Condition) -> Option<(usize, Fact)> {
        let switch = self.names.index_of(condition.switch()?)?;
        let kind = self.names.all[switch].kind();
        let is_worked = matches!(kind, Some(PropKind::Brazier | PropKind::Lever | PropKind::Note));
        match condition {
            Condition::On(_) => Some((switch, Fact::On)),
            Condition::Off(_) => Some((switch, Fact::Off)),
            Condition::In(_) | Condition::AllIn(_) if kind == Some(PropKind::Area) => Some((switch, Fact::Reached)),
            Condition::Used(_) if is_worked => Some((switch, Fact::Reached)),
            _ => None,
        }
    }

    /// The tiles of a prop, in its leg.
    pub fn bounds_of(&self, named: &Named) -> Rect {
        let Thing::Prop(prop) = named.thing else { return Rect::default() };
        prop.bounds_in(self.layouts[named.leg].regions[named.chunk].bounds)
    }

    fn add_rule(&mut self, rule: &RuleLocations) {
        let index = self.unmet.len();
        let needs: Vec<_> = rule.when.iter().filter_map(|condition| self.need(condition)).collect();
        self.unmet.push(needs.len());
        self.queue.extend(needs.is_empty().then_some(Discovery::Rule(index)));
        for (switch, fact) in needs {
            self.facts[switch][fact as usize].1.push(index);
        }
    }

    fn add_switch(&mut self, index: usize, named: &Named, reach: i32, has_weights: bool) {
        self.learn(index, if named.starts_on() { Fact::On } else { Fact::Off });
        let bounds = self.bounds_of(named);
        let is_near = |tile: &Tile| {
            (tile.col - bounds.corner.col).pow(2) + (tile.row - bounds.corner.row).pow(2) <= (reach + 1).pow(2)
        };
        let from: Vec<Tile> = match named.kind() {
            _ if bounds.area() == 0 => Vec::new(),
            Some(PropKind::Area | PropKind::Plate) => bounds.tiles().collect(),
            Some(PropKind::Gate | PropKind::Figure) | None => Vec::new(),
            Some(_) => Rect::around(bounds.corner, reach).tiles().filter(is_near).collect(),
        };
        let leg = &mut self.legs[named.leg];
        for tile in from {
            leg.has_trigger.insert(tile);
            leg.triggers.insert((tile, index));
        }
        if named.is(PropKind::Gate) && !named.starts_on() {
            bounds.tiles().for_each(|tile| leg.closed.insert(tile));
        }
        // A thrown thing or a creature can get where a player cannot, and a prop off the map has an error.
        if named.is(PropKind::Plate) && has_weights || named.kind().is_some() && bounds.area() == 0 {
            self.learn(index, Fact::Reached);
        }
        // A creature can die or leave, and a weight can be taken away.
        if matches!(named.thing, Thing::Enemy(_)) || named.is(PropKind::Plate) || named.is(PropKind::Area) {
            self.learn(index, Fact::Off);
        }
    }

    fn reach_everything(&mut self, leg: usize) {
        for (_, switch) in std::mem::take(&mut self.legs[leg].triggers) {
            self.learn(switch, Fact::Reached);
        }
    }

    fn learn(&mut self, switch: usize, fact: Fact) {
        if !std::mem::replace(&mut self.facts[switch][fact as usize].0, true) {
            self.queue.push_back(Discovery::Fact(switch, fact));
        }
    }

    fn walk(&mut self, leg: usize, tile: Tile) {
        self.legs[leg].walked.insert(tile);
        self.queue.push_back(Discovery::Tile(leg, tile));
    }

    fn is_new_ground(&self, leg: usize, tile: Tile) -> bool {
        let LegState { walked, closed, .. } = &self.legs[leg];
        self.layouts[leg].terrain.is_walkable(tile) && !walked.contains(tile) && !closed.contains(tile)
    }

    fn spread_from(&mut self, leg: usize, tile: Tile) {
        if self.legs[leg].has_trigger.contains(tile) {
            let props: Vec<_> = self.legs[leg].triggers.range((tile, 0)..=(tile, usize::MAX)).copied().collect();
            for (_, switch) in props {
                self.learn(switch, Fact::Reached);
            }
        }
        for next in SIDES.map(|way| tile.step(way)) {
            if self.layouts[leg].terrain.ground(tile) != Ground::Goal && self.is_new_ground(leg, next) {
                self.walk(leg, next);
            }
        }
    }

    fn follow(&mut self, switch: usize, fact: Fact) {
        for rule in std::mem::take(&mut self.facts[switch][fact as usize].1) {
            self.unmet[rule] -= 1;
            self.queue.extend((self.unmet[rule] == 0).then_some(Discovery::Rule(rule)));
        }
        let named = &self.names.all[switch];
        match (fact, named.kind()) {
            (Fact::On, Some(PropKind::Gate)) => self.open(named.leg, self.bounds_of(named)),
            (Fact::Reached, Some(PropKind::Gate | PropKind::Figure)) => {}
            (Fact::Reached, Some(PropKind::Lever)) => {
                self.learn(switch, Fact::On);
                self.learn(switch, Fact::Off);
            }
            (Fact::Reached, _) => self.learn(switch, Fact::On),
            _ => {}
        }
    }

    fn open(&mut self, leg: usize, gate: Rect) {
        for tile in gate.tiles() {
            self.legs[leg].closed.remove(tile);
            if self.is_new_ground(leg, tile) && SIDES.iter().any(|&way| self.legs[leg].walked.contains(tile.step(way)))
            {
                self.walk(leg, tile);
            }
        }
    }

    fn land_in(&mut self, area: &str) {
        let Some(named) = self.names.get(area) else { return };
        for tile in self.bounds_of(named).tiles() {
            if self.is_new_ground(named.leg, tile) {
                self.walk(named.leg, tile);
            }
        }
    }

    fn apply(&mut self, effect: &Effect) {
        let fact = match effect {
            Effect::TurnOn(_) | Effect::Ask(..) => Fact::On,
            Effect::TurnOff(_) => Fact::Off,
            Effect::Teleport(area) => return self.land_in(area),
            _ => return,
        };
        for name in effect.switches() {
            if let Some(switch) = self.names.index_of(name) {
                self.learn(switch, fact);
            }
        }
    }
}
