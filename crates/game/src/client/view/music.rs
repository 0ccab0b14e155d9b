//! The cues for music: how tense the moment is, by what the player can know, and the tune of a nearby fire.

use woodlands_core::common::{EnemyState, Property};
use woodlands_core::grid::{Ratio, Studs, Tile};

use super::View;
use crate::client::{Cue, CueSource, Sighting};

/// An active creature adds tension from this far.
const THREAT_WITHIN: Studs = Studs::whole(40);
/// In percent, the tension from the furthest creature, and the most that each other cause can give.
const FAR_THREAT: i64 = 35;
const MOST_FROM_DREAD: i64 = 80;
const MOST_FROM_WOUNDS: i64 = 45;
const FROM_LOW_OIL: i64 = 30;
const FROM_OFF_PATH: i64 = 20;

impl View<'_> {
    /// It lasts for as long as the game does, so that the music keeps its time.
    pub(super) fn tension_cue(&self) -> Option<Cue> {
        self.me().ending.is_none().then(|| Cue { strength: self.tension(), ..Cue::new(CueSource::Tension) })
    }

    /// The strongest of its causes, from 0 to 1.
    fn tension(&self) -> Ratio {
        let me = self.me();
        if me.stance.safe {
            return Ratio::ZERO;
        }
        let closeness = |it: Sighting| {
            let gap = it.at().distance(self.at()).0;
            if gap < THREAT_WITHIN.0 { 100 - (100 - FAR_THREAT) * gap / THREAT_WITHIN.0 } else { 0 }
        };
        let known = self.hearing().creature_cues().filter_map(|cue| match cue.source {
            CueSource::Creature(it) => Some(it),
            _ => None,
        });
        let full_health = i64::from(me.stats.health.max(1));
        let causes = [
            known.filter(Sighting::is_active).map(closeness).max().unwrap_or(0),
            100 * i64::from(self.is_held()),
            i64::from(me.vitals.dread) * MOST_FROM_DREAD / 100 * i64::from(self.has_watcher()),
            (full_health - i64::from(me.vitals.health)) * MOST_FROM_WOUNDS / full_health,
            FROM_LOW_OIL * i64::from(self.is_guttering()),
            FROM_OFF_PATH * i64::from(!me.stance.on_path),
        ];
        Ratio::of(causes.into_iter().max().unwrap_or(0), 100)
    }

    /// Those who follow the player sing already, so that the tune does not change as they come into the light.
    pub(super) fn fire_tune_cue(&self, fire: Tile) -> Cue {
        let is_following = |it: &Sighting| it.kind().has(Property::CanBeRescued) && it.state() == EnemyState::Following;
        let following = self.hearing().creature_cues().filter_map(Cue::seen).filter(is_following).count();
        let voices = self.me().saved.saturating_add(following as u32);
        let in_leg = self.map().terrain.campfires().binary_search(&fire).unwrap_or(0);
        let source = CueSource::FireTune { nth: self.road().taken.len() + in_leg, voices };
        Cue { at: Some(fire.centre()), ..Cue::new(source) }
    }
}
