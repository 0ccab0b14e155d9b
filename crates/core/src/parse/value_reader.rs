//! Reads one value of a file as the kind of thing that its type asks for.
//!
//! Names match in any case, `Some(..)` and struct names are optional, and `4` is accepted for `4.0`.
//! After a mistake it records a finding and supplies a placeholder value, so one run finds all mistakes.
//!
//! These steps are shared by hundreds of types. They are never inlined, so that each is compiled once.

use std::fmt::Display;

use super::node::{Entries, Node};
use super::read_state::ReadState;
use super::string_helpers::{closest, counted, did_you_mean, excerpt, same_name};

pub type Name = &'static str;
pub type Names = &'static [Name];

/// One value of a file, and the state of the pass that reads it.
#[derive(Clone, Copy)]
pub struct ValueReader<'a, 'n> {
    /// `None` replaces a value that was wrong or missing, and reads as a placeholder of any type.
    pub node: Option<Node<'a>>,
    pub state: &'n ReadState<'a>,
}

impl<'a> ValueReader<'a, '_> {
    pub fn at(self, node: Option<Node<'a>>) -> Self {
        Self { node, ..self }
    }

    /// The value with any `Some(..)` around it taken off. Under `unwrap_variant_newtypes`,
    /// its brackets are also those of the tuple or struct in it.
    #[inline(never)]
    pub fn bare(self) -> Self {
        let is_some =
            |node: &Node| node.text.ends_with(')') && node.name().is_some_and(|name| same_name(name.text, "Some"));
        let Some(brackets) = self.node.filter(is_some).and_then(Node::brackets) else { return self };
        self.at(Some(brackets.items(1).map_or(brackets, |items| items[0])))
    }

    /// The value as `parse` sees it, or a finding that says what was `wanted`.
    fn parse<T>(self, wanted: &dyn Display, parse: impl FnOnce(Node<'a>) -> Option<T>) -> Option<T> {
        let node = self.unless_refused()?;
        let value = parse(node);
        if value.is_some() {
            self.state.last.set(Some(node));
        } else {
            self.report_mismatch(node, &wanted.to_string());
        }
        value
    }

    /// Reports the value instead, if its type refused it in an earlier pass.
    fn unless_refused(self) -> Option<Node<'a>> {
        self.state.last.set(None);
        let node = self.node?;
        let Some((_, cause)) = self.state.refused.iter().find(|(refused, _)| *refused == node) else {
            return Some(node);
        };
        self.state.add(node, cause, node.number().map(|_| "write a number in that range".to_owned()));
        None
    }

    #[cold]
    fn report_mismatch(self, node: Node, wanted: &str) {
        let found = excerpt(node.text);
        let fix = match (wanted.starts_with("text"), node.is_string()) {
            (true, false) => format!("write it as \"{found}\""),
            (false, true) if !wanted.contains(['[', '(']) => "leave out the quotes".to_owned(),
            _ if wanted.starts_with("a list") => "put `[` and `]` around it".to_owned(),
            _ => format!("replace it with {wanted}"),
        };
        self.state.add(node, format!("expected {wanted}, found `{found}`"), fix);
    }

    #[inline(never)]
    pub fn whole_number(self, least: i128, most: i128) -> i128 {
        let in_range = |node: Node| node.whole_number().filter(|number| (least..=most).contains(number));
        self.bare().parse(&format_args!("a whole number from {least} to {most}"), in_range).unwrap_or(0)
    }

    #[inline(never)]
    pub fn number(self) -> f64 {
        self.bare().parse(&"a number", Node::number).unwrap_or_default()
    }

    #[inline(never)]
    pub fn string(self) -> String {
        self.bare().parse(&"text in double quotes", Node::string).unwrap_or_default()
    }

    /// One character in double quotes is accepted too.
    #[inline(never)]
    pub fn character(self) -> char {
        let read = |node: Node| ron::from_str(node.text).ok().or_else(|| node.string()?.parse().ok());
        self.bare().parse(&"one character in single quotes", read).unwrap_or_default()
    }

    #[inline(never)]
    pub fn boolean(self) -> bool {
        self.bare().parse(&"`true` or `false`", |node| node.text.to_ascii_lowercase().parse().ok()).unwrap_or_default()
    }

    #[inline(never)]
    pub fn is_none(self) -> bool {
        self.node.is_none_or(|node| same_name(node.text, "None"))
    }

    #[inline(never)]
    pub fn list(self) -> Entries<'a> {
        let read = |node: Node<'a>| node.text.starts_with('[').then(|| node.inside());
        self.bare().parse(&"a list, as in `[.., ..]`", read).unwrap_or_default()
    }

    #[inline(never)]
    pub fn map(self) -> Entries<'a> {
        let read = |node: Node<'a>| node.text.starts_with('{').then(|| node.inside());
        self.bare().parse(&"a map, as in `{..: ..}`", read).unwrap_or_default()
    }

    /// The name of an enum's variant, and the value that has its fields.
    #[inline(never)]
    pub fn variant(self, known: Names) -> (Name, Self) {
        let this = self.bare();
        let first = known.first().copied().unwrap_or_default();
        let written = this.parse(&format_args!("a name such as `{first}`"), Node::name);
        let name = written.and_then(|written| this.name(written, "name", known));
        name.map_or((first, this.at(None)), |name| (name, this))
    }

    /// Reports brackets after a variant that has no fields.
    #[inline(never)]
    pub fn expect_no_brackets(self, variant: Name) {
        if let Some(node) = self.node.filter(|node| node.text.ends_with(')')) {
            self.state.add(node, format!("`{variant}` takes no brackets"), format!("write `{variant}`"));
        }
    }

    /// The known name that `written` stands for. A near miss is reported, and then treated as that name.
    fn name(self, written: Node, noun: &str, known: Names) -> Option<Name> {
        let exact = known.iter().find(|&&name| name == written.text);
        exact.or_else(|| known.iter().find(|name| same_name(name, written.text))).copied().or_else(|| {
            let cause = format!("unknown {noun} `{}`", excerpt(written.text));
            self.state.add(written, cause, did_you_mean(written.text, known));
            closest(written.text, known.iter().copied())
        })
    }

    /// Exactly `count` values in brackets, after the name of the `variant` that they belong to.
    #[inline(never)]
    pub fn tuple(self, variant: &str, count: usize) -> Vec<Self> {
        let items =
            self.node.filter(|node| !variant.is_empty() || node.name().is_none()).and_then(|it| it.items(count));
        if let (Some(node), None) = (self.node, &items) {
            let cause = format!("expected {} in brackets, found `{}`", counted(count, "value"), excerpt(node.text));
            let shape = format!("write `{variant}({})`", vec![".."; count].join(", "));
            self.state.add(node, cause, self.state.pairs.filter(|_| variant.is_empty()).map_or(shape, str::to_owned));
        }
        (0..count).map(|index| self.at(items.as_ref().map(|items| items[index]))).collect()
    }

    /// The one value in the brackets after the name of a `variant`.
    #[inline(never)]
    pub fn only_item(self, variant: Name) -> Self {
        self.tuple(variant, 1)[0]
    }

    /// A struct's fields by their exact names, with placeholders for missing required ones. They come in the order of
    /// `known`, so how one is read may depend on an earlier one.
    #[inline(never)]
    pub fn fields(self, of: Name, known: Names) -> Vec<(Name, Self)> {
        if let Some(name) = self.node.and_then(Node::name).filter(|name| !same_name(name.text, of)) {
            let cause = format!("expected `{of}(..)`, found `{}`", excerpt(name.text));
            self.state.add(name, cause, format!("did you mean `{of}`?"));
        }
        let written = self.parse(&format_args!("`{of}(field: value, ..)`"), Node::fields);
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
        known.iter().filter_map(|&name| fields.iter().copied().find(|&(seen, _)| seen == name)).collect()
    }
}
