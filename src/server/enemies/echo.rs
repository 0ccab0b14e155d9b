//! The Echo walks where you walked, a little behind you.

use std::collections::VecDeque;

use crate::server::prelude::*;

/// The shortest distance between two footprints.
const FOOTPRINT: Studs = Studs(Studs::TILE.0 / 4);

tags! { IsEcho }
components! { Spoor }

/// The footprints that it has not yet reached, oldest first.
#[derive(Default, Serialize, Deserialize)]
pub struct Spoor(VecDeque<Point>);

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

    fn stirs_within(&self) -> Option<Studs> {
        Some(self.0.wake)
    }

    fn born(&self, echo: &Newborn) {
        echo.give(IsEcho);
    }

    fn subdued_by(&self, effect: rules::Effect, state: rules::EnemyState) -> Option<Subdual> {
        let rules::Effect::Scare(radius, rest) = effect else { return None };
        (state == Following).then_some(Subdual { radius, state: Fading, rest })
    }

    fn kept(&self) -> Vec<Kept> {
        vec![Kept::component::<Spoor>("spoor")]
    }

    fn felled_by(&self, _: Blow, state: rules::EnemyState) -> Option<(rules::EnemyState, Ticks)> {
        (state == Following).then_some((Fading, Ticks(0)))
    }
}

type Tracking<'a> = (LazyWrite<'a, Spoor>, LazyRead<'a, Traits>);

impl<'a> System<'a> for Echo {
    type SystemData = Turns<'a, IsEcho, Tracking<'a>>;

    fn run(&mut self, echoes: Self::SystemData) {
        echoes.each(|echo, woods, tracking| act(echo, woods, tracking, &self.0));
    }
}

fn act(echo: &mut Actor, woods: &mut Woods, (spoors, traits): &mut Tracking, numbers: &Numbers) {
    let is_in_reach = |it: &Prey| !it.stance.safe && echo.is_within(woods.game.tuning.sight.hearing, it.at);
    match (echo.state(), woods.find(echo.target()).filter(is_in_reach), spoors.get_mut(echo.entity)) {
        (Idle, ..) => rise(echo, woods, spoors, numbers),
        (Following, Some(prey), Some(spoor)) if !echo.has_waited(numbers.gives_up) => {
            spoor.note(prey.at);
            follow(echo, prey, spoor, traits[prey.player].walk * numbers.pace, woods, numbers);
        }
        (Following, ..) => echo.enter(Fading),
        _ if echo.has_waited(numbers.fading) => echo.despawn(woods),
        _ => {}
    }
}

/// Starts to follow a nearby player. Only one Echo follows each player.
fn rise(echo: &mut Actor, woods: &Woods, spoors: &mut WriteStorage<Spoor>, numbers: &Numbers) {
    let is_followed = |prey: &Prey| (&*spoors, &woods.lives.targets).join().any(|(_, it)| it.0 == prey.player.id);
    if let Some(prey) = woods.prey().find(|prey| echo.is_within(numbers.wake, prey.at) && !is_followed(prey)) {
        give(spoors, echo.entity, Spoor::default());
        echo.set_target(Some(prey.player.id));
        echo.enter(Following);
    }
}

fn follow(echo: &mut Actor, prey: Prey, spoor: &mut Spoor, pace: Speed, woods: &mut Woods, numbers: &Numbers) {
    if woods.in_the_open().all(|it| it.player.id != prey.player.id) {
        // It waits while the player is held or hidden, and for a moment after.
        return echo.ready_in(numbers.grace + woods.lag(prey));
    }
    if echo.is_ready() && echo.has_waited(numbers.behind + woods.lag(prey)) {
        let stride = pace.stride().max(echo.at().distance(prey.at) - numbers.furthest);
        echo.move_to(spoor.walk(echo.at(), stride.min(Studs::TILE)));
        let touched = woods.in_the_open().find(|it| echo.is_within(numbers.touch, it.at));
        if let Some(touched) = touched {
            woods.hurt(touched, EnemyKind::Echo, numbers.damage);
            echo.enter(Fading);
        }
    }
}

impl Spoor {
    fn note(&mut self, at: Point) {
        if self.0.back().is_none_or(|last| !last.is_within(FOOTPRINT, at)) {
            self.0.push_back(at);
        }
    }

    /// Moves one stride along the footprints, removes those that it passed, and returns the new position.
    fn walk(&mut self, mut at: Point, mut stride: Studs) -> Point {
        while let Some(next) = self.0.pop_front_if(|next| at.is_within(stride, *next)) {
            (at, stride) = (next, stride - at.distance(next));
        }
        self.0.front().map_or(at, |&next| at.towards(next, stride))
    }
}
