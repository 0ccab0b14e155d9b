//! Decodes CBOR with a limit on the memory that the result may use.
//!
//! One byte of CBOR can stand for a whole struct of defaults, so a block's size says little about its decoded size.
//! Each entry of a list or a map is therefore counted as it is decoded.
//!
//! Each request calls only the visitor's method that suits it. A decoder that may call any of them, as `ciborium`'s
//! does, has them all compiled for each of our types, which makes the game about a third larger to build. For the same
//! reason, the steps that all types share are never inlined.

use ciborium_ll::{Header, simple};
use serde::de::value::{BorrowedStrDeserializer, Error};
use serde::de::{
    DeserializeOwned, DeserializeSeed, Deserializer, EnumAccess, Error as _, MapAccess, SeqAccess, VariantAccess,
    Visitor,
};

/// How deeply values may nest, which keeps a forged one from overflowing the stack.
const MAX_DEPTH: usize = 64;

type Names = &'static [&'static str];

/// Reads CBOR whose lists and maps may take at most `limit` bytes of memory.
pub fn decode_cbor<T: DeserializeOwned>(plain: &[u8], limit: usize) -> Result<T, String> {
    let mut decoder = Decoder { rest: plain, limit, spent: 0, depth: 0 };
    T::deserialize(&mut decoder).map_err(|error| error.to_string())
}

struct Decoder<'de> {
    rest: &'de [u8],
    limit: usize,
    spent: usize,
    depth: usize,
}

fn expected(what: &str, found: Header) -> Error {
    Error::custom(format_args!("expected {what}, found {found:?}"))
}

fn cut_short() -> Error {
    Error::custom("it is cut short, or is not CBOR")
}

impl<'de> Decoder<'de> {
    /// The next header, and its length in bytes.
    fn peek(&self) -> Result<(Header, usize), Error> {
        let mut headers = ciborium_ll::Decoder::from(self.rest);
        let header = headers.pull().map_err(|_| cut_short())?;
        Ok((header, headers.offset()))
    }

    fn header(&mut self) -> Result<Header, Error> {
        let (header, length) = self.peek()?;
        self.rest = &self.rest[length..];
        Ok(header)
    }

    /// Takes the next header only if it is `wanted`.
    #[inline(never)]
    fn skip(&mut self, wanted: Header) -> Result<bool, Error> {
        let is_next = self.peek()?.0 == wanted;
        if is_next {
            self.header()?;
        }
        Ok(is_next)
    }

    fn expect(&mut self, what: &str, wanted: Header) -> Result<(), Error> {
        let found = self.header()?;
        if found == wanted { Ok(()) } else { Err(expected(what, found)) }
    }

    #[inline(never)]
    fn integer<T: TryFrom<i128>>(&mut self) -> Result<T, Error> {
        let number = match self.header()? {
            Header::Positive(number) => i128::from(number),
            Header::Negative(number) => -1 - i128::from(number),
            other => return Err(expected("a whole number", other)),
        };
        T::try_from(number).map_err(|_| Error::custom(format_args!("{number} is out of range")))
    }

    #[inline(never)]
    fn text(&mut self) -> Result<&'de str, Error> {
        let length = match self.header()? {
            Header::Text(Some(length)) => length,
            other => return Err(expected("text", other)),
        };
        let bytes = self.rest.split_off(..length).ok_or_else(cut_short)?;
        str::from_utf8(bytes).map_err(Error::custom)
    }

    /// Begins a map, or else a list. Its entries are `counted` unless they are stored inside their owner.
    #[inline(never)]
    fn open(&mut self, is_map: bool, counted: bool) -> Result<Entries<'_, 'de>, Error> {
        let left = match (self.header()?, is_map) {
            (Header::Map(length), true) | (Header::Array(length), false) => length,
            (other, _) => return Err(expected(if is_map { "a map" } else { "a list" }, other)),
        };
        self.descend()?;
        Ok(Entries { decoder: self, left, counted })
    }

    #[inline(never)]
    fn descend(&mut self) -> Result<(), Error> {
        self.depth += 1;
        if self.depth > MAX_DEPTH { Err(Error::custom("it is nested too deeply")) } else { Ok(()) }
    }

    fn list<V: Visitor<'de>>(&mut self, counted: bool, visitor: V) -> Result<V::Value, Error> {
        let mut entries = self.open(false, counted)?;
        let value = visitor.visit_seq(&mut entries)?;
        entries.close()?;
        Ok(value)
    }

    fn map<V: Visitor<'de>>(&mut self, counted: bool, visitor: V) -> Result<V::Value, Error> {
        let mut entries = self.open(true, counted)?;
        let value = visitor.visit_map(&mut entries)?;
        entries.close()?;
        Ok(value)
    }
}

/// Writes the `Deserializer` methods that read one value and hand it to one method of the visitor.
macro_rules! scalars {
    ($($read:ident => $visit:ident for $($method:ident)*;)*) => {$($(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
            visitor.$visit(self.$read()?)
        }
    )*)*};
}

impl<'de> Deserializer<'de> for &mut Decoder<'de> {
    type Error = Error;

    scalars! {
        integer => visit_u8 for deserialize_u8;
        integer => visit_u16 for deserialize_u16;
        integer => visit_u32 for deserialize_u32;
        integer => visit_u64 for deserialize_u64;
        integer => visit_i32 for deserialize_i32;
        integer => visit_i64 for deserialize_i8 deserialize_i16 deserialize_i64;
        text => visit_str for deserialize_char deserialize_str deserialize_string deserialize_identifier;
    }

    serde::forward_to_deserialize_any!(bool f32 f64 bytes byte_buf unit unit_struct ignored_any);

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.peek()?.0 {
            Header::Positive(_) => visitor.visit_u64(self.integer()?),
            Header::Negative(_) => visitor.visit_i64(self.integer()?),
            Header::Text(_) => visitor.visit_str(self.text()?),
            Header::Array(_) => self.list(true, visitor),
            Header::Map(_) => self.map(true, visitor),
            _ => match self.header()? {
                Header::Float(number) => visitor.visit_f64(number),
                Header::Simple(simple::TRUE) => visitor.visit_bool(true),
                Header::Simple(simple::FALSE) => visitor.visit_bool(false),
                Header::Simple(simple::NULL) => visitor.visit_unit(),
                Header::Bytes(Some(length)) => {
                    visitor.visit_bytes(self.rest.split_off(..length).ok_or_else(cut_short)?)
                }
                other => Err(expected("a value", other)),
            },
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if self.skip(Header::Simple(simple::NULL))? { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.list(true, visitor)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Error> {
        self.list(false, visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(self, _: &str, _: usize, visitor: V) -> Result<V::Value, Error> {
        self.list(false, visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.map(true, visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(self, _: &str, _: Names, visitor: V) -> Result<V::Value, Error> {
        self.map(false, visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, _: Names, visitor: V) -> Result<V::Value, Error> {
        let has_value = self.skip(Header::Map(Some(1)))?;
        self.descend()?;
        let value = visitor.visit_enum(Variant { decoder: self, has_value });
        self.depth -= 1;
        value
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

/// The entries of a list or a map.
struct Entries<'a, 'de> {
    decoder: &'a mut Decoder<'de>,
    /// `None` if the length was not written, and a break marks the end.
    left: Option<usize>,
    counted: bool,
}

impl Entries<'_, '_> {
    /// Whether another entry follows. If so, `size` bytes are counted for it.
    #[inline(never)]
    fn advance(&mut self, size: usize) -> Result<bool, Error> {
        if self.left.is_none() && self.decoder.skip(Header::Break)? {
            self.left = Some(0);
        }
        if self.left == Some(0) {
            return Ok(false);
        }
        self.left = self.left.map(|left| left - 1);
        self.count(size)?;
        Ok(true)
    }

    #[inline(never)]
    fn count(&mut self, size: usize) -> Result<(), Error> {
        self.decoder.spent += if self.counted { size } else { 0 };
        if self.decoder.spent > self.decoder.limit {
            let limit = self.decoder.limit.div_ceil(1 << 20);
            return Err(Error::custom(format_args!("it decodes to too much: the limit is {limit} MiB")));
        }
        Ok(())
    }

    #[inline(never)]
    fn close(mut self) -> Result<(), Error> {
        self.decoder.depth -= 1;
        if self.advance(0)? { Err(Error::custom("a list has too many entries")) } else { Ok(()) }
    }
}

impl<'de> SeqAccess<'de> for Entries<'_, 'de> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Error> {
        if self.advance(size_of::<S::Value>())? { Ok(Some(seed.deserialize(&mut *self.decoder)?)) } else { Ok(None) }
    }

    fn size_hint(&self) -> Option<usize> {
        self.left
    }
}

impl<'de> MapAccess<'de> for Entries<'_, 'de> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Error> {
        self.next_element_seed(seed)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Error> {
        self.count(size_of::<S::Value>())?;
        seed.deserialize(&mut *self.decoder)
    }
}

/// A variant of an enum: its bare name, or a map from its name to its value.
struct Variant<'a, 'de> {
    decoder: &'a mut Decoder<'de>,
    has_value: bool,
}

impl<'a, 'de> Variant<'a, 'de> {
    fn value(self) -> Result<&'a mut Decoder<'de>, Error> {
        if self.has_value { Ok(self.decoder) } else { Err(Error::custom("a variant lacks its value")) }
    }
}

impl<'de> EnumAccess<'de> for Variant<'_, 'de> {
    type Error = Error;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self), Error> {
        Ok((seed.deserialize(BorrowedStrDeserializer::new(self.decoder.text()?))?, self))
    }
}

impl<'de> VariantAccess<'de> for Variant<'_, 'de> {
    type Error = Error;

    fn unit_variant(self) -> Result<(), Error> {
        if self.has_value { self.decoder.expect("no value", Header::Simple(simple::NULL)) } else { Ok(()) }
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Error> {
        seed.deserialize(self.value()?)
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Error> {
        self.value()?.list(false, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, _: Names, visitor: V) -> Result<V::Value, Error> {
        self.value()?.map(false, visitor)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn deep_nesting_is_refused_before_it_overflows_the_stack() {
        let decoded = decode_cbor::<serde::de::IgnoredAny>(&vec![0x81; 1 << 20], 1 << 20);
        assert_eq!(decoded, Err("it is nested too deeply".to_owned()));
    }

    #[test]
    fn a_list_of_unwritten_length_ends_at_its_break() {
        let decoded = decode_cbor::<(Vec<i32>, u8)>(&[0x82, 0x9f, 0x01, 0x21, 0xff, 0x07], 1 << 20);
        assert_eq!(decoded, Ok((vec![1, -2], 7)));
    }

    #[test]
    fn a_tuple_with_too_many_entries_is_refused() {
        let decoded = decode_cbor::<(u8, u8)>(&[0x83, 1, 2, 3], 1 << 20);
        assert_eq!(decoded, Err("a list has too many entries".to_owned()));
    }
}
