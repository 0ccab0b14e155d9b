//! The `LostQuirkymal` waits to be rescued, then follows. A mimic turns on its rescuer.

use woodlands_core::common::slide;

use crate::server::prelude::*;

tags! { IsLostQuirkymal, IsMimicEntity }
components! { DownedUntil }

/// When it stops waiting for help.
#[derive(Clone, Debug, PartialEq)]
pub struct DownedUntil(pub Ticks);

#[derive(Clone, Deserialize)]
struct Numbers {
    cry: Studs,
    downed: Ticks,
    speed: Speed,
    heel: Studs,
    alert: Studs,
    squeak_gap: Ticks,
}

#[derive(Clone, Deserialize)]
struct MimicNumbers {
    unmasking: Ticks,
    strike: Ticks,
    reach: Studs,
    damage: u16,
    flight: Ticks,
    speed: Speed,
}

#[derive(Clone)]
pub struct LostQuirkymal(Numbers, MimicNumbers);

impl Species for LostQuirkymal {
    fn new(tuning: &Tuning) -> Self {
        Self(tuning.section("quirkymal"), tuning.section("mimic"))
    }

    fn active_within(&self) -> Option<Studs> {
        Some(self.0.cry)
    }

    fn init(&self, quirkymal: &NewEnemy) {
        quirkymal.insert(IsLostQuirkymal);
        quirkymal.pacify();
        if quirkymal.variant(|placed| placed.enemy.mimic) == Some(true) {
            quirkymal.insert(IsMimicEntity);
        }
    }

    fn before_turns(&self, tick: &mut ScheduleBuilder) {
        tick.add(SpawnCompanions);
    }
}

#[derive(SystemData)]
pub struct QuirkymalData<'a> {
    mimics: LazyRead<'a, IsMimicEntity>,
    downed_until: LazyWrite<'a, DownedUntil>,
    rescues: LazyWrite<'a, Rescue>,
    health: LazyWrite<'a, Health>,
    journeys: LazyWrite<'a, Journey>,
    rule_states: LazyRead<'a, RuleState>,
    awake: ReadStorage<'a, IsAwake>,
    hostile: ReadStorage<'a, IsHostile>,
    observed: ReadStorage<'a, ObservedBy>,
}

impl<'a> System<'a> for LostQuirkymal {
    type SystemData = Turns<'a, IsLostQuirkymal, QuirkymalData<'a>>;

    fn run(&mut self, quirkymals: Self::SystemData) {
        quirkymals.each(|quirkymal, world, data| act(quirkymal, world, data, &self.0, &self.1));
    }
}

fn act(
    quirkymal: &mut Actor,
    world: &mut EnemyWorld,
    data: &mut QuirkymalData,
    numbers: &Numbers,
    mimic: &MimicNumbers,
) {
    match (quirkymal.state(), world.find(quirkymal.target())) {
        (Idle, _) if world.anyone_within(numbers.cry, quirkymal.at()) => {
            quirkymal.enter(Downed);
            insert(&mut data.downed_until, quirkymal.entity, DownedUntil(world.after(numbers.downed)));
        }
        (Downed, _) => wait_for_help(quirkymal, world, data),
        (Following, Some(friend)) => follow(quirkymal, friend, world, data, numbers),
        (Following, None) if data.rule_states.join().any(|rule_state| rule_state.companion == Some(quirkymal.id)) => {
            quirkymal.despawn(world);
        }
        (Following, None) if !world.game.options.fall_ends_game => find_another(quirkymal, world, numbers),
        (Revealing, rescuer)
            if quirkymal.has_waited(mimic.unmasking + rescuer.map_or(Ticks(0), |it| world.lag(it))) =>
        {
            quirkymal.enter(Attacking);
            if let Some(rescuer) = rescuer.filter(|rescuer| quirkymal.is_within(mimic.reach, rescuer.at)) {
                world.hurt(rescuer, EnemyKind::LostQuirkymal, mimic.damage);
            }
        }
        (Attacking, _) if quirkymal.has_waited(mimic.strike) => quirkymal.enter(Fleeing),
        (Fleeing, Some(rescuer)) if !quirkymal.has_waited(mimic.flight) => {
            let away = (quirkymal.at() - rescuer.at).with_length(mimic.speed.stride());
            quirkymal.move_to(slide(world.game.terrain(), quirkymal.at(), away));
        }
        (Following | Fleeing, _) => quirkymal.despawn(world),
        _ => {}
    }
}

fn wait_for_help(quirkymal: &mut Actor, world: &mut EnemyWorld, data: &mut QuirkymalData) {
    let now = world.game.now;
    let reach = world.game.tuning.player.reach;
    let is_overdue = data.downed_until.get(quirkymal.entity).is_none_or(|until| now >= until.0);
    let is_too_late = is_overdue && !world.standing_players().any(|prey| world.stats(prey).respite);
    let helping = |prey: Prey| {
        let rescue = data.rescues.get(prey.player.entity).filter(|rescue| rescue.of == quirkymal.id)?;
        let stands_by = quirkymal.is_within(reach, prey.at) && !world.held[prey.player].has(HeldBy::Drag);
        Some((prey, stands_by, now >= rescue.until))
    };
    let helpers: Vec<_> = world.standing_players().filter_map(helping).collect();
    let rescuer = helpers.iter().find(|&&(_, stands_by, is_done)| stands_by && is_done);
    for &(helper, ..) in helpers.iter().filter(|(_, stands_by, _)| rescuer.is_some() || is_too_late || !stands_by) {
        data.rescues.remove(helper.player.entity);
        world.send_event(helper, SyncEvent::RescueEnded);
    }
    match rescuer {
        Some(&(rescuer, ..)) => get_up(quirkymal, rescuer, world, data),
        None if is_too_late => quirkymal.despawn(world),
        None => {}
    }
}

fn get_up(quirkymal: &mut Actor, rescuer: Prey, world: &mut EnemyWorld, data: &mut QuirkymalData) {
    quirkymal.set_target(Some(rescuer.player.id));
    if data.mimics.contains(quirkymal.entity) {
        return quirkymal.enter(Revealing);
    }
    quirkymal.enter(Following);
    let stats = world.stats(rescuer);
    data.health[rescuer.player].heal(stats.rescue_heal, stats);
    world.send_event(rescuer, SyncEvent::Rescued);
}

fn follow(quirkymal: &mut Actor, friend: Prey, world: &mut EnemyWorld, data: &mut QuirkymalData, numbers: &Numbers) {
    let is_companion =
        data.rule_states.get(friend.player.entity).is_some_and(|rule_state| rule_state.companion == Some(quirkymal.id));
    let is_out = world.game.is_at_goal(friend.at) || world.game.escaping.contains(&friend.player.id);
    if !is_companion && (friend.stance.safe || is_out) {
        data.journeys[friend.player].saved += 1;
        world.send_event(friend, SyncEvent::Saved);
        return quirkymal.despawn(world);
    }
    if !quirkymal.is_within(numbers.cry, friend.at) {
        // It has been cut off, so it jumps to the player. A companion is never lost again.
        quirkymal.move_to(friend.at);
    } else if !quirkymal.is_within(numbers.heel, friend.at) {
        quirkymal.walk(friend.at, numbers.speed, Mobility::Anywhere);
    }
    if let Some(at) = quirkymal.is_ready().then(|| moving_behind(friend, world, data, numbers)).flatten() {
        world.send_event(friend, SyncEvent::Squeak { at });
        quirkymal.ready_in(numbers.squeak_gap);
    }
}

/// It stays by a downed friend. If the friend is out of play, it follows the next player who comes near.
fn find_another(quirkymal: &mut Actor, world: &EnemyWorld, numbers: &Numbers) {
    if world.party.in_woods().all(|it| Some(it.id) != quirkymal.target()) {
        let near = world.standing_players().filter(|it| quirkymal.is_within(numbers.cry, it.at));
        let nearest = near.min_by_key(|it| it.at.distance_squared(quirkymal.at()));
        quirkymal.set_target(nearest.map(|it| it.player.id).or(quirkymal.target()));
    }
}

/// The nearest hostile thing that moves where the player is not looking.
fn moving_behind(friend: Prey, world: &EnemyWorld, data: &QuirkymalData, numbers: &Numbers) -> Option<Point> {
    (&world.statuses.positions, &world.statuses.velocities, &data.observed, &data.awake, &data.hostile)
        .join()
        .filter(|(_, velocity, observed, ..)| {
            velocity.0 != Point::ZERO && !observed.players.contains(&friend.player.id)
        })
        .map(|(position, ..)| position.0)
        .filter(|at| at.is_within(numbers.alert, friend.at))
        .min_by_key(|at| (at.distance_squared(friend.at), at.x, at.y))
}

/// Gives a permanent companion to each player who has that perk. The companion never counts as a rescue.
struct SpawnCompanions;

#[derive(SystemData)]
struct CompanionData<'a>(
    EnemyWorld<'a>,
    Lazy<'a, EnemySpawner<'a>>,
    WriteStorage<'a, RuleState>,
    LazyWrite<'a, IsLostQuirkymal>,
);

impl<'a> Skippable<'a> for CompanionData<'a> {
    type Check = ReadStorage<'a, Stats>;

    fn is_due(stats: Self::Check) -> bool {
        stats.as_slice().iter().any(|stats| stats.sentry)
    }
}

impl<'a> System<'a> for SpawnCompanions {
    type SystemData = IfDue<CompanionData<'a>>;

    fn run(&mut self, IfDue(data): Self::SystemData) {
        let Some(CompanionData(mut world, mut spawner, mut rule_states, mut tags)) = data else { return };
        let has_one =
            |rule_state: &RuleState| rule_state.companion.is_some_and(|id| world.registry.entity(id).is_some());
        let needs_companion =
            |it: &Prey| world.stats(*it).sentry && !rule_states.get(it.player.entity).is_some_and(has_one);
        for Prey { player, at, .. } in world.standing_players().filter(needs_companion).collect::<Vec<_>>() {
            let everywhere = world.game.terrain().bounds();
            let since = world.game.now;
            let (id, entity) = spawner.spawn_enemy(&mut world, EnemyKind::LostQuirkymal, at, everywhere);
            insert(&mut tags, entity, IsLostQuirkymal);
            spawner.hostile.remove(entity);
            world.statuses.set(
                entity,
                EnemyStatus { at, since, state: Following, target: Some(player.id), ..EnemyStatus::default() },
            );
            let rule_state = rule_states.remove(player.entity).unwrap_or_default();
            insert(&mut rule_states, player.entity, RuleState { companion: Some(id), ..rule_state });
        }
    }
}
