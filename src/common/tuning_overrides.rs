//! Values that override a tuning. They come from a `--tuning` file, a difficulty or a host.

use std::fmt;

use serde::de::{DeserializeSeed, IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::tuning_schema::{SCHEMA, Section};
use super::tuning_value::TuningValue;
use super::{Loadout, Modifier};

/// Unknown names are ignored here. The RON reader reports them in a user's file.
#[derive(Clone, Debug, Default)]
pub struct TuningOverrides {
    /// Each value with its index in the schema.
    pub numbers: Vec<(usize, TuningValue)>,
    pub items: Vec<Modifier>,
    pub boons: Vec<Modifier>,
    /// The names of the built-in items and boons to leave out.
    pub without: Vec<String>,
    /// Only a host sends this.
    pub loadout: Option<(Loadout, Vec<Modifier>)>,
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
                (_, Some(section)) => self.numbers.extend(map.next_value_seed(section)?),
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
