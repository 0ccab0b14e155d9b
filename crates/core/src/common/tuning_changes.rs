//! New values for some of a tuning's numbers.

use serde::ser::SerializeStruct;
use serde::{Deserialize, Serialize, Serializer};

use super::tuning_schema::{SCHEMA, Section};
use super::tuning_value::{TuningKey, TuningValue, Unit};

/// Each number's name, as in `flower.speed`, and its fixed-point value. Sessions and messages hold this form.
pub type RawNumbers = Vec<(String, i64)>;

/// Each value with its index in the schema.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "RawNumbers", try_from = "RawNumbers")]
pub struct NumberChanges(pub(super) Vec<(usize, TuningValue)>);

impl NumberChanges {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The new value of a number, if it has one.
    pub fn get<T: Unit>(&self, key: &TuningKey<T>) -> Option<T> {
        T::of(self.at(*key.index.get_or_init(|| SCHEMA.index_of(&key.name)))?)
    }

    /// These changes, and those of `base` to any other number.
    pub(super) fn over(&self, base: &Self) -> Self {
        let newest = |index| Some((index, self.at(index).or_else(|| base.at(index))?));
        Self((0..SCHEMA.numbers.len()).filter_map(newest).collect())
    }

    /// Only the changes to these numbers, which are named as in `flower.speed`.
    pub(super) fn only(&self, names: &[String]) -> Self {
        let indices = names.iter().map(|name| SCHEMA.index_of(name));
        Self(indices.filter_map(|index| Some((index, self.at(index)?))).collect())
    }

    /// The changes in one section, unless there are none.
    pub(super) fn within(&self, section: &'static Section) -> Option<SectionChanges> {
        let fields = section.fields.iter().zip(section.first..);
        let values: Vec<_> = fields.filter_map(|(&field, index)| Some((field, self.at(index)?))).collect();
        (!values.is_empty()).then_some(SectionChanges { section, values })
    }

    fn at(&self, index: usize) -> Option<TuningValue> {
        self.0.iter().find(|&&(changed, _)| changed == index).map(|&(_, value)| value)
    }
}

impl From<NumberChanges> for RawNumbers {
    fn from(changes: NumberChanges) -> Self {
        let raw = |(index, (section, field))| Some((format!("{section}.{field}"), changes.at(index)?.raw()));
        SCHEMA.paths().enumerate().filter_map(raw).collect()
    }
}

impl TryFrom<RawNumbers> for NumberChanges {
    type Error = &'static str;

    fn try_from(raw: RawNumbers) -> Result<Self, Self::Error> {
        let change = |(name, raw): &(String, i64)| {
            let (section, field) = name.split_once('.')?;
            let index = SCHEMA.section(section)?.index_of(field)?;
            SCHEMA.numbers[index].with_raw(*raw).filter(|value| value.is_in_range()).map(|value| (index, value))
        };
        let changes = raw.iter().map(change).collect::<Option<_>>().filter(|_| raw.len() <= SCHEMA.numbers.len());
        changes.map(Self).ok_or("one of the level's own numbers is unknown or out of range")
    }
}

/// The changes in one section, as a file writes them.
pub(super) struct SectionChanges {
    pub section: &'static Section,
    pub values: Vec<(&'static str, TuningValue)>,
}

impl Serialize for SectionChanges {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let mut fields = to.serialize_struct(&self.section.title, self.values.len())?;
        self.values.iter().try_for_each(|(field, value)| fields.serialize_field(field, value))?;
        fields.end()
    }
}
