//! Decodes CBOR with a limit on the memory that the result may use.
//!
//! One byte of CBOR can stand for a whole struct of defaults, so a block's size says little about its decoded size.
//! Each entry of a list or a map is therefore counted as it is decoded.

use std::cell::Cell;
use std::fmt;

use serde::de::{
    self, Deserialize, DeserializeOwned, DeserializeSeed, Deserializer, EnumAccess, MapAccess, SeqAccess,
    VariantAccess, Visitor,
};

/// The most bytes that the lists and maps of one block may take.
pub const MAX_DECODED_BYTES: usize = 256 << 20;

/// Reads CBOR whose lists and maps may take at most `MOST` bytes of memory.
pub fn decode<T: DeserializeOwned, const MOST: usize>(plain: &[u8]) -> Result<T, String> {
    ciborium::from_reader(plain).map(|Limited::<T, MOST>(value)| value).map_err(|error| match error {
        ciborium::de::Error::Semantic(_, why) => why,
        error => error.to_string(),
    })
}

struct Limited<T, const MOST: usize>(T);

impl<'de, T: Deserialize<'de>, const MOST: usize> Deserialize<'de> for Limited<T, MOST> {
    fn deserialize<D: Deserializer<'de>>(inner: D) -> Result<Self, D::Error> {
        T::deserialize(Metered { inner, meter: &Meter { most: MOST, spent: Cell::new(0) }, is_list: false }).map(Self)
    }
}

struct Meter {
    most: usize,
    spent: Cell<usize>,
}

/// Wraps any serde deserializer, visitor, seed or access, and passes the meter on to nested values.
struct Metered<'a, T> {
    inner: T,
    meter: &'a Meter,
    /// Whether its entries take memory of their own. A struct's fields are already counted with the struct.
    is_list: bool,
}

impl<'a, T> Metered<'a, T> {
    fn wrap<U>(&self, inner: U, is_list: bool) -> Metered<'a, U> {
        Metered { inner, meter: self.meter, is_list }
    }

    fn charge<Entry, E: de::Error>(&self) -> Result<(), E> {
        let Meter { most, spent } = self.meter;
        spent.set(spent.get() + if self.is_list { size_of::<Entry>() } else { 0 });
        let too_much = || E::custom(format!("it decodes to too much: the limit is {} MiB", most.div_ceil(1 << 20)));
        (spent.get() <= *most).then_some(()).ok_or_else(too_much)
    }
}

macro_rules! pass_requests {
    ($is_list:literal: $($method:ident $(($($argument:ident: $Type:ty),*))?)*) => {$(
        fn $method<V: Visitor<'de>>(self, $($($argument: $Type,)*)? visitor: V) -> Result<V::Value, D::Error> {
            let visitor = self.wrap(visitor, $is_list);
            self.inner.$method($($($argument,)*)? visitor)
        }
    )*};
}

impl<'de, D: Deserializer<'de>> Deserializer<'de> for Metered<'_, D> {
    type Error = D::Error;

    pass_requests!(true: deserialize_any deserialize_seq deserialize_map);
    pass_requests! { false:
        deserialize_bool deserialize_char deserialize_f32 deserialize_f64 deserialize_i8 deserialize_i16 deserialize_i32
        deserialize_i64 deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 deserialize_str deserialize_string
        deserialize_bytes deserialize_byte_buf deserialize_option deserialize_unit deserialize_identifier
        deserialize_ignored_any deserialize_tuple(length: usize)
        deserialize_unit_struct(name: &'static str) deserialize_newtype_struct(name: &'static str)
        deserialize_tuple_struct(name: &'static str, length: usize)
        deserialize_struct(name: &'static str, fields: &'static [&'static str])
        deserialize_enum(name: &'static str, variants: &'static [&'static str])
    }

    fn is_human_readable(&self) -> bool {
        self.inner.is_human_readable()
    }
}

macro_rules! pass_answers {
    (plain: $($plain:ident($($value:ident: $Type:ty)?))*; nested: $($nested:ident($Access:ident))*) => {
        $(fn $plain<E: de::Error>(self $(, $value: $Type)?) -> Result<V::Value, E> {
            self.inner.$plain($($value)?)
        })*
        $(fn $nested<A: $Access<'de>>(self, access: A) -> Result<V::Value, A::Error> {
            let access = self.wrap(access, self.is_list);
            self.inner.$nested(access)
        })*
    };
}

impl<'de, V: Visitor<'de>> Visitor<'de> for Metered<'_, V> {
    type Value = V::Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.inner.expecting(f)
    }

    pass_answers! {
        plain: visit_bool(it: bool) visit_i64(it: i64) visit_i128(it: i128) visit_u64(it: u64) visit_u128(it: u128)
            visit_f64(it: f64) visit_str(it: &str) visit_string(it: String) visit_bytes(it: &[u8]) visit_none() visit_unit();
        nested: visit_some(Deserializer) visit_newtype_struct(Deserializer) visit_seq(SeqAccess) visit_map(MapAccess)
            visit_enum(EnumAccess)
    }
}

impl<'de, S: DeserializeSeed<'de>> DeserializeSeed<'de> for Metered<'_, S> {
    type Value = S::Value;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<S::Value, D::Error> {
        let from = self.wrap(from, false);
        self.inner.deserialize(from)
    }
}

impl<'de, A: SeqAccess<'de>> SeqAccess<'de> for Metered<'_, A> {
    type Error = A::Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, A::Error> {
        let entry = self.inner.next_element_seed(self.wrap(seed, false))?;
        entry.map(|entry| self.charge::<S::Value, _>().map(|()| entry)).transpose()
    }

    fn size_hint(&self) -> Option<usize> {
        self.inner.size_hint()
    }
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for Metered<'_, A> {
    type Error = A::Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, A::Error> {
        let key = self.inner.next_key_seed(self.wrap(seed, false))?;
        key.map(|key| self.charge::<S::Value, _>().map(|()| key)).transpose()
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, A::Error> {
        self.charge::<S::Value, _>()?;
        self.inner.next_value_seed(self.wrap(seed, false))
    }
}

impl<'a, 'de, A: EnumAccess<'de>> EnumAccess<'de> for Metered<'a, A> {
    type Error = A::Error;
    type Variant = Metered<'a, A::Variant>;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self::Variant), A::Error> {
        let (name, inner) = self.inner.variant_seed(seed)?;
        Ok((name, Metered { inner, meter: self.meter, is_list: false }))
    }
}

impl<'de, A: VariantAccess<'de>> VariantAccess<'de> for Metered<'_, A> {
    type Error = A::Error;

    fn unit_variant(self) -> Result<(), A::Error> {
        self.inner.unit_variant()
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, A::Error> {
        let seed = self.wrap(seed, false);
        self.inner.newtype_variant_seed(seed)
    }

    fn tuple_variant<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, A::Error> {
        let visitor = self.wrap(visitor, false);
        self.inner.tuple_variant(length, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, A::Error> {
        let visitor = self.wrap(visitor, false);
        self.inner.struct_variant(fields, visitor)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::session::format::v1::client::Client;

    #[test]
    fn a_small_block_of_defaults_is_refused_once_it_decodes_to_the_limit() {
        let empty_maps = |count: usize| [&[0x9a][..], &(count as u32).to_be_bytes(), &vec![0xa0; count]].concat();
        let most = MAX_DECODED_BYTES / size_of::<Client>();
        let count = |count| decode::<Vec<Client>, MAX_DECODED_BYTES>(&empty_maps(count)).map(|clients| clients.len());
        assert_eq!(count(most), Ok(most));
        assert_eq!(count(most + 1), Err("it decodes to too much: the limit is 256 MiB".to_owned()));
    }
}
