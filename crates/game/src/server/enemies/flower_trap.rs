//! The `FlowerTrap` moves only when unseen.

use woodlands_core::common::Effect;

use crate::protocol::Petals;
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

    fn active_within(&self) -> Option<Studs> {
        Some(self.0.wake)
    }

    fn init(&self, flower: &NewEnemy) {
        let mut dice = flower.game.dice("petals", flower.id.0.into());
        flower.insert(IsFlowerTrap);
        flower.insert(PetalColors(Petals(dice.below(PETAL_HUES) as u8, dice.below(PETAL_HUES) as u8)));
        if flower.variant(|placed| placed.enemy.hostile) == Some(false) {
            flower.insert(IsNeutralFlowerTrap);
            flower.pacify();
        }
    }

    fn when_affected_by(&self, effect: &Effect, state: common::EnemyState) -> Option<EffectOutcome> {
        let Effect::Wilt(radius, rest) = *effect else { return None };
        matches!(state, Arming | Chasing | Attacking).then_some(EffectOutcome { radius, state: Cooldown, rest })
    }

    fn when_attacked(&self, attack: CreatureAttack, state: common::EnemyState) -> Option<(common::EnemyState, Ticks)> {
        (attack == CreatureAttack::Talons && matches!(state, Chasing | Attacking))
            .then_some((Cooldown, self.0.cooldown))
    }

    /// A lunge drags the player out of their log.
    fn hindrance(&self, state: common::EnemyState, is_near: &dyn Fn(Studs) -> bool) -> Option<Hindrance> {
        (matches!(state, Arming | Chasing) || is_near(self.0.wake)).then_some(Hindrance::MustBeWatched)
    }
}

impl<'a> System<'a> for FlowerTrap {
    type SystemData = Turns<'a, IsFlowerTrap, ReadStorage<'a, IsNeutralFlowerTrap>>;

    fn run(&mut self, flowers: Self::SystemData) {
        flowers.each(|flower, world, neutral| {
            if !neutral.contains(flower.entity) {
                act(flower, world, &self.0);
            }
        });
    }
}

fn act(flower: &mut Actor, world: &mut EnemyWorld, numbers: &Numbers) {
    let is_near = |prey: Prey| flower.is_within(numbers.wake, prey.at);
    match flower.state() {
        Idle if !flower.is_observed() && nearest_in_chunk(flower, world).is_some_and(is_near) => flower.enter(Arming),
        Cooldown if flower.target().is_some() => drop_catch(flower, world, numbers),
        Cooldown if flower.is_ready() => flower.enter(Idle),
        Attacking => hold(flower, world, numbers),
        state @ (Arming | Chasing) => match (state, nearest_in_chunk(flower, world)) {
            (_, None) => flower.enter(Idle),
            (Arming, _) if flower.is_observed() => flower.pause(),
            (Arming, _) if flower.has_waited(numbers.arming) => {
                flower.enter(Chasing);
                flower.ready_in(numbers.lunge_wait);
            }
            (Chasing, _) if flower.is_observed() => flower.ready_in(numbers.lunge_wait),
            (Chasing, Some(prey)) => chase(flower, prey, world, numbers),
            _ => {}
        },
        _ => {}
    }
}

fn nearest_in_chunk(flower: &Actor, world: &EnemyWorld) -> Option<Prey> {
    let chunk = flower.chunk();
    world.prey().filter(|prey| chunk.contains(prey.at.tile())).min_by_key(|prey| prey.at.distance_squared(flower.at()))
}

fn chase(flower: &mut Actor, prey: Prey, world: &mut EnemyWorld, numbers: &Numbers) {
    let was_in_reach = flower.is_within(numbers.lunge_reach, prey.at);
    // It stops in the next tile, where turning round will always light it.
    if !flower.is_within(Studs::TILE.min(numbers.lunge_reach), prey.at) {
        flower.walk(prey.at, numbers.speed, Mobility::Within(flower.chunk()));
    }
    let held = &world.held[prey.player];
    let lag = world.lag(prey);
    if !was_in_reach && !flower.is_within(numbers.lunge_reach, prey.at) {
        flower.ready_in(numbers.lunge_wait + Ticks::ONE);
    } else if flower.has_been_ready(lag) && !held.has(HeldBy::Drag) && world.game.now >= held.grace_until + lag {
        lunge(flower, prey, world, numbers);
    }
}

fn lunge(flower: &mut Actor, prey: Prey, world: &mut EnemyWorld, numbers: &Numbers) {
    let by = flower.id;
    let towards = Some(flower.home());
    let next_struggle = world.game.now;
    world.hurt(prey, EnemyKind::FlowerTrap, numbers.damage);
    world.held[prey.player].set(Drag { by, towards, progress: Ratio::ZERO, next_struggle, pulled_for: Ticks(0) });
    world.send_event(prey, SyncEvent::DragStarted { flower: flower.id, drain_rate: drain_rate(numbers) });
    flower.set_target(Some(prey.player.id));
    flower.enter(Attacking);
}

fn hold(flower: &mut Actor, world: &mut EnemyWorld, numbers: &Numbers) {
    let Some((catch, mut drag)) =
        world.dragged_by(flower.id, flower.target()).filter(|(_, drag)| drag.progress < Ratio::ONE)
    else {
        drop_catch(flower, world, numbers);
        flower.enter(Cooldown);
        return flower.ready_in(numbers.cooldown);
    };
    let is_stopped = flower.is_observed() || world.held[catch.player].get::<Snare>().is_some_and(|snare| snare.taut);
    drag.progress = (drag.progress - drain_rate(numbers)).clamped();
    drag.towards = (!is_stopped).then(|| flower.home());
    if !is_stopped {
        let damage = |time: Ticks| u64::from(time.0) * u64::from(numbers.drag_damage) / u64::from(Ticks::PER_SECOND);
        let so_far = damage(drag.pulled_for);
        drag.pulled_for += Ticks::ONE;
        world.hurt(catch, EnemyKind::FlowerTrap, (damage(drag.pulled_for) - so_far) as u16);
        if flower.is_within(numbers.lunge_reach, catch.at) {
            flower.walk(flower.home(), numbers.drag_speed, Mobility::Within(flower.chunk()));
        }
    }
    world.held[catch.player].set(drag);
}

/// Releases the player, who has struggled free or was freed when any player wilted the flower.
fn drop_catch(flower: &mut Actor, world: &mut EnemyWorld, numbers: &Numbers) {
    if let Some((Prey { player, .. }, _)) = world.dragged_by(flower.id, flower.target()) {
        let grace_until = world.after(numbers.grace);
        world.held[player].free_from_drag(grace_until, world.outbox.to(player));
    }
    flower.set_target(None);
}

/// The escape progress that drains in a tick.
fn drain_rate(numbers: &Numbers) -> Ratio {
    Ratio(numbers.drain.0 / Ticks::PER_SECOND as i32)
}
