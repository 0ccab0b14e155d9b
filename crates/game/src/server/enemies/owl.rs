//! The Owl hoots, then stares, and strikes whatever moves while it does.

use woodlands_core::common::CreatureSight;

use crate::server::prelude::*;

tags! { IsOwl }
components! { SwoopTarget }

/// The creature that it is swooping on, if its target is not a player.
#[derive(Clone, Debug, PartialEq)]
pub struct SwoopTarget(pub NetworkId);

#[derive(Clone, Deserialize)]
struct Numbers {
    wake: Studs,
    hoot: Ticks,
    stare: Ticks,
    between: Ticks,
    sight: Studs,
    speed: Speed,
    damage: u16,
    return_speed: Speed,
}

#[derive(Clone)]
pub struct Owl(Numbers);

impl Species for Owl {
    fn new(tuning: &Tuning) -> Self {
        Self(tuning.section("owl"))
    }

    fn active_within(&self) -> Option<Studs> {
        Some(self.0.wake)
    }

    fn init(&self, owl: &NewEnemy) {
        owl.insert(IsOwl);
    }

    fn when_affected_by(&self, effect: &common::Effect, state: common::EnemyState) -> Option<EffectOutcome> {
        let common::Effect::Scare(radius, rest) = *effect else { return None };
        matches!(state, Idle | Waking | Staring | Cooldown).then_some(EffectOutcome { radius, state: Idle, rest })
    }

    /// A player cannot both stand still and run for a log.
    fn hindrance(&self, state: common::EnemyState, is_near: &dyn Fn(Studs) -> bool) -> Option<Hindrance> {
        (state != Idle || is_near(self.0.wake)).then_some(Hindrance::BarsTheWay)
    }
}

type Hunting<'a> = (Lazy<'a, Infighting<'a>>, LazyWrite<'a, SwoopTarget>);

/// The moving creatures that talons would hurt. The first Owl that stares in a tick gathers them for all.
type Moving = Option<PointIndex<NetworkId>>;

impl<'a> System<'a> for Owl {
    type SystemData = Turns<'a, IsOwl, Hunting<'a>>;

    fn run(&mut self, owls: Self::SystemData) {
        let mut moving = None;
        owls.each(|owl, world, hunting| act(owl, world, hunting, &mut moving, &self.0));
    }
}

fn act(owl: &mut Actor, world: &mut EnemyWorld, hunting: &mut Hunting, moving: &mut Moving, numbers: &Numbers) {
    let is_player_near = world.prey().any(|prey| owl.is_within(numbers.wake, prey.at));
    match owl.state() {
        Idle if is_player_near && owl.is_ready() => owl.enter(Waking),
        Waking if owl.has_waited(numbers.hoot) => owl.enter(Staring),
        Staring if owl.has_waited(numbers.stare) => owl.enter(Cooldown),
        Staring => stare(owl, world, hunting, moving, numbers),
        Swooping => swoop(owl, world, hunting, moving, numbers),
        Returning if owl.at() == owl.home() => owl.enter(Cooldown),
        Returning => owl.move_to(owl.at().towards(owl.home(), numbers.return_speed.stride())),
        Cooldown if owl.has_waited(numbers.between) => owl.enter(if is_player_near { Waking } else { Idle }),
        _ => {}
    }
}

/// It prefers a moving creature to any player.
fn stare(
    owl: &mut Actor,
    world: &EnemyWorld,
    (infighting, swoop_targets): &mut Hunting,
    moving: &mut Moving,
    numbers: &Numbers,
) {
    let stare = CreatureSight::new(world.game.terrain(), owl.at(), numbers.sight);
    let is_moving = |prey: &Prey| {
        let is_own_doing = !world.held[prey.player].has(HeldBy::Knock);
        world.statuses.velocities[prey.player].0 != Point::ZERO && is_own_doing && owl.has_waited(world.lag(*prey))
    };
    let moving = moving.get_or_insert_with(|| {
        let victims = infighting.vulnerable_to(CreatureAttack::Talons, world);
        victims.filter(|(_, it)| it.velocity != Point::ZERO).map(|(id, it)| (it.at, id)).collect()
    });
    let creature = moving.first_within(numbers.sight, owl.at(), |at| stare.covers(at));
    let players = world.in_the_open().filter(|prey| stare.covers(prey.at) && is_moving(prey));
    match (creature, players.min_by_key(|prey| prey.at.distance_squared(owl.at()))) {
        (Some(&id), _) => insert(swoop_targets, owl.entity, SwoopTarget(id)),
        (None, Some(prey)) => owl.set_target(Some(prey.player.id)),
        (None, None) => return,
    }
    owl.enter(Swooping);
}

/// It always hits, unless its target has hidden or been caught by something else.
fn swoop(
    owl: &mut Actor,
    world: &mut EnemyWorld,
    (infighting, swoop_targets): &mut Hunting,
    moving: &mut Moving,
    numbers: &Numbers,
) {
    let prey = world.in_the_open().find(|prey| Some(prey.player.id) == owl.target());
    let swoop_target = swoop_targets.get(owl.entity).map(|swoop_target| swoop_target.0);
    let creature = swoop_target.and_then(|id| Some((id, infighting.victim(id, CreatureAttack::Talons, world)?)));
    let mark = prey.map(|prey| prey.at).or(creature.map(|(_, status)| status.at));
    if let Some(mark) = mark.filter(|_| !owl.has_waited(numbers.stare)) {
        owl.move_to(owl.at().towards(mark, numbers.speed.stride()));
        if owl.at() != mark {
            return;
        } else if let Some(prey) = prey {
            world.hurt(prey, EnemyKind::Owl, numbers.damage);
        } else if let Some((id, _)) = creature {
            infighting.strike(id, CreatureAttack::Talons, world);
            *moving = None;
        }
    }
    swoop_targets.remove(owl.entity);
    owl.set_target(None);
    owl.enter(Returning);
}
