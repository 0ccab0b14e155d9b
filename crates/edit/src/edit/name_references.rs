//! The names in a level: where each is given, where it is used, and how rules tie them together.

use std::collections::BTreeSet;

use woodlands_core::parse::ValuePath;

use super::leg_layout::{kind_of, leg_path};
use super::schema::{LEVEL, Slot};
use super::syntax::{Syntax, quoted};

/// Each kind has its own set of names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NameKind {
    Switch,
    Leg,
    Variant,
    Modifier,
}

impl NameKind {
    /// The kind of name that a slot with this meaning gives.
    pub fn given_by(meaning: &str) -> Option<Self> {
        Self::used_by(meaning.strip_prefix("own ")?)
    }

    pub fn used_by(meaning: &str) -> Option<Self> {
        match meaning {
            "switch" | "flag" | "area" | "place" | "prop" | "who" => Some(Self::Switch),
            "leg" => Some(Self::Leg),
            "variant" => Some(Self::Variant),
            "item" | "bargain" => Some(Self::Modifier),
            _ => None,
        }
    }
}

pub struct Named {
    pub name: String,
    /// What has the name: a kind of prop or creature, or `flag`. It is empty for the other kinds of name.
    pub what: String,
    pub is_creature: bool,
}

/// Every name of one kind that the level gives, in the order of the file.
pub fn given(level: &Syntax, kind: NameKind) -> Vec<Named> {
    let plain = |name: &str, what: &str| Named { name: name.to_owned(), what: what.to_owned(), is_creature: false };
    let names_in =
        |owner: &Syntax, list| -> Vec<_> { owner.list(list).iter().map(|it| plain(&it.text_of("name"), "")).collect() };
    let mut found = Vec::new();
    match kind {
        NameKind::Leg => found = names_in(level, "legs"),
        NameKind::Variant => found = names_in(level, "variants"),
        NameKind::Modifier => {
            if let Some(tuning) = &level.field("tuning") {
                found.extend(["items", "boons"].into_iter().flat_map(|list| names_in(tuning, list)));
            }
        }
        NameKind::Switch => {
            let legs = (0..=level.list("legs").len()).filter_map(|leg| level.get(&leg_path(leg)));
            for chunk in legs.flat_map(|leg| leg.list("chunks")) {
                for list in ["props", "enemies"] {
                    found.extend(chunk.list(list).iter().map(|thing| Named {
                        is_creature: list == "enemies",
                        ..plain(&thing.text_of("name"), &kind_of(list, thing))
                    }));
                }
            }
            found.extend(level.list("flags").iter().map(|flag| plain(&flag.text(), "flag")));
        }
    }
    found.retain(|named| !named.name.is_empty());
    found
}

/// `wanted`, or if that is taken, the same with the first number that is free.
pub fn unused(level: &Syntax, kind: NameKind, wanted: &str) -> String {
    let taken: BTreeSet<_> = given(level, kind).into_iter().map(|named| named.name).collect();
    let stem = wanted.trim_end_matches(|it: char| it.is_ascii_digit()).trim_end();
    let mut candidates =
        [wanted.to_owned()].into_iter().chain((2..=taken.len() + 2).map(|count| format!("{stem} {count}")));
    candidates.find(|name| !taken.contains(name)).unwrap_or_default()
}

/// The path of each string that refers to a name.
pub fn uses(level: &Syntax, kind: NameKind, name: &str) -> Vec<ValuePath> {
    let mut found = Vec::new();
    LEVEL.visit_texts(level, &ValuePath::default(), &mut |path, slot, node| {
        if NameKind::used_by(slot.notes.meaning) == Some(kind) && node.text() == name {
            found.push(path.clone());
        }
    });
    found
}

/// Changes the name at `path`, and every use of it. The error says why the name cannot be had.
pub fn rename(level: &mut Syntax, path: &ValuePath, kind: NameKind, new: &str) -> Result<(), String> {
    let old = level.get(path).map(|name| name.text().into_owned()).unwrap_or_default();
    if old == new {
        return Ok(());
    }
    let names = given(level, kind);
    if names.iter().any(|named| named.name == new) {
        return Err(format!("Something else is already named \"{new}\"."));
    }
    // If two things share the old name, its uses stay with the other.
    let is_only_owner = names.iter().filter(|named| named.name == old).count() == 1;
    let uses = if is_only_owner { uses(level, kind, &old) } else { Vec::new() };
    uses.iter().chain([path]).for_each(|path| level.set(path, &quoted(new)));
    Ok(())
}

/// The names that one rule reads, and those that it acts on.
#[derive(Default)]
pub struct Tie {
    pub causes: Vec<String>,
    pub effects: Vec<String>,
}

/// One for each of the level's rules.
pub fn ties(level: &Syntax) -> Vec<Tie> {
    let tie = |(index, rule): (usize, &std::sync::Arc<Syntax>)| {
        let mut tie = Tie::default();
        let Some(slot) = Slot::at(level, &ValuePath::top("rules").item(index)) else { return tie };
        slot.visit_texts(rule, &ValuePath::default(), &mut |path, slot, node| {
            let names = if path.starts_with(&ValuePath::top("when")) { &mut tie.causes } else { &mut tie.effects };
            if NameKind::used_by(slot.notes.meaning) == Some(NameKind::Switch) {
                names.push(node.text().into_owned());
            }
        });
        tie
    };
    level.list("rules").iter().enumerate().map(tie).collect()
}
