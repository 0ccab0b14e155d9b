//! A variant: a kind of creature with numbers and a tint that a level gives it.

use std::fmt;
use std::sync::LazyLock;

use serde::de::{DeserializeSeed, Error, IgnoredAny, MapAccess, Visitor};
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::tuning_changes::NumberChanges;
use super::tuning_schema::{SCHEMA, Section};
use super::{EnemyKind, EnemyState};
use crate::parse::{Finding, ValuePath, excerpt};

const FIELDS: [&str; 4] = ["name", "kind", "numbers", "tint"];

/// The fields of each kind's `numbers`: those of its first section, and then the names of its other sections.
static NUMBER_FIELDS: LazyLock<Vec<Vec<&str>>> = LazyLock::new(|| {
    let fields_of = |&kind: &EnemyKind| {
        let own = sections(kind).take(1).flat_map(|section| section.fields.iter().copied());
        own.chain(sections(kind).skip(1).map(|section| section.name)).collect()
    };
    EnemyKind::ALL.iter().map(fields_of).collect()
});

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variant {
    pub name: String,
    pub kind: EnemyKind,
    pub numbers: NumberChanges,
    pub tint: Option<Tint>,
}

/// What a client may know of a variant. It has no name, which could be a secret.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct KnownVariant {
    pub numbers: NumberChanges,
    pub tint: Option<Tint>,
}

/// Red, green and blue, written `"#c02020"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Tint(pub [u8; 3]);

impl Variant {
    /// What a client may know of one that is in `state`. While it passes for a harmless one, that is only what shows.
    pub fn known_in(&self, state: EnemyState) -> KnownVariant {
        let disguise = self.kind.definition().variants.disguised.iter().find(|&&(disguised, _)| disguised == state);
        let numbers = disguise.map_or_else(|| self.numbers.clone(), |(_, shown)| self.numbers.only(shown));
        KnownVariant { numbers, tint: self.tint }
    }

    /// All that [`Self::known_in`] can give.
    pub fn all_known(&self) -> impl Iterator<Item = KnownVariant> {
        let disguised = self.kind.definition().variants.disguised.iter().map(|&(state, _)| self.known_in(state));
        disguised.chain([KnownVariant { numbers: self.numbers.clone(), tint: self.tint }])
    }

    /// Reports each of its numbers that one creature cannot have to itself. `place` is the path to its `numbers`.
    pub fn check_numbers(&self, place: &ValuePath) -> Vec<Finding> {
        let shared = &self.kind.definition().variants.shared;
        let mut findings = Vec::new();
        for (nth, section) in sections(self.kind).enumerate() {
            let name = section.name;
            let place = if nth == 0 { place.clone() } else { place.field(name) };
            for (field, _) in self.numbers.within(section).into_iter().flat_map(|changes| changes.values) {
                if shared.iter().any(|it| it == name || it.split_once('.') == Some((name, field))) {
                    let cause = format!("`{field}` is the same for every {}", self.kind.noun());
                    let fix = format!("set it for the whole level, with `tuning: ({name}: ({field}: ..))`");
                    findings.push(Finding::error(place.field(field), cause).fix(fix));
                }
            }
        }
        findings
    }
}

/// The sections of the tuning that a kind's file defines.
fn sections(kind: EnemyKind) -> impl Iterator<Item = &'static Section> {
    kind.definition().numbers.iter().filter_map(|(name, _)| SCHEMA.section(name))
}

impl Tint {
    /// In degrees. `None` for a grey.
    pub fn hue(self) -> Option<u16> {
        let [red, green, blue] = self.0.map(i32::from);
        let most = red.max(green).max(blue);
        let spread = most - red.min(green).min(blue);
        let (middle, towards) = match most {
            _ if most == red => (360, green - blue),
            _ if most == green => (120, blue - red),
            _ => (240, red - green),
        };
        Some(((middle + (60 * towards).checked_div(spread)?) % 360) as u16)
    }
}

impl From<Tint> for String {
    fn from(Tint([red, green, blue]): Tint) -> Self {
        format!("#{red:02x}{green:02x}{blue:02x}")
    }
}

impl TryFrom<String> for Tint {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let digits = text.strip_prefix('#').unwrap_or(&text);
        let bytes = data_encoding::HEXLOWER_PERMISSIVE.decode(digits.as_bytes()).unwrap_or_default();
        let refusal = |_| format!("`{}` is no colour: write six hexadecimal digits, as in \"#c02020\"", excerpt(&text));
        bytes.try_into().map(Self).map_err(refusal)
    }
}

impl<'de> Deserialize<'de> for Variant {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_struct("Variant", &FIELDS, VariantVisitor)
    }
}

struct VariantVisitor;

impl<'de> Visitor<'de> for VariantVisitor {
    type Value = Variant;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a variant")
    }

    /// The reader gives fields in the order of `FIELDS`, so the kind is known before its numbers are read.
    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Variant, A::Error> {
        let mut name = None;
        let mut kind = None;
        let mut numbers = NumberChanges::default();
        let mut tint = None;
        while let Some(field) = map.next_key::<String>()? {
            match (field.as_str(), kind) {
                ("name", _) => name = Some(map.next_value()?),
                ("kind", _) => kind = Some(map.next_value()?),
                ("numbers", Some(kind)) => numbers = map.next_value_seed(NumbersOf(kind))?,
                ("tint", _) => tint = map.next_value()?,
                _ => drop(map.next_value::<IgnoredAny>()?),
            }
        }
        let name = name.ok_or_else(|| A::Error::missing_field("name"))?;
        let kind = kind.ok_or_else(|| A::Error::missing_field("kind"))?;
        Ok(Variant { name, kind, numbers, tint })
    }
}

/// Reads the `numbers` of a variant of this kind.
struct NumbersOf(EnemyKind);

impl<'de> DeserializeSeed<'de> for NumbersOf {
    type Value = NumberChanges;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<NumberChanges, D::Error> {
        from.deserialize_struct("Numbers", &NUMBER_FIELDS[self.0 as usize], self)
    }
}

impl<'de> Visitor<'de> for NumbersOf {
    type Value = NumberChanges;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a variant's numbers")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<NumberChanges, A::Error> {
        let mut numbers = Vec::new();
        while let Some(field) = map.next_key::<String>()? {
            let own = sections(self.0).next().and_then(|section| section.index_of(&field));
            match (own, sections(self.0).find(|section| section.name == field)) {
                (Some(index), _) => numbers.push((index, map.next_value_seed(SCHEMA.numbers[index])?)),
                (None, Some(section)) => numbers.extend(map.next_value_seed(section)?),
                (None, None) => drop(map.next_value::<IgnoredAny>()?),
            }
        }
        Ok(NumberChanges(numbers))
    }
}

impl Serialize for Variant {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let mut fields = to.serialize_struct("Variant", FIELDS.len())?;
        fields.serialize_field("name", &self.name)?;
        fields.serialize_field("kind", &self.kind)?;
        fields.serialize_field("numbers", &WrittenNumbers(self))?;
        fields.serialize_field("tint", &self.tint)?;
        fields.end()
    }
}

/// Writes a variant's `numbers` as [`NumbersOf`] reads them.
struct WrittenNumbers<'a>(&'a Variant);

impl Serialize for WrittenNumbers<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let mut changes = sections(self.0.kind).map(|section| self.0.numbers.within(section));
        let own = changes.next().flatten().map(|changes| changes.values).unwrap_or_default();
        let others: Vec<_> = changes.flatten().collect();
        let mut fields = to.serialize_struct("Numbers", own.len() + others.len())?;
        own.iter().try_for_each(|(field, value)| fields.serialize_field(field, value))?;
        others.iter().try_for_each(|changes| fields.serialize_field(changes.section.name, changes))?;
        fields.end()
    }
}
