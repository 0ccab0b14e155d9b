//! The Fetch is a player's double. It copies their moves with east and west swapped, and walks into obstacles.

use woodlands_core::grid::Heading;

use crate::server::prelude::*;

/// Half the width of its body.
const BODY: Studs = Studs(Studs::TILE.0 * 3 / 10);

tags! { IsFetch }
components! { MirroredPosition }

/// Where the copied player was at its last turn, and the tick of that turn.
#[derive(Clone, Debug, PartialEq)]
pub struct MirroredPosition(pub Point, pub Ticks);

#[derive(Clone, Deserialize)]
struct Numbers {
    wake: Studs,
    loses: Studs,
    raise: Ticks,
    drift: Speed,
    caught: Ticks,
    touch: Studs,
    warning: Ticks,
    damage: u16,
    fades: Ticks,
    berth: Studs,
}

#[derive(Clone)]
pub struct Fetch(Numbers);

impl Species for Fetch {
    fn new(tuning: &Tuning) -> Self {
        Self(tuning.section("fetch"))
    }

    fn active_within(&self) -> Option<Studs> {
        Some(self.0.wake)
    }

    fn init(&self, fetch: &NewEnemy) {
        fetch.insert(IsFetch);
    }

    fn when_attacked(&self, _: CreatureAttack, state: common::EnemyState) -> Option<(common::EnemyState, Ticks)> {
        matches!(state, Waking | Mirroring | Cooldown).then_some((Fading, Ticks(0)))
    }

    /// A player who runs towards it meets it half way.
    fn hindrance(&self, _: common::EnemyState, is_near: &dyn Fn(Studs) -> bool) -> Option<Hindrance> {
        is_near(self.0.berth).then_some(Hindrance::BarsTheWay)
    }
}

type MirroredPositions<'a> = LazyWrite<'a, MirroredPosition>;

impl<'a> System<'a> for Fetch {
    type SystemData = Turns<'a, IsFetch, MirroredPositions<'a>>;

    fn run(&mut self, fetches: Self::SystemData) {
        fetches.each(|fetch, world, mirrored| act(fetch, world, mirrored, &self.0));
    }
}

fn act(fetch: &mut Actor, world: &mut EnemyWorld, mirrored: &mut MirroredPositions, numbers: &Numbers) {
    let original = world.find(fetch.target()).filter(|prey| fetch.is_within(numbers.loses, prey.at));
    match (fetch.state(), original) {
        (Idle, _) => {
            let near = world.prey_within(numbers.wake, fetch.at()).into_iter();
            if let Some(prey) = near.min_by_key(|prey| prey.at.distance_squared(fetch.at())) {
                fetch.set_target(Some(prey.player.id));
                fetch.enter(Waking);
            }
        }
        (Fading, _) if fetch.has_waited(numbers.fades) => fetch.despawn(world),
        (Waking | Mirroring | Cooldown, None) => {
            fetch.set_target(None);
            fetch.enter(Idle);
        }
        (Cooldown, Some(original)) if fetch.has_waited(numbers.caught + world.lag(original)) => fetch.enter(Mirroring),
        (Waking | Mirroring, Some(original)) => {
            let step = last_step(fetch, original, world, mirrored);
            if step.is_none() {
                fetch.ready_in(numbers.warning + world.lag(original));
            }
            mirror(fetch, original, step.unwrap_or_default(), world, numbers);
            raise_lantern(fetch, original, world);
        }
        _ => {}
    }
}

/// The player's last step. `None` if it missed the last tick, because it has just woken or come free.
fn last_step(fetch: &Actor, original: Prey, world: &EnemyWorld, mirrored: &mut MirroredPositions) -> Option<Point> {
    let seen = mirrored.get(fetch.entity).filter(|it| it.1 + Ticks::ONE == world.game.now).map(|it| it.0);
    insert(mirrored, fetch.entity, MirroredPosition(original.at, world.game.now));
    // Limit the step, because a dive is long enough to carry it through a trunk.
    seen.map(|before| Point::ZERO.towards(original.at - before, Studs::whole(1)))
}

fn mirror(fetch: &mut Actor, original: Prey, step: Point, world: &mut EnemyWorld, numbers: &Numbers) {
    let is_mirroring = fetch.state() == Mirroring;
    let is_clear = shift(fetch, Point { x: if is_mirroring { -step.x } else { 0 }, y: step.y }, world);
    let drift = numbers.drift.stride().0;
    shift(fetch, Point { x: 0, y: (original.at.y - fetch.at().y).clamp(-drift, drift) }, world);
    if !is_mirroring {
        if fetch.has_waited(numbers.raise + world.lag(original)) {
            fetch.enter(Mirroring);
        }
    } else if is_clear {
        touch(fetch, world, numbers);
    } else {
        fetch.enter(Cooldown);
    }
}

/// Takes the whole step, or none of it if anything is in the way. Returns true if it moved.
fn shift(fetch: &mut Actor, step: Point, world: &EnemyWorld) -> bool {
    let to = fetch.at() + step;
    let is_open = |at: Point| world.game.terrain().is_walkable(at.tile()) && !world.game.is_safe(at);
    let is_clear = is_open(to) && is_open(to + step.with_length(BODY));
    if is_clear {
        fetch.move_to(to);
    }
    is_clear
}

fn touch(fetch: &mut Actor, world: &mut EnemyWorld, numbers: &Numbers) {
    let Some(&prey) = world.prey_within(numbers.touch, fetch.at()).first() else { return };
    if world.is_held(prey) {
        fetch.ready_in(numbers.warning + world.lag(prey));
    } else if fetch.is_ready() {
        world.hurt(prey, EnemyKind::Fetch, numbers.damage);
        fetch.enter(Fading);
    }
}

/// Its lantern mirrors the player's, including the shutter. The light goes out unless this is called every tick.
fn raise_lantern(fetch: &Actor, original: Prey, world: &mut EnemyWorld) {
    let lantern = world.lantern(original);
    let reflected = |gaze: Heading| Heading::of(Point { x: -gaze.vector().x, ..gaze.vector() });
    if let Some(gaze) = lantern.gaze().filter(|_| world.is_open(original)).and_then(reflected) {
        let lamp = Lamp { at: fetch.at(), gaze, lens: lantern.lens(), until: world.after(Ticks(2)) };
        world.lamps.set(LampId::Creature(fetch.id), lamp);
    }
}
