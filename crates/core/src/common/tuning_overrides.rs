//! Values that override a tuning. They come from a `--tuning` file, a level, a difficulty or a host.

use std::collections::BTreeSet;
use std::fmt;

use serde::de::{DeserializeSeed, IgnoredAny, MapAccess, Visitor};
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::tuning_changes::NumberChanges;
use super::tuning_schema::{SCHEMA, Section};
use super::tuning_value::TuningValue;
use super::{Loadout, Modifier};
use crate::parse::name_key;

/// Unknown names are ignored here. The RON reader reports them in a user's file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TuningOverrides {
    pub numbers: NumberChanges,
    pub items: Vec<Modifier>,
    pub boons: Vec<Modifier>,
    /// The names of the built-in items and boons to leave out.
    pub without: Vec<String>,
    /// Only a host sends this.
    pub loadout: Option<(Loadout, Vec<Modifier>)>,
}

impl TuningOverrides {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// These changes, and those of `base` to any other number, item or boon.
    pub fn over(&self, base: &Self) -> Self {
        let merged = |own: &[Modifier], base: &[Modifier]| {
            let replaced: BTreeSet<_> =
                own.iter().map(|it| &it.name).chain(&self.without).map(|it| name_key(it)).collect();
            own.iter().chain(base.iter().filter(|it| !replaced.contains(&name_key(&it.name)))).cloned().collect()
        };
        Self {
            numbers: self.numbers.over(&base.numbers),
            items: merged(&self.items, &base.items),
            boons: merged(&self.boons, &base.boons),
            without: self.without.iter().chain(&base.without).cloned().collect(),
            loadout: None,
        }
    }

    /// How many entries all its lists of one name have together.
    pub(super) fn count(&self, list: &str) -> usize {
        let modifiers = || self.items.iter().chain(&self.boons);
        let rules = || modifiers().flat_map(|modifier| &modifier.rules);
        match list {
            "items" => self.items.len(),
            "boons" => self.boons.len(),
            "without" => self.without.len(),
            "rules" => rules().count(),
            "then" => rules().map(|rule| rule.then.len()).sum(),
            "finally" => rules().map(|rule| rule.finally.len()).sum(),
            "now" => modifiers().map(|modifier| modifier.now.len()).sum(),
            "perks" => modifiers().map(|it| it.perks.len()).chain(rules().map(|rule| rule.perks.len())).sum(),
            _ => 0,
        }
    }
}

/// Writes it as a tuning file would, with nothing that is empty.
impl Serialize for TuningOverrides {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let sections: Vec<_> = SCHEMA.sections.iter().filter_map(|section| self.numbers.within(section)).collect();
        let lists = [("items", &self.items), ("boons", &self.boons)].into_iter().filter(|(_, list)| !list.is_empty());
        let count = sections.len() + lists.clone().count() + usize::from(!self.without.is_empty());
        let mut fields = to.serialize_struct("Tuning", count)?;
        sections.iter().try_for_each(|changes| fields.serialize_field(changes.section.name, changes))?;
        for (name, list) in lists {
            fields.serialize_field(name, list)?;
        }
        if !self.without.is_empty() {
            fields.serialize_field("without", &self.without)?;
        }
        fields.end()
    }
}

impl<'de> Deserialize<'de> for TuningOverrides {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_struct("Tuning", &SCHEMA.names, Self::default())
    }
}

impl<'de> Visitor<'de> for TuningOverrides {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a tuning")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(name) = map.next_key::<String>()? {
            match (name.as_str(), SCHEMA.section(&name)) {
                (_, Some(section)) => self.numbers.0.extend(map.next_value_seed(section)?),
                ("items", _) => self.items = map.next_value()?,
                ("boons", _) => self.boons = map.next_value()?,
                ("without", _) => self.without = map.next_value()?,
                ("outfit", _) => self.loadout = Some(map.next_value()?),
                _ => drop(map.next_value::<IgnoredAny>()?),
            }
        }
        Ok(self)
    }
}

impl<'de> DeserializeSeed<'de> for &'static Section {
    type Value = Vec<(usize, TuningValue)>;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Self::Value, D::Error> {
        from.deserialize_struct(&self.title, &self.fields, self)
    }
}

impl<'de> Visitor<'de> for &Section {
    type Value = Vec<(usize, TuningValue)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the numbers of `{}`", self.name)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut numbers = Vec::new();
        while let Some(field) = map.next_key::<String>()? {
            match self.index_of(&field) {
                Some(index) => numbers.push((index, map.next_value_seed(SCHEMA.numbers[index])?)),
                None => drop(map.next_value::<IgnoredAny>()?),
            }
        }
        Ok(numbers)
    }
}
