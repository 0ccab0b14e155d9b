//! Builds the description of each leg that clients are sent.

use std::collections::BTreeMap;
use std::sync::Arc;

use woodlands_core::common::{EnemyKind, ItemId, Property};
use woodlands_core::grid::Tile;
use woodlands_core::level::{Chunk, ChunkInfo, Layout, Prize};
use woodlands_core::parse::{printable, same_name};

use super::prop_descriptions::shown_props;
use super::resources::GameContext;
use crate::protocol::LegInfo;

/// Describes the leg that `game` is on.
pub fn describe(game: &GameContext) -> LegInfo {
    let leg = game.level.plan().listed_leg(game.leg);
    let layout = game.layout();
    LegInfo {
        name: leg.map(|leg| printable(&leg.name)).unwrap_or_default(),
        about: leg.map(|leg| printable(&leg.about)).unwrap_or_default(),
        map: Arc::clone(&layout.map),
        start: layout.start.centre(),
        items: items(game),
        ways: layout.ways.clone(),
        prize: leg.and_then(|leg| leg.prize.or_else(|| best_prize(&leg.chunks, layout))),
        worst: leg.and_then(|leg| leg.worst.or_else(|| most_common_enemy(layout, leg.sweeps.len()))),
        shrines: game.shrines().to_vec(),
        props: shown_props(&game.level, game.leg),
        locales: locales(game.chunks()),
    }
}

/// The items on the ground when the leg begins. `Setup::tuned` refuses a name that the tuning lacks, so only an older
/// session can have one. It gets the random item that it was recorded with.
fn items(game: &GameContext) -> Vec<(Tile, ItemId)> {
    let mut by_name = BTreeMap::new();
    let chosen = game.layout().items.iter().zip(0..).filter_map(|((tile, name), index)| {
        let named = name
            .as_deref()
            .and_then(|name| *by_name.entry(name).or_insert_with(|| game.tuning.content.item_named(name)));
        Some((*tile, named.or_else(|| game.random_item("items", index))?))
    });
    chosen.collect()
}

/// A mimic counts as a Quirkymal here, or the route map would reveal it.
fn best_prize(chunks: &[Chunk], layout: &Layout) -> Option<Prize> {
    let is_oil = |name: &Option<String>| name.as_deref().is_some_and(|name| same_name(name, "oil"));
    let items = layout.items.iter().map(|(_, name)| if is_oil(name) { Prize::Oil } else { Prize::Item });
    let lost = layout.enemies.iter().filter(|it| it.enemy.kind.has(Property::CanBeRescued)).map(|_| Prize::Quirkymal);
    items.chain(lost).chain(chunks.iter().flat_map(|chunk| &chunk.shrines).map(|_| Prize::Shrine)).max()
}

fn most_common_enemy(layout: &Layout, sweeps: usize) -> Option<EnemyKind> {
    let mut counts = BTreeMap::from([(EnemyKind::with(Property::SweepsTrail), sweeps)]);
    for placed in layout.enemies.iter().filter(|placed| !placed.enemy.kind.has(Property::CanBeRescued)) {
        *counts.entry(placed.enemy.kind).or_default() += 1;
    }
    counts.into_iter().filter(|&(_, count)| count > 0).max_by_key(|&(_, count)| count).map(|(kind, _)| kind)
}

fn locales(chunks: &[Chunk]) -> Vec<ChunkInfo> {
    let locales: Vec<_> =
        chunks.iter().map(|it| ChunkInfo { name: printable(&it.name), weather: it.weather }).collect();
    if locales.iter().all(|locale| *locale == ChunkInfo::default()) { Vec::new() } else { locales }
}
