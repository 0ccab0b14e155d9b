//! The Stalker controls the mind of a player who looks at it, with the Mindcontroller debuff.

use crate::protocol::{Debuff, PlayerId};
use crate::server::prelude::*;

tags! { IsStalker }

#[derive(Clone, Deserialize)]
struct Numbers {
    reach: Studs,
    cooldown: Ticks,
    touch: Studs,
    damage: u16,
    patrol_speed: Speed,
}

#[derive(Clone)]
pub struct Stalker(Numbers, Mindcontroller);

impl Species for Stalker {
    fn new(tuning: &Tuning) -> Self {
        Self(tuning.section("stalker"), tuning.section("mind"))
    }

    fn init(&self, stalker: &NewEnemy) {
        stalker.insert(IsStalker);
    }

    fn after_turns(&self, tick: &mut ScheduleBuilder) {
        tick.add(Countdown(self.1.clone()));
    }

    fn hindrance(&self, _: common::EnemyState, is_near: &dyn Fn(Studs) -> bool) -> Option<Hindrance> {
        is_near(self.0.reach).then_some(Hindrance::MustNotBeSeen)
    }
}

type LazyDebuffs<'a> = Lazy<'a, Debuffs<'a>>;

impl<'a> System<'a> for Stalker {
    type SystemData = Turns<'a, IsStalker, LazyDebuffs<'a>>;

    fn run(&mut self, stalkers: Self::SystemData) {
        stalkers.each(|stalker, world, debuffs| act(stalker, world, debuffs, self));
    }
}

fn act(
    stalker: &mut Actor,
    world: &mut EnemyWorld,
    debuffs: &mut LazyDebuffs,
    species @ Stalker(numbers, _): &Stalker,
) {
    match stalker.state() {
        Cooldown if stalker.has_waited(numbers.cooldown) => stalker.enter(Idle),
        Cooldown => {}
        Channelling if has_taken_hold(stalker, world) => stalker.enter(Cooldown),
        _ if channel(stalker, world, debuffs, species) => {}
        Channelling if !stalker.target().is_some_and(|it| debuffs.is_on(Debuff::Mindcontroller, it)) => {
            stalker.enter(Idle);
        }
        Idle if world.anyone_within(world.game.tuning.sight.hearing, stalker.at()) => {
            stalker.patrol(numbers.patrol_speed, Mobility::Within(stalker.chunk()));
        }
        _ => {}
    }
    if stalker.is_ready() {
        for prey in world.prey_within(numbers.touch, stalker.at()) {
            world.hurt(prey, EnemyKind::Stalker, numbers.damage);
            stalker.ready_in(numbers.cooldown);
        }
    }
}

/// Attaches or extends a Mindcontroller on each player who is looking. False if none is.
fn channel(stalker: &mut Actor, world: &mut EnemyWorld, debuffs: &mut LazyDebuffs, species: &Stalker) -> bool {
    let Stalker(numbers, mindcontroller) = species;
    let is_open = |prey @ &Prey { player, at, .. }: &Prey| {
        let is_looking = stalker.observers().contains(&player.id) && stalker.is_within(numbers.reach, at);
        // Moonlight may show it to a player whose lantern is shut. That does not count as looking.
        is_looking && world.is_open(*prey) && !world.held[player].has(HeldBy::Compulsion) && !world.stats(*prey).ward
    };
    let gazers: Vec<PlayerId> = world.prey().filter(is_open).map(|prey| prey.player.id).collect();
    for &gazer in &gazers {
        debuffs.attach_or_extend(world, mindcontroller, gazer, stalker.id);
        stalker.set_target(Some(gazer));
    }
    if !gazers.is_empty() && stalker.state() == Idle {
        stalker.enter(Channelling);
    }
    !gazers.is_empty()
}

fn has_taken_hold(stalker: &Actor, world: &EnemyWorld) -> bool {
    world.party.in_woods().any(|player| {
        let compulsion = world.held[player].get::<Compulsion>();
        compulsion.is_some_and(|it| it.by == stalker.id || stalker.target() == Some(player.id))
    })
}

/// The debuff's numbers, in levels and ticks.
#[derive(Clone, Deserialize)]
pub struct Mindcontroller {
    most: u8,
    control_from: u8,
    countdown: u16,
    control: u16,
}

impl DebuffRule for Mindcontroller {
    const KIND: Debuff = Debuff::Mindcontroller;

    fn countdown(&self, level: u8) -> Ticks {
        let lingering = if level < self.control_from { self.most.saturating_sub(self.control_from) } else { 0 };
        Ticks(u32::from(self.countdown) + u32::from(lingering))
    }

    fn advance(&self, debuff: &mut Attached, now: Ticks) {
        if debuff.level < self.most {
            debuff.level += 1;
            if debuff.level == self.control_from {
                debuff.until = now + self.countdown(debuff.level) + Ticks(self.control.into());
            }
        }
    }

    fn is_shielded(&self, target: Prey, stats: &Stats) -> bool {
        target.stance.safe || stats.ward
    }

    fn apply(&self, debuff: &Attached, target: Prey, world: &mut EnemyWorld) {
        world.send_event(
            target,
            SyncEvent::MindControlLevel { level: Ratio::of(debuff.level.into(), self.most.into()) },
        );
        if debuff.level >= self.control_from {
            if let Some(stalker) = world.registry.entity(debuff.source).and_then(|it| world.statuses.get(it)) {
                world.held[target.player].set(Compulsion { by: debuff.source, towards: stalker.at });
            }
            world.send_event(target, SyncEvent::MindControlled);
        }
    }

    fn undo(&self, held: &mut Held) {
        held.end(HeldBy::Compulsion);
    }
}
