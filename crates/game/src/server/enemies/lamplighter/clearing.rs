//! Look: it moves while no lantern is on it, a stare holds it only so long, and it cannot cross a brazier's light.

use woodlands_core::common::PropNumbers;

use super::braziers::Braziers;
use crate::server::prelude::*;

components! { Stare }

/// What one player's light has done to it since it last left. A player has this only until then.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stare {
    /// How long the light has been on it. It stops counting just past the limit.
    pub lasted: Ticks,
    /// How much longer an afterglow stands in for the light.
    pub dazzle: Ticks,
    /// How long the light has been off it.
    pub away: Ticks,
}

#[derive(Clone, Deserialize)]
struct Numbers {
    speed: Speed,
    fastest: Speed,
    stare: Ticks,
    per_friend: Ticks,
    strain: Ticks,
    blink: Ticks,
    dazzle: Ticks,
}

#[derive(Clone)]
pub struct Clearing {
    numbers: Numbers,
    /// How far a brazier shines.
    firelight: Studs,
}

impl Clearing {
    pub fn new(tuning: &Tuning) -> Self {
        Self { numbers: tuning.section("clearing"), firelight: tuning.section::<PropNumbers>("props").brazier }
    }

    /// Returns the player whom it touches.
    pub fn act(
        &self,
        it: &mut Actor,
        world: &EnemyWorld,
        braziers: &Braziers,
        stares: &mut WriteStorage<Stare>,
        touch: Studs,
    ) -> Option<Prey> {
        let is_held = self.bear_stares(it, world, stares);
        let stride = self.stride(braziers);
        let here = it.at();
        let chunk = it.chunk();
        let is_sheltered = |prey: &Prey| self.fire_at(prey.at, braziers).is_some();
        let in_chunk = world.prey().filter(|prey| chunk.contains(prey.at.tile()));
        let prey = in_chunk.min_by_key(|prey| (is_sheltered(prey), prey.at.distance_squared(here)));
        let (next, hunted) = match (self.fire_at(here, braziers), prey.filter(|_| !is_held)) {
            (Some(fire), _) => (here + (here - fire).with_length(stride), None),
            (None, Some(prey)) => (self.step(here, prey.at, stride, braziers), Some(prey)),
            (None, None) => (here, None),
        };
        if chunk.contains(next.tile()) {
            it.move_to(next);
        }
        hunted.filter(|prey| !is_sheltered(prey) && it.is_within(touch, prey.at))
    }

    /// Counts each player's stare, and shows in its state how much is left of the best. Returns true if one holds it.
    fn bear_stares(&self, it: &mut Actor, world: &EnemyWorld, stares: &mut WriteStorage<Stare>) -> bool {
        let numbers = &self.numbers;
        let friends = world.party.standing().count().saturating_sub(1) as u32;
        let limit = (numbers.stare - Ticks(numbers.per_friend.0.saturating_mul(friends))).max(numbers.strain);
        let mut recent = Vec::new();
        for prey in world.standing_players() {
            let is_lit = world.is_open(prey) && it.observers().contains(&prey.player.id);
            let afterglow = world.stats(prey).afterglow.min(numbers.dazzle);
            let before = stares.remove(prey.player.entity).unwrap_or_default();
            let stare = before.advanced(is_lit.then_some(afterglow), limit);
            if stare.lasted > Ticks(0) && stare.away < numbers.blink.max(Ticks::ONE) {
                insert(stares, prey.player.entity, stare);
                recent.push(stare);
            }
        }
        let best = recent.into_iter().min_by_key(|stare| (stare.away > Ticks(0), stare.lasted));
        let state = match best {
            Some(stare) if stare.lasted > limit => Pursuing,
            Some(stare) if stare.lasted + numbers.strain > limit => Straining,
            _ => Stalking,
        };
        if state != it.state() {
            it.enter(state);
        }
        state != Pursuing && best.is_some_and(|stare| stare.away == Ticks(0))
    }

    /// Each lit brazier takes it an equal share of the way to its fastest.
    fn stride(&self, braziers: &Braziers) -> Studs {
        let slowest = self.numbers.speed.stride();
        let share = Ratio::of(braziers.lit.len() as i64, braziers.count.max(2) as i64 - 1).clamped();
        slowest + (self.numbers.fastest.stride() - slowest) * share
    }

    fn fire_at(&self, at: Point, braziers: &Braziers) -> Option<Point> {
        braziers.lit.iter().copied().find(|fire| fire.is_within(self.firelight, at))
    }

    /// Straight for the goal, or else along the edge of the firelight, as near to the goal as that goes.
    fn step(&self, from: Point, goal: Point, stride: Studs, braziers: &Braziers) -> Point {
        let straight = from.towards(goal, stride);
        let Some(fire) = self.fire_at(straight, braziers) else { return straight };
        let outwards = from - fire;
        let clockwise = Point { x: -outwards.y, y: outwards.x };
        let along = if clockwise.dot(goal - fire) < 0 { Point::ZERO - clockwise } else { clockwise };
        let round = from + along.with_length(stride);
        let is_there = from.is_within(Studs::TILE, fire + (goal - fire).with_length(self.firelight));
        if is_there || self.fire_at(round, braziers).is_some() { from } else { round }
    }
}

impl Stare {
    /// One tick on. `light` has the afterglow of the player's light, if that is on it.
    fn advanced(self, light: Option<Ticks>, limit: Ticks) -> Self {
        let dazzle = light.unwrap_or(self.dazzle - Ticks::ONE);
        if light.is_some() || self.dazzle > Ticks(0) && self.lasted < limit {
            Self { lasted: self.lasted.min(limit) + Ticks::ONE, dazzle, away: Ticks(0) }
        } else {
            Self { dazzle, away: self.away + Ticks::ONE, ..self }
        }
    }
}
