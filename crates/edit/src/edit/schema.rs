//! Every field and variant that a level may hold. It is traced from the serde types, so that no form can leave one out.
//!
//! `data/editor.txt` adds what types cannot say: a line of help, the default, and what a string names.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use woodlands_core::common::{EnemyKind, embedded_files};
use woodlands_core::parse::{PathStep, ValuePath, same_name};

use super::serde_introspection::{self, Outline};
use super::syntax::Syntax;

/// A field, a variant, a value of a tuple, or the item of a list.
#[derive(Debug)]
pub struct Slot {
    pub name: &'static str,
    pub shape: Shape,
    pub is_required: bool,
    pub notes: Notes,
}

/// A line of `data/editor.txt`.
#[derive(Clone, Copy, Debug)]
pub struct Notes {
    /// What the value stands for, such as `studs` or `switch`.
    pub meaning: &'static str,
    /// What leaving it out means.
    pub default: &'static str,
    pub help: &'static str,
    /// Its line, by which lists are sorted.
    pub rank: usize,
}

const NO_NOTES: Notes = Notes { meaning: "", default: "", help: "", rank: usize::MAX };

#[derive(Debug)]
pub enum Shape {
    Flag,
    Whole,
    Number,
    Text,
    Letter,
    Tile,
    List(Box<Slot>),
    Tuple(Vec<Slot>),
    Struct(&'static str, Vec<Slot>),
    Enum(Vec<Slot>),
    /// It is edited as RON.
    Opaque,
}

static NOTES: LazyLock<BTreeMap<&str, Notes>> = LazyLock::new(|| {
    let lines = embedded_files::EDITOR.text.lines().filter(|line| !line.starts_with('#'));
    let entry = |(rank, line): (usize, &'static str)| {
        let [key, meaning, default, help] = line.split('|').map(str::trim).collect::<Vec<_>>()[..] else { return None };
        Some((key, Notes { meaning, default, help, rank }))
    };
    lines.enumerate().filter_map(entry).collect()
});

pub static LEVEL: LazyLock<Slot> = LazyLock::new(|| trace(&[], "level", NO_NOTES));

/// A variant's `numbers` depend on its kind, so they cannot be traced. This has them for each kind.
static VARIANT_NUMBERS: LazyLock<Vec<Slot>> = LazyLock::new(|| {
    let slot = |name, shape| Slot { name, shape, is_required: false, notes: NO_NOTES };
    let numbers_of = |kind: &EnemyKind| {
        let mut fields = Vec::new();
        for (section, numbers) in kind.definition().numbers.iter() {
            let numbers = numbers.iter().map(|(name, _)| slot(name, Shape::Number)).collect();
            if fields.is_empty() {
                fields = numbers;
            } else {
                fields.push(slot(section, Shape::Struct("", numbers)));
            }
        }
        slot("numbers", Shape::Struct("", fields))
    };
    EnemyKind::ALL.iter().map(numbers_of).collect()
});

/// The creature that a value's `kind` names.
pub fn creature_of(node: &Syntax) -> Option<EnemyKind> {
    let written = node.field("kind")?.name();
    EnemyKind::ALL.iter().copied().find(|kind| same_name(&format!("{kind:?}"), written))
}

pub(super) fn notes(owner: &str, name: &str) -> Notes {
    let found = |owner: &str| NOTES.get(format!("{owner}.{name}").as_str());
    let is_shared = ["Level", "Leg", "Enemy", "Item", "Shrine", "Sign"].contains(&owner)
        || NOTES.contains_key(format!("Prop.{owner}").as_str());
    found(owner).or_else(|| found("*").filter(|_| is_shared)).copied().unwrap_or(NO_NOTES)
}

fn trace(route: &[usize], name: &'static str, own: Notes) -> Slot {
    let meaning = own.meaning;
    let inner = |index: usize, name, notes| trace(&[route, &[index]].concat(), name, notes);
    let members = |owner: &'static str, names: &'static [&'static str]| {
        names.iter().enumerate().map(move |(index, &name)| inner(index, name, notes(owner, name)))
    };
    let shape = match serde_introspection::outline(route) {
        Outline::Flag => Shape::Flag,
        Outline::Whole => Shape::Whole,
        Outline::Number => Shape::Number,
        Outline::Text => Shape::Text,
        Outline::Letter => Shape::Letter,
        Outline::Opaque => Shape::Opaque,
        Outline::Tuple(2) if meaning == "tile" => Shape::Tile,
        Outline::List => Shape::List(Box::new(inner(0, name, own))),
        Outline::Tuple(count) => {
            let mut meanings = meaning.split(", ").filter(|word| !word.is_empty());
            let value = |index| {
                let word = meanings.next().unwrap_or("value");
                inner(index, word, Notes { meaning: NOTES.get(word).map_or(word, |notes| notes.meaning), ..own })
            };
            Shape::Tuple((0..count).map(value).collect())
        }
        Outline::Struct(owner, names) => {
            let required = serde_introspection::required_fields(route);
            let field = |slot: Slot| Slot { is_required: required.contains(&slot.name), ..slot };
            Shape::Struct(owner, members(owner, names).map(field).collect())
        }
        Outline::Enum(owner, names) => Shape::Enum(members(owner, names).collect()),
    };
    Slot { name, shape, is_required: true, notes: own }
}

impl Slot {
    /// The slot at a path in a level.
    pub fn at(level: &Syntax, path: &ValuePath) -> Option<&'static Self> {
        let mut slot: &'static Self = &LEVEL;
        let mut here = ValuePath::default();
        for &step in path.steps() {
            slot = slot.as_written(level.get(&here)).inner(step)?;
            if slot.notes.meaning == "numbers" {
                slot = level.get(&here).and_then(creature_of).map_or(slot, |kind| &VARIANT_NUMBERS[kind as usize]);
            }
            here = here.then(step);
        }
        Some(slot)
    }

    /// For an enum, the variant that is written there. Anything else is itself.
    pub fn as_written(&self, node: Option<&Syntax>) -> &Self {
        let (Shape::Enum(variants), Some(node)) = (&self.shape, node) else { return self };
        let exact = variants.iter().find(|variant| variant.name == node.name());
        exact.or_else(|| variants.iter().find(|variant| same_name(variant.name, node.name()))).unwrap_or(self)
    }

    pub fn inner(&self, step: PathStep) -> Option<&Self> {
        match (&self.shape, step) {
            (Shape::List(item), PathStep::Item(_)) => Some(item),
            (Shape::Tuple(values), PathStep::Item(index)) => values.get(index),
            (Shape::Struct(_, fields), PathStep::Field(name)) => fields.iter().find(|it| same_name(it.name, name)),
            _ => None,
        }
    }

    /// The step to the item of `node` that has this index. An unknown field goes by its index.
    pub fn step_to(&self, node: &Syntax, index: usize) -> PathStep {
        let key = node.items().get(index).and_then(|item| item.key());
        let known = self.members().iter().find(|field| key.is_some_and(|key| same_name(field.name, key)));
        known.map_or(PathStep::Item(index), |field| PathStep::Field(field.name))
    }

    pub fn is_list(&self) -> bool {
        matches!(self.shape, Shape::List(_))
    }

    /// The fields of a struct or the values of a tuple.
    pub fn members(&self) -> &[Self] {
        match &self.shape {
            Shape::Tuple(members) | Shape::Struct(_, members) => members,
            _ => &[],
        }
    }

    /// Each member with its path, given its own.
    pub fn members_at(&self, path: &ValuePath) -> Vec<(ValuePath, &Self)> {
        let is_tuple = matches!(self.shape, Shape::Tuple(_));
        let members = self.members().iter().enumerate();
        members.map(|(index, it)| (if is_tuple { path.item(index) } else { path.field(it.name) }, it)).collect()
    }

    /// The least that can be written here.
    pub fn blank(&self) -> String {
        let required = || self.members().iter().filter(|member| member.is_required);
        match &self.shape {
            Shape::Flag => "false".to_owned(),
            Shape::Whole | Shape::Number => "1".to_owned(),
            Shape::Text => "\"\"".to_owned(),
            Shape::Letter => "'&'".to_owned(),
            Shape::Tile => "(0, 0)".to_owned(),
            Shape::List(_) => "[]".to_owned(),
            Shape::Opaque => "()".to_owned(),
            Shape::Enum(variants) => variants.first().map(Self::blank_variant).unwrap_or_default(),
            Shape::Tuple(_) => format!("({})", required().map(Self::blank).collect::<Vec<_>>().join(", ")),
            Shape::Struct(..) if self.notes.meaning == "rule" => "(when: [], then: [])".to_owned(),
            Shape::Struct(name, _) => {
                let fields: Vec<_> = required().map(|field| format!("{}: {}", field.name, field.blank())).collect();
                // Files leave out the names that only old sessions know a struct by.
                let is_named = self.notes.meaning.is_empty() || same_name(self.notes.meaning, name);
                format!("{}({})", if is_named { name } else { "" }, fields.join(", "))
            }
        }
    }

    pub fn blank_variant(&self) -> String {
        match &self.shape {
            Shape::Tuple(values) if values.is_empty() => self.name.to_owned(),
            Shape::Tuple(_) => format!("{}{}", self.name, self.blank()),
            _ => self.blank(),
        }
    }

    /// Calls `visit` with every string that is written in `node`, which is at `path`. The rows are left out.
    pub fn visit_texts(&self, node: &Syntax, path: &ValuePath, visit: &mut dyn FnMut(&ValuePath, &Self, &Syntax)) {
        let slot = self.as_written(Some(node));
        if matches!(slot.shape, Shape::Text) {
            return visit(path, slot, node);
        }
        for (index, item) in node.items().iter().enumerate() {
            let step = slot.step_to(node, index);
            if let Some(inner) = slot.inner(step).filter(|inner| inner.name != "rows") {
                inner.visit_texts(item, &path.then(step), visit);
            }
        }
    }
}
