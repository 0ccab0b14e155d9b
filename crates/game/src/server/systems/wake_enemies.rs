//! Wakes the enemies near a player, and lets the idle ones far away sleep.
//!
//! An idle enemy out of hearing does nothing even when awake, so sleep never changes a game. It only makes a tick
//! cost the same in a level of any length. For the same reason, an awake enemy takes a turn only if it is busy or
//! a player is near enough to affect it.

use std::collections::BTreeSet;

use crate::server::prelude::*;

/// More than a player can move within one tile, because this system runs only when they reach another tile.
const MARGIN: Studs = Studs::whole(4);

type Wakers = PointIndex<()>;

pub struct WakeEnemies {
    range: Studs,
}

impl WakeEnemies {
    pub fn new(tuning: &Tuning, variants: &[common::Variant]) -> Self {
        let of_variants = variants.iter().map(|variant| tuning.for_variant(&variant.numbers).waking_range());
        Self { range: of_variants.fold(tuning.waking_range(), Studs::max) + MARGIN }
    }
}

#[derive(SystemData)]
pub struct WakeData<'a> {
    party: Read<'a, Party>,
    species: ReadExpect<'a, AllSpecies>,
    registry: Write<'a, EntityRegistry>,
    awake: WriteStorage<'a, IsAwake>,
    positions: ReadStorage<'a, Position>,
    velocities: ReadStorage<'a, Velocity>,
    states: ReadStorage<'a, EnemyState>,
    kinds: ReadStorage<'a, EnemyType>,
    observed: ReadStorage<'a, ObservedBy>,
    weights: Read<'a, Weights>,
}

impl<'a> Skippable<'a> for WakeData<'a> {
    type Check = Read<'a, EntityRegistry>;

    fn is_due(registry: Self::Check) -> bool {
        registry.needs_wake_check
    }
}

impl<'a> System<'a> for WakeEnemies {
    type SystemData = IfDue<WakeData<'a>>;

    fn run(&mut self, IfDue(data): Self::SystemData) {
        let Some(mut data) = data else { return };
        let players = data.party.all().map(|player| data.positions[player].0);
        // A weight wakes enemies just as a player does.
        let wakers: Wakers = players.chain(data.weights.all.iter().map(|&(at, _)| at)).map(|at| (at, ())).collect();
        data.put_to_sleep(self.range, |at| !wakers.any_within(self.range, at, |()| true));
        let square = |&(at, ()): &(Point, ())| (at.x.div_euclid(self.range.0), at.y.div_euclid(self.range.0));
        for square in wakers.iter().map(square).collect::<BTreeSet<_>>() {
            data.wake_around(square, self.range, &wakers);
        }
        data.registry.awake.sort_unstable_by_key(|&(id, _)| id);
        data.registry.active = data.registry.awake.iter().copied().filter(|it| data.is_active(*it, &wakers)).collect();
        data.registry.needs_wake_check = false;
    }
}

impl WakeData<'_> {
    fn put_to_sleep(&mut self, range: Studs, is_far: impl Fn(Point) -> bool) {
        let mut awake = std::mem::take(&mut self.registry.awake);
        awake.retain(|&(id, entity)| {
            let Some(at) = self.at_rest(entity).filter(|&at| is_far(at)) else { return true };
            self.awake.remove(entity);
            self.registry.sleepers.insert((at.x.div_euclid(range.0), at.y, id));
            false
        });
        self.registry.awake = awake;
    }

    /// Where an enemy is, if it has nothing to do.
    fn at_rest(&self, entity: Entity) -> Option<Point> {
        let is_at_rest = matches!(self.states.get(entity)?.0, Idle | Spent)
            && self.velocities.get(entity)?.0 == Point::ZERO
            && self.observed.get(entity)?.lately.is_empty()
            && !self.kinds.get(entity)?.0.has(Property::Looms);
        is_at_rest.then_some(self.positions.get(entity)?.0)
    }

    fn is_active(&self, (id, entity): (NetworkId, Entity), wakers: &Wakers) -> bool {
        let variant = self.registry.variant_of(id);
        let range = self.kinds.get(entity).and_then(|kind| self.species.of(kind.0, variant).active_within());
        let Some((at, range)) = self.at_rest(entity).zip(range) else { return true };
        wakers.any_within(range + MARGIN, at, |()| true)
    }

    /// Wakes the enemies in range of a waker, in one square of the map and the eight around it. Its side is `range`.
    fn wake_around(&mut self, (middle, row): (i64, i64), range: Studs, wakers: &Wakers) {
        let EntityRegistry { sleepers, living, awake, .. } = &mut *self.registry;
        let is_near =
            |&entity: &Entity| self.positions.get(entity).is_some_and(|at| wakers.any_within(range, at.0, |()| true));
        for strip in middle - 1..=middle + 1 {
            let rows = (strip, (row - 1) * range.0, NetworkId(0))..=(strip, (row + 2) * range.0, NetworkId(u32::MAX));
            for (.., id) in sleepers.extract_if(rows, |(.., id)| living.get(id).is_some_and(is_near)) {
                insert(&mut self.awake, living[&id], IsAwake);
                awake.push((id, living[&id]));
            }
        }
    }
}
