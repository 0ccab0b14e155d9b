//! Builds a leg that is not a last leg: its waves of danger and rest, its flasks and sweeps, and its campfire.

use super::chunk_builder::ChunkBuilder;
use super::leg_builder::{BuiltLeg, CAMP_TRAIL, LegBuilder};
use super::leg_graph::LegOutline;
use super::pacing::{self, Beat};
use super::settings::NightSettings;
use super::tables::TABLES;
use super::tile_content::TileContent::{Bare, Enemy, Flask, Neutral};
use super::{encounters, placement, rests};
use crate::common::Ground::Log;
use crate::common::{EnemyKind, Property};
use crate::grid::Dice;
use crate::level::{Side, Sweep};

/// The longest that a sweep waits after a player enters its chunk.
const SWEEP_HALF_SECONDS: i32 = 10;

pub fn build(leg: &LegOutline, builder: &mut LegBuilder) -> BuiltLeg {
    let mut dice = builder.dice("pace", leg);
    let pace = &TABLES.paces[dice.below(TABLES.paces.len())];
    let beats = pacing::beats(pace, leg, &builder.settings, &mut dice);
    let mut first_chunks = Vec::new();
    builder.add_start(leg);
    for (index, &beat) in beats.iter().enumerate() {
        first_chunks.push(builder.chunks.len());
        match beat {
            Beat::Rest { has_place } if index + 1 == beats.len() => rests::add(builder, leg, has_place, CAMP_TRAIL),
            Beat::Rest { has_place } => rests::add(builder, leg, has_place, 0),
            _ => builder.add_dangers(beat, leg, allowed_in(beat, leg)),
        }
    }
    add_creature_pair(builder, leg);
    encounters::thin_out(&mut builder.chunks);
    let peaks = beats.iter().zip(&first_chunks).filter(|(beat, _)| matches!(beat, Beat::Peak(_)));
    let peaks: Vec<usize> = peaks.map(|(_, &chunk)| chunk).collect();
    remix_peaks(builder, leg, &peaks, |kind| TABLES.room.contains_key(&kind));
    for (index, chunk) in builder.chunks.iter_mut().enumerate() {
        thin_flowers(chunk, builder.settings.flowers_kept(), peaks.contains(&index));
    }
    // A thread that has lost its flower does not count as a second kind.
    for &peak in &peaks {
        builder.chunks[peak].remove_idle_weavers();
    }
    remix_peaks(builder, leg, &peaks, |kind| kind.has(Property::FrozenByLight));
    add_flasks(builder, &mut dice);
    let swept = pacing::swept_beats(&beats, leg, &builder.settings, &mut dice);
    let sweeps = swept.into_iter().filter_map(|beat| sweep(builder, first_chunks[beat], &mut dice)).collect();
    builder.add_camp(leg);
    (builder.finish(leg), sweeps, &pace.about)
}

/// The creatures that a beat after the first meetings may have.
fn allowed_in(beat: Beat, leg: &LegOutline) -> Vec<EnemyKind> {
    let mut allowed = [leg.met, leg.new].concat();
    allowed.retain(|kind| !leg.spared.contains(kind));
    // An Echo that rose in a peak would follow the player all through the rest.
    if matches!(beat, Beat::Peak(_)) && allowed.len() > 2 {
        allowed.retain(|kind| !kind.has(Property::FollowsTracks));
    }
    allowed.push(EnemyKind::with(Property::CanBeRescued));
    allowed
}

/// Thinning may leave a peak with one kind. It then gets another, of those that were not thinned.
fn remix_peaks(builder: &mut LegBuilder, leg: &LegOutline, peaks: &[usize], was_thinned: fn(EnemyKind) -> bool) {
    for &peak in peaks {
        let chunk = &mut builder.chunks[peak];
        chunk.allowed.retain(|&kind| !was_thinned(kind));
        encounters::mix_kinds(chunk, leg, &builder.settings.density);
    }
}

/// A woken flower follows the player to the end of its chunk, so flowers gather, and a player can watch only so many.
/// The rest are made harmless. The first is always kept in a first meeting, and in a peak that has too few kinds
/// without it.
fn thin_flowers(chunk: &mut ChunkBuilder, percent_kept: u32, is_peak: bool) {
    let flower = EnemyKind::with(Property::FrozenByLight);
    let tiles = chunk.grid.all(Enemy(flower));
    for (nth, &tile) in tiles.iter().enumerate() {
        let is_kept = nth == 0 && chunk.allowed == [flower] || nth < TABLES.flowers && chunk.dice.chance(percent_kept);
        if !is_kept {
            chunk.grid.set(tile, Neutral(flower));
        }
    }
    if let Some(&first) = tiles.first().filter(|_| is_peak && !encounters::is_a_pair(&chunk.danger_kinds())) {
        chunk.grid.set(first, Enemy(flower));
    }
}

fn add_creature_pair(builder: &mut LegBuilder, leg: &LegOutline) {
    let NightSettings { density, .. } = builder.settings;
    if builder.settings.has_creature_pairs() {
        builder
            .chunks
            .iter_mut()
            .rev()
            .any(|chunk| encounters::scatter(chunk, leg, 1, encounters::is_a_pair, &density) > 0);
    }
}

/// Adds flasks until the leg has its share. At some depths, some of the flasks then become Wisps.
fn add_flasks(builder: &mut LegBuilder, dice: &mut Dice) {
    let share = dice.pick(&TABLES.flasks).map_or(0, |&flasks| flasks as usize * builder.settings.players);
    // The prize does not count towards the share. It is in the only set piece that has no name.
    let others = builder.chunks.iter().filter(|chunk| !chunk.route.has_piece() || !chunk.fields.name.is_empty());
    let mut flasks = others.map(|chunk| chunk.grid.all(Flask).len()).sum::<usize>();
    for _ in 0..4 * share {
        let index = 1 + dice.below(builder.chunks.len() - 1);
        let ChunkBuilder { grid, route, .. } = &mut builder.chunks[index];
        flasks += usize::from(flasks < share && placement::place_off_path(Flask, grid, route, dice));
    }
    let wisp = EnemyKind::with(Property::PosesAsFlask);
    for chunk in builder.chunks.iter_mut().filter(|chunk| chunk.allowed.contains(&wisp)) {
        for flask in chunk.grid.all(Flask).into_iter().filter(|_| dice.chance(builder.settings.false_flasks())) {
            chunk.grid.set(flask, Enemy(wisp));
        }
    }
}

fn sweep(builder: &LegBuilder, chunk: usize, dice: &mut Dice) -> Option<Sweep> {
    let ChunkBuilder { grid, route, .. } = &builder.chunks[chunk];
    let logs = [Bare(Log), Enemy(EnemyKind::with(Property::LivesInLog))];
    let is_by_a_log = |index| grid.has_near(route.at(index), 2, &logs);
    let from = if dice.chance(50) { Side::Behind } else { Side::Ahead };
    let after = f64::from(dice.between(0..=SWEEP_HALF_SECONDS)) / 2.0;
    route.inner(0).any(is_by_a_log).then_some(Sweep {
        after,
        from,
        chunk: Some(chunk),
        fair: true,
        rest: TABLES.between_howls,
    })
}
