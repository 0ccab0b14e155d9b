//! The `LostQuirkymal` waits to be rescued, then follows. A mimic turns on its rescuer.

use crate::rules::{Ground, slide};
use crate::server::prelude::*;

tags! { IsLostQuirkymal, IsMimicEntity }
components! { DownedUntil }

/// When it stops waiting for help.
#[derive(Serialize, Deserialize)]
pub struct DownedUntil(Ticks);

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

    fn stirs_within(&self) -> Option<Studs> {
        Some(self.0.cry)
    }

    fn born(&self, quirkymal: &Newborn) {
        quirkymal.give(IsLostQuirkymal);
        quirkymal.pacify();
        if quirkymal.variant(|placed| placed.enemy.mimic) == Some(true) {
            quirkymal.give(IsMimicEntity);
        }
    }

    fn kept(&self) -> Vec<Kept> {
        vec![Kept::component::<DownedUntil>("downed_until")]
    }

    fn before_turns(&self, tick: &mut Chain) {
        tick.then(PostSentries);
    }
}

#[derive(SystemData)]
pub struct QuirkymalData<'a> {
    mimics: LazyRead<'a, IsMimicEntity>,
    downed_until: LazyWrite<'a, DownedUntil>,
    rescues: LazyWrite<'a, Rescue>,
    health: LazyWrite<'a, Health>,
    journeys: LazyWrite<'a, Journey>,
    traits: LazyRead<'a, Traits>,
    sways: LazyRead<'a, Sway>,
    awake: ReadStorage<'a, IsAwake>,
    hostile: ReadStorage<'a, IsHostile>,
    observed: ReadStorage<'a, ObservedBy>,
}

impl<'a> System<'a> for LostQuirkymal {
    type SystemData = Turns<'a, IsLostQuirkymal, QuirkymalData<'a>>;

    fn run(&mut self, quirkymals: Self::SystemData) {
        quirkymals.each(|quirkymal, woods, data| act(quirkymal, woods, data, &self.0, &self.1));
    }
}

fn act(quirkymal: &mut Actor, woods: &mut Woods, data: &mut QuirkymalData, numbers: &Numbers, mimic: &MimicNumbers) {
    match (quirkymal.state(), woods.find(quirkymal.target())) {
        (Idle, _) if woods.anyone_within(numbers.cry, quirkymal.at()) => {
            quirkymal.enter(Downed);
            give(&mut data.downed_until, quirkymal.entity, DownedUntil(woods.after(numbers.downed)));
        }
        (Downed, _) => wait_for_help(quirkymal, woods, data),
        (Following, Some(friend)) => follow(quirkymal, friend, woods, data, numbers),
        (Following, None) if data.sways.join().any(|sway| sway.sentry == Some(quirkymal.id)) => {
            quirkymal.despawn(woods);
        }
        (Following, None) if woods.game.together => find_another(quirkymal, woods, numbers),
        (Revealing, rescuer)
            if quirkymal.has_waited(mimic.unmasking + rescuer.map_or(Ticks(0), |it| woods.lag(it))) =>
        {
            quirkymal.enter(Attacking);
            if let Some(rescuer) = rescuer.filter(|rescuer| quirkymal.is_within(mimic.reach, rescuer.at)) {
                woods.hurt(rescuer, EnemyKind::LostQuirkymal, mimic.damage);
            }
        }
        (Attacking, _) if quirkymal.has_waited(mimic.strike) => quirkymal.enter(Fleeing),
        (Fleeing, Some(rescuer)) if !quirkymal.has_waited(mimic.flight) => {
            let away = (quirkymal.at() - rescuer.at).with_length(mimic.speed.stride());
            quirkymal.move_to(slide(woods.game.terrain(), quirkymal.at(), away));
        }
        (Following | Fleeing, _) => quirkymal.despawn(woods),
        _ => {}
    }
}

fn wait_for_help(quirkymal: &mut Actor, woods: &mut Woods, data: &mut QuirkymalData) {
    let (now, reach) = (woods.game.now, woods.game.tuning.player.reach);
    let is_too_late = data.downed_until.get(quirkymal.entity).is_none_or(|until| now >= until.0);
    let helping = |prey: Prey| {
        let rescue = data.rescues.get(prey.player.entity).filter(|rescue| rescue.of == quirkymal.id)?;
        let stands_by = quirkymal.is_within(reach, prey.at) && !woods.held[prey.player].has(HeldBy::Drag);
        Some((prey, stands_by, now >= rescue.until))
    };
    let helpers: Vec<_> = woods.everyone().filter_map(helping).collect();
    let rescuer = helpers.iter().find(|&&(_, stands_by, is_done)| stands_by && is_done);
    for &(helper, ..) in helpers.iter().filter(|(_, stands_by, _)| rescuer.is_some() || is_too_late || !stands_by) {
        data.rescues.remove(helper.player.entity);
        woods.tell(helper, SyncEvent::RescueEnded);
    }
    match rescuer {
        Some(&(rescuer, ..)) => get_up(quirkymal, rescuer, woods, data),
        None if is_too_late => quirkymal.despawn(woods),
        None => {}
    }
}

fn get_up(quirkymal: &mut Actor, rescuer: Prey, woods: &mut Woods, data: &mut QuirkymalData) {
    quirkymal.set_target(Some(rescuer.player.id));
    if data.mimics.contains(quirkymal.entity) {
        return quirkymal.enter(Revealing);
    }
    quirkymal.enter(Following);
    let traits = &data.traits[rescuer.player];
    data.health[rescuer.player].heal(traits.rescue_heal, traits);
    woods.tell(rescuer, SyncEvent::Rescued);
}

fn follow(quirkymal: &mut Actor, friend: Prey, woods: &mut Woods, data: &mut QuirkymalData, numbers: &Numbers) {
    let is_sentry = data.sways.get(friend.player.entity).is_some_and(|sway| sway.sentry == Some(quirkymal.id));
    if !is_sentry && (friend.stance.safe || woods.game.terrain().ground(friend.at.tile()) == Ground::Goal) {
        data.journeys[friend.player].saved += 1;
        woods.tell(friend, SyncEvent::Saved);
        return quirkymal.despawn(woods);
    }
    if !quirkymal.is_within(numbers.cry, friend.at) {
        // It has been cut off, so it jumps to the player. A companion is never lost again.
        quirkymal.move_to(friend.at);
    } else if !quirkymal.is_within(numbers.heel, friend.at) {
        quirkymal.walk(friend.at, numbers.speed, Gait::Anywhere);
    }
    if let Some(at) = quirkymal.is_ready().then(|| moving_behind(friend, woods, data, numbers)).flatten() {
        woods.tell(friend, SyncEvent::Squeak { at });
        quirkymal.ready_in(numbers.squeak_gap);
    }
}

/// It stays by a downed friend. If the friend is out of play, it follows the next player who comes near.
fn find_another(quirkymal: &mut Actor, woods: &Woods, numbers: &Numbers) {
    if woods.party.in_woods().all(|it| Some(it.id) != quirkymal.target()) {
        let near = woods.everyone().filter(|it| quirkymal.is_within(numbers.cry, it.at));
        let nearest = near.min_by_key(|it| it.at.distance_squared(quirkymal.at()));
        quirkymal.set_target(nearest.map(|it| it.player.id).or(quirkymal.target()));
    }
}

/// The nearest hostile thing that moves where the player is not looking.
fn moving_behind(friend: Prey, woods: &Woods, data: &QuirkymalData, numbers: &Numbers) -> Option<Point> {
    (&woods.lives.positions, &woods.lives.velocities, &data.observed, &data.awake, &data.hostile)
        .join()
        .filter(|(_, velocity, observed, ..)| {
            velocity.0 != Point::ZERO && !observed.players.contains(&friend.player.id)
        })
        .map(|(position, ..)| position.0)
        .filter(|at| at.is_within(numbers.alert, friend.at))
        .min_by_key(|at| (at.distance_squared(friend.at), at.x, at.y))
}

/// Gives a permanent companion to each player who has that perk. The companion never counts as a rescue.
struct PostSentries;

#[derive(SystemData)]
struct SentryData<'a>(Woods<'a>, Lazy<'a, Nursery<'a>>, WriteStorage<'a, Sway>, LazyWrite<'a, IsLostQuirkymal>);

impl<'a> Occasional<'a> for SentryData<'a> {
    type Check = ReadStorage<'a, Knacks>;

    fn is_due(knacks: Self::Check) -> bool {
        knacks.as_slice().iter().any(|knacks| knacks.sentry)
    }
}

impl<'a> System<'a> for PostSentries {
    type SystemData = IfDue<SentryData<'a>>;

    fn run(&mut self, IfDue(data): Self::SystemData) {
        let Some(SentryData(mut woods, mut nursery, mut sways, mut tags)) = data else { return };
        let has_one = |sway: &Sway| sway.sentry.is_some_and(|id| woods.roster.entity(id).is_some());
        let is_owed = |it: &Prey| woods.knacks(*it).sentry && !sways.get(it.player.entity).is_some_and(has_one);
        for Prey { player, at, .. } in woods.everyone().filter(is_owed).collect::<Vec<_>>() {
            let (everywhere, since) = (woods.game.terrain().bounds(), woods.game.now);
            let (id, entity) = nursery.spawn_enemy(&mut woods, EnemyKind::LostQuirkymal, at, everywhere);
            give(&mut tags, entity, IsLostQuirkymal);
            nursery.hostile.remove(entity);
            woods.lives.set(entity, Life { at, since, state: Following, target: Some(player.id), ..Life::default() });
            let sway = sways.remove(player.entity).unwrap_or_default();
            give(&mut sways, player.entity, Sway { sentry: Some(id), ..sway });
        }
    }
}
