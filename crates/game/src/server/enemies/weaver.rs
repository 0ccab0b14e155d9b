//! The Weaver strings one thread, and comes down it to whatever is caught.

use woodlands_core::common::Effect;
use woodlands_core::grid::Segment;

use crate::server::prelude::*;

tags! { IsWeaver }
components! { ThreadTouch }

/// Where its thread was last touched.
#[derive(Clone, Debug, PartialEq)]
pub struct ThreadTouch(pub Point);

#[derive(Clone, Deserialize)]
struct Numbers {
    longest: Studs,
    snag: Studs,
    brush: Studs,
    burn_reach: Studs,
    burn: Ticks,
    cools: Ticks,
    stretch: Ticks,
    drain: Ratio,
    speed: Speed,
    warning: Ticks,
    bite_reach: Studs,
    damage: u16,
    mending: Ticks,
}

impl Numbers {
    /// The escape progress that drains in a tick.
    fn drain_rate(&self) -> Ratio {
        Ratio(self.drain.0 / Ticks::PER_SECOND as i32)
    }

    fn range(&self) -> Studs {
        self.longest + self.burn_reach
    }
}

#[derive(Clone)]
pub struct Weaver(Numbers);

impl Species for Weaver {
    fn new(tuning: &Tuning) -> Self {
        Self(tuning.section("weaver"))
    }

    fn active_within(&self) -> Option<Studs> {
        Some(self.0.range())
    }

    fn init(&self, weaver: &NewEnemy) {
        weaver.insert(IsWeaver);
        if let Some(&[from, to]) = weaver.placed.map(|(_, placed)| &placed.enemy.patrol[..]) {
            weaver.insert(Thread(Segment(from.centre(), to.centre())));
        }
    }

    fn when_affected_by(&self, effect: &Effect, state: common::EnemyState) -> Option<EffectOutcome> {
        let Effect::Cut(radius) = *effect else { return None };
        (state != Mending).then_some(EffectOutcome { radius, state: Mending, rest: Ticks(0) })
    }

    /// A broken thread counts too, because it may be mended before the howl ends.
    fn hindrance(&self, _: common::EnemyState, is_near: &dyn Fn(Studs) -> bool) -> Option<Hindrance> {
        is_near(self.0.brush).then_some(Hindrance::BarsTheWay)
    }
}

type ThreadTouches<'a> = LazyWrite<'a, ThreadTouch>;

impl<'a> System<'a> for Weaver {
    type SystemData = Turns<'a, IsWeaver, (ReadStorage<'a, Thread>, ThreadTouches<'a>)>;

    fn run(&mut self, weavers: Self::SystemData) {
        weavers.each(|weaver, world, (threads, touches)| {
            if let Some(&Thread(thread)) = threads.get(weaver.entity) {
                act(weaver, thread, world, touches, &self.0);
            }
        });
    }
}

fn act(weaver: &mut Actor, thread: Segment, world: &mut EnemyWorld, touches: &mut ThreadTouches, numbers: &Numbers) {
    match weaver.state() {
        Idle | Smouldering => match snag(weaver, thread, world, numbers) {
            Some(at) => {
                insert(touches, weaver.entity, ThreadTouch(at));
                weaver.enter(Descending);
            }
            None => smoulder(weaver, thread, world, numbers),
        },
        Descending => descend(weaver, touches.get(weaver.entity).map_or(weaver.at(), |it| it.0), world, numbers),
        Mending => mend(weaver, thread, world, numbers),
        _ => {}
    }
}

/// Holds the first player or creature that touches the thread, and returns the point of contact.
fn snag(weaver: &mut Actor, thread: Segment, world: &mut EnemyWorld, numbers: &Numbers) -> Option<Point> {
    let is_free = |prey: Prey| !world.is_held(prey) && world.game.now >= world.held[prey.player].grace_until;
    let crossing = world.prey().find(|&prey| thread.is_within(numbers.snag, prey.at) && is_free(prey));
    let Some(prey) = crossing else {
        let weight = *world.weights.all.first_beside(numbers.brush, thread)?;
        world.pin(weight, numbers.stretch);
        return Some(thread.nearest(weight.at));
    };
    let by = weaver.id;
    let next_struggle = world.game.now;
    world.held[prey.player].end(HeldBy::Knock);
    world.held[prey.player].set(Drag { by, towards: None, progress: Ratio::ZERO, next_struggle, pulled_for: Ticks(0) });
    world.send_event(prey, SyncEvent::DragStarted { flower: by, drain_rate: numbers.drain_rate() });
    weaver.set_target(Some(prey.player.id));
    Some(prey.at)
}

/// Light burns the thread. If the light moves away briefly, for example to a flower, the burning only pauses.
fn smoulder(weaver: &mut Actor, thread: Segment, world: &EnemyWorld, numbers: &Numbers) {
    let is_lit = world.anyone_within(numbers.range(), weaver.at())
        && thread.points(Studs::whole(1)).any(|at| world.is_lit_within(numbers.burn_reach, at));
    if is_lit {
        weaver.ready_in(numbers.cools);
    }
    match weaver.state() {
        Idle if is_lit => weaver.enter(Smouldering),
        Smouldering if is_lit && weaver.has_waited(numbers.burn) => weaver.enter(Mending),
        Smouldering if !is_lit && weaver.is_ready() => weaver.enter(Idle),
        Smouldering if !is_lit => weaver.pause(),
        _ => {}
    }
}

fn descend(weaver: &mut Actor, to: Point, world: &mut EnemyWorld, numbers: &Numbers) {
    let catch = world.dragged_by(weaver.id, weaver.target());
    let lag = catch.map_or(Ticks(0), |(prey, _)| world.lag(prey));
    let is_torn = match catch {
        Some((_, drag)) => drag.progress == Ratio::ONE && weaver.has_waited(numbers.stretch),
        None => weaver.target().is_some(),
    };
    let is_there = weaver.is_within(numbers.bite_reach, to);
    if is_torn || is_there && weaver.has_waited(numbers.warning + lag) {
        if let Some((prey, _)) = catch.filter(|_| !is_torn) {
            world.hurt(prey, EnemyKind::Weaver, numbers.damage);
        }
        let_go(weaver, world);
        return weaver.enter(Mending);
    }
    if let Some((prey, drag)) = catch.filter(|(_, drag)| drag.progress < Ratio::ONE) {
        world.held[prey.player].set(Drag { progress: (drag.progress - numbers.drain_rate()).clamped(), ..drag });
    }
    if !is_there && weaver.has_waited(lag) {
        weaver.move_to(weaver.at().towards(to, numbers.speed.stride()));
    }
}

/// It does not restore the thread over a player, or so near one that they could not see it in time.
fn mend(weaver: &mut Actor, thread: Segment, world: &mut EnemyWorld, numbers: &Numbers) {
    let_go(weaver, world);
    weaver.move_to(weaver.at().towards(weaver.home(), numbers.speed.stride()));
    let is_in_the_way = |prey: Prey| thread.is_within(numbers.burn_reach, prey.at);
    if weaver.has_waited(numbers.mending)
        && weaver.at() == weaver.home()
        && !world.standing_players().any(is_in_the_way)
    {
        weaver.enter(Idle);
    }
}

fn let_go(weaver: &mut Actor, world: &mut EnemyWorld) {
    if let Some((Prey { player, .. }, _)) = world.dragged_by(weaver.id, weaver.target()) {
        let grace_until = world.after(world.game.holds.drag.grace);
        world.held[player].free_from_drag(grace_until, world.outbox.to(player));
    }
    weaver.set_target(None);
}
