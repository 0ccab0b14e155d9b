//! A forgiving `Deserializer` over [`Node`]s.
//!
//! Names match in any case, `Some(..)` and struct names are optional, and `4` is a fine `4.0`.
//! After a mistake it notes the finding and supplies a blank value, so one run finds them all.

mod notes;

use std::cell::RefCell;
use std::fmt;

use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{self, DeserializeOwned, DeserializeSeed, Deserializer, IntoDeserializer, Visitor};

use super::finding::Located;
use super::node::{Node, Parts};
use super::words::{closest, counted, did_you_mean, excerpt, same_name};
use notes::{Notes, Stop};

type Names = &'static [&'static str];

/// Reads a `T` from `root`, a value in `text`. What `root` leaves out comes from `base`.
/// The value holds blanks where there are findings.
pub fn read<'a, T: DeserializeOwned>(
    text: &'a str,
    root: Node<'a>,
    base: Option<Node<'a>>,
    pairs: Option<&'a str>,
) -> (Option<T>, Vec<Located>) {
    let mut notes =
        Notes { text, pairs, required: Vec::new(), refused: RefCell::default(), findings: RefCell::default() };
    loop {
        match T::deserialize(Reader { node: Some(root), base, notes: &notes }) {
            Ok(value) => return (Some(value), notes.findings.take()),
            // Serde only tells which fields are required by failing, so learn that and start again.
            Err(Stop::Missing(field, Some(of))) if !notes.required.contains(&(of, field)) => {
                notes.required.push((of, field));
                notes.findings.take();
            }
            Err(Stop::Again) => drop(notes.findings.take()),
            Err(stop) => {
                let _ = notes.settle::<()>(Some(root), Err(stop));
                return (None, notes.findings.take());
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Reader<'a, 'n> {
    /// `None` stands in for a value that was wrong or missing, and reads as a blank of any type.
    node: Option<Node<'a>>,
    base: Option<Node<'a>>,
    notes: &'n Notes<'a>,
}

impl<'a> Reader<'a, '_> {
    fn at(self, node: Option<Node<'a>>) -> Self {
        Self { node, base: None, ..self }
    }

    /// The value as `parse` sees it, or a finding that says what was `wanted`.
    fn parse<T>(self, wanted: &str, parse: impl FnOnce(Node<'a>) -> Option<T>) -> Result<Option<T>, Stop> {
        let Some(node) = self.node else { return Ok(None) };
        let parsed = parse(node);
        if parsed.is_none() {
            let found = excerpt(node.0);
            let fix = match (wanted.starts_with("text"), node.is_string()) {
                (true, false) => Some(format!("write it as \"{found}\"")),
                (false, true) if !wanted.contains(['[', '(']) => Some("leave out the quotes".to_owned()),
                _ if wanted.starts_with("a list") => Some("put `[` and `]` around it".to_owned()),
                _ => Some(format!("replace it with {wanted}")),
            };
            self.notes.add(node, format!("expected {wanted}, found `{found}`"), fix)?;
        }
        Ok(parsed)
    }

    fn integer<T: TryFrom<i128> + Copy + Default + fmt::Display>(self, least: T, most: T) -> Result<T, Stop> {
        let whole = |text: &str| {
            let as_float = || ron::from_str::<f64>(text).ok().filter(|n| n.fract() == 0.0).map(|n| n as i128);
            text.parse().ok().or_else(as_float).and_then(|n| T::try_from(n).ok())
        };
        match self.node.map(|node| whole(node.0)) {
            Some(Some(number)) => Ok(number),
            _ => self.parse(&format!("a whole number from {least} to {most}"), |_| None).map(Option::unwrap_or_default),
        }
    }

    /// The known name that `written` stands for. A near miss is noted, and then taken as meant.
    fn name(self, written: Node, noun: &str, known: Names) -> Result<Option<&'static str>, Stop> {
        if let Some(name) = known.iter().find(|&&name| name == written.0 || same_name(name, written.0)) {
            return Ok(Some(name));
        }
        let cause = format!("unknown {noun} `{}`", excerpt(written.0));
        self.notes.add(written, cause, Some(did_you_mean(written.0, known)))?;
        Ok(closest(written.0, known.iter().copied()))
    }

    /// Exactly `count` values in round brackets, after the name of the `variant` that they belong to.
    fn tuple(self, variant: &str, count: usize) -> Result<Vec<Self>, Stop> {
        let items = |node: Node<'a>| match node.parts()? {
            Parts::Items(items) if items.len() == count && (!variant.is_empty() || node.name().0.is_empty()) => {
                Some(items)
            }
            _ => None,
        };
        let items = self.node.and_then(items);
        if let (Some(node), None) = (self.node, &items) {
            let cause = format!("expected {} in brackets, found `{}`", counted(count, "value"), excerpt(node.0));
            let shape = format!("write `{variant}({})`", vec![".."; count].join(", "));
            let fix = self.notes.pairs.filter(|_| variant.is_empty()).map_or(shape, str::to_owned);
            self.notes.add(node, cause, Some(fix))?;
        }
        Ok((0..count).map(|index| self.at(items.as_ref().map(|items| items[index]))).collect())
    }

    /// A struct's fields by their proper names: those written, then those of the base, then blanks
    /// for the required ones that are missing.
    fn fields(self, of: &'static str, known: Names) -> Result<Vec<(&'static str, Self)>, Stop> {
        let written = self.parse(&format!("`{of}(field: value, ..)`"), fields_of)?;
        let base = self.base.and_then(fields_of).unwrap_or_default();
        let in_base = |name: &str| base.iter().find(|(key, _)| key.0 == name).map(|&(_, value)| value);
        let mut fields: Vec<(&'static str, Self)> = Vec::new();
        for &(key, value) in written.iter().flatten() {
            let Some(name) = self.name(key, "field", known)? else { continue };
            if fields.iter().all(|&(seen, _)| seen != name) {
                fields.push((name, Self { node: Some(value), base: in_base(name), ..self }));
            } else if same_name(key.0, name) {
                self.notes.add(key, format!("`{name}` is given twice"), Some("keep one of them".into()))?;
            }
        }
        for &name in known {
            let is_required = self.notes.required.contains(&(of, name));
            if fields.iter().any(|&(seen, _)| seen == name) || !is_required && in_base(name).is_none() {
                continue;
            }
            if let (None, Some(node), Some(_)) = (in_base(name), self.node, &written) {
                self.notes.add(node, format!("this {of} has no `{name}`"), Some(format!("add `{name}: ..`")))?;
            }
            fields.push((name, self.at(in_base(name))));
        }
        Ok(fields)
    }

    /// A value with any `Some(..)` around it taken off.
    fn bare(self) -> Result<Self, Stop> {
        let is_wrapped = self.node.is_some_and(|node| node.0.ends_with(')') && same_name(node.name().0, "Some"));
        if is_wrapped { Ok(self.tuple("Some", 1)?[0]) } else { Ok(self) }
    }
}

fn fields_of(node: Node) -> Option<Vec<(Node, Node)>> {
    match node.parts()? {
        Parts::Fields(fields) => Some(fields),
        Parts::Items(items) => (items.is_empty() && !node.is_list()).then(Vec::new),
    }
}

macro_rules! integers {
    ($($method:ident $visit:ident $int:ty),*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Stop> {
            visitor.$visit(self.bare()?.integer(<$int>::MIN, <$int>::MAX)?)
        }
    )*};
}

impl<'de> Deserializer<'de> for Reader<'_, '_> {
    type Error = Stop;

    integers!(
        deserialize_u8 visit_u8 u8, deserialize_u16 visit_u16 u16, deserialize_u32 visit_u32 u32,
        deserialize_u64 visit_u64 u64, deserialize_i32 visit_i32 i32, deserialize_i64 visit_i64 i64
    );

    serde::forward_to_deserialize_any! {
        i8 i16 f32 char str string bytes byte_buf unit unit_struct map identifier ignored_any
    }

    /// Every type that the game's files hold asks for its shape by name, except text.
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Stop> {
        let text = self.bare()?.parse("text in double quotes", Node::text)?;
        visitor.visit_string(text.unwrap_or_default())
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Stop> {
        let value = self.bare()?.parse("`true` or `false`", |node| node.0.to_ascii_lowercase().parse().ok())?;
        visitor.visit_bool(value.unwrap_or_default())
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Stop> {
        if let Some((node, cause)) = self.node.and_then(|node| Some((node, self.notes.refusal(node)?))) {
            self.notes.add(node, cause, Some("write a number in that range".to_owned()))?;
            return visitor.visit_f64(0.0);
        }
        let number =
            |node: Node| node.0.parse().or_else(|_| ron::from_str(node.0)).ok().filter(|n: &f64| n.is_finite());
        visitor.visit_f64(self.bare()?.parse("a number", number)?.unwrap_or_default())
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Stop> {
        match self.node {
            Some(node) if !same_name(node.0, "None") => visitor.visit_some(self.bare()?),
            _ => visitor.visit_none(),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &'static str, visitor: V) -> Result<V::Value, Stop> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Stop> {
        let list = self.bare()?.parse("a list, as in `[.., ..]`", |node| node.is_list().then_some(node))?;
        let items = list.into_iter().flat_map(Node::entries);
        visitor.visit_seq(SeqDeserializer::new(items.map(|(_, item)| self.at(Some(item)))))
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, count: usize, visitor: V) -> Result<V::Value, Stop> {
        visitor.visit_seq(SeqDeserializer::new(self.bare()?.tuple("", count)?.into_iter()))
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        count: usize,
        visitor: V,
    ) -> Result<V::Value, Stop> {
        self.deserialize_tuple(count, visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(self, of: &'static str, known: Names, visitor: V) -> Result<V::Value, Stop> {
        if let Some(name) = self.node.map(Node::name).filter(|name| !name.0.is_empty() && !same_name(name.0, of)) {
            let cause = format!("expected `{of}(..)`, found `{}`", excerpt(name.0));
            self.notes.add(name, cause, Some(format!("did you mean `{of}`?")))?;
        }
        let fields = self.fields(of, known)?;
        let mut last = None;
        let noted = fields.into_iter().inspect(|(_, value)| last = value.node);
        match visitor.visit_map(MapDeserializer::new(noted)) {
            Err(Stop::Missing(field, None)) => Err(Stop::Missing(field, Some(of))),
            result => self.notes.settle(last, result),
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &'static str, known: Names, visitor: V) -> Result<V::Value, Stop> {
        let this = self.bare()?;
        let has_name = |node| Some(Node::name(node)).filter(|name| !name.0.is_empty());
        let written =
            this.parse(known.first().map_or("a name".into(), |n| format!("a name such as `{n}`")).as_str(), has_name)?;
        let name = written.map(|written| this.name(written, "name", known)).transpose()?.flatten();
        let blank = (known.first().copied().unwrap_or_default(), this.at(None));
        let (name, value) = name.map_or(blank, |name| (name, this));
        visitor.visit_enum(Variant(name, value))
    }
}

impl IntoDeserializer<'_, Stop> for Reader<'_, '_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

struct Variant<'a, 'n>(&'static str, Reader<'a, 'n>);

impl<'de> de::EnumAccess<'de> for Variant<'_, '_> {
    type Error = Stop;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self), Stop> {
        Ok((seed.deserialize(self.0.into_deserializer())?, self))
    }
}

impl<'de> de::VariantAccess<'de> for Variant<'_, '_> {
    type Error = Stop;

    fn unit_variant(self) -> Result<(), Stop> {
        match self.1.node.filter(|node| node.name().0 != node.0) {
            Some(node) => {
                self.1.notes.add(node, format!("`{}` takes no brackets", self.0), Some(format!("write `{}`", self.0)))
            }
            None => Ok(()),
        }
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Stop> {
        let value = self.1.tuple(self.0, 1)?[0];
        self.1.notes.settle(value.node, seed.deserialize(value))
    }

    fn tuple_variant<V: Visitor<'de>>(self, count: usize, visitor: V) -> Result<V::Value, Stop> {
        visitor.visit_seq(SeqDeserializer::new(self.1.tuple(self.0, count)?.into_iter()))
    }

    fn struct_variant<V: Visitor<'de>>(self, known: Names, visitor: V) -> Result<V::Value, Stop> {
        self.1.deserialize_struct(self.0, known, visitor)
    }
}
