//! The rows of the form for any value of a level.

use std::sync::Arc;

use woodlands_core::common::{Difficulty, EnemyKind, Tuning};
use woodlands_core::parse::{PathStep, ValuePath, counted};
use woodlands_core::sort;

use super::leg_layout::{kind_of, split_at_leg};
use super::schema::{Shape, Slot, creature_of};
use super::syntax::Syntax;

/// The map shows these, and has commands of its own for them.
pub(super) const EDITED_ON_THE_MAP: [&str; 3] = ["chunks", "legs", "rows"];
/// These lists may be long, so each has a form of its own. Any other is part of its owner's.
const LONG_LISTS: [&str; 6] = ["rules", "props", "enemies", "items", "shrines", "signs"];

pub struct FormRow {
    pub path: ValuePath,
    pub kind: RowKind,
    pub label: String,
    pub value: String,
    pub help: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowKind {
    /// A value that must be there.
    Required,
    /// A field that is written, and may be left out.
    Optional,
    /// A field that is left out, and shows its default.
    Absent,
    /// An item of a list.
    Item,
    /// It adds an item to the list at its path.
    Add,
}

pub fn rows(level: &Syntax, path: &ValuePath) -> Vec<FormRow> {
    let node = level.get(path);
    let Some(slot) = Slot::at(level, path).map(|slot| slot.as_written(node)) else { return Vec::new() };
    if let Shape::List(item) = &slot.shape {
        return list_rows(node, path, item, None);
    }
    let mut members = slot.members_at(path);
    sort::by_key(&mut members, |(_, member)| member.notes.rank);
    let mut rows = Vec::new();
    for (path, member) in members {
        let value = level.get(&path);
        let label = member.name.replace('_', " ");
        match &member.shape {
            _ if EDITED_ON_THE_MAP.contains(&member.name) || value.is_none() && !is_useful(member, slot, node) => {}
            Shape::List(item) if !LONG_LISTS.contains(&member.name) => {
                rows.extend(list_rows(value, &path, item, Some(&label)));
            }
            _ => rows.push(FormRow {
                kind: match value {
                    None => RowKind::Absent,
                    Some(_) if member.is_required => RowKind::Required,
                    Some(_) => RowKind::Optional,
                },
                value: value.map_or_else(|| default_of(level, &path, member), |value| summary(value, member)),
                help: member.notes.help.to_owned(),
                label,
                path,
            }),
        }
    }
    rows.extend(node.into_iter().flat_map(|node| unknown_fields(node, path, slot)));
    rows
}

/// Whether a field that is left out is worth a row. A creature takes only some of an enemy's fields.
fn is_useful(field: &Slot, owner: &Slot, node: Option<&Syntax>) -> bool {
    let takes = |kind: &EnemyKind| kind.definition().level.fields.iter().any(|taken| taken == field.name);
    match owner.shape {
        Shape::Struct("Enemy", _) if EnemyKind::ALL.iter().any(takes) => node.and_then(creature_of).iter().any(takes),
        Shape::Struct("Chunk", _) => !LONG_LISTS.contains(&field.name),
        _ => field.name != "format",
    }
}

fn default_of(level: &Syntax, path: &ValuePath, slot: &Slot) -> String {
    use PathStep::*;
    let built_in = |section: &str, field: &str| Tuning::of(Difficulty::Normal).shown_number(section, field);
    let number = match path.steps() {
        [Field("tuning"), Field(section), Field(field)] | [_, _, Field("numbers"), Field(section), Field(field)] => {
            built_in(section, field)
        }
        [_, _, Field("numbers"), Field(field)] => {
            let kind = level.get(&path.parent().parent()).and_then(creature_of);
            kind.and_then(|kind| built_in(kind.definition().numbers.iter().next()?.0, field))
        }
        _ => None,
    };
    number.unwrap_or_else(|| match (slot.notes.default, &slot.shape) {
        ("", Shape::List(_)) => "none".to_owned(),
        ("", Shape::Struct(..)) => "built-in".to_owned(),
        (default, _) => yes_or_no(default).to_owned(),
    })
}

fn yes_or_no(text: &str) -> &str {
    match text {
        "true" => "yes",
        "false" => "no",
        other => other,
    }
}

/// With no label, the items are numbered.
fn list_rows(list: Option<&Syntax>, path: &ValuePath, item: &Slot, label: Option<&str>) -> Vec<FormRow> {
    let items = list.map_or(&[][..], Syntax::items);
    let label_of = |index: usize| match label {
        Some(label) if index == 0 => label.to_owned(),
        None if index < items.len() => (index + 1).to_string(),
        _ => String::new(),
    };
    let row = |(index, node): (usize, &Arc<Syntax>)| {
        let value = summary(node, item);
        // The help has room for the end of a long rule.
        let help = if item.notes.meaning == "rule" { &value } else { item.as_written(Some(node)).notes.help };
        FormRow { path: path.item(index), kind: RowKind::Item, label: label_of(index), help: help.to_owned(), value }
    };
    let mut rows: Vec<_> = items.iter().enumerate().map(row).collect();
    let is_placed_by_brush = matches!(split_at_leg(path).1, [PathStep::Field("chunks"), _, _]);
    rows.extend((!is_placed_by_brush).then(|| FormRow {
        path: path.clone(),
        kind: RowKind::Add,
        label: label_of(items.len()),
        value: format!("+ add {}", woodlands_core::parse::with_article(&noun(item))),
        help: item.notes.help.to_owned(),
    }));
    rows
}

/// What to call one item of a list.
pub fn noun(item: &Slot) -> String {
    match item.notes.meaning {
        word @ ("condition" | "effect" | "perk" | "creature") => word.to_owned(),
        "tile" => "stop".to_owned(),
        _ => item.name.strip_suffix('s').unwrap_or("name").to_owned(),
    }
}

fn unknown_fields(node: &Syntax, path: &ValuePath, slot: &Slot) -> Vec<FormRow> {
    let is_unknown = |&index: &usize| slot.inner(slot.step_to(node, index)).is_none();
    let row = |index: usize| FormRow {
        path: path.item(index),
        kind: RowKind::Optional,
        label: node.items()[index].key().unwrap_or("?").to_owned(),
        value: node.items()[index].one_line(),
        help: "The game does not know this field.".to_owned(),
    };
    (0..node.items().len()).filter(is_unknown).map(row).collect()
}

fn summary(node: &Syntax, slot: &Slot) -> String {
    let joined = |list, glue| node.list(list).iter().map(|it| it.one_line()).collect::<Vec<_>>().join(glue);
    match (&slot.shape, slot.notes.meaning) {
        (Shape::Flag, _) => yes_or_no(node.name()).to_owned(),
        (Shape::Letter, _) => node.text().chars().map(super::brushes::glyph_name).collect(),
        (Shape::Text, _) => node.text().into_owned(),
        (Shape::Number, unit @ ("studs" | "seconds")) => format!("{} {unit}", node.text()),
        (Shape::List(item), _) if item.name == "enemies" => counted(node.items().len(), "creature"),
        (Shape::List(item), _) => counted(node.items().len(), &noun(item)),
        (Shape::Struct(..), "rule") if node.list("when").is_empty() => format!("always → {}", joined("then", ", ")),
        (Shape::Struct(..), "rule") => format!("{} → {}", joined("when", " and "), joined("then", ", ")),
        _ => node.one_line(),
    }
}

/// What to call the value at a path, in a heading.
pub fn title(level: &Syntax, path: &ValuePath) -> String {
    use PathStep::*;
    let node = level.get(path);
    let Some(slot) = Slot::at(level, path) else { return "value".to_owned() };
    match (path.steps(), split_at_leg(path).1, node) {
        ([], ..) => "Level".to_owned(),
        (_, [], Some(leg)) => format!("Leg \"{}\"", leg.text_of("name")),
        (_, [Field("chunks"), Item(index)], _) => format!("Chunk {index}"),
        (_, [Field("chunks"), _, Field(list), Item(_)], Some(thing)) => kind_of(list, thing),
        ([.., Field("rules"), Item(index)], ..) => format!("Rule {}", index + 1),
        ([.., Field(name)], ..) => name.replace('_', " "),
        _ => match Slot::at(level, &path.parent()).map(|parent| &parent.shape) {
            Some(Shape::List(_)) if slot.as_written(node).members().is_empty() => noun(slot),
            Some(Shape::List(_)) if matches!(slot.shape, Shape::Enum(_)) => slot.as_written(node).name.to_owned(),
            Some(Shape::List(_)) => noun(slot),
            _ => slot.name.to_owned(),
        },
    }
}
