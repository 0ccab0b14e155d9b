//! The Echo walks where you walked, a little behind you.

use std::collections::VecDeque;

use crate::server::prelude::*;

/// The shortest distance between two footprints.
const FOOTPRINT: Studs = Studs(Studs::TILE.0 / 4);

tags! { IsEcho }
components! { Footprints }

/// The footprints that it has not yet reached, oldest first.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Footprints(pub VecDeque<Point>);

#[derive(Clone, Deserialize)]
struct Numbers {
    wake: Studs,
    behind: Ticks,
    furthest: Studs,
    pace: Ratio,
    grace: Ticks,
    touch: Studs,
    damage: u16,
    gives_up: Ticks,
    fading: Ticks,
}

#[derive(Clone)]
pub struct Echo(Numbers);

impl Species for Echo {
    fn new(tuning: &Tuning) -> Self {
        Self(tuning.section("echo"))
    }

    fn active_within(&self) -> Option<Studs> {
        Some(self.0.wake)
    }

    fn init(&self, echo: &NewEnemy) {
        echo.insert(IsEcho);
    }

    fn when_affected_by(&self, effect: &common::Effect, state: common::EnemyState) -> Option<EffectOutcome> {
        let common::Effect::Scare(radius, rest) = *effect else { return None };
        (state == Following).then_some(EffectOutcome { radius, state: Fading, rest })
    }

    fn when_attacked(&self, _: CreatureAttack, state: common::EnemyState) -> Option<(common::EnemyState, Ticks)> {
        (state == Following).then_some((Fading, Ticks(0)))
    }
}

type AllFootprints<'a> = LazyWrite<'a, Footprints>;

impl<'a> System<'a> for Echo {
    type SystemData = Turns<'a, IsEcho, AllFootprints<'a>>;

    fn run(&mut self, echoes: Self::SystemData) {
        echoes.each(|echo, world, all_footprints| act(echo, world, all_footprints, &self.0));
    }
}

fn act(echo: &mut Actor, world: &mut EnemyWorld, all_footprints: &mut AllFootprints, numbers: &Numbers) {
    let is_in_reach = |it: &Prey| !it.stance.safe && echo.is_within(world.game.tuning.sight.hearing, it.at);
    match (echo.state(), world.find(echo.target()).filter(is_in_reach), all_footprints.get_mut(echo.entity)) {
        (Idle, ..) => rise(echo, world, all_footprints, numbers),
        (Following, Some(prey), Some(footprints)) if !echo.has_waited(numbers.gives_up) => {
            footprints.note(prey.at);
            follow(echo, prey, footprints, world.stats(prey).walk * numbers.pace, world, numbers);
        }
        (Following, ..) => echo.enter(Fading),
        _ if echo.has_waited(numbers.fading) => echo.despawn(world),
        _ => {}
    }
}

/// Starts to follow a nearby player. Only one Echo follows each player.
fn rise(echo: &mut Actor, world: &EnemyWorld, all_footprints: &mut WriteStorage<Footprints>, numbers: &Numbers) {
    let is_followed =
        |prey: &Prey| (&*all_footprints, &world.statuses.targets).join().any(|(_, it)| it.0 == prey.player.id);
    if let Some(prey) = world.prey().find(|prey| echo.is_within(numbers.wake, prey.at) && !is_followed(prey)) {
        insert(all_footprints, echo.entity, Footprints::default());
        echo.set_target(Some(prey.player.id));
        echo.enter(Following);
    }
}

fn follow(
    echo: &mut Actor,
    prey: Prey,
    footprints: &mut Footprints,
    pace: Speed,
    world: &mut EnemyWorld,
    numbers: &Numbers,
) {
    if world.in_the_open().all(|it| it.player.id != prey.player.id) {
        // It waits while the player is held or hidden, and for a moment after.
        return echo.ready_in(numbers.grace + world.lag(prey));
    }
    if echo.is_ready() && echo.has_waited(numbers.behind + world.lag(prey)) {
        let stride = pace.stride().max(echo.at().distance(prey.at) - numbers.furthest);
        echo.move_to(footprints.walk(echo.at(), stride.min(Studs::TILE)));
        let touched = world.in_the_open().find(|it| echo.is_within(numbers.touch, it.at));
        if let Some(touched) = touched {
            world.hurt(touched, EnemyKind::Echo, numbers.damage);
            echo.enter(Fading);
        }
    }
}

impl Footprints {
    fn note(&mut self, at: Point) {
        if self.0.back().is_none_or(|last| !last.is_within(FOOTPRINT, at)) {
            self.0.push_back(at);
        }
    }

    /// Moves one stride along the footprints, removes those that it passed, and returns the new position.
    fn walk(&mut self, mut at: Point, mut stride: Studs) -> Point {
        while let Some(next) = self.0.pop_front_if(|next| at.is_within(stride, *next)) {
            stride = stride - at.distance(next);
            at = next;
        }
        self.0.front().map_or(at, |&next| at.towards(next, stride))
    }
}
