//! The `TreeBranchSnatcher` drops from above, on to the ground beneath its perch.

use std::collections::BTreeSet;

use woodlands_core::grid::Heading;

use crate::server::prelude::*;

tags! { IsTreeBranchSnatcher }

#[derive(Clone, Deserialize)]
struct Numbers {
    wake: Studs,
    charge: Ticks,
    drop: Ticks,
    reach: Studs,
    damage: u16,
    knock_speed: Speed,
    knock: Ticks,
    climb: Ticks,
    rest: Ticks,
}

#[derive(Clone)]
pub struct TreeBranchSnatcher {
    numbers: Numbers,
    /// An upper bound on how far [`is_due_under`] looks ahead.
    longest_lead: Studs,
}

impl Species for TreeBranchSnatcher {
    fn new(tuning: &Tuning) -> Self {
        let longest_lead =
            Studs(tuning.player.sprint.stride().0.saturating_mul(2 * i64::from(tuning.together.most_lag.0)));
        Self { numbers: tuning.section("snatcher"), longest_lead }
    }

    fn active_within(&self) -> Option<Studs> {
        Some(self.numbers.wake + self.longest_lead)
    }

    fn init(&self, snatcher: &NewEnemy) {
        snatcher.insert(IsTreeBranchSnatcher);
    }
}

impl<'a> System<'a> for TreeBranchSnatcher {
    type SystemData = Turns<'a, IsTreeBranchSnatcher, ReadStorage<'a, Gaze>>;

    fn run(&mut self, snatchers: Self::SystemData) {
        let mut landings = BTreeSet::new();
        snatchers.each(|snatcher, world, gazes| act(snatcher, world, gazes, &mut landings, &self.numbers));
    }
}

fn act(
    snatcher: &mut Actor,
    world: &mut EnemyWorld,
    gazes: &ReadStorage<Gaze>,
    landings: &mut BTreeSet<Point>,
    numbers: &Numbers,
) {
    let wakes_it =
        |prey: Prey| snatcher.is_within(numbers.wake, prey.at) || is_due_under(snatcher, prey, world, numbers);
    let is_baited = || world.weights.all.any_within(numbers.wake, snatcher.at(), |_| true);
    match snatcher.state() {
        Idle if world.prey().any(|prey| wakes_it(prey) && !world.stats(prey).weightless) || is_baited() => {
            snatcher.enter(Charging);
        }
        Charging if snatcher.has_waited(numbers.charge) => snatcher.enter(Dropping),
        Dropping if snatcher.has_waited(numbers.drop) => {
            land(snatcher, world, gazes, numbers);
            // Another that lands on the same spot in this tick would only pin the same creatures again.
            if landings.insert(snatcher.at()) {
                pin_creatures(snatcher, world, numbers);
            }
            snatcher.enter(Returning);
        }
        Returning if snatcher.has_waited(numbers.climb) => snatcher.enter(Cooldown),
        Cooldown if snatcher.has_waited(numbers.rest) => snatcher.enter(Idle),
        _ => {}
    }
}

/// Whether it should wake early for a player with lag. Its charge and drop times are fixed, so it allows for the steps
/// that they take before they see it and for the run back. It does not for a player fast enough to dash through.
fn is_due_under(snatcher: &Actor, prey: Prey, world: &EnemyWorld, numbers: &Numbers) -> bool {
    let lag = i64::from(world.lag(prey).0);
    let Some(step) = world.statuses.velocities.get(prey.player.entity).filter(|_| lag > 0).map(|it| it.0) else {
        return false;
    };
    let stride = step.length();
    let sprint = world.game.tuning.player.sprint.stride();
    let can_dash = Studs(stride.0 * i64::from((numbers.charge + numbers.drop).0)) > numbers.wake + numbers.reach;
    !can_dash
        && snatcher.is_within(numbers.wake, prey.at + step.with_length(Studs((stride.min(sprint) + sprint).0 * lag)))
}

fn land(snatcher: &Actor, world: &mut EnemyWorld, gazes: &ReadStorage<Gaze>, numbers: &Numbers) {
    for prey in world.prey_within(numbers.reach, snatcher.at()) {
        let away = Heading::of(prey.at - snatcher.at()).unwrap_or(gazes[prey.player].0.reversed());
        let velocity = away.vector().with_length(numbers.knock_speed.stride());
        let until = world.after(numbers.knock);
        world.hurt(prey, EnemyKind::TreeBranchSnatcher, numbers.damage);
        world.held[prey.player].set(Knock { velocity, until });
    }
}

fn pin_creatures(snatcher: &Actor, world: &mut EnemyWorld, numbers: &Numbers) {
    for weight in world.weights.all.all_within(numbers.reach, snatcher.at()) {
        world.pin(weight, numbers.climb);
    }
}
