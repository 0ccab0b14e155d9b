//! Values that override a tuning. They come from a `--tuning` file, a difficulty or a stored session.

use std::fmt;

use serde::de::{DeserializeSeed, IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::catalogue::{CATALOGUE, Section};
use super::number::Number;
use super::{Charm, Outfit};

/// Unknown names are ignored here, because a session may have them. The RON reader reports them in a user's file.
#[derive(Clone, Debug, Default)]
pub struct Changes {
    /// Each value with its index in the schema.
    pub numbers: Vec<(usize, Number)>,
    pub items: Option<Vec<Charm>>,
    pub boons: Option<Vec<Charm>>,
    /// Only a session has one.
    pub outfit: Option<(Outfit, Vec<Charm>)>,
}

impl<'de> Deserialize<'de> for Changes {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_struct("Tuning", &CATALOGUE.names, Self::default())
    }
}

impl<'de> Visitor<'de> for Changes {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a tuning")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(name) = map.next_key::<String>()? {
            match (name.as_str(), CATALOGUE.section(&name)) {
                (_, Some(section)) => self.numbers.extend(map.next_value_seed(section)?),
                ("items", _) => self.items = Some(map.next_value()?),
                ("boons", _) => self.boons = Some(map.next_value()?),
                ("outfit", _) => self.outfit = Some(map.next_value()?),
                _ => drop(map.next_value::<IgnoredAny>()?),
            }
        }
        Ok(self)
    }
}

impl<'de> DeserializeSeed<'de> for &'static Section {
    type Value = Vec<(usize, Number)>;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Self::Value, D::Error> {
        from.deserialize_struct(&self.title, &self.fields, self)
    }
}

impl<'de> Visitor<'de> for &Section {
    type Value = Vec<(usize, Number)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the numbers of `{}`", self.name)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut numbers = Vec::new();
        while let Some(field) = map.next_key::<String>()? {
            match self.index_of(&field) {
                Some(index) => numbers.push((index, map.next_value_seed(CATALOGUE.numbers[index])?)),
                None => drop(map.next_value::<IgnoredAny>()?),
            }
        }
        Ok(numbers)
    }
}
