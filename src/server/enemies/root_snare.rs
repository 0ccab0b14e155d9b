//! The `RootSnare` holds the first player or creature that steps near it. It works only once.

use crate::rules::{Effect, Model};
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

    fn stirs_within(&self) -> Option<Studs> {
        Some(self.0.trigger)
    }

    fn born(&self, snare: &Newborn) {
        snare.give(IsRootSnare);
        if snare.variant(|placed| placed.enemy.hostile) == Some(false) {
            snare.give(IsNeutralRootSnare);
            snare.give(ModelRef(Model::neutral(EnemyKind::RootSnare)));
            snare.pacify();
        } else {
            snare.give(IsConcealed);
        }
    }

    fn kept(&self) -> Vec<Kept> {
        vec![Kept::component::<PinnedUntil>("pinned")]
    }

    fn subdued_by(&self, effect: Effect, state: rules::EnemyState) -> Option<Subdual> {
        let Effect::Cut(radius) = effect else { return None };
        (state == Idle).then_some(Subdual { radius, state: Spent, rest: Ticks(0) })
    }

    fn hindrance(&self, state: rules::EnemyState, is_near: &dyn Fn(Studs) -> bool) -> Option<Hindrance> {
        (state == Idle && is_near(self.0.trigger + Studs::whole(1))).then_some(Hindrance::BarsTheWay)
    }
}

impl<'a> System<'a> for RootSnare {
    type SystemData = Turns<'a, IsRootSnare, ReadStorage<'a, IsNeutralRootSnare>>;

    fn run(&mut self, snares: Self::SystemData) {
        snares.each(|snare, woods, neutral| {
            if !neutral.contains(snare.entity) {
                act(snare, woods, &self.0);
            }
        });
    }
}

fn act(snare: &mut Actor, woods: &mut Woods, numbers: &Numbers) {
    match snare.state() {
        Idle => {
            let treading = woods.prey().find(|prey| {
                !prey.stance.airborne && snare.is_within(numbers.trigger, prey.at) && !woods.knacks(*prey).weightless
            });
            let weight = woods.weights.within(numbers.trigger, snare.at()).next();
            if let Some(prey) = treading {
                spring(snare, prey, woods, numbers);
            } else if let Some(weight) = weight {
                snap_on(snare, weight, woods, numbers);
            }
        }
        Bursting if snare.has_waited(numbers.burst) => snare.enter(Holding),
        Holding => match catch(snare, woods) {
            Some(_) if !snare.is_ready() => {}
            Some(Prey { player, .. }) => {
                woods.held[player].free_from_snare(woods.outbox.to(player));
                snare.enter(Spent);
            }
            None if snare.target().is_none() && !snare.is_ready() => {}
            None => snare.enter(Spent),
        },
        _ => {}
    }
}

fn spring(snare: &mut Actor, prey: Prey, woods: &mut Woods, numbers: &Numbers) {
    let (anchor, until) = (snare.at(), woods.after(numbers.hold));
    woods.held[prey.player].set(Snare { by: snare.id, anchor, taut: false });
    woods.tell(prey, SyncEvent::Snared { snare: snare.id, anchor, until });
    if woods.game.is_night() {
        woods.take_oil(prey, EnemyKind::RootSnare, numbers.spills);
    }
    snare.set_target(Some(prey.player.id));
    snare.ready_in(numbers.hold);
    snare.enter(Bursting);
}

/// It holds a creature as long as it would hold a player. A thrown item only sets it off.
fn snap_on(snare: &mut Actor, weight: Weight, woods: &mut Woods, numbers: &Numbers) {
    if weight.of.is_some() {
        woods.pin(weight, numbers.hold);
        snare.ready_in(numbers.hold);
    }
    snare.enter(Bursting);
}

/// Its target, unless they have been cut free or taken by another snare.
fn catch(snare: &Actor, woods: &Woods) -> Option<Prey> {
    woods.find(snare.target()).filter(|prey| woods.held[prey.player].get::<Snare>().is_some_and(|it| it.by == snare.id))
}
