//! A level's switches by name: its props, its named enemies and its flags, each with its place in the file.

use std::collections::BTreeMap;

use super::{Enemy, Plan, Prop, PropKind};
use crate::common::RuleLocations;
use crate::parse::{ValuePath, closest, with_article};

/// A suggestion is sought among this many names on each side in the alphabet, which keeps a large level fast.
const NEIGHBOURS: usize = 200;
/// When none is close, this many names are listed.
const LISTED: usize = 8;
/// In characters.
pub const MAX_NAME: usize = 64;

#[derive(Clone, Copy)]
pub enum Thing<'a> {
    Prop(&'a Prop),
    Enemy(&'a Enemy),
    Flag,
}

pub struct Named<'a> {
    pub name: &'a str,
    pub thing: Thing<'a>,
    /// Both are 0 for a flag.
    pub leg: usize,
    pub chunk: usize,
    pub place: ValuePath,
}

impl Named<'_> {
    pub fn kind(&self) -> Option<PropKind> {
        if let Thing::Prop(prop) = self.thing { Some(prop.kind()) } else { None }
    }

    pub fn is(&self, kind: PropKind) -> bool {
        self.kind() == Some(kind)
    }

    pub fn starts_on(&self) -> bool {
        match self.thing {
            Thing::Prop(prop) => prop.starts_on(),
            Thing::Enemy(enemy) => !enemy.absent,
            Thing::Flag => false,
        }
    }

    /// As in "lever".
    pub fn noun(&self) -> String {
        match self.thing {
            Thing::Prop(prop) => format!("{:?}", prop.kind()).to_lowercase(),
            Thing::Enemy(_) => "enemy".to_owned(),
            Thing::Flag => "flag".to_owned(),
        }
    }

    /// As in "a lever".
    pub fn one(&self) -> String {
        with_article(&self.noun())
    }

    pub fn place_of_name(&self) -> ValuePath {
        if matches!(self.thing, Thing::Flag) { self.place.clone() } else { self.place.field("name") }
    }
}

pub struct Names<'a> {
    /// With any repeats.
    pub all: Vec<Named<'a>>,
    /// The index of the first of each name.
    by_name: BTreeMap<&'a str, usize>,
}

impl<'a> Names<'a> {
    pub fn of(plan: &'a Plan) -> Self {
        let mut all = Vec::new();
        for leg in plan.all_legs() {
            for (index, chunk) in leg.chunks.iter().enumerate() {
                let mut add = |name: &'a str, thing, list, nth| {
                    let place = leg.place().field("chunks").item(index).field(list).item(nth);
                    all.push(Named { name, thing, leg: leg.index, chunk: index, place });
                };
                for (nth, prop) in chunk.props.iter().enumerate() {
                    add(prop.name(), Thing::Prop(prop), "props", nth);
                }
                for (nth, enemy) in chunk.enemies.iter().enumerate() {
                    if let Some(name) = &enemy.name {
                        add(name, Thing::Enemy(enemy), "enemies", nth);
                    }
                }
            }
        }
        for (nth, name) in plan.flags.iter().enumerate() {
            all.push(Named { name, thing: Thing::Flag, leg: 0, chunk: 0, place: ValuePath::top("flags").item(nth) });
        }
        let mut by_name = BTreeMap::new();
        for (index, named) in all.iter().enumerate() {
            by_name.entry(named.name).or_insert(index);
        }
        Self { all, by_name }
    }

    pub fn index_of(&self, name: &str) -> Option<usize> {
        self.by_name.get(name).copied()
    }

    pub fn get(&self, name: &str) -> Option<&Named<'a>> {
        self.index_of(name).map(|index| &self.all[index])
    }

    /// The name that `written` most likely stands for, among those that fit.
    pub fn closest(&self, written: &'a str, fits: fn(&Named) -> bool) -> Option<&'a str> {
        closest(written, self.around(written, fits))
    }

    /// A few names that fit, as in "`a`, `b`". `None` if there are none.
    pub fn examples(&self, written: &'a str, fits: fn(&Named) -> bool) -> Option<String> {
        let mut names = self.around(written, fits);
        let more = if names.len() > LISTED { ", ..." } else { "" };
        names.truncate(LISTED);
        (!names.is_empty()).then(|| format!("`{}`{more}", names.join("`, `")))
    }

    fn around(&self, written: &'a str, fits: fn(&Named) -> bool) -> Vec<&'a str> {
        let first = self.by_name.range(..written).rev().take(NEIGHBOURS).last().map_or(written, |(name, _)| *name);
        let near = self.by_name.range(first..).take(2 * NEIGHBOURS);
        near.filter(|&(name, &index)| name.len() <= 4 * MAX_NAME && fits(&self.all[index]))
            .map(|(name, _)| *name)
            .collect()
    }
}

/// The level's rules, and then what its own items and boons do.
pub fn rule_texts(plan: &Plan) -> Vec<RuleLocations<'_>> {
    let of_tuning = RuleLocations::of_tuning(&ValuePath::top("tuning"), &plan.tuning.items, &plan.tuning.boons);
    RuleLocations::of_rules(&ValuePath::default(), &plan.rules).chain(of_tuning).collect()
}
