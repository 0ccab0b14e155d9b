//! What a bot has noticed. It is kept apart from the view so that a slow bot can notice it late.

use crate::client::{Howl, Sighting, SoundKind, View};
use crate::grid::{Point, Studs, Ticks};
use crate::rules::EnemyKind::{self, *};
use crate::rules::EnemyState::{self, *};

/// Nothing further off than this needs an answer yet, but for what hunts.
const CONCERN: Studs = Studs::whole(28);

#[derive(Clone, Debug, Default)]
pub struct Senses {
    /// The creatures near by: seen, or remembered.
    pub creatures: Vec<Sighting>,
    /// Where the woken flowers are, seen or heard.
    pub flowers: Vec<Point>,
    pub cries: Vec<(Point, Ticks)>,
    pub howl: Option<Howl>,
    /// The Mindcontroller's level, from 0 to 1.
    pub mind: f64,
    pub is_dragged: bool,
}

impl Senses {
    pub fn notice(&mut self, view: &View) {
        self.creatures.clear();
        self.creatures
            .extend(view.creatures().filter(|it| it.kind() == Watcher || it.at().is_within(CONCERN, view.at())));
        let is_woken =
            |it: &&Sighting| it.is_seen() && it.kind() == FlowerTrap && matches!(it.state(), Arming | Chasing);
        self.flowers.clear();
        self.flowers.extend(self.creatures.iter().filter(is_woken).map(Sighting::at));
        self.flowers.extend(view.sounds().filter(|sound| sound.kind == SoundKind::Rustle).map(|sound| sound.at));
        self.cries.clear();
        self.cries.extend(view.cries());
        (self.howl, self.mind, self.is_dragged) = (view.howl(), view.mind(), view.is_dragged());
    }

    pub fn all(&self, kind: EnemyKind) -> impl Iterator<Item = &Sighting> {
        self.creatures.iter().filter(move |it| it.kind() == kind)
    }

    pub fn sees(&self, kind: EnemyKind, state: EnemyState) -> bool {
        self.all(kind).any(|it| it.is_seen() && it.state() == state)
    }

    pub fn snares(&self) -> impl Iterator<Item = Point> {
        self.creatures.iter().filter(|it| it.is_cracked_earth()).map(Sighting::at)
    }

    /// Where the Watcher is, if it hunts.
    pub fn hunter(&self) -> Option<Point> {
        self.all(Watcher).find(|it| it.state() != Idle).map(Sighting::at)
    }
}
