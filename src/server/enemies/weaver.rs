//! The Weaver strings one thread, and comes down it to whatever is caught.

use crate::grid::Segment;
use crate::rules::Effect;
use crate::server::prelude::*;

tags! { IsWeaver }
components! { Tremor }

/// Where its thread was last touched.
#[derive(Serialize, Deserialize)]
pub struct Tremor(Point);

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

    fn stirs_within(&self) -> Option<Studs> {
        Some(self.0.range())
    }

    fn born(&self, weaver: &Newborn) {
        weaver.give(IsWeaver);
        if let Some(&[from, to]) = weaver.placed.map(|(_, placed)| &placed.enemy.patrol[..]) {
            weaver.give(Thread(Segment(from.centre(), to.centre())));
        }
    }

    fn kept(&self) -> Vec<Kept> {
        vec![Kept::component::<Tremor>("tremor")]
    }

    fn subdued_by(&self, effect: Effect, state: rules::EnemyState) -> Option<Subdual> {
        let Effect::Cut(radius) = effect else { return None };
        (state != Mending).then_some(Subdual { radius, state: Mending, rest: Ticks(0) })
    }

    /// A broken thread counts too, because it may be mended before the howl ends.
    fn hindrance(&self, _: rules::EnemyState, is_near: &dyn Fn(Studs) -> bool) -> Option<Hindrance> {
        is_near(self.0.brush).then_some(Hindrance::BarsTheWay)
    }
}

type Tremors<'a> = LazyWrite<'a, Tremor>;

impl<'a> System<'a> for Weaver {
    type SystemData = Turns<'a, IsWeaver, (ReadStorage<'a, Thread>, Tremors<'a>)>;

    fn run(&mut self, weavers: Self::SystemData) {
        weavers.each(|weaver, woods, (threads, tremors)| {
            if let Some(&Thread(thread)) = threads.get(weaver.entity) {
                act(weaver, thread, woods, tremors, &self.0);
            }
        });
    }
}

fn act(weaver: &mut Actor, thread: Segment, woods: &mut Woods, tremors: &mut Tremors, numbers: &Numbers) {
    match weaver.state() {
        Idle | Smouldering => match snag(weaver, thread, woods, numbers) {
            Some(at) => {
                give(tremors, weaver.entity, Tremor(at));
                weaver.enter(Descending);
            }
            None => smoulder(weaver, thread, woods, numbers),
        },
        Descending => descend(weaver, tremors.get(weaver.entity).map_or(weaver.at(), |it| it.0), woods, numbers),
        Mending => mend(weaver, thread, woods, numbers),
        _ => {}
    }
}

/// Holds the first player or creature that touches the thread, and returns the point of contact.
fn snag(weaver: &mut Actor, thread: Segment, woods: &mut Woods, numbers: &Numbers) -> Option<Point> {
    let is_free = |prey: Prey| !woods.is_held(prey) && woods.game.now >= woods.held[prey.player].grace_until;
    let crossing = woods.prey().find(|&prey| thread.is_within(numbers.snag, prey.at) && is_free(prey));
    let Some(prey) = crossing else {
        let weight = woods.weights.all.iter().copied().find(|weight| thread.is_within(numbers.brush, weight.at))?;
        woods.pin(weight, numbers.stretch);
        return Some(thread.nearest(weight.at));
    };
    let (by, next_struggle) = (weaver.id, woods.game.now);
    woods.held[prey.player].end(HeldBy::Knock);
    woods.held[prey.player].set(Drag { by, towards: None, progress: Ratio::ZERO, next_struggle, pulled_for: Ticks(0) });
    woods.tell(prey, SyncEvent::DragStarted { flower: by, drain_rate: numbers.drain_rate() });
    weaver.set_target(Some(prey.player.id));
    Some(prey.at)
}

/// Light burns the thread. If the light moves away briefly, for example to a flower, the burning only pauses.
fn smoulder(weaver: &mut Actor, thread: Segment, woods: &Woods, numbers: &Numbers) {
    let is_lit = woods.anyone_within(numbers.range(), weaver.at())
        && thread.points(Studs::whole(1)).any(|at| woods.is_lit_within(numbers.burn_reach, at));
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

fn descend(weaver: &mut Actor, to: Point, woods: &mut Woods, numbers: &Numbers) {
    let catch = woods.dragged_by(weaver.id, weaver.target());
    let lag = catch.map_or(Ticks(0), |(prey, _)| woods.lag(prey));
    let is_torn = match catch {
        Some((_, drag)) => drag.progress == Ratio::ONE && weaver.has_waited(numbers.stretch),
        None => weaver.target().is_some(),
    };
    let is_there = weaver.is_within(numbers.bite_reach, to);
    if is_torn || is_there && weaver.has_waited(numbers.warning + lag) {
        if let Some((prey, _)) = catch.filter(|_| !is_torn) {
            woods.hurt(prey, EnemyKind::Weaver, numbers.damage);
        }
        let_go(weaver, woods);
        return weaver.enter(Mending);
    }
    if let Some((prey, drag)) = catch.filter(|(_, drag)| drag.progress < Ratio::ONE) {
        woods.held[prey.player].set(Drag { progress: (drag.progress - numbers.drain_rate()).clamped(), ..drag });
    }
    if !is_there && weaver.has_waited(lag) {
        weaver.move_to(weaver.at().towards(to, numbers.speed.stride()));
    }
}

/// It does not restore the thread over a player, or so near one that they could not see it in time.
fn mend(weaver: &mut Actor, thread: Segment, woods: &mut Woods, numbers: &Numbers) {
    let_go(weaver, woods);
    weaver.move_to(weaver.at().towards(weaver.home(), numbers.speed.stride()));
    let is_in_the_way = |prey: Prey| thread.is_within(numbers.burn_reach, prey.at);
    if weaver.has_waited(numbers.mending) && weaver.at() == weaver.home() && !woods.everyone().any(is_in_the_way) {
        weaver.enter(Idle);
    }
}

fn let_go(weaver: &mut Actor, woods: &mut Woods) {
    if let Some((Prey { player, .. }, _)) = woods.dragged_by(weaver.id, weaver.target()) {
        let grace_until = woods.after(woods.game.holds.drag.grace);
        woods.held[player].free_from_drag(grace_until, woods.outbox.to(player));
    }
    weaver.set_target(None);
}
