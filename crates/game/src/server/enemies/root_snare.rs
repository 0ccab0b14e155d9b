//! The `RootSnare` holds the first player or creature that steps near it. It works only once.

use woodlands_core::common::{Effect, Model};

use crate::server::prelude::*;

tags! { IsRootSnare, IsNeutralRootSnare }

#[derive(Clone, Deserialize)]
struct Numbers {
    trigger: Studs,
    burst: Ticks,
    hold: Ticks,
    spills: u16,
}

#[derive(Clone)]
pub struct RootSnare(Numbers);

impl Species for RootSnare {
    fn new(tuning: &Tuning) -> Self {
        Self(tuning.section("snare"))
    }

    fn active_within(&self) -> Option<Studs> {
        Some(self.0.trigger)
    }

    fn init(&self, snare: &NewEnemy) {
        snare.insert(IsRootSnare);
        if snare.variant(|placed| placed.enemy.hostile) == Some(false) {
            snare.insert(IsNeutralRootSnare);
            snare.insert(ModelRef(Model::neutral(EnemyKind::RootSnare)));
            snare.pacify();
        } else {
            snare.insert(IsConcealed);
        }
    }

    fn when_affected_by(&self, effect: &Effect, state: common::EnemyState) -> Option<EffectOutcome> {
        let Effect::Cut(radius) = *effect else { return None };
        (state == Idle).then_some(EffectOutcome { radius, state: Spent, rest: Ticks(0) })
    }

    fn hindrance(&self, state: common::EnemyState, is_near: &dyn Fn(Studs) -> bool) -> Option<Hindrance> {
        (state == Idle && is_near(self.0.trigger + Studs::whole(1))).then_some(Hindrance::BarsTheWay)
    }
}

impl<'a> System<'a> for RootSnare {
    type SystemData = Turns<'a, IsRootSnare, ReadStorage<'a, IsNeutralRootSnare>>;

    fn run(&mut self, snares: Self::SystemData) {
        snares.each(|snare, world, neutral| {
            if !neutral.contains(snare.entity) {
                act(snare, world, &self.0);
            }
        });
    }
}

fn act(snare: &mut Actor, world: &mut EnemyWorld, numbers: &Numbers) {
    match snare.state() {
        Idle => {
            let treading = world.prey().find(|prey| {
                !prey.stance.airborne && snare.is_within(numbers.trigger, prey.at) && !world.stats(*prey).weightless
            });
            let weight = world.weights.first_within(numbers.trigger, snare.at());
            if let Some(prey) = treading {
                spring(snare, prey, world, numbers);
            } else if let Some(weight) = weight {
                snap_on(snare, weight, world, numbers);
            }
        }
        Bursting if snare.has_waited(numbers.burst) => snare.enter(Holding),
        Holding => match catch(snare, world) {
            Some(_) if !snare.is_ready() => {}
            Some(Prey { player, .. }) => {
                world.held[player].free_from_snare(world.outbox.to(player));
                snare.enter(Spent);
            }
            None if snare.target().is_none() && !snare.is_ready() => {}
            None => snare.enter(Spent),
        },
        _ => {}
    }
}

fn spring(snare: &mut Actor, prey: Prey, world: &mut EnemyWorld, numbers: &Numbers) {
    let anchor = snare.at();
    let until = world.after(numbers.hold);
    world.held[prey.player].set(Snare { by: snare.id, anchor, taut: false });
    world.send_event(prey, SyncEvent::Snared { snare: snare.id, anchor, until });
    if world.game.options.snares_spill_oil {
        world.take_oil(prey, EnemyKind::RootSnare, numbers.spills);
    }
    snare.set_target(Some(prey.player.id));
    snare.ready_in(numbers.hold);
    snare.enter(Bursting);
}

/// It holds a creature as long as it would hold a player. A thrown item only sets it off.
fn snap_on(snare: &mut Actor, weight: Weight, world: &mut EnemyWorld, numbers: &Numbers) {
    if weight.of.is_some() {
        world.pin(weight, numbers.hold);
        snare.ready_in(numbers.hold);
    }
    snare.enter(Bursting);
}

/// Its target, unless they have been cut free or taken by another snare.
fn catch(snare: &Actor, world: &EnemyWorld) -> Option<Prey> {
    world.find(snare.target()).filter(|prey| world.held[prey.player].get::<Snare>().is_some_and(|it| it.by == snare.id))
}
