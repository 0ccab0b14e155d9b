//! Lets serde fill any type from a [`ValueReader`].

use std::vec;

use serde::de::value::StrDeserializer;
use serde::de::{self, DeserializeOwned, DeserializeSeed, Deserializer, Visitor};

use super::finding::SpannedFinding;
use super::node::{Entries, Node};
use super::read_state::{ReadError, ReadState};
use super::value_reader::{Name, Names, ValueReader};

/// Reads a `T`. It holds placeholder values wherever there is a finding.
pub fn read<T: DeserializeOwned>(root: Node, pairs: Option<&str>) -> (Option<T>, Vec<SpannedFinding>) {
    let mut value = None;
    let findings = run_passes(root, pairs, &mut |reader| {
        let read = T::deserialize(reader)?;
        // Reading stops when there are too many findings, which leaves the value incomplete.
        value = (!reader.state.is_full()).then_some(read);
        Ok(())
    });
    (value, findings)
}

/// Repeats `pass` until it gets to the end, or can get no further.
fn run_passes(
    root: Node,
    pairs: Option<&str>,
    pass: &mut dyn FnMut(ValueReader) -> Result<(), ReadError>,
) -> Vec<SpannedFinding> {
    let mut state = ReadState { pairs, ..ReadState::default() };
    loop {
        let result = pass(ValueReader { node: Some(root), state: &state });
        let is_full = state.is_full();
        let findings = state.findings.take();
        match (result, state.last.take()) {
            _ if is_full => return findings,
            (Err(ReadError::Again), _) => {}
            (Err(stop), Some(node)) => state.refused.push((node, stop.to_string())),
            (Err(stop), None) if findings.is_empty() => {
                return vec![SpannedFinding::error(root.span(), stop.to_string())];
            }
            // After an error, a placeholder was refused. The mistake that it replaced is already among the findings.
            (Ok(()), _) | (Err(_), None) => return findings,
        }
    }
}

macro_rules! integers {
    ($($method:ident $visit:ident $int:ty),*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ReadError> {
            visitor.$visit(self.whole_number(<$int>::MIN.into(), <$int>::MAX.into()) as $int)
        }
    )*};
}

impl<'de> Deserializer<'de> for ValueReader<'_, '_> {
    type Error = ReadError;

    integers!(
        deserialize_u8 visit_u8 u8, deserialize_u16 visit_u16 u16, deserialize_u32 visit_u32 u32,
        deserialize_u64 visit_u64 u64, deserialize_i8 visit_i8 i8, deserialize_i16 visit_i16 i16,
        deserialize_i32 visit_i32 i32, deserialize_i64 visit_i64 i64
    );

    serde::forward_to_deserialize_any!(str string bytes byte_buf unit unit_struct identifier);

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ReadError> {
        visitor.visit_unit()
    }

    /// Reads a string. Every other type in the game's files calls a more specific method.
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ReadError> {
        visitor.visit_string(self.string())
    }

    fn deserialize_char<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ReadError> {
        visitor.visit_char(self.character())
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ReadError> {
        visitor.visit_bool(self.boolean())
    }

    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ReadError> {
        visitor.visit_f64(self.number())
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ReadError> {
        visitor.visit_f64(self.number())
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ReadError> {
        if self.is_none() { visitor.visit_none() } else { visitor.visit_some(self.bare()) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: Name, visitor: V) -> Result<V::Value, ReadError> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ReadError> {
        visitor.visit_seq(Collection { entries: self.list(), value: self })
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ReadError> {
        visitor.visit_map(Collection { entries: self.map(), value: self })
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, count: usize, visitor: V) -> Result<V::Value, ReadError> {
        visitor.visit_seq(Tuple(self.bare().tuple("", count).into_iter()))
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: Name,
        count: usize,
        visitor: V,
    ) -> Result<V::Value, ReadError> {
        self.deserialize_tuple(count, visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(self, of: Name, known: Names, visitor: V) -> Result<V::Value, ReadError> {
        let mut fields = Fields { rest: self.fields(of, known).into_iter(), value: self };
        let mut read = visitor.visit_map(&mut fields);
        if let Err(error) = &mut read {
            self.state.learn_required(of, error);
        }
        read
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: Name, known: Names, visitor: V) -> Result<V::Value, ReadError> {
        let (name, value) = self.variant(known);
        visitor.visit_enum(Variant { name, value })
    }
}

/// Reads a value that is inside another. A type is compiled here once, and not into each type that holds it.
#[inline(never)]
fn read_inner<'de, S: DeserializeSeed<'de>>(seed: S, value: &ValueReader) -> Result<S::Value, ReadError> {
    seed.deserialize(*value)
}

/// A list or a map, whose entries are found one at a time because there may be very many.
struct Collection<'a, 'n> {
    entries: Entries<'a>,
    /// The value of the entry that was found last.
    value: ValueReader<'a, 'n>,
}

impl<'a, 'n> Collection<'a, 'n> {
    /// Goes to the next entry, and gives its key.
    #[inline(never)]
    fn advance(&mut self) -> Option<ValueReader<'a, 'n>> {
        let (key, value) = self.entries.next().filter(|_| !self.value.state.is_full())?;
        self.value.node = Some(value);
        Some(self.value.at(key))
    }
}

impl<'de> de::SeqAccess<'de> for Collection<'_, '_> {
    type Error = ReadError;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, ReadError> {
        if self.advance().is_some() { Ok(Some(read_inner(seed, &self.value)?)) } else { Ok(None) }
    }
}

impl<'de> de::MapAccess<'de> for Collection<'_, '_> {
    type Error = ReadError;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, ReadError> {
        let Some(key) = self.advance() else { return Ok(None) };
        Ok(Some(read_inner(seed, &key)?))
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, ReadError> {
        read_inner(seed, &self.value)
    }
}

struct Tuple<'a, 'n>(vec::IntoIter<ValueReader<'a, 'n>>);

impl<'de> de::SeqAccess<'de> for Tuple<'_, '_> {
    type Error = ReadError;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, ReadError> {
        let Some(value) = self.0.next() else { return Ok(None) };
        Ok(Some(read_inner(seed, &value)?))
    }
}

struct Fields<'a, 'n> {
    rest: vec::IntoIter<(Name, ValueReader<'a, 'n>)>,
    /// The value of the field whose name was read last.
    value: ValueReader<'a, 'n>,
}

impl<'de> de::MapAccess<'de> for Fields<'_, '_> {
    type Error = ReadError;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, ReadError> {
        let Some((name, value)) = self.rest.next() else { return Ok(None) };
        self.value = value;
        Ok(Some(seed.deserialize(StrDeserializer::<ReadError>::new(name))?))
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, ReadError> {
        read_inner(seed, &self.value)
    }
}

struct Variant<'a, 'n> {
    name: Name,
    value: ValueReader<'a, 'n>,
}

impl<'de> de::EnumAccess<'de> for Variant<'_, '_> {
    type Error = ReadError;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self), ReadError> {
        Ok((seed.deserialize(StrDeserializer::<ReadError>::new(self.name))?, self))
    }
}

impl<'de> de::VariantAccess<'de> for Variant<'_, '_> {
    type Error = ReadError;

    fn unit_variant(self) -> Result<(), ReadError> {
        self.value.expect_no_brackets(self.name);
        Ok(())
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, ReadError> {
        read_inner(seed, &self.value.only_item(self.name))
    }

    fn tuple_variant<V: Visitor<'de>>(self, count: usize, visitor: V) -> Result<V::Value, ReadError> {
        visitor.visit_seq(Tuple(self.value.tuple(self.name, count).into_iter()))
    }

    fn struct_variant<V: Visitor<'de>>(self, known: Names, visitor: V) -> Result<V::Value, ReadError> {
        self.value.deserialize_struct(self.name, known, visitor)
    }
}
