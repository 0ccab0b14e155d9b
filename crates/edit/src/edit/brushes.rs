//! The palette: all the ground, creatures, items and props that can be put on the map.

use woodlands_core::common::{EnemyKind, ItemId};
use woodlands_core::level::glyph;
use woodlands_core::parse::PathStep;

use super::available_content::AvailableContent;
use super::schema::{LEVEL, Shape, notes};
use super::syntax::quoted;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BrushGroup {
    Ground,
    Creatures,
    Items,
    Props,
}

#[derive(Clone, Debug)]
pub struct Brush {
    pub group: BrushGroup,
    pub name: String,
    pub help: String,
    pub mark: Mark,
}

/// What a brush leaves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mark {
    Glyph(char),
    /// An item for one of a chunk's lists, as RON with no place yet.
    Thing {
        list: &'static str,
        blank: String,
        has_two_ends: bool,
    },
}

const GROUND: [(char, &str); 12] = [
    ('=', "The way. It must join the start to the goal."),
    ('.', "Open ground."),
    ('T', "Blocks walking and sight."),
    ('#', "Blocks walking and sight."),
    ('~', "Blocks walking."),
    (',', "Blocks sight."),
    ('o', "A hiding place from the path monster."),
    ('*', "A hiding place."),
    ('&', "Trail that a player cannot walk."),
    ('^', "Nothing harms a player within 4 tiles of it."),
    ('@', "Where the player begins. Placing it moves it."),
    ('>', "The way out."),
];

pub fn glyph_name(glyph: char) -> &'static str {
    let glyph = if glyph == ' ' { '.' } else { glyph };
    glyph::NAMES[1..].iter().find(|&&(known, _)| known == glyph).map_or("an unknown glyph", |(_, name)| name)
}

pub fn palette(known: AvailableContent) -> Vec<Brush> {
    let ground = GROUND.map(|(glyph, help)| Brush::of_glyph(BrushGroup::Ground, glyph, help));
    [ground.to_vec(), creatures(known), items(known), props()].concat()
}

fn creatures(known: AvailableContent) -> Vec<Brush> {
    let listed = |kind: EnemyKind, name: &str, more: &str| {
        let thread = if kind.definition().level.thread.is_some() { ", patrol: [(0, 0), (0, 0)]" } else { "" };
        let blank = format!("Enemy(kind: {kind:?}, at: (0, 0){more}{thread})");
        Brush::of_thing(BrushGroup::Creatures, name, &kind.page().advice, "enemies", blank)
    };
    let mut brushes = Vec::new();
    for &kind in EnemyKind::ALL {
        let rules = &kind.definition().level;
        brushes.extend(rules.letters.iter().map(|letter| match rules.thread {
            Some(_) => listed(kind, &letter.name, ""),
            None => Brush::of_glyph(BrushGroup::Creatures, letter.glyph, &kind.page().advice),
        }));
    }
    for variant in known.variants {
        brushes.push(listed(variant.kind, &variant.name, &format!(", variant: {}", quoted(&variant.name))));
    }
    brushes
}

fn items(known: AvailableContent) -> Vec<Brush> {
    let content = &known.tuning.content;
    let mut brushes = vec![Brush::of_glyph(BrushGroup::Items, '!', "An item that the seed chooses.")];
    for item in [content.item(ItemId::OIL)].into_iter().chain(&content.items) {
        let blank = format!("Item(kind: {}, at: (0, 0))", quoted(&item.name));
        brushes.push(Brush::of_thing(BrushGroup::Items, &item.name, &item.about, "items", blank));
    }
    // A name is listed twice to be found twice as often.
    brushes.dedup_by(|one, other| one.name == other.name);
    brushes
}

fn props() -> Vec<Brush> {
    let item_of = |list| {
        let steps = [PathStep::Field("chunks"), PathStep::Item(0), PathStep::Field(list), PathStep::Item(0)];
        steps.into_iter().try_fold(&*LEVEL, |slot, step| slot.inner(step))
    };
    let mut brushes = Vec::new();
    if let Some(Shape::Enum(kinds)) = item_of("props").map(|prop| &prop.shape) {
        let brush = |kind: &super::schema::Slot| {
            Brush::of_thing(BrushGroup::Props, kind.name, kind.notes.help, "props", kind.blank())
        };
        brushes.extend(kinds.iter().map(brush));
    }
    let others = [("Sign", "signs", notes("Sign", "text").help), ("Shrine", "shrines", "It offers a bargain.")];
    for (name, list, help) in others {
        brushes.extend(item_of(list).map(|slot| Brush::of_thing(BrushGroup::Props, name, help, list, slot.blank())));
    }
    brushes
}

impl Brush {
    fn of_glyph(group: BrushGroup, glyph: char, help: &str) -> Self {
        Self { group, name: glyph_name(glyph).to_owned(), help: help.to_owned(), mark: Mark::Glyph(glyph) }
    }

    fn of_thing(group: BrushGroup, name: &str, help: &str, list: &'static str, blank: String) -> Self {
        let has_two_ends = blank.matches("(0, 0)").count() > 1;
        Self { group, name: name.to_owned(), help: help.to_owned(), mark: Mark::Thing { list, blank, has_two_ends } }
    }

    pub fn glyph(&self) -> Option<char> {
        if let Mark::Glyph(glyph) = self.mark { Some(glyph) } else { None }
    }
}
