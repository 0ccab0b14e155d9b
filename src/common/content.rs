//! The items and boons that a game can have, by name: the built-in ones, with a tuning's laid over them.

use std::sync::LazyLock;

use super::{BoonId, DropPool, ItemId, Modifier, data};
use crate::parse::{Finding, ValuePath, did_you_mean, excerpt, printable, same_name};

/// An id is an index into one of these lists. A session stores both lists whole, so its ids stay valid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Content {
    pub items: Vec<Modifier>,
    /// Bargains are boons too.
    pub boons: Vec<Modifier>,
}

static BUILT_IN: LazyLock<Content> = LazyLock::new(|| {
    let boons = [data::BOONS, data::BARGAINS].into_iter().flat_map(|file| file.parse::<Vec<Modifier>>()).collect();
    Content { items: data::ITEMS.parse(), boons }
});

static FLASK: LazyLock<Modifier> = LazyLock::new(|| Modifier {
    name: "oil".into(),
    about: "You pour it into your lantern.".into(),
    ..Modifier::default()
});

/// What an out-of-range id resolves to.
pub(super) static EMPTY: Modifier = Modifier::EMPTY;

impl Content {
    pub fn built_in() -> &'static Self {
        &BUILT_IN
    }

    /// Exactly these lists, as a session or a host gives them. Nothing built-in is added.
    pub fn complete(items: Vec<Modifier>, boons: Vec<Modifier>) -> Self {
        Self { items: made_printable(items), boons: made_printable(boons) }
    }

    /// This content without the entries named in `without`, and with `items` and `boons` laid over it by name.
    pub(super) fn overlaid(&self, items: &[Modifier], boons: &[Modifier], without: &[String]) -> Self {
        Self::complete(overlay(&self.items, items, without), overlay(&self.boons, boons, without))
    }

    /// Reports each name in a tuning's `without` that is no item or boon.
    pub(super) fn check_without(&self, without: &[String]) -> Vec<Finding> {
        let known: Vec<_> = self.items.iter().chain(&self.boons).map(|it| it.name.as_str()).collect();
        let unknown = without.iter().enumerate().filter(|(_, name)| !known.iter().any(|it| same_name(it, name)));
        let finding = |(index, name): (usize, &String)| {
            let cause = format!("there is no built-in item or boon `{}`", excerpt(name));
            Finding::error(ValuePath::top("without").item(index), cause).fix(did_you_mean(name, &known))
        };
        unknown.map(finding).take(Finding::MAX).collect()
    }

    pub fn item(&self, id: ItemId) -> &Modifier {
        if id == ItemId::OIL { &FLASK } else { self.items.get(id.0).unwrap_or(&EMPTY) }
    }

    pub fn boon(&self, id: BoonId) -> &Modifier {
        self.boons.get(id.0).unwrap_or(&EMPTY)
    }

    pub fn boons_in_pool(&self, pool: DropPool) -> impl Iterator<Item = BoonId> {
        (0..self.boons.len()).map(BoonId).filter(move |&boon| self.boon(boon).found == pool)
    }

    pub fn item_named(&self, name: &str) -> Option<ItemId> {
        let listed = self.items.iter().position(|item| same_name(&item.name, name)).map(ItemId);
        listed.or_else(|| same_name(&FLASK.name, name).then_some(ItemId::OIL))
    }

    pub fn boon_named(&self, name: &str) -> Option<BoonId> {
        self.boons.iter().position(|boon| same_name(&boon.name, name)).map(BoonId)
    }

    pub fn bargain_named(&self, name: &str) -> Option<BoonId> {
        self.boons_in_pool(DropPool::Shrine).find(|&boon| same_name(&self.boon(boon).name, name))
    }
}

/// An entry of `own` takes the place of the entry of `base` with the same name, so that ids and random draws do not
/// shift. Any other goes at the end, and so does a repeat: a name that is listed twice is drawn twice as often.
fn overlay(base: &[Modifier], own: &[Modifier], without: &[String]) -> Vec<Modifier> {
    let is_kept = |entry: &&Modifier| !without.iter().any(|name| same_name(name, &entry.name));
    let mut list: Vec<_> = base.iter().filter(is_kept).cloned().collect();
    let mut replaceable: Vec<_> = (0..list.len()).collect();
    for entry in own {
        match replaceable.iter().position(|&index| same_name(&list[index].name, &entry.name)) {
            Some(nth) => list[replaceable.remove(nth)] = entry.clone(),
            None => list.push(entry.clone()),
        }
    }
    list
}

pub(super) fn made_printable(list: Vec<Modifier>) -> Vec<Modifier> {
    list.into_iter().map(|it| Modifier { name: printable(&it.name), about: printable(&it.about), ..it }).collect()
}
