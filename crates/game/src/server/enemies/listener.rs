//! The Listener is blind, and rushes at the last noise that it heard.

use crate::server::prelude::*;

tags! { IsListener }
components! { LastHeard }

/// The position of the noise that it is chasing.
#[derive(Clone, Debug, PartialEq)]
pub struct LastHeard(pub Point);

#[derive(Clone, Deserialize)]
struct Numbers {
    harking: Ticks,
    speed: Speed,
    longest_rush: Ticks,
    rushing_ear: Ratio,
    touch: Studs,
    damage: u16,
    sniffing: Ticks,
    rest: Ticks,
    stunned: Ticks,
    prowl_speed: Speed,
}

#[derive(Clone)]
pub struct Listener(Numbers);

impl Species for Listener {
    fn new(tuning: &Tuning) -> Self {
        Self(tuning.section("listener"))
    }

    fn init(&self, listener: &NewEnemy) {
        listener.insert(IsListener);
    }

    /// At rest it lies flat, so attacks pass over it.
    fn when_attacked(&self, attack: CreatureAttack, state: common::EnemyState) -> Option<(common::EnemyState, Ticks)> {
        let outcome = if attack == CreatureAttack::Talons { (Cooldown, self.0.stunned) } else { (Spent, Ticks(0)) };
        matches!(state, Harking | Rushing | Sniffing | Returning).then_some(outcome)
    }

    /// A player must watch it to creep past it.
    fn hindrance(&self, state: common::EnemyState, is_near: &dyn Fn(Studs) -> bool) -> Option<Hindrance> {
        match state {
            Harking | Rushing => Some(Hindrance::BarsTheWay),
            _ => (state != Spent && is_near(Studs::whole(12))).then_some(Hindrance::MustBeWatched),
        }
    }
}

#[derive(SystemData)]
pub struct ListenerData<'a> {
    hearing: EnemyHearing<'a>,
    infighting: Lazy<'a, Infighting<'a>>,
    heard: LazyWrite<'a, LastHeard>,
}

/// What all the Listeners need to know in one tick. The first that needs a part works it out.
#[derive(Default)]
struct Shared {
    noises: Option<CreatureNoises>,
    /// The creatures that are awake. A Listener among them may since have taken one step.
    creatures: Option<PointIndex<NetworkId>>,
}

impl<'a> System<'a> for Listener {
    type SystemData = Turns<'a, IsListener, ListenerData<'a>>;

    fn run(&mut self, listeners: Self::SystemData) {
        let mut shared = Shared::default();
        listeners.each(|listener, world, data| act(listener, world, data, &mut shared, &self.0));
    }
}

fn act(listener: &mut Actor, world: &mut EnemyWorld, data: &mut ListenerData, shared: &mut Shared, numbers: &Numbers) {
    if listener.state() == Idle && !world.anyone_within(world.game.tuning.sight.hearing, listener.at()) {
        return;
    }
    let has_heard = !matches!(listener.state(), Cooldown | Spent) && listen(listener, world, data, shared, numbers);
    match listener.state() {
        Idle | Sniffing | Returning if has_heard => listener.enter(Harking),
        Idle => listener.patrol(numbers.prowl_speed, Mobility::OutsideSafeZones),
        Harking if listener.has_waited(numbers.harking + world.longest_lag()) => listener.enter(Rushing),
        Rushing => rush(listener, world, data, shared, numbers),
        Sniffing if listener.has_waited(numbers.sniffing) => listener.enter(Returning),
        Cooldown if listener.is_ready() => listener.enter(Returning),
        Returning if !step_towards(listener, listener.home(), numbers.prowl_speed) => listener.enter(Idle),
        _ => {}
    }
}

/// Records this tick's loudest noise, or else a player who touches it. It hears less well while it rushes.
fn listen(
    listener: &Actor,
    world: &EnemyWorld,
    data: &mut ListenerData,
    shared: &mut Shared,
    numbers: &Numbers,
) -> bool {
    let sensitivity = if listener.state() == Rushing { numbers.rushing_ear } else { Ratio::ONE };
    let of_creatures = shared.noises.get_or_insert_with(|| data.hearing.creature_noises(world));
    let noise = data.hearing.loudest_at(listener.at(), sensitivity, of_creatures, world).map(|noise| noise.at);
    let Some(at) = noise.or_else(|| touched(listener, world, numbers).map(|prey| prey.at)) else { return false };
    insert(&mut data.heard, listener.entity, LastHeard(at));
    true
}

fn rush(listener: &mut Actor, world: &mut EnemyWorld, data: &ListenerData, shared: &mut Shared, numbers: &Numbers) {
    let goal = data.heard.get(listener.entity).map_or(listener.at(), |heard| heard.0);
    let has_moved = step_towards(listener, goal, numbers.speed);
    strike_creatures(listener, world, data, shared, numbers);
    if let Some(prey) = touched(listener, world, numbers) {
        world.hurt(prey, EnemyKind::Listener, numbers.damage);
        listener.ready_in(numbers.rest);
        listener.enter(Cooldown);
    } else if !has_moved || listener.has_waited(numbers.longest_rush) {
        listener.enter(Sniffing);
    }
}

/// Strikes every other creature that it touches.
fn strike_creatures(
    listener: &Actor,
    world: &mut EnemyWorld,
    data: &ListenerData,
    shared: &mut Shared,
    numbers: &Numbers,
) {
    let place = |&(id, entity): &(NetworkId, Entity)| Some((world.statuses.positions.get(entity)?.0, id));
    let creatures = shared.creatures.get_or_insert_with(|| world.registry.awake.iter().filter_map(place).collect());
    // The extra stud covers rounding.
    let longest_step = numbers.speed.stride().max(numbers.prowl_speed.stride()) + Studs::whole(1);
    for id in creatures.all_within(numbers.touch + longest_step, listener.at()) {
        let victim = data.infighting.victim(id, CreatureAttack::Jaws, world);
        if id != listener.id && victim.is_some_and(|victim| listener.is_within(numbers.touch, victim.at)) {
            data.infighting.strike(id, CreatureAttack::Jaws, world);
            if data.hearing.can_be_heard(id, world) {
                // The blow may have silenced it.
                shared.noises = None;
            }
        }
    }
}

fn touched(listener: &Actor, world: &EnemyWorld, numbers: &Numbers) -> Option<Prey> {
    world.in_the_open().find(|prey| listener.is_within(numbers.touch, prey.at))
}

/// Returns false when it can get no nearer.
fn step_towards(listener: &mut Actor, goal: Point, speed: Speed) -> bool {
    let before = listener.at();
    listener.walk(goal, speed, Mobility::OutsideSafeZones);
    listener.at() != before
}
