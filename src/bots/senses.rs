//! What a bot has noticed. It is kept apart from the view so that a slow bot can notice it late.

use super::counters;
use crate::client::{Howl, Sighting, View};
use crate::grid::{Point, Studs, Ticks};
use crate::rules::SoundKind;

/// Nothing further off than this needs an answer yet, but for what hunts.
const CONCERN: Studs = Studs::whole(28);

#[derive(Clone, Debug, Default)]
pub struct Senses {
    /// The creatures near by: seen, or remembered.
    pub creatures: Vec<Sighting>,
    /// Where the things are that must be kept in the light, seen or heard.
    pub to_watch: Vec<Point>,
    pub cries: Vec<(Point, Ticks)>,
    pub howl: Option<Howl>,
    /// The Mindcontroller's level, from 0 to 1.
    pub mind: f64,
    pub is_dragged: bool,
}

impl Senses {
    pub fn notice(&mut self, view: &View) {
        self.creatures.clear();
        self.creatures.extend(view.creatures().filter(|it| it.at().is_within(CONCERN, view.at()) || hunts(it)));
        let is_woken = |it: &&Sighting| it.is_seen() && counters::to(it).watch.contains(&it.state());
        self.to_watch.clear();
        self.to_watch.extend(self.creatures.iter().filter(is_woken).map(Sighting::at));
        self.to_watch.extend(view.sounds().filter(|sound| sound.kind == SoundKind::Rustle).map(|sound| sound.at));
        self.cries.clear();
        self.cries.extend(view.cries());
        (self.howl, self.mind, self.is_dragged) = (view.howl(), view.mind(), view.is_dragged());
    }

    /// Where the thing is that hunts whoever leaves the path, if there is one.
    pub fn hunter(&self) -> Option<Point> {
        self.creatures.iter().find(|it| hunts(it)).map(Sighting::at)
    }
}

fn hunts(sighting: &Sighting) -> bool {
    counters::to(sighting).hunts.contains(&sighting.state())
}
