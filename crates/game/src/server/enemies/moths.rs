//! Moths swarm to an open lantern and smother it, unless there is a better light.

use woodlands_core::common::Intent;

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

    fn init(&self, moths: &NewEnemy) {
        moths.insert(IsMoths);
    }

    fn when_affected_by(&self, effect: &common::Effect, state: common::EnemyState) -> Option<EffectOutcome> {
        let common::Effect::Scare(radius, rest) = *effect else { return None };
        matches!(state, Swarming | Clinging).then_some(EffectOutcome { radius, state: Fading, rest })
    }

    fn when_attacked(&self, attack: CreatureAttack, state: common::EnemyState) -> Option<(common::EnemyState, Ticks)> {
        (attack == CreatureAttack::Talons && matches!(state, Swarming | Scattering | Following))
            .then_some((Fading, Ticks(0)))
    }

    /// A lantern that they smother may be too weak to freeze a flower.
    fn hindrance(&self, state: common::EnemyState, is_near: &dyn Fn(Studs) -> bool) -> Option<Hindrance> {
        let is_due = state == Idle && is_near(self.0.drawn);
        (is_due || matches!(state, Swarming | Clinging)).then_some(Hindrance::MustNotBeSeen)
    }
}

type Intents<'a> = LazyRead<'a, Intent>;

impl<'a> System<'a> for Moths {
    type SystemData = Turns<'a, IsMoths, Intents<'a>>;

    fn run(&mut self, swarms: Self::SystemData) {
        let mut lamps: Option<PointIndex<Point>> = None;
        swarms.each(|moths, world, intents| {
            let lamps = lamps.get_or_insert_with(|| world.lamps.all().map(|(_, lamp)| (lamp.at, lamp.at)).collect());
            act(moths, world, intents, lamps, &self.0);
        });
    }
}

fn act(moths: &mut Actor, world: &mut EnemyWorld, intents: &Intents, lamps: &PointIndex<Point>, numbers: &Numbers) {
    let lure = better_light(moths, world, lamps, numbers);
    let bearer = world.prey().find(|prey| Some(prey.player.id) == moths.target());
    match (moths.state(), lure, bearer) {
        (Idle, ..) if !world.anyone_within(world.game.tuning.sight.hearing, moths.at()) => {}
        (Fading, ..) if moths.has_waited(numbers.burning) => moths.despawn(world),
        (Scattering, ..) if moths.has_waited(numbers.scattering) => moths.enter(Idle),
        (Scattering, ..) => fly(moths, moths.home(), numbers),
        (Idle | Swarming | Clinging, Some(_), _) => moths.enter(Following),
        (Following, Some(light), _) if moths.at() == light && is_a_fire(light, world) => moths.enter(Fading),
        (Following, Some(light), _) => fly(moths, light, numbers),
        (Idle, ..) => look_for_lantern(moths, world, numbers),
        (Swarming, _, Some(prey)) => swarm(moths, prey, world, numbers),
        (Clinging, _, Some(prey)) => cling(moths, prey, intents[prey.player], world, numbers),
        (Swarming | Clinging | Following, ..) => moths.enter(Scattering),
        _ => {}
    }
}

/// The nearest light without a shutter: a lamp, a player's halo, or a campfire if the moths are already flying.
fn better_light(moths: &Actor, world: &EnemyWorld, lamps: &PointIndex<Point>, numbers: &Numbers) -> Option<Point> {
    let lamp = lamps.nearest_by(numbers.drawn, moths.at(), |distance| distance).copied();
    let halos = world.standing_players().filter(|&prey| world.stats(prey).halo > Studs(0)).map(|prey| prey.at);
    let fires = world.game.terrain().campfires_near(moths.at(), numbers.drawn).filter(|_| moths.state() != Idle);
    let lights = lamp.into_iter().chain(halos).chain(fires.map(Tile::centre));
    lights.filter(|&at| moths.is_within(numbers.drawn, at)).min_by_key(|at| at.distance_squared(moths.at()))
}

fn is_a_fire(light: Point, world: &EnemyWorld) -> bool {
    world.game.terrain().ground(light.tile()) == common::Ground::Campfire
}

fn look_for_lantern(moths: &mut Actor, world: &EnemyWorld, numbers: &Numbers) {
    let lit = world.prey().filter(|&prey| moths.is_within(numbers.drawn, prey.at) && world.is_open(prey));
    if let Some(prey) = lit.min_by_key(|prey| prey.at.distance_squared(moths.at())) {
        moths.set_target(Some(prey.player.id));
        moths.enter(Swarming);
    }
}

fn swarm(moths: &mut Actor, prey: Prey, world: &mut EnemyWorld, numbers: &Numbers) {
    if world.dark_for(prey) >= numbers.shed_dark || !moths.is_within(numbers.loses, prey.at) {
        return moths.enter(Scattering);
    }
    fly(moths, prey.at, numbers);
    if world.is_held(prey) || !world.is_open(prey) {
        moths.pause();
    } else if moths.is_within(numbers.cling, prey.at) && moths.has_waited(numbers.warning + world.lag(prey)) {
        world.dim(prey, Dimming { sip: numbers.sip, ..Dimming::NONE });
        moths.ready_in(numbers.shed_sprint);
        moths.enter(Clinging);
    }
}

fn cling(moths: &mut Actor, prey: Prey, intent: Intent, world: &mut EnemyWorld, numbers: &Numbers) {
    let is_sprinting = intent.sprint && !prey.stance.winded && prey.at != moths.at() && !world.is_held(prey);
    if !is_sprinting {
        moths.ready_in(numbers.shed_sprint);
    }
    moths.move_to(prey.at);
    if moths.is_ready() || world.dark_for(prey) >= numbers.shed_dark {
        moths.enter(Scattering);
    } else if !world.flames[prey.player].is_smothered() {
        // Two swarms cost no more oil than one.
        world.dim(prey, Dimming { most: Some(numbers.reach), thirst: numbers.thirst, ..Dimming::NONE });
    }
}

fn fly(moths: &mut Actor, goal: Point, numbers: &Numbers) {
    moths.move_to(moths.at().towards(goal, numbers.speed.stride()));
}
