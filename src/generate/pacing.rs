//! The pacing of a leg: what each of its chunks is for, and which of them have sweeps.

use super::leg_graph::LegOutline;
use super::settings::NightSettings;
use super::tables::{LegPace, TABLES};
use crate::common::{EnemyKind, Property};
use crate::grid::Dice;

/// What a chunk is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ChunkRole {
    Quiet,
    /// A creature's first appearance, with nothing else about.
    FirstMeeting(EnemyKind),
    /// This many encounters.
    Encounters(u32),
    /// The leg's prize, and its worst creature.
    Prize,
}

/// The role of each chunk: those of `pace`, plus the first meetings and the prize.
pub fn chunk_roles(pace: &LegPace, leg: &LegOutline, settings: &NightSettings, dice: &mut Dice) -> Vec<ChunkRole> {
    let scale = |&load: &u32| match settings.density.scale(load * TABLES.loads[leg.fires], dice) {
        _ if load == 0 => ChunkRole::Quiet,
        hundredths => ChunkRole::Encounters(((hundredths + dice.below(100) as u32) / 100).max(1)),
    };
    let mut roles: Vec<ChunkRole> = pace.loads.iter().map(scale).collect();
    // A first meeting replaces one of the first encounter chunks, so that the rest of the leg can use the creature.
    for (role, &kind) in roles.iter_mut().filter(|role| **role != ChunkRole::Quiet).zip(leg.new) {
        *role = ChunkRole::FirstMeeting(kind);
    }
    let settled = roles.iter().rposition(|role| matches!(role, ChunkRole::FirstMeeting(_))).map_or(1, |last| last + 1);
    roles.insert(settled + dice.below(roles.len() - settled + 1), ChunkRole::Prize);
    roles
}

/// The chunks that start a sweep. A chunk may be listed twice, and a quiet chunk is as likely as any other.
pub fn swept_chunks(roles: &[ChunkRole], leg: &LegOutline, settings: &NightSettings, dice: &mut Dice) -> Vec<usize> {
    let drawn = dice.pick_weighted(&TABLES.sweeps).unwrap_or_default();
    // A Tenant is only a danger to a player who has to hide in a log.
    let least = if leg.worst.has(Property::LivesInLog) { 2 } else { 0 };
    let count = ((drawn * settings.density.sweeps + dice.below(100)) / 100).max(least);
    let is_open =
        |&index: &usize| !roles[index - 1..=index].iter().any(|role| matches!(role, ChunkRole::FirstMeeting(_)));
    let open: Vec<usize> = (1..roles.len()).filter(is_open).collect();
    let more = usize::from(settings.has_no_empty_logs());
    let mut chunks: Vec<usize> = (0..count + more).filter_map(|_| dice.pick(&open).copied()).collect();
    chunks.sort_unstable();
    chunks
}
