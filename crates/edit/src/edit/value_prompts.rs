//! How a value is asked for, what there is to choose from, and how an answer is written.

use std::collections::BTreeSet;

use woodlands_core::common::drawing_files::figure_names;
use woodlands_core::common::{DropPool, EnemyKind, ItemId, SOUND_EFFECTS};
use woodlands_core::level::Prop;
use woodlands_core::parse::{ValuePath, printable};
use woodlands_core::sort;

use super::available_content::AvailableContent;
use super::brushes::glyph_name;
use super::leg_layout::{leg_path, split_at_leg};
use super::name_references::{self, NameKind, Named};
use super::schema::{Shape, Slot};
use super::syntax::{Syntax, quoted};
use super::syntax_parser::parse;

pub enum Question {
    /// It changes at once.
    Toggle,
    Choice(Vec<Choice>),
    /// With the text that is there now.
    Text(String),
    /// A tile, picked on the map.
    Place,
}

pub struct Choice {
    pub label: String,
    pub detail: String,
    pub help: String,
    /// The RON to write. `None` asks for the name of a new flag.
    pub value: Option<String>,
}

/// The one value to ask for to change what is at `path`. `None` if it has several, and so needs a form.
pub fn single_value(level: &Syntax, path: &ValuePath) -> Option<ValuePath> {
    let Some(slot) = Slot::at(level, path) else { return Some(path.clone()) };
    match &slot.as_written(level.get(path)).shape {
        Shape::Tuple(values) if values.is_empty() => Some(path.clone()),
        Shape::Tuple(values) if values.len() == 1 => Some(path.item(0)),
        Shape::Tuple(_) | Shape::Struct(..) | Shape::List(_) => None,
        _ => Some(path.clone()),
    }
}

/// The values within a new value that it cannot do without, in order.
pub fn needed_within(level: &Syntax, path: &ValuePath) -> Vec<ValuePath> {
    let members = Slot::at(level, path).map(|slot| slot.as_written(level.get(path)).members_at(path));
    let is_needed = |member: &Slot| member.is_required && !matches!(member.shape, Shape::List(_));
    members.into_iter().flatten().filter(|(_, member)| is_needed(member)).map(|(path, _)| path).collect()
}

/// Adds a blank item to a list. Returns its path, and the values to ask for.
pub fn add_item(level: &mut Syntax, list: &ValuePath) -> (ValuePath, Vec<ValuePath>) {
    let Some(item) = Slot::at(level, &list.item(0)) else { return (list.clone(), Vec::new()) };
    let path = level.push(list, &item.blank());
    let needed = if item.members().is_empty() { vec![path.clone()] } else { needed_within(level, &path) };
    (path, needed)
}

pub fn question(level: &Syntax, path: &ValuePath, known: AvailableContent) -> Question {
    let node = level.get(path);
    let as_ron = || Question::Text(node.map(Syntax::one_line).unwrap_or_default());
    let Some(slot) = Slot::at(level, path) else { return as_ron() };
    match (&slot.shape, choices(level, path, slot, known)) {
        (_, Some(choices)) => Question::Choice(choices),
        (Shape::Flag, _) => Question::Toggle,
        (Shape::Tile, _) => Question::Place,
        (Shape::Text, _) => Question::Text(node.map(as_typed).unwrap_or_default()),
        _ => as_ron(),
    }
}

/// A text on one line, with `\n` for each line break.
fn as_typed(node: &Syntax) -> String {
    printable(&node.text().replace('\n', "\\n"))
}

fn choices(level: &Syntax, path: &ValuePath, slot: &Slot, known: AvailableContent) -> Option<Vec<Choice>> {
    let named = |name: &str, help: &str| Choice::new(name, help, quoted(name));
    let content = &known.tuning.content;
    let own = |kind| name_references::given(level, kind).into_iter().map(|it| it.name);
    Some(match (&slot.shape, slot.notes.meaning) {
        (Shape::Enum(variants), _) => variant_choices(variants),
        (Shape::Letter, _) => {
            Prop::GATE_GROUNDS.chars().map(|it| Choice::new(glyph_name(it), "", format!("'{it}'"))).collect()
        }
        (_, "chunk") => {
            let chunks = level.get(&leg_path(split_at_leg(path).0))?.list("chunks").iter().enumerate();
            let label = |index, chunk: &Syntax| format!("chunk {index} {}", chunk.text_of("name"));
            chunks.map(|(index, chunk)| Choice::new(&label(index, chunk), "", index.to_string())).collect()
        }
        (_, "item") => {
            content.items.iter().chain([content.item(ItemId::OIL)]).map(|it| named(&it.name, &it.about)).collect()
        }
        (_, "bargain") => {
            let bargains = content.boons_in_pool(DropPool::Shrine).map(|id| content.boon(id));
            bargains.map(|it| named(&it.name, &it.about)).collect()
        }
        (_, "art") => figure_names().into_iter().map(|name| named(name, "")).collect(),
        (_, "sound") => SOUND_EFFECTS.iter().map(|(name, _)| named(name, "")).collect(),
        (_, "leg") => own(NameKind::Leg).map(|name| named(&name, "")).collect(),
        (_, "variant") => {
            let variants: BTreeSet<_> =
                own(NameKind::Variant).chain(known.variants.iter().map(|it| it.name.clone())).collect();
            variants.iter().map(|name| named(name, "")).collect()
        }
        (_, meaning) if NameKind::used_by(meaning) == Some(NameKind::Switch) => switch_choices(level, meaning),
        _ => return None,
    })
}

fn variant_choices(variants: &[Slot]) -> Vec<Choice> {
    let mut variants: Vec<_> = variants.iter().collect();
    sort::by_key(&mut variants, |variant| variant.notes.rank);
    let choice = |variant: &Slot| {
        let creature = EnemyKind::ALL.iter().find(|kind| format!("{kind:?}") == variant.name);
        let help = creature.map_or(variant.notes.help, |kind| &kind.page().lore);
        Choice { detail: help.to_owned(), ..Choice::new(variant.name, help, variant.blank_variant()) }
    };
    variants.into_iter().map(choice).collect()
}

fn switch_choices(level: &Syntax, meaning: &str) -> Vec<Choice> {
    const HELP: &str = "Props and flags are listed here, and so is any creature that has been given a name.";
    let fits = |named: &Named| match (meaning, named.what.as_str()) {
        ("flag", what) => what == "flag",
        ("area", what) => what == "Area",
        ("place", what) => what != "flag",
        ("prop", what) => matches!(what, "Brazier" | "Lever" | "Note"),
        ("who", what) => what == "Figure" || named.is_creature,
        _ => true,
    };
    let choice = |it: Named| Choice { detail: it.what, ..Choice::new(&it.name, HELP, quoted(&it.name)) };
    let mut choices: Vec<_> =
        name_references::given(level, NameKind::Switch).into_iter().filter(fits).map(choice).collect();
    if matches!(meaning, "flag" | "switch") {
        let help = "A flag is a switch with no place, which remembers that something has happened.";
        choices.push(Choice { value: None, ..Choice::new("+ a new flag", help, String::new()) });
    }
    choices
}

impl Choice {
    fn new(label: &str, help: &str, value: String) -> Self {
        Self { label: label.to_owned(), detail: String::new(), help: help.to_owned(), value: Some(value) }
    }
}

/// A field that comes back to its default is left out. One whose default is neither goes round all three.
pub fn toggle(level: &mut Syntax, path: &ValuePath) {
    let default = Slot::at(level, path).and_then(|slot| slot.notes.default.parse::<bool>().ok());
    let now = level.get(path).map(|node| node.name().eq_ignore_ascii_case("true"));
    let next = match (now.or(default), default) {
        (Some(false), None) => None,
        (now, _) => Some(now != Some(true)),
    };
    match next.filter(|_| next != default) {
        Some(next) => level.set(path, &next.to_string()),
        None => level.remove(path),
    }
}

/// Writes what was typed. Nothing at all leaves an optional field out. The error says what is wrong with the answer.
pub fn answer(level: &mut Syntax, path: &ValuePath, typed: &str) -> Result<(), String> {
    let slot = Slot::at(level, path);
    if typed.is_empty() && slot.is_none_or(|slot| !slot.is_required) {
        level.remove(path);
        return Ok(());
    }
    let text = typed.replace("\\n", "\n");
    let value = match slot.map(|slot| (&slot.shape, NameKind::given_by(slot.notes.meaning))) {
        Some((_, Some(_))) if typed.is_empty() => return Err("It needs a name.".to_owned()),
        Some((_, Some(kind))) => return name_references::rename(level, path, kind, &text),
        Some((Shape::Text, _)) if level.get(path).is_some_and(|old| as_typed(old).trim() == typed) => return Ok(()),
        Some((Shape::Text, _)) => quoted(&text),
        Some((Shape::Whole, _)) => typed.parse::<i64>().map_err(|_| "Type a whole number, such as 3.")?.to_string(),
        Some((Shape::Number, _)) => {
            typed.parse::<f64>().ok().filter(|it| it.is_finite()).ok_or("Type a number, such as 2.5.")?.to_string()
        }
        _ if ron::from_str::<serde::de::IgnoredAny>(typed).is_ok() => parse(typed).one_line(),
        _ => return Err("That is not RON. Look at its brackets and quotes.".to_owned()),
    };
    level.set(path, &value);
    Ok(())
}

/// Writes a flag's name, and adds the flag to the level if no switch has that name.
pub fn answer_with_new_flag(level: &mut Syntax, path: &ValuePath, name: &str) -> Result<(), String> {
    if name.is_empty() {
        return Err("It needs a name.".to_owned());
    }
    level.set(path, &quoted(name));
    if name_references::unused(level, NameKind::Switch, name) == name {
        level.push(&ValuePath::top("flags"), &quoted(name));
    }
    Ok(())
}
