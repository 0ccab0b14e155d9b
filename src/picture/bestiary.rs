//! What the game says of each creature, from `data/bestiary.ron`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::theme::{Colour, Palette};
use crate::rules::EnemyKind;
use crate::text::built_in;

pub static ENTRIES: LazyLock<BTreeMap<EnemyKind, Entry>> =
    LazyLock::new(|| built_in(include_str!("../../data/bestiary.ron")));

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    pub name: String,
    pub glyph: String,
    pub lore: String,
    pub tell: String,
    /// Its rule and its counter in one short line.
    pub advice: String,
    pub death: String,
    pub counter: String,
}

pub fn entry(kind: EnemyKind) -> &'static Entry {
    &ENTRIES[&kind]
}

/// The colour that stands for a kind in lists.
pub fn colour(kind: EnemyKind, palette: &Palette) -> Colour {
    match kind {
        EnemyKind::FlowerTrap | EnemyKind::Stalker => palette.mind,
        EnemyKind::PathMonster => palette.danger,
        EnemyKind::Watcher => palette.dread,
        EnemyKind::TreeBranchSnatcher | EnemyKind::RootSnare => palette.warning,
        EnemyKind::GigglingBush => palette.good,
        EnemyKind::LostQuirkymal => palette.friend,
    }
}
