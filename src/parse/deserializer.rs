//! A lenient `Deserializer` over [`Node`]s.
//!
//! Names match in any case, `Some(..)` and struct names are optional, and `4` is accepted for `4.0`.
//! After a mistake it records a finding and supplies a placeholder value, so one run finds all mistakes.

use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{self, DeserializeOwned, DeserializeSeed, Deserializer, IntoDeserializer, Visitor};

use super::finding::SpannedFinding;
use super::node::Node;
use super::read_state::{ReadError, ReadState};
use super::strings::{closest, counted, did_you_mean, excerpt, same_name};

type Name = &'static str;
type Names = &'static [Name];

/// Reads a `T`. It holds placeholder values wherever there is a finding.
pub fn read<T: DeserializeOwned>(root: Node, pairs: Option<&str>) -> (Option<T>, Vec<SpannedFinding>) {
    let mut state = ReadState { pairs, ..ReadState::default() };
    loop {
        let result = T::deserialize(LenientDeserializer { node: Some(root), state: &state });
        let is_full = state.is_full();
        let findings = state.findings.take();
        match (result, state.last.take()) {
            _ if is_full => return (None, findings),
            (Ok(value), _) => return (Some(value), findings),
            (Err(ReadError::Again), _) => {}
            (Err(stop), Some(node)) => state.refused.push((node, stop.to_string())),
            (Err(stop), None) if findings.is_empty() => {
                return (None, vec![SpannedFinding::error(root.span(), stop.to_string())]);
            }
            // A placeholder was refused. The mistake that it replaced is already among the findings.
            (Err(_), None) => return (None, findings),
        }
    }
}

#[derive(Clone, Copy)]
struct LenientDeserializer<'a, 'n> {
    /// `None` replaces a value that was wrong or missing, and reads as a placeholder of any type.
    node: Option<Node<'a>>,
    state: &'n ReadState<'a>,
}

impl<'a> LenientDeserializer<'a, '_> {
    fn at(self, node: Option<Node<'a>>) -> Self {
        Self { node, ..self }
    }

    /// The value with any `Some(..)` around it taken off. Under `unwrap_variant_newtypes`,
    /// its brackets are also those of the tuple or struct in it.
    fn bare(self) -> Self {
        let is_some =
            |node: &Node| node.text.ends_with(')') && node.name().is_some_and(|name| same_name(name.text, "Some"));
        let Some(brackets) = self.node.filter(is_some).and_then(Node::brackets) else { return self };
        self.at(Some(brackets.items(1).map_or(brackets, |items| items[0])))
    }

    /// The value as `parse` sees it, or a finding that says what was `wanted`.
    fn parse<T>(self, wanted: impl Fn() -> String, parse: impl FnOnce(Node<'a>) -> Option<T>) -> Option<T> {
        self.state.last.set(None);
        let node = self.node?;
        if let Some((_, cause)) = self.state.refused.iter().find(|(refused, _)| *refused == node) {
            self.state.add(node, cause, node.number().map(|_| "write a number in that range".to_owned()));
            return None;
        }
        if let Some(value) = parse(node) {
            self.state.last.set(Some(node));
            return Some(value);
        }
        let wanted = wanted();
        let found = excerpt(node.text);
        let fix = match (wanted.starts_with("text"), node.is_string()) {
            (true, false) => format!("write it as \"{found}\""),
            (false, true) if !wanted.contains(['[', '(']) => "leave out the quotes".to_owned(),
            _ if wanted.starts_with("a list") => "put `[` and `]` around it".to_owned(),
            _ => format!("replace it with {wanted}"),
        };
        self.state.add(node, format!("expected {wanted}, found `{found}`"), fix);
        None
    }

    fn scalar<T: Default>(self, wanted: &str, parse: impl FnOnce(Node<'a>) -> Option<T>) -> T {
        self.bare().parse(|| wanted.to_owned(), parse).unwrap_or_default()
    }

    /// The known name that `written` stands for. A near miss is reported, and then treated as that name.
    fn name(self, written: Node, noun: &str, known: Names) -> Option<Name> {
        known.iter().copied().find(|&name| name == written.text || same_name(name, written.text)).or_else(|| {
            let cause = format!("unknown {noun} `{}`", excerpt(written.text));
            self.state.add(written, cause, did_you_mean(written.text, known));
            closest(written.text, known.iter().copied())
        })
    }

    /// Exactly `count` values in brackets, after the name of the `variant` that they belong to.
    fn tuple(self, variant: &str, count: usize) -> Vec<Self> {
        let items =
            self.node.filter(|node| !variant.is_empty() || node.name().is_none()).and_then(|it| it.items(count));
        if let (Some(node), None) = (self.node, &items) {
            let cause = format!("expected {} in brackets, found `{}`", counted(count, "value"), excerpt(node.text));
            let shape = format!("write `{variant}({})`", vec![".."; count].join(", "));
            self.state.add(node, cause, self.state.pairs.filter(|_| variant.is_empty()).map_or(shape, str::to_owned));
        }
        (0..count).map(|index| self.at(items.as_ref().map(|items| items[index]))).collect()
    }

    /// A struct's fields by their exact names, with placeholders for missing required ones. They come in the order of
    /// `known`, so how one is read may depend on an earlier one.
    fn fields(self, of: Name, known: Names) -> Vec<(Name, Self)> {
        let written = self.parse(|| format!("`{of}(field: value, ..)`"), Node::fields);
        let mut fields: Vec<(Name, Self)> = Vec::new();
        for &(key, value) in written.iter().flatten().take_while(|_| !self.state.is_full()) {
            let Some(name) = self.name(key, "field", known) else { continue };
            if fields.iter().all(|&(seen, _)| seen != name) {
                fields.push((name, self.at(Some(value))));
            } else if same_name(key.text, name) {
                self.state.add(key, format!("`{name}` is given twice"), "keep one of them".to_owned());
            }
        }
        for &name in known {
            let is_needed = self.state.required.borrow().contains(&(of, name));
            if is_needed && fields.iter().all(|&(seen, _)| seen != name) {
                if let Some(node) = self.node.filter(|_| written.is_some()) {
                    self.state.add(node, format!("this {of} has no `{name}`"), format!("add `{name}: ..`"));
                }
                fields.push((name, self.at(None)));
            }
        }
        fields.sort_by_key(|&(name, _)| known.iter().position(|&other| other == name));
        fields
    }
}

macro_rules! integers {
    ($($method:ident $visit:ident $int:ty),*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ReadError> {
            let wanted = || format!("a whole number from {} to {}", <$int>::MIN, <$int>::MAX);
            visitor.$visit(self.bare().parse(wanted, |node| node.whole_number()?.try_into().ok()).unwrap_or(0))
        }
    )*};
}

impl<'de> Deserializer<'de> for LenientDeserializer<'_, '_> {
    type Error = ReadError;

    integers!(
        deserialize_u8 visit_u8 u8, deserialize_u16 visit_u16 u16, deserialize_u32 visit_u32 u32,
        deserialize_u64 visit_u64 u64, deserialize_i32 visit_i32 i32, deserialize_i64 visit_i64 i64
    );

    serde::forward_to_deserialize_any! {
        i8 i16 f32 str string bytes byte_buf unit unit_struct tuple_struct map identifier
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ReadError> {
        visitor.visit_unit()
    }

    /// Reads a string. Every other type in the game's files calls a more specific method.
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ReadError> {
        visitor.visit_string(self.scalar("text in double quotes", |node| ron::from_str(node.text).ok()))
    }

    /// One character in double quotes is accepted too.
    fn deserialize_char<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ReadError> {
        let read = |node: Node| {
            ron::from_str(node.text).ok().or_else(|| ron::from_str::<String>(node.text).ok()?.parse().ok())
        };
        visitor.visit_char(self.scalar("one character in single quotes", read))
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ReadError> {
        visitor.visit_bool(self.scalar("`true` or `false`", |node| node.text.to_ascii_lowercase().parse().ok()))
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ReadError> {
        visitor.visit_f64(self.scalar("a number", Node::number))
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ReadError> {
        match self.node {
            Some(node) if !same_name(node.text, "None") => visitor.visit_some(self.bare()),
            _ => visitor.visit_none(),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: Name, visitor: V) -> Result<V::Value, ReadError> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, ReadError> {
        let list = self.scalar("a list, as in `[.., ..]`", |node| node.text.starts_with('[').then_some(Some(node)));
        let items = list.into_iter().flat_map(Node::entries).take_while(|_| !self.state.is_full());
        visitor.visit_seq(SeqDeserializer::new(items.map(|(_, item)| self.at(Some(item)))))
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, count: usize, visitor: V) -> Result<V::Value, ReadError> {
        visitor.visit_seq(SeqDeserializer::new(self.bare().tuple("", count).into_iter()))
    }

    fn deserialize_struct<V: Visitor<'de>>(self, of: Name, known: Names, visitor: V) -> Result<V::Value, ReadError> {
        if let Some(name) = self.node.and_then(Node::name).filter(|name| !same_name(name.text, of)) {
            let cause = format!("expected `{of}(..)`, found `{}`", excerpt(name.text));
            self.state.add(name, cause, format!("did you mean `{of}`?"));
        }
        match visitor.visit_map(MapDeserializer::new(self.fields(of, known).into_iter())) {
            Err(ReadError::Missing(field)) if !self.state.required.borrow().contains(&(of, field)) => {
                self.state.required.borrow_mut().push((of, field));
                Err(ReadError::Again)
            }
            result => result,
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: Name, known: Names, visitor: V) -> Result<V::Value, ReadError> {
        let this = self.bare();
        let first = known.first().copied().unwrap_or_default();
        let written = this.parse(|| format!("a name such as `{first}`"), Node::name);
        let name = written.and_then(|written| this.name(written, "name", known));
        visitor.visit_enum(name.map_or(Variant(first, this.at(None)), |name| Variant(name, this)))
    }
}

impl IntoDeserializer<'_, ReadError> for LenientDeserializer<'_, '_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

struct Variant<'a, 'n>(Name, LenientDeserializer<'a, 'n>);

impl<'de> de::EnumAccess<'de> for Variant<'_, '_> {
    type Error = ReadError;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self), ReadError> {
        Ok((seed.deserialize(self.0.into_deserializer())?, self))
    }
}

impl<'de> de::VariantAccess<'de> for Variant<'_, '_> {
    type Error = ReadError;

    fn unit_variant(self) -> Result<(), ReadError> {
        if let Some(node) = self.1.node.filter(|node| node.text.ends_with(')')) {
            self.1.state.add(node, format!("`{}` takes no brackets", self.0), format!("write `{}`", self.0));
        }
        Ok(())
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, ReadError> {
        seed.deserialize(self.1.tuple(self.0, 1)[0])
    }

    fn tuple_variant<V: Visitor<'de>>(self, count: usize, visitor: V) -> Result<V::Value, ReadError> {
        visitor.visit_seq(SeqDeserializer::new(self.1.tuple(self.0, count).into_iter()))
    }

    fn struct_variant<V: Visitor<'de>>(self, known: Names, visitor: V) -> Result<V::Value, ReadError> {
        self.1.deserialize_struct(self.0, known, visitor)
    }
}
