//! The enemy controller: builds each sprite a few parts a frame, and eases it to its place.

use std::collections::BTreeMap;
use std::time::Duration;

use woodlands_core::common::{EnemyKind, EnemyState, Ink, Model, Property};
use woodlands_core::grid::{Point, Studs, Ticks};
use woodlands_core::sort;

use super::sprite_parts::{SpritePart, SpriteStyle, part_count};
use super::{Sighting, View};
use crate::protocol::{Creature, NetworkId, Petals};

/// The frame rate that the tuning's easing is given for.
const FRAMES_PER_SECOND: f64 = 60.0;
/// Closer than this, an eased position has arrived.
const SETTLED: Studs = Studs(Studs::TILE.0 / 40);

/// A sprite for each creature that the client has heard of.
#[derive(Clone, Debug, Default)]
pub struct Sprites(BTreeMap<NetworkId, EnemySprite>);

#[derive(Clone, Copy, Debug)]
struct EnemySprite {
    at: Point,
    built: usize,
    unbuilt: usize,
}

impl Sprites {
    /// Moves on by one frame that took `elapsed`. True while something seen has yet to settle.
    pub fn frame(&mut self, view: &View, elapsed: Duration) -> bool {
        let replica = view.replica();
        let tuning = view.tuning().client;
        let remaining = libm::pow(1.0 - tuning.easing.to_f64(), elapsed.as_secs_f64() * FRAMES_PER_SECOND);
        self.0.retain(|&id, _| replica.creature(id).is_some());
        let mut is_moving = false;
        for creature in &replica.creatures {
            let new = || EnemySprite { at: creature.at, built: 0, unbuilt: part_count(creature.model) };
            let sprite = self.0.entry(creature.id).or_insert_with(new);
            let behind = sprite.at - creature.at;
            // Flowers never move in the light, so they must not appear to either.
            let is_frozen = creature.kind.has(Property::FrozenByLight) && view.is_in_light(creature.at);
            sprite.at = if is_frozen || behind.is_within(SETTLED, Point::ZERO) {
                creature.at
            } else {
                creature.at + Point { x: (behind.x as f64 * remaining) as i64, y: (behind.y as f64 * remaining) as i64 }
            };
            is_moving |= sprite.at != creature.at && view.shows(creature);
        }
        self.build(replica.me.at, tuning.parts_per_frame.max(1).into()) || is_moving
    }

    /// Puts every sprite whole and in its true place, as after a seek.
    pub fn settle(&mut self, view: &View) {
        let whole =
            |creature: &Creature| EnemySprite { at: creature.at, built: part_count(creature.model), unbuilt: 0 };
        self.0 = view.replica().creatures.iter().map(|creature| (creature.id, whole(creature))).collect();
    }

    /// Spends the frame's parts on the nearest unfinished sprites. True if some remain so.
    fn build(&mut self, player: Point, mut budget: usize) -> bool {
        let mut unfinished: Vec<_> = self.0.values_mut().filter(|sprite| sprite.unbuilt > 0).collect();
        sort::by_key(&mut unfinished, |sprite| sprite.at.distance_squared(player));
        for sprite in &mut unfinished {
            let parts = sprite.unbuilt.min(budget);
            sprite.built += parts;
            sprite.unbuilt -= parts;
            budget -= parts;
        }
        unfinished.iter().any(|sprite| sprite.unbuilt > 0)
    }

    /// Where and how to draw a creature.
    pub fn pose(&self, sighting: &Sighting, view: &View) -> CreaturePose {
        let creature = sighting.creature;
        let sprite = self.0.get(&creature.id).filter(|_| sighting.is_seen);
        let is_whole = !sighting.is_seen || sprite.is_some_and(|sprite| sprite.unbuilt == 0);
        // A ghost is only a memory, so it is not animated and is not drawn mid-attack.
        let is_lasting = sighting.is_seen || creature.state == EnemyState::Spent;
        let Petals(outer, inner) = creature.petals.unwrap_or(Petals(0, 0));
        let hue = |index: u8| Ink::Hue(view.picture().palette().get(usize::from(index)).copied().unwrap_or_default());
        CreaturePose {
            seed: sighting.id(),
            at: sprite.map_or(creature.at, |sprite| sprite.at),
            model: creature.model,
            state: if is_lasting { creature.state } else { EnemyState::Idle },
            time: if sighting.is_seen { view.now() - creature.since } else { Ticks(0) },
            is_walking: creature.moved_at.is_some_and(|tick| view.now() <= tick + Ticks(3)),
            built: if is_whole { usize::MAX } else { sprite.map_or(0, |sprite| sprite.built) },
            outer_petals: hue(outer),
            inner_petals: hue(inner),
        }
    }
}

/// Where a creature is drawn and what it is doing, in any medium.
#[derive(Clone, Copy, Debug)]
pub struct CreaturePose {
    /// A number that stays with the creature. Its tell has the same.
    pub seed: u32,
    /// The eased position.
    pub at: Point,
    pub model: Model,
    pub state: EnemyState,
    /// How long it has been in that state.
    pub time: Ticks,
    pub is_walking: bool,
    /// How many parts of its sprite have been built.
    built: usize,
    outer_petals: Ink,
    inner_petals: Ink,
}

impl CreaturePose {
    /// The inks of its outer and inner petals.
    pub fn petals(self) -> (Ink, Ink) {
        (self.outer_petals, self.inner_petals)
    }

    /// A creature outside any game, as the bestiary shows it.
    pub fn still(kind: EnemyKind, is_neutral: bool, at: Point) -> Self {
        Self {
            seed: 0,
            at,
            model: if is_neutral { Model::neutral(kind) } else { Model::of(kind) },
            state: if is_neutral { EnemyState::Idle } else { kind.page().portrait },
            time: Ticks(0),
            is_walking: false,
            built: usize::MAX,
            outer_petals: Ink::Petal,
            inner_petals: Ink::InnerPetal,
        }
    }

    /// The parts of its sprite that are built, in their colours.
    pub fn parts(self, style: SpriteStyle) -> impl Iterator<Item = SpritePart> {
        let paint = move |part: SpritePart| match part.ink {
            Ink::Petal => SpritePart { ink: self.outer_petals, ..part },
            Ink::InnerPetal => SpritePart { ink: self.inner_petals, ..part },
            _ => part,
        };
        let pose = SpriteStyle::pose(self.model, self.state, self.is_walking);
        pose.into_iter().flat_map(move |pose| style.parts(pose, self.time)).take(self.built).map(paint)
    }
}
