//! A copy of one tick's cues, so that another thread can play them without the view.

use woodlands_core::grid::{Point, Ticks};
use woodlands_core::sort;
use woodlands_game::client::{Cue, View};

use super::spatial::SoundPosition;

#[derive(Debug, Default)]
pub struct CueFrame {
    pub(super) now: Ticks,
    /// The nearest first.
    pub(super) cues: Vec<(Cue, Option<SoundPosition>)>,
}

impl CueFrame {
    pub fn of(view: &View) -> Self {
        let position = |at: Point| {
            let (east, south) = (at - view.at()).to_studs();
            SoundPosition { east: east as f32, north: -south as f32, trees: view.hearing().obstacles_towards(at) }
        };
        let mut cues: Vec<_> = view.hearing().cues().map(|cue| (cue, cue.at.map(position))).collect();
        sort::by_key(&mut cues, |(cue, _)| cue.at.map(|at| at.distance_squared(view.at())));
        Self { now: view.now(), cues }
    }
}
