//! One value of the tuning with its unit, and the key by which code and data refer to it.

use std::borrow::Cow;
use std::marker::PhantomData;
use std::sync::OnceLock;

use serde::de::DeserializeSeed;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::grid::{Ratio, Speed, Studs, Ticks};

macro_rules! units {
    ($($unit:ident($Type:ty)),*) => {
        /// An enemy's file names the unit, as in `Studs(16)`. Everywhere else the number is written without it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
        pub enum TuningValue { $($unit($Type)),* }

        impl Serialize for TuningValue {
            fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                match self { $(Self::$unit(value) => value.serialize(to)),* }
            }
        }

        /// Reads a plain number in the same unit as `self`.
        impl<'de> DeserializeSeed<'de> for TuningValue {
            type Value = Self;

            fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Self, D::Error> {
                match self { $(Self::$unit(_) => <$Type>::deserialize(from).map(Self::$unit)),* }
            }
        }

        $(impl Unit for $Type {
            fn number(self) -> TuningValue {
                TuningValue::$unit(self)
            }

            fn of(number: TuningValue) -> Option<Self> {
                if let TuningValue::$unit(value) = number { Some(value) } else { None }
            }
        })*
    };
}
units!(Studs(Studs), Seconds(Ticks), Speed(Speed), Ratio(Ratio), Whole(u16), Byte(u8));

impl TuningValue {
    /// The fixed-point value.
    pub fn raw(self) -> i64 {
        match self {
            Self::Studs(Studs(raw)) | Self::Speed(Speed(raw)) => raw,
            Self::Seconds(Ticks(raw)) => raw.into(),
            Self::Ratio(Ratio(raw)) => raw.into(),
            Self::Whole(raw) => raw.into(),
            Self::Byte(raw) => raw.into(),
        }
    }

    /// Another fixed-point value in the same unit, if it fits.
    pub fn with_raw(self, raw: i64) -> Option<Self> {
        Some(match self {
            Self::Studs(_) => Self::Studs(Studs(raw)),
            Self::Speed(_) => Self::Speed(Speed(raw)),
            Self::Seconds(_) => Self::Seconds(Ticks(raw.try_into().ok()?)),
            Self::Ratio(_) => Self::Ratio(Ratio(raw.try_into().ok()?)),
            Self::Whole(_) => Self::Whole(raw.try_into().ok()?),
            Self::Byte(_) => Self::Byte(raw.try_into().ok()?),
        })
    }

    /// Whether a tuning file could hold this value.
    pub fn is_in_range(self) -> bool {
        match self {
            Self::Studs(value) => value.is_in_range(),
            Self::Seconds(value) => value.is_in_range(),
            Self::Speed(value) => value.is_in_range(),
            Self::Ratio(value) => value.is_in_range(),
            Self::Whole(_) | Self::Byte(_) => true,
        }
    }
}

/// A type that a [`TuningValue`] can hold.
pub trait Unit: Sized {
    fn number(self) -> TuningValue;

    fn of(number: TuningValue) -> Option<Self>;
}

/// Names a tuning value, as in `"snare.trigger"`. The name is looked up once, and the index is cached.
#[derive(Debug, Deserialize)]
#[serde(transparent, bound = "")]
pub struct TuningKey<T> {
    pub(super) name: Cow<'static, str>,
    #[serde(skip)]
    pub(super) index: OnceLock<usize>,
    #[serde(skip)]
    unit: PhantomData<T>,
}

impl<T> TuningKey<T> {
    pub const fn named(name: &'static str) -> Self {
        Self { name: Cow::Borrowed(name), index: OnceLock::new(), unit: PhantomData }
    }
}
