//! The pacing of a leg: what each of its chunks is for, and which of them have sweeps.

use super::lore::{LORE, LegPace};
use super::road::Stage;
use super::trials::Trials;
use crate::grid::Dice;
use crate::rules::EnemyKind;

/// What a chunk is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Beat {
    Lull,
    /// A creature's first appearance, with nothing else about.
    Debut(EnemyKind),
    /// This many encounters.
    Press(u32),
    /// The leg's prize, and its worst creature.
    Detour,
}

/// The role of each chunk: those of `pace`, plus the first meetings and the prize.
pub fn beats(pace: &LegPace, stage: &Stage, trials: &Trials, dice: &mut Dice) -> Vec<Beat> {
    let scale = |&load: &u32| match trials.pressure.scale(load * LORE.loads[stage.fires], dice) {
        _ if load == 0 => Beat::Lull,
        hundredths => Beat::Press(((hundredths + dice.below(100) as u32) / 100).max(1)),
    };
    let mut beats: Vec<Beat> = pace.loads.iter().map(scale).collect();
    // A first meeting replaces one of the first encounter chunks, so that the rest of the leg can use the creature.
    for (beat, &kind) in beats.iter_mut().filter(|beat| **beat != Beat::Lull).zip(stage.new) {
        *beat = Beat::Debut(kind);
    }
    let settled = beats.iter().rposition(|beat| matches!(beat, Beat::Debut(_))).map_or(1, |last| last + 1);
    beats.insert(settled + dice.below(beats.len() - settled + 1), Beat::Detour);
    beats
}

/// The chunks that start a sweep. A chunk may be listed twice, and a quiet chunk is as likely as any other.
pub fn swept(beats: &[Beat], stage: &Stage, trials: &Trials, dice: &mut Dice) -> Vec<usize> {
    let drawn = dice.pick_weighted(&LORE.sweeps).unwrap_or_default();
    // A Tenant is only a danger to a player who has to hide in a log.
    let least = if stage.worst == EnemyKind::Tenant { 2 } else { 0 };
    let count = ((drawn * trials.pressure.sweeps + dice.below(100)) / 100).max(least);
    let is_open = |&index: &usize| !beats[index - 1..=index].iter().any(|beat| matches!(beat, Beat::Debut(_)));
    let open: Vec<usize> = (1..beats.len()).filter(is_open).collect();
    let more = usize::from(trials.has_no_empty_logs());
    let mut chunks: Vec<usize> = (0..count + more).filter_map(|_| dice.pick(&open).copied()).collect();
    chunks.sort_unstable();
    chunks
}
