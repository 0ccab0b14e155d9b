//! A copy of one tick's cues, so that another thread can play them without the view.

use super::place::Whereabouts;
use crate::client::{Cue, View};
use crate::grid::{Point, Ticks};

#[derive(Debug, Default)]
pub struct SoundMoment {
    pub(super) now: Ticks,
    /// The nearest first.
    pub(super) cues: Vec<(Cue, Option<Whereabouts>)>,
}

impl SoundMoment {
    pub fn of(view: &View) -> Self {
        let spot = |at: Point| {
            let (east, south) = (at - view.at()).to_studs();
            Whereabouts { east: east as f32, north: -south as f32, trees: view.trees_before(at) }
        };
        let mut cues: Vec<_> = view.cues().map(|cue| (cue, cue.at.map(spot))).collect();
        cues.sort_by_key(|(cue, _)| cue.at.map(|at| at.distance_squared(view.at())));
        Self { now: view.now(), cues }
    }
}
