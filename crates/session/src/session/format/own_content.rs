//! Format 3: a level's own tuning and variants.

use serde::{Deserialize, Serialize};
use woodlands_core::common::{self, EnemyKind, NumberChanges, RawNumbers, Tint, TuningOverrides};

use super::convert::{Loaded, Stored, stored};
use super::tuning::Modifier;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct OwnTuning {
    numbers: Numbers,
    items: Vec<Modifier>,
    boons: Vec<Modifier>,
    without: Vec<String>,
}

/// Each number's name, as in `flower.speed`, and its fixed-point value.
#[derive(Default, Serialize, Deserialize)]
pub struct Numbers(Vec<(String, i64)>);

stored! {
    struct Variant = common::Variant { name: String, kind: EnemyKind, numbers: Numbers, tint: Option<(u8, u8, u8)> }

    struct KnownVariant = common::KnownVariant { numbers: Numbers, tint: Option<(u8, u8, u8)> }
}

impl OwnTuning {
    pub fn is_empty(&self) -> bool {
        self.numbers.0.is_empty() && self.items.is_empty() && self.boons.is_empty() && self.without.is_empty()
    }
}

impl Stored<TuningOverrides> for OwnTuning {
    fn store(live: &TuningOverrides) -> Self {
        Self {
            numbers: Stored::store(&live.numbers),
            items: Stored::store(&live.items),
            boons: Stored::store(&live.boons),
            without: live.without.clone(),
        }
    }
    fn load(self) -> Loaded<TuningOverrides> {
        let Self { numbers, items, boons, without } = self;
        Ok(TuningOverrides {
            numbers: numbers.load()?,
            items: items.load()?,
            boons: boons.load()?,
            without,
            loadout: None,
        })
    }
}

impl Stored<NumberChanges> for Numbers {
    fn store(live: &NumberChanges) -> Self {
        Self(RawNumbers::from(live.clone()))
    }
    fn load(self) -> Loaded<NumberChanges> {
        self.0.try_into()
    }
}

impl Stored<Tint> for (u8, u8, u8) {
    fn store(live: &Tint) -> Self {
        live.0.into()
    }
    fn load(self) -> Loaded<Tint> {
        Ok(Tint(self.into()))
    }
}
