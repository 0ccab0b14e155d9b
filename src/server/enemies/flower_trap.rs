//! The `FlowerTrap` moves only when unseen.

use crate::protocol::Petals;
use crate::rules::Effect;
use crate::server::prelude::*;

tags! { IsFlowerTrap, IsNeutralFlowerTrap }

#[derive(Clone, Deserialize)]
struct Numbers {
    wake: Studs,
    arming: Ticks,
    speed: Speed,
    lunge_reach: Studs,
    lunge_wait: Ticks,
    damage: u16,
    drag_speed: Speed,
    drag_damage: u16,
    drain: Ratio,
    cooldown: Ticks,
    grace: Ticks,
}

#[derive(Clone)]
pub struct FlowerTrap(Numbers);

impl Species for FlowerTrap {
    fn new(tuning: &Tuning) -> Self {
        Self(tuning.section("flower"))
    }

    fn stirs_within(&self) -> Option<Studs> {
        Some(self.0.wake)
    }

    fn born(&self, flower: &Newborn) {
        let mut dice = flower.game.dice("petals", flower.id.0.into());
        flower.give(IsFlowerTrap);
        flower.give(PetalColors(Petals(dice.below(PETAL_HUES) as u8, dice.below(PETAL_HUES) as u8)));
        if flower.variant(|placed| placed.enemy.hostile) == Some(false) {
            flower.give(IsNeutralFlowerTrap);
            flower.pacify();
        }
    }

    fn subdued_by(&self, effect: Effect, state: rules::EnemyState) -> Option<Subdual> {
        let Effect::Wilt(radius, rest) = effect else { return None };
        matches!(state, Arming | Chasing | Attacking).then_some(Subdual { radius, state: Cooldown, rest })
    }

    fn felled_by(&self, blow: Blow, state: rules::EnemyState) -> Option<(rules::EnemyState, Ticks)> {
        (blow == Blow::Talons && matches!(state, Chasing | Attacking)).then_some((Cooldown, self.0.cooldown))
    }

    /// A lunge drags the player out of their log.
    fn hindrance(&self, state: rules::EnemyState, is_near: &dyn Fn(Studs) -> bool) -> Option<Hindrance> {
        (matches!(state, Arming | Chasing) || is_near(self.0.wake)).then_some(Hindrance::MustBeWatched)
    }
}

impl<'a> System<'a> for FlowerTrap {
    type SystemData = Turns<'a, IsFlowerTrap, ReadStorage<'a, IsNeutralFlowerTrap>>;

    fn run(&mut self, flowers: Self::SystemData) {
        flowers.each(|flower, woods, neutral| {
            if !neutral.contains(flower.entity) {
                act(flower, woods, &self.0);
            }
        });
    }
}

fn act(flower: &mut Actor, woods: &mut Woods, numbers: &Numbers) {
    let is_near = |prey: Prey| flower.is_within(numbers.wake, prey.at);
    match flower.state() {
        Idle if !flower.is_observed() && nearest_in_chunk(flower, woods).is_some_and(is_near) => flower.enter(Arming),
        Cooldown if flower.target().is_some() => drop_catch(flower, woods, numbers),
        Cooldown if flower.is_ready() => flower.enter(Idle),
        Attacking => hold(flower, woods, numbers),
        state @ (Arming | Chasing) => match (state, nearest_in_chunk(flower, woods)) {
            (_, None) => flower.enter(Idle),
            (Arming, _) if flower.is_observed() => flower.pause(),
            (Arming, _) if flower.has_waited(numbers.arming) => {
                flower.enter(Chasing);
                flower.ready_in(numbers.lunge_wait);
            }
            (Chasing, _) if flower.is_observed() => flower.ready_in(numbers.lunge_wait),
            (Chasing, Some(prey)) => chase(flower, prey, woods, numbers),
            _ => {}
        },
        _ => {}
    }
}

fn nearest_in_chunk(flower: &Actor, woods: &Woods) -> Option<Prey> {
    let chunk = flower.chunk();
    woods.prey().filter(|prey| chunk.contains(prey.at.tile())).min_by_key(|prey| prey.at.distance_squared(flower.at()))
}

fn chase(flower: &mut Actor, prey: Prey, woods: &mut Woods, numbers: &Numbers) {
    let was_in_reach = flower.is_within(numbers.lunge_reach, prey.at);
    // It stops in the next tile, where turning round will always light it.
    if !flower.is_within(Studs::TILE.min(numbers.lunge_reach), prey.at) {
        flower.walk(prey.at, numbers.speed, Gait::Within(flower.chunk()));
    }
    let (held, lag) = (&woods.held[prey.player], woods.lag(prey));
    if !was_in_reach && !flower.is_within(numbers.lunge_reach, prey.at) {
        flower.ready_in(numbers.lunge_wait + Ticks::ONE);
    } else if flower.has_been_ready(lag) && !held.has(HeldBy::Drag) && woods.game.now >= held.grace_until + lag {
        lunge(flower, prey, woods, numbers);
    }
}

fn lunge(flower: &mut Actor, prey: Prey, woods: &mut Woods, numbers: &Numbers) {
    let (by, towards, next_struggle) = (flower.id, Some(flower.home()), woods.game.now);
    woods.hurt(prey, EnemyKind::FlowerTrap, numbers.damage);
    woods.held[prey.player].set(Drag { by, towards, progress: Ratio::ZERO, next_struggle, pulled_for: Ticks(0) });
    woods.tell(prey, SyncEvent::DragStarted { flower: flower.id, drain_rate: drain_rate(numbers) });
    flower.set_target(Some(prey.player.id));
    flower.enter(Attacking);
}

fn hold(flower: &mut Actor, woods: &mut Woods, numbers: &Numbers) {
    let Some((catch, mut drag)) =
        woods.dragged_by(flower.id, flower.target()).filter(|(_, drag)| drag.progress < Ratio::ONE)
    else {
        drop_catch(flower, woods, numbers);
        flower.enter(Cooldown);
        return flower.ready_in(numbers.cooldown);
    };
    let is_stopped = flower.is_observed() || woods.held[catch.player].get::<Snare>().is_some_and(|snare| snare.taut);
    drag.progress = (drag.progress - drain_rate(numbers)).clamped();
    drag.towards = (!is_stopped).then(|| flower.home());
    if !is_stopped {
        let damage = |time: Ticks| u64::from(time.0) * u64::from(numbers.drag_damage) / u64::from(Ticks::PER_SECOND);
        let so_far = damage(drag.pulled_for);
        drag.pulled_for += Ticks::ONE;
        woods.hurt(catch, EnemyKind::FlowerTrap, (damage(drag.pulled_for) - so_far) as u16);
        if flower.is_within(numbers.lunge_reach, catch.at) {
            flower.walk(flower.home(), numbers.drag_speed, Gait::Within(flower.chunk()));
        }
    }
    woods.held[catch.player].set(drag);
}

/// Releases the player, who has struggled free or was freed when any player wilted the flower.
fn drop_catch(flower: &mut Actor, woods: &mut Woods, numbers: &Numbers) {
    if let Some((Prey { player, .. }, _)) = woods.dragged_by(flower.id, flower.target()) {
        let grace_until = woods.after(numbers.grace);
        woods.held[player].free_from_drag(grace_until, woods.outbox.to(player));
    }
    flower.set_target(None);
}

/// The escape progress that drains in a tick.
fn drain_rate(numbers: &Numbers) -> Ratio {
    Ratio(numbers.drain.0 / Ticks::PER_SECOND as i32)
}
