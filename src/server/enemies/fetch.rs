//! The Fetch is a player's double. It copies their moves with east and west swapped, and walks into obstacles.

use crate::grid::Heading;
use crate::server::prelude::*;

/// Half the width of its body.
const BODY: Studs = Studs(Studs::TILE.0 * 3 / 10);

tags! { IsFetch }
components! { Likeness }

/// Where the copied player was at its last turn, and the tick of that turn.
#[derive(Serialize, Deserialize)]
pub struct Likeness(Point, Ticks);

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

    fn stirs_within(&self) -> Option<Studs> {
        Some(self.0.wake)
    }

    fn born(&self, fetch: &Newborn) {
        fetch.give(IsFetch);
    }

    fn kept(&self) -> Vec<Kept> {
        vec![Kept::component::<Likeness>("likeness")]
    }

    fn felled_by(&self, _: Blow, state: rules::EnemyState) -> Option<(rules::EnemyState, Ticks)> {
        matches!(state, Waking | Mirroring | Cooldown).then_some((Fading, Ticks(0)))
    }

    /// A player who runs towards it meets it half way.
    fn hindrance(&self, _: rules::EnemyState, is_near: &dyn Fn(Studs) -> bool) -> Option<Hindrance> {
        is_near(self.0.berth).then_some(Hindrance::BarsTheWay)
    }
}

type Likenesses<'a> = LazyWrite<'a, Likeness>;

impl<'a> System<'a> for Fetch {
    type SystemData = Turns<'a, IsFetch, Likenesses<'a>>;

    fn run(&mut self, fetches: Self::SystemData) {
        fetches.each(|fetch, woods, likenesses| act(fetch, woods, likenesses, &self.0));
    }
}

fn act(fetch: &mut Actor, woods: &mut Woods, likenesses: &mut Likenesses, numbers: &Numbers) {
    let original = woods.find(fetch.target()).filter(|prey| fetch.is_within(numbers.loses, prey.at));
    match (fetch.state(), original) {
        (Idle, _) => {
            let near = woods.prey_within(numbers.wake, fetch.at()).into_iter();
            if let Some(prey) = near.min_by_key(|prey| prey.at.distance_squared(fetch.at())) {
                fetch.set_target(Some(prey.player.id));
                fetch.enter(Waking);
            }
        }
        (Fading, _) if fetch.has_waited(numbers.fades) => fetch.despawn(woods),
        (Waking | Mirroring | Cooldown, None) => {
            fetch.set_target(None);
            fetch.enter(Idle);
        }
        (Cooldown, Some(original)) if fetch.has_waited(numbers.caught + woods.lag(original)) => fetch.enter(Mirroring),
        (Waking | Mirroring, Some(original)) => {
            let step = last_step(fetch, original, woods, likenesses);
            if step.is_none() {
                fetch.ready_in(numbers.warning + woods.lag(original));
            }
            mirror(fetch, original, step.unwrap_or_default(), woods, numbers);
            raise_lantern(fetch, original, woods);
        }
        _ => {}
    }
}

/// The player's last step. `None` if it missed the last tick, because it has just woken or come free.
fn last_step(fetch: &Actor, original: Prey, woods: &Woods, likenesses: &mut Likenesses) -> Option<Point> {
    let seen = likenesses.get(fetch.entity).filter(|it| it.1 + Ticks::ONE == woods.game.now).map(|it| it.0);
    give(likenesses, fetch.entity, Likeness(original.at, woods.game.now));
    // Limit the step, because a dive is long enough to carry it through a trunk.
    seen.map(|before| Point::ZERO.towards(original.at - before, Studs::whole(1)))
}

fn mirror(fetch: &mut Actor, original: Prey, step: Point, woods: &mut Woods, numbers: &Numbers) {
    let is_mirroring = fetch.state() == Mirroring;
    let is_clear = shift(fetch, Point { x: if is_mirroring { -step.x } else { 0 }, y: step.y }, woods);
    let drift = numbers.drift.stride().0;
    shift(fetch, Point { x: 0, y: (original.at.y - fetch.at().y).clamp(-drift, drift) }, woods);
    if !is_mirroring {
        if fetch.has_waited(numbers.raise + woods.lag(original)) {
            fetch.enter(Mirroring);
        }
    } else if is_clear {
        touch(fetch, woods, numbers);
    } else {
        fetch.enter(Cooldown);
    }
}

/// Takes the whole step, or none of it if anything is in the way. Returns true if it moved.
fn shift(fetch: &mut Actor, step: Point, woods: &Woods) -> bool {
    let to = fetch.at() + step;
    let is_open = |at: Point| woods.game.terrain().is_walkable(at.tile()) && !woods.game.is_safe(at);
    let is_clear = is_open(to) && is_open(to + step.with_length(BODY));
    if is_clear {
        fetch.move_to(to);
    }
    is_clear
}

fn touch(fetch: &mut Actor, woods: &mut Woods, numbers: &Numbers) {
    let Some(&prey) = woods.prey_within(numbers.touch, fetch.at()).first() else { return };
    if woods.is_held(prey) {
        fetch.ready_in(numbers.warning + woods.lag(prey));
    } else if fetch.is_ready() {
        woods.hurt(prey, EnemyKind::Fetch, numbers.damage);
        fetch.enter(Fading);
    }
}

/// Its lantern mirrors the player's, including the shutter. The light goes out unless this is called every tick.
fn raise_lantern(fetch: &Actor, original: Prey, woods: &mut Woods) {
    let lantern = woods.lantern(original);
    let reflected = |gaze: Heading| Heading::of(Point { x: -gaze.vector().x, ..gaze.vector() });
    if let Some(gaze) = lantern.gaze().filter(|_| woods.is_open(original)).and_then(reflected) {
        let lamp = Lamp { at: fetch.at(), gaze, lens: lantern.lens(), until: woods.after(Ticks(2)) };
        woods.lamps.set(LampId::Creature(fetch.id), lamp);
    }
}
