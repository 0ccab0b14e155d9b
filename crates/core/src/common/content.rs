//! The one place that gives a game's items, boons, regions, set pieces and creature definitions by name.
//!
//! Each kind is parsed once, on first use, so the title screen does not wait for what only a night needs.

use std::collections::BTreeMap;
use std::sync::{LazyLock, OnceLock};

use super::enemy_appearance::ModelDefinition;
use super::enemy_definition::{EnemyDefinition, FILES, parse_definition, parse_models};
use super::tuning_overrides::TuningOverrides;
use super::{BoonId, DropPool, EnemyKind, ItemId, Look, Modifier, PieceGroup, Prize, Region, SetPiece, embedded_files};
use crate::parse::{Finding, ValuePath, did_you_mean, excerpt, printable, same_name};

/// A value holds what a tuning file can change: the built-in items and boons, with the file's laid over them. The rest
/// is the same in every game, so its functions take no `self`.
///
/// An id is an index into one of these lists. A session stores both lists whole, so its ids stay valid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Content {
    pub items: Vec<Modifier>,
    /// Bargains are boons too.
    pub boons: Vec<Modifier>,
}

static BUILT_IN: LazyLock<Content> = LazyLock::new(|| {
    let boons = [embedded_files::BOONS, embedded_files::BARGAINS]
        .into_iter()
        .flat_map(embedded_files::DataFile::parse::<Vec<Modifier>>)
        .collect();
    Content { items: embedded_files::ITEMS.parse(), boons }
});

static REGIONS: LazyLock<Vec<Region>> = LazyLock::new(|| embedded_files::REGIONS.parse());
static ANY_REGION_PIECES: LazyLock<Vec<SetPiece>> = LazyLock::new(|| embedded_files::PIECES.parse());
static REGION_PIECES: LazyLock<Vec<SetPiece>> = LazyLock::new(|| embedded_files::REGION_PIECES.parse());
static DETOURS: LazyLock<BTreeMap<Prize, Vec<SetPiece>>> = LazyLock::new(|| embedded_files::DETOURS.parse());
static HUNT_ROOMS: LazyLock<Vec<SetPiece>> = LazyLock::new(|| embedded_files::HUNT_ROOMS.parse());
static CREATURES: LazyLock<[EnemyDefinition; FILES.len()]> = LazyLock::new(|| FILES.map(parse_definition));
static MODELS: [OnceLock<Vec<ModelDefinition>>; FILES.len()] = [const { OnceLock::new() }; FILES.len()];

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
    pub fn changed_by(&self, TuningOverrides { items, boons, without, .. }: &TuningOverrides) -> Self {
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

    pub fn regions() -> &'static [Region] {
        &REGIONS
    }

    /// A region goes by the name of its look.
    pub fn region(look: Look) -> Option<&'static Region> {
        REGIONS.iter().find(|region| region.look == look)
    }

    pub fn set_pieces(group: PieceGroup) -> &'static [SetPiece] {
        match group {
            PieceGroup::AnyRegion => &ANY_REGION_PIECES,
            PieceGroup::CertainRegions => &REGION_PIECES,
            PieceGroup::Detour(prize) => &DETOURS[&prize],
            PieceGroup::HuntRoom => &HUNT_ROOMS,
        }
    }

    pub fn set_piece(name: &str) -> Option<&'static SetPiece> {
        PieceGroup::ALL.into_iter().flat_map(Self::set_pieces).find(|piece| piece.name == name)
    }

    /// Its numbers here are the built-in ones. A `Tuning` has those that a game is played with.
    pub fn creature(kind: EnemyKind) -> &'static EnemyDefinition {
        &CREATURES[kind as usize]
    }
}

#[doc(hidden)]
impl EnemyKind {
    pub fn definition(self) -> &'static EnemyDefinition {
        Content::creature(self)
    }

    /// The default model, followed by the neutral variant's if that looks different.
    pub fn models(self) -> &'static [ModelDefinition] {
        MODELS[self as usize].get_or_init(|| parse_models(FILES[self as usize]))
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
