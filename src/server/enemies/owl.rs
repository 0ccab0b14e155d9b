//! The Owl hoots, then stares, and strikes whatever moves while it does.

use crate::rules::Stare;
use crate::server::prelude::*;

tags! { IsOwl }
components! { Stoop }

/// The creature that it is swooping on, if its target is not a player.
#[derive(Serialize, Deserialize)]
pub struct Stoop(NetworkId);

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

    fn stirs_within(&self) -> Option<Studs> {
        Some(self.0.wake)
    }

    fn born(&self, owl: &Newborn) {
        owl.give(IsOwl);
    }

    fn subdued_by(&self, effect: rules::Effect, state: rules::EnemyState) -> Option<Subdual> {
        let rules::Effect::Scare(radius, rest) = effect else { return None };
        matches!(state, Idle | Waking | Staring | Cooldown).then_some(Subdual { radius, state: Idle, rest })
    }

    fn kept(&self) -> Vec<Kept> {
        vec![Kept::component::<Stoop>("stoop")]
    }

    /// A player cannot both stand still and run for a log.
    fn hindrance(&self, state: rules::EnemyState, is_near: &dyn Fn(Studs) -> bool) -> Option<Hindrance> {
        (state != Idle || is_near(self.0.wake)).then_some(Hindrance::BarsTheWay)
    }
}

type Hunting<'a> = (Lazy<'a, Quarry<'a>>, LazyWrite<'a, Stoop>);

impl<'a> System<'a> for Owl {
    type SystemData = Turns<'a, IsOwl, Hunting<'a>>;

    fn run(&mut self, owls: Self::SystemData) {
        owls.each(|owl, woods, hunting| act(owl, woods, hunting, &self.0));
    }
}

fn act(owl: &mut Actor, woods: &mut Woods, hunting: &mut Hunting, numbers: &Numbers) {
    let has_company = woods.prey().any(|prey| owl.is_within(numbers.wake, prey.at));
    match owl.state() {
        Idle if has_company && owl.is_ready() => owl.enter(Waking),
        Waking if owl.has_waited(numbers.hoot) => owl.enter(Staring),
        Staring if owl.has_waited(numbers.stare) => owl.enter(Cooldown),
        Staring => stare(owl, woods, hunting, numbers),
        Swooping => swoop(owl, woods, hunting, numbers),
        Returning if owl.at() == owl.home() => owl.enter(Cooldown),
        Returning => owl.move_to(owl.at().towards(owl.home(), numbers.return_speed.stride())),
        Cooldown if owl.has_waited(numbers.between) => owl.enter(if has_company { Waking } else { Idle }),
        _ => {}
    }
}

/// It prefers a moving creature to any player.
fn stare(owl: &mut Actor, woods: &Woods, (quarry, stoops): &mut Hunting, numbers: &Numbers) {
    let stare = Stare::new(woods.game.terrain(), owl.at(), numbers.sight);
    let is_moving = |prey: &Prey| {
        let is_own_doing = !woods.held[prey.player].has(HeldBy::Knock);
        woods.lives.velocities[prey.player].0 != Point::ZERO && is_own_doing && owl.has_waited(woods.lag(*prey))
    };
    let creature =
        quarry.open_to(Blow::Talons, woods).find(|(_, it)| it.velocity != Point::ZERO && stare.covers(it.at));
    let players = woods.in_the_open().filter(|prey| stare.covers(prey.at) && is_moving(prey));
    match (creature, players.min_by_key(|prey| prey.at.distance_squared(owl.at()))) {
        (Some((id, _)), _) => give(stoops, owl.entity, Stoop(id)),
        (None, Some(prey)) => owl.set_target(Some(prey.player.id)),
        (None, None) => return,
    }
    owl.enter(Swooping);
}

/// It always hits, unless its target has hidden or been caught by something else.
fn swoop(owl: &mut Actor, woods: &mut Woods, (quarry, stoops): &mut Hunting, numbers: &Numbers) {
    let prey = woods.in_the_open().find(|prey| Some(prey.player.id) == owl.target());
    let stoop = stoops.get(owl.entity).map(|stoop| stoop.0);
    let creature = quarry.open_to(Blow::Talons, woods).find(|&(id, _)| Some(id) == stoop);
    let mark = prey.map(|prey| prey.at).or(creature.map(|(_, life)| life.at));
    if let Some(mark) = mark.filter(|_| !owl.has_waited(numbers.stare)) {
        owl.move_to(owl.at().towards(mark, numbers.speed.stride()));
        if owl.at() != mark {
            return;
        } else if let Some(prey) = prey {
            woods.hurt(prey, EnemyKind::Owl, numbers.damage);
        } else if let Some((id, _)) = creature {
            quarry.fell(id, Blow::Talons, woods);
        }
    }
    stoops.remove(owl.entity);
    owl.set_target(None);
    owl.enter(Returning);
}
