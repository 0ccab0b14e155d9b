//! What a bot has noticed. It is a copy, separate from the view, so that a slow bot can react to it late.

use woodlands_core::common::{EnemyKind, Property, SoundKind};
use woodlands_core::grid::{Point, Studs, Ticks};

use super::counters;
use crate::client::{Howl, Sighting, View};
use crate::protocol::{Friend, PlayerId, Status};

/// Creatures further away than this are ignored, unless they hunt or follow the bot.
const NOTICE_RANGE: Studs = Studs::whole(28);

/// A friend, as a bot has noticed them.
#[derive(Clone, Copy, Debug)]
pub struct SeenFriend {
    pub id: PlayerId,
    pub at: Point,
    pub status: Status,
    pub health: u16,
    pub is_held: bool,
    pub is_walking: bool,
    pub downed_until: Option<Ticks>,
}

#[derive(Clone, Debug, Default)]
pub struct Perception {
    /// A kind that the bot ignores.
    pub ignored: Option<EnemyKind>,
    /// The creatures near by: seen, or remembered.
    pub creatures: Vec<Sighting>,
    /// Where the things are that must be kept in the light, seen or heard.
    pub to_watch: Vec<Point>,
    pub cries: Vec<(Point, Ticks)>,
    pub howl: Option<Howl>,
    /// The Mindcontroller's level, from 0 to 1.
    pub mind: f64,
    pub is_dragged: bool,
    /// Empty in a solo game.
    pub friends: Vec<SeenFriend>,
}

impl Perception {
    pub fn update(&mut self, view: &View) {
        self.creatures.clear();
        let heeded = view.creatures().filter(|it| Some(it.kind()) != self.ignored);
        self.creatures
            .extend(heeded.filter(|it| it.at().is_within(NOTICE_RANGE, view.at()) || hunts(it) || follows(it)));
        let is_woken = |it: &&Sighting| it.is_seen() && counters::of(it).watch.contains(&it.state());
        self.to_watch.clear();
        self.to_watch.extend(self.creatures.iter().filter(is_woken).map(Sighting::at));
        self.to_watch.extend(view.sounds().filter(|sound| sound.kind == SoundKind::Rustle).map(|sound| sound.at));
        self.cries.clear();
        self.cries.extend(view.cries());
        self.howl = view.howl();
        self.mind = view.mind();
        self.is_dragged = view.is_dragged();
        self.drop_ignored();
        let teammate = |friend: &Friend| {
            let Friend { id, at, status, health, is_held, downed_until, .. } = *friend;
            let is_walking = self.friends.iter().any(|before| before.id == id && before.at != at);
            SeenFriend { id, at, status, health, is_held, is_walking, downed_until }
        };
        self.friends = view.party().friends().map(teammate).collect();
    }

    /// Some kinds are also noticed through sounds or effects, which must be ignored too.
    fn drop_ignored(&mut self) {
        if self.ignores(Property::FrozenByLight) {
            self.to_watch.clear();
        }
        if self.ignores(Property::SweepsTrail) {
            self.howl = None;
        }
        if self.ignores(Property::ControlsMind) {
            self.mind = 0.0;
        }
    }

    pub fn ignores(&self, property: Property) -> bool {
        self.ignored.is_some_and(|kind| kind.has(property))
    }

    /// The friends who are on their feet.
    pub fn standing_friends(&self) -> impl Iterator<Item = &SeenFriend> {
        self.friends.iter().filter(|teammate| teammate.status == Status::Standing)
    }

    /// Whether nothing near must be watched, or must not be.
    pub fn can_look_anywhere(&self) -> bool {
        self.to_watch.is_empty() && self.mind <= 0.0
    }

    /// Whether a creature is following the bot closely.
    pub fn is_followed(&self) -> bool {
        self.creatures.iter().any(follows)
    }

    /// The position of the creature that hunts whoever leaves the path, if there is one.
    pub fn hunter(&self) -> Option<Point> {
        self.creatures.iter().find(|it| hunts(it)).map(Sighting::at)
    }
}

pub fn hunts(sighting: &Sighting) -> bool {
    counters::of(sighting).hunts.contains(&sighting.state())
}

fn follows(sighting: &Sighting) -> bool {
    counters::of(sighting).follows.contains(&sighting.state())
}
