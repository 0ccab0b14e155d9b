//! The pacing of a leg: waves that each build to a peak and end in a rest, and where the sweeps come.

use super::leg_graph::LegOutline;
use super::settings::NightSettings;
use super::tables::{LegPace, TABLES};
use crate::common::{EnemyKind, Property};
use crate::grid::Dice;
use crate::sort;

/// What a stretch of a leg is for. Each is one chunk, except for a rest.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Beat {
    /// A creature's first appearance, with nothing else about.
    FirstMeeting(EnemyKind),
    /// This many encounters.
    Build(u32),
    /// The leg's prize, and its worst creature.
    Prize,
    /// This many encounters, in which creatures of different kinds come together.
    Peak(u32),
    /// A length of trail with no danger.
    Rest { has_place: bool },
}

/// The waves of `pace`, with the first meetings, the prize and the leg's place.
pub fn beats(pace: &LegPace, leg: &LegOutline, settings: &NightSettings, dice: &mut Dice) -> Vec<Beat> {
    let wave_with_prize = dice.below(pace.waves.len());
    let wave_with_place = dice.below(pace.waves.len());
    let mut beats: Vec<Beat> = leg.new.iter().copied().map(Beat::FirstMeeting).collect();
    for (index, wave) in pace.waves.iter().enumerate() {
        let scale = |&load: &u32| {
            let hundredths = settings.density.scale(load * TABLES.loads[leg.fires], dice);
            ((hundredths + dice.below(100) as u32) / 100).max(1)
        };
        let mut loads: Vec<u32> = wave.iter().map(scale).collect();
        let peak = loads.pop().map(Beat::Peak);
        // First meetings take the place of the leg's first chunks, so that the rest of it can use those creatures.
        let replaced = if index == 0 { leg.new.len() } else { 0 };
        let mut build: Vec<Beat> = loads.into_iter().skip(replaced).map(Beat::Build).collect();
        if index == wave_with_prize {
            build.insert(dice.below(build.len() + 1), Beat::Prize);
        }
        beats.extend(build.into_iter().chain(peak).chain([Beat::Rest { has_place: index == wave_with_place }]));
    }
    beats
}

/// The beats that start a sweep, which are the peaks before any others. A first meeting and a rest have none.
pub fn swept_beats(beats: &[Beat], leg: &LegOutline, settings: &NightSettings, dice: &mut Dice) -> Vec<usize> {
    let drawn = dice.pick_weighted(&TABLES.sweeps).unwrap_or_default();
    // A Tenant is only a danger to a player who has to hide in a log.
    let least = if leg.worst.has(Property::LivesInLog) { 2 } else { 0 };
    let count = ((drawn * settings.density.sweeps + dice.below(100)) / 100).max(least);
    let is_open = |&index: &usize| matches!(beats[index], Beat::Build(_) | Beat::Prize | Beat::Peak(_));
    let mut open: Vec<usize> = (1..beats.len()).filter(is_open).collect();
    dice.shuffle(&mut open);
    sort::by_key(&mut open, |&index| usize::from(!matches!(beats[index], Beat::Peak(_))));
    open.truncate(count + usize::from(settings.has_no_empty_logs()));
    open.sort_unstable();
    open
}
