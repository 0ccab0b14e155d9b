//! The `TreeBranchSnatcher` drops from above, on to the ground beneath its perch.

use crate::grid::Heading;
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

    fn stirs_within(&self) -> Option<Studs> {
        Some(self.numbers.wake + self.longest_lead)
    }

    fn born(&self, snatcher: &Newborn) {
        snatcher.give(IsTreeBranchSnatcher);
    }
}

impl<'a> System<'a> for TreeBranchSnatcher {
    type SystemData = Turns<'a, IsTreeBranchSnatcher, ReadStorage<'a, Gaze>>;

    fn run(&mut self, snatchers: Self::SystemData) {
        snatchers.each(|snatcher, woods, gazes| act(snatcher, woods, gazes, &self.numbers));
    }
}

fn act(snatcher: &mut Actor, woods: &mut Woods, gazes: &ReadStorage<Gaze>, numbers: &Numbers) {
    let wakes_it =
        |prey: Prey| snatcher.is_within(numbers.wake, prey.at) || is_due_under(snatcher, prey, woods, numbers);
    let is_baited = || woods.weights.within(numbers.wake, snatcher.at()).next().is_some();
    match snatcher.state() {
        Idle if woods.prey().any(|prey| wakes_it(prey) && !woods.knacks(prey).weightless) || is_baited() => {
            snatcher.enter(Charging);
        }
        Charging if snatcher.has_waited(numbers.charge) => snatcher.enter(Dropping),
        Dropping if snatcher.has_waited(numbers.drop) => {
            land(snatcher, woods, gazes, numbers);
            snatcher.enter(Returning);
        }
        Returning if snatcher.has_waited(numbers.climb) => snatcher.enter(Cooldown),
        Cooldown if snatcher.has_waited(numbers.rest) => snatcher.enter(Idle),
        _ => {}
    }
}

/// Whether it should wake early for a player with lag. Its charge and drop times are fixed, so it allows for the steps
/// that they take before they see it and for the run back. It does not for a player fast enough to dash through.
fn is_due_under(snatcher: &Actor, prey: Prey, woods: &Woods, numbers: &Numbers) -> bool {
    let lag = i64::from(woods.lag(prey).0);
    let Some(step) = woods.lives.velocities.get(prey.player.entity).filter(|_| lag > 0).map(|it| it.0) else {
        return false;
    };
    let (stride, sprint) = (step.length(), woods.game.tuning.player.sprint.stride());
    let can_dash = Studs(stride.0 * i64::from((numbers.charge + numbers.drop).0)) > numbers.wake + numbers.reach;
    !can_dash
        && snatcher.is_within(numbers.wake, prey.at + step.with_length(Studs((stride.min(sprint) + sprint).0 * lag)))
}

fn land(snatcher: &Actor, woods: &mut Woods, gazes: &ReadStorage<Gaze>, numbers: &Numbers) {
    for prey in woods.prey_within(numbers.reach, snatcher.at()) {
        let away = Heading::of(prey.at - snatcher.at()).unwrap_or(gazes[prey.player].0.reversed());
        let (velocity, until) = (away.vector().with_length(numbers.knock_speed.stride()), woods.after(numbers.knock));
        woods.hurt(prey, EnemyKind::TreeBranchSnatcher, numbers.damage);
        woods.held[prey.player].set(Knock { velocity, until });
    }
    for weight in woods.weights.within(numbers.reach, snatcher.at()).collect::<Vec<_>>() {
        woods.pin(weight, numbers.climb);
    }
}
