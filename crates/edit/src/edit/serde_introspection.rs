//! Asks the serde types of a level what lies at one place in them, by pretending to be a file.
//!
//! Serde tells a deserializer the fields or variants that it expects. A probe walks to one value and stops there.

use serde::Deserialize;
use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{self, DeserializeSeed, Deserializer, IntoDeserializer, Visitor};
use woodlands_core::level::Plan;

type Name = &'static str;
type Names = &'static [Name];

/// A type, without the types inside it.
#[derive(Clone, Copy, Debug)]
pub enum Outline {
    Flag,
    Whole,
    Number,
    Text,
    Letter,
    List,
    Tuple(usize),
    Struct(Name, Names),
    Enum(Name, Names),
    /// A map, or anything else that says nothing about itself.
    Opaque,
}

/// The type at the end of a route, whose steps are the indices of fields, variants and tuples' values. The step into a
/// list is 0. A variant is a tuple or a struct.
pub fn outline(route: &[usize]) -> Outline {
    match Plan::deserialize(Probe::Walk(route, None)) {
        Err(Stop::Found(outline)) => outline,
        _ => Outline::Opaque,
    }
}

/// The fields that the struct at the end of a route cannot do without.
pub fn required_fields(route: &[usize]) -> Vec<Name> {
    let mut required = Vec::new();
    while let Err(Stop::Missing(field)) = Plan::deserialize(Probe::Walk(route, Some(&required)))
        && !required.contains(&field)
    {
        required.push(field);
    }
    required
}

#[derive(Debug, thiserror::Error)]
#[error("the probe has stopped")]
enum Stop {
    Found(Outline),
    Missing(Name),
    Other,
}

impl de::Error for Stop {
    fn custom<T: std::fmt::Display>(_: T) -> Self {
        Self::Other
    }

    fn missing_field(field: Name) -> Self {
        Self::Missing(field)
    }
}

#[derive(Clone, Copy)]
enum Probe<'a> {
    /// The rest of the route, and the fields to offer to the struct at its end, if any.
    Walk(&'a [usize], Option<&'a [Name]>),
    /// Gives any value of the type that is asked for, to get past it.
    Placeholder,
}

impl Probe<'_> {
    /// The index to go into and the probe for it, or `None` for a placeholder.
    fn step(self, outline: Outline) -> Result<Option<(usize, Self)>, Stop> {
        match self {
            Self::Walk([], _) => Err(Stop::Found(outline)),
            Self::Walk([index, rest @ ..], offered) => Ok(Some((*index, Self::Walk(rest, offered)))),
            Self::Placeholder => Ok(None),
        }
    }

    fn values(self, count: usize) -> Result<Vec<Self>, Stop> {
        let mut values = vec![Self::Placeholder; count];
        if let Some((index, inner)) = self.step(Outline::Tuple(count))? {
            values[index] = inner;
        }
        Ok(values)
    }

    fn fields(self, of: Name, known: Names) -> Result<Vec<(Name, Self)>, Stop> {
        let placeholders = |names: &[Name]| names.iter().map(|&name| (name, Self::Placeholder)).collect();
        if let Self::Walk([], Some(offered)) = self {
            return Ok(placeholders(offered));
        }
        let step = self.step(Outline::Struct(of, known))?;
        Ok(step.map_or_else(|| placeholders(known), |(index, inner)| vec![(known[index], inner)]))
    }
}

macro_rules! scalars {
    ($($method:ident $outline:ident $visit:ident $placeholder:expr;)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Stop> {
            self.step(Outline::$outline)?;
            visitor.$visit($placeholder)
        }
    )*};
}

impl<'de> Deserializer<'de> for Probe<'_> {
    type Error = Stop;

    scalars! {
        deserialize_bool Flag visit_bool false;
        deserialize_u8 Whole visit_u8 0;
        deserialize_u16 Whole visit_u16 0;
        deserialize_u32 Whole visit_u32 0;
        deserialize_u64 Whole visit_u64 0;
        deserialize_i32 Whole visit_i32 0;
        deserialize_i64 Whole visit_i64 0;
        deserialize_f64 Number visit_f64 0.0;
        deserialize_char Letter visit_char '&';
        deserialize_string Text visit_str "";
        deserialize_any Opaque visit_str "";
    }

    serde::forward_to_deserialize_any! {
        i8 i16 f32 str bytes byte_buf unit unit_struct tuple_struct map identifier ignored_any
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Stop> {
        if matches!(self, Self::Placeholder) { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: Name, visitor: V) -> Result<V::Value, Stop> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Stop> {
        let items = Vec::from_iter(self.step(Outline::List)?.map(|(_, inner)| inner));
        visitor.visit_seq(SeqDeserializer::new(items.into_iter()))
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, count: usize, visitor: V) -> Result<V::Value, Stop> {
        visitor.visit_seq(SeqDeserializer::new(self.values(count)?.into_iter()))
    }

    fn deserialize_struct<V: Visitor<'de>>(self, of: Name, known: Names, visitor: V) -> Result<V::Value, Stop> {
        visitor.visit_map(MapDeserializer::new(self.fields(of, known)?.into_iter()))
    }

    fn deserialize_enum<V: Visitor<'de>>(self, of: Name, known: Names, visitor: V) -> Result<V::Value, Stop> {
        let (index, inner) = self.step(Outline::Enum(of, known))?.unwrap_or((0, self));
        visitor.visit_enum(Variant(known[index], inner))
    }
}

impl IntoDeserializer<'_, Stop> for Probe<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

struct Variant<'a>(Name, Probe<'a>);

impl<'de> de::EnumAccess<'de> for Variant<'_> {
    type Error = Stop;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self), Stop> {
        Ok((seed.deserialize(self.0.into_deserializer())?, self))
    }
}

impl<'de> de::VariantAccess<'de> for Variant<'_> {
    type Error = Stop;

    fn unit_variant(self) -> Result<(), Stop> {
        self.1.values(0).map(drop)
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Stop> {
        seed.deserialize(self.1.values(1)?[0])
    }

    fn tuple_variant<V: Visitor<'de>>(self, count: usize, visitor: V) -> Result<V::Value, Stop> {
        self.1.deserialize_tuple(count, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, known: Names, visitor: V) -> Result<V::Value, Stop> {
        self.1.deserialize_struct(self.0, known, visitor)
    }
}
