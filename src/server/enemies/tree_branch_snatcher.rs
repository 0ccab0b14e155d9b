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
pub struct TreeBranchSnatcher(Numbers);

impl Species for TreeBranchSnatcher {
    fn new(tuning: &Tuning) -> Self {
        Self(tuning.section("snatcher"))
    }

    fn stirs_within(&self) -> Option<Studs> {
        Some(self.0.wake)
    }

    fn born(&self, snatcher: &Newborn) {
        snatcher.give(IsTreeBranchSnatcher);
    }
}

impl<'a> System<'a> for TreeBranchSnatcher {
    type SystemData = Turns<'a, IsTreeBranchSnatcher, ReadStorage<'a, Gaze>>;

    fn run(&mut self, snatchers: Self::SystemData) {
        snatchers.each(|snatcher, woods, gazes| act(snatcher, woods, gazes, &self.0));
    }
}

fn act(snatcher: &mut Actor, woods: &mut Woods, gazes: &ReadStorage<Gaze>, numbers: &Numbers) {
    match snatcher.state() {
        Idle if !woods.prey_within(numbers.wake, snatcher.at()).is_empty() => snatcher.enter(Charging),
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

fn land(snatcher: &Actor, woods: &mut Woods, gazes: &ReadStorage<Gaze>, numbers: &Numbers) {
    for prey in woods.prey_within(numbers.reach, snatcher.at()) {
        let away = Heading::of(prey.at - snatcher.at()).unwrap_or(gazes[prey.player].0.reversed());
        let (velocity, until) = (away.vector().with_length(numbers.knock_speed.stride()), woods.after(numbers.knock));
        woods.hurt(prey, EnemyKind::TreeBranchSnatcher, numbers.damage);
        woods.held[prey.player].set(Knock { velocity, until });
    }
}
