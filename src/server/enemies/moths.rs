//! Moths swarm to an open lantern and smother it, unless there is a better light.

use crate::rules::Intent;
use crate::server::prelude::*;

tags! { IsMoths }

#[derive(Clone, Deserialize)]
struct Numbers {
    drawn: Studs,
    loses: Studs,
    speed: Speed,
    warning: Ticks,
    cling: Studs,
    reach: Studs,
    sip: u16,
    thirst: Ratio,
    shed_dark: Ticks,
    shed_sprint: Ticks,
    scattering: Ticks,
    burning: Ticks,
}

#[derive(Clone)]
pub struct Moths(Numbers);

impl Species for Moths {
    fn new(tuning: &Tuning) -> Self {
        Self(tuning.section("moths"))
    }

    fn born(&self, moths: &Newborn) {
        moths.give(IsMoths);
    }

    fn subdued_by(&self, effect: rules::Effect, state: rules::EnemyState) -> Option<Subdual> {
        let rules::Effect::Scare(radius, rest) = effect else { return None };
        matches!(state, Swarming | Clinging).then_some(Subdual { radius, state: Fading, rest })
    }

    fn felled_by(&self, blow: Blow, state: rules::EnemyState) -> Option<(rules::EnemyState, Ticks)> {
        (blow == Blow::Talons && matches!(state, Swarming | Scattering | Following)).then_some((Fading, Ticks(0)))
    }

    /// A lantern that they smother may be too weak to freeze a flower.
    fn hindrance(&self, state: rules::EnemyState, is_near: &dyn Fn(Studs) -> bool) -> Option<Hindrance> {
        let is_due = state == Idle && is_near(self.0.drawn);
        (is_due || matches!(state, Swarming | Clinging)).then_some(Hindrance::MustNotBeSeen)
    }
}

type Bearers<'a> = (LazyRead<'a, Intent>, LazyRead<'a, Traits>);

impl<'a> System<'a> for Moths {
    type SystemData = Turns<'a, IsMoths, Bearers<'a>>;

    fn run(&mut self, swarms: Self::SystemData) {
        swarms.each(|moths, woods, bearers| act(moths, woods, bearers, &self.0));
    }
}

fn act(moths: &mut Actor, woods: &mut Woods, (intents, traits): &Bearers, numbers: &Numbers) {
    let lure = better_light(moths, woods, traits, numbers);
    let bearer = woods.prey().find(|prey| Some(prey.player.id) == moths.target());
    match (moths.state(), lure, bearer) {
        (Idle, ..) if !woods.anyone_within(woods.game.tuning.sight.hearing, moths.at()) => {}
        (Fading, ..) if moths.has_waited(numbers.burning) => moths.despawn(woods),
        (Scattering, ..) if moths.has_waited(numbers.scattering) => moths.enter(Idle),
        (Scattering, ..) => fly(moths, moths.home(), numbers),
        (Idle | Swarming | Clinging, Some(_), _) => moths.enter(Following),
        (Following, Some(light), _) if moths.at() == light && is_a_fire(light, woods) => moths.enter(Fading),
        (Following, Some(light), _) => fly(moths, light, numbers),
        (Idle, ..) => feel_for_a_lantern(moths, woods, numbers),
        (Swarming, _, Some(prey)) => swarm(moths, prey, woods, numbers),
        (Clinging, _, Some(prey)) => cling(moths, prey, intents[prey.player], woods, numbers),
        (Swarming | Clinging | Following, ..) => moths.enter(Scattering),
        _ => {}
    }
}

/// The nearest light without a shutter: a lamp, a player's halo, or a campfire if the moths are already flying.
fn better_light(moths: &Actor, woods: &Woods, traits: &LazyRead<Traits>, numbers: &Numbers) -> Option<Point> {
    let lamps = woods.lamps.all().map(|(_, lamp)| lamp.at);
    let halos = woods.everyone().filter(|prey| traits[prey.player].halo > Studs(0)).map(|prey| prey.at);
    let fires = woods.game.terrain().campfires_near(moths.at(), numbers.drawn).filter(|_| moths.state() != Idle);
    let lights = lamps.chain(halos).chain(fires.map(Tile::centre));
    lights.filter(|&at| moths.is_within(numbers.drawn, at)).min_by_key(|at| at.distance_squared(moths.at()))
}

fn is_a_fire(light: Point, woods: &Woods) -> bool {
    woods.game.terrain().ground(light.tile()) == rules::Ground::Campfire
}

fn feel_for_a_lantern(moths: &mut Actor, woods: &Woods, numbers: &Numbers) {
    let lit = woods.prey().filter(|&prey| moths.is_within(numbers.drawn, prey.at) && woods.is_open(prey));
    if let Some(prey) = lit.min_by_key(|prey| prey.at.distance_squared(moths.at())) {
        moths.set_target(Some(prey.player.id));
        moths.enter(Swarming);
    }
}

fn swarm(moths: &mut Actor, prey: Prey, woods: &mut Woods, numbers: &Numbers) {
    if woods.dark_for(prey) >= numbers.shed_dark || !moths.is_within(numbers.loses, prey.at) {
        return moths.enter(Scattering);
    }
    fly(moths, prey.at, numbers);
    if woods.is_held(prey) || !woods.is_open(prey) {
        moths.pause();
    } else if moths.is_within(numbers.cling, prey.at) && moths.has_waited(numbers.warning + woods.lag(prey)) {
        woods.dim(prey, Dimming { sip: numbers.sip, ..Dimming::NONE });
        moths.ready_in(numbers.shed_sprint);
        moths.enter(Clinging);
    }
}

fn cling(moths: &mut Actor, prey: Prey, intent: Intent, woods: &mut Woods, numbers: &Numbers) {
    let is_sprinting = intent.sprint && !prey.stance.winded && prey.at != moths.at() && !woods.is_held(prey);
    if !is_sprinting {
        moths.ready_in(numbers.shed_sprint);
    }
    moths.move_to(prey.at);
    if moths.is_ready() || woods.dark_for(prey) >= numbers.shed_dark {
        moths.enter(Scattering);
    } else if !woods.flames[prey.player].is_smothered() {
        // Two swarms cost no more oil than one.
        woods.dim(prey, Dimming { most: Some(numbers.reach), thirst: numbers.thirst, ..Dimming::NONE });
    }
}

fn fly(moths: &mut Actor, goal: Point, numbers: &Numbers) {
    moths.move_to(moths.at().towards(goal, numbers.speed.stride()));
}
