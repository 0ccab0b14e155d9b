//! The Watcher hunts those who leave the path. Only one hunts at a time.

use std::cmp::Reverse;

use woodlands_core::common::Lantern;
use woodlands_core::sort;

use crate::server::prelude::*;

tags! { IsWatcher }
components! { CreptDistance }

/// How far it has crept inside its usual distance while the target was in the dark.
#[derive(Clone, Debug, PartialEq)]
pub struct CreptDistance(pub Studs);

/// Within this distance it moves straight to its target, who may be beside the path nodes.
const LEAVES_TRAIL: Studs = Studs::whole(6);

#[derive(Clone, Deserialize)]
struct Numbers {
    spawn_distance: Studs,
    speed: Speed,
    keeps: Studs,
    patience: Ticks,
    close: Studs,
    reach: Studs,
    patrol_speed: Speed,
    creep: Speed,
    recoil: Speed,
    outshone: Ticks,
    far_off: Studs,
}

#[derive(Clone)]
pub struct Watcher(Numbers);

impl Species for Watcher {
    fn new(tuning: &Tuning) -> Self {
        Self(tuning.section("watcher"))
    }

    fn init(&self, watcher: &NewEnemy) {
        watcher.insert(IsWatcher);
        watcher.insert(IsLethal(None));
    }

    fn before_turns(&self, tick: &mut ScheduleBuilder) {
        tick.add(SummonWatcher(self.0.clone()));
    }
}

type Tracks<'a> = (ReadStorage<'a, Journey>, ReadStorage<'a, Dread>);

impl<'a> System<'a> for Watcher {
    type SystemData = Turns<'a, IsWatcher, (Tracks<'a>, LazyWrite<'a, CreptDistance>)>;

    fn run(&mut self, watchers: Self::SystemData) {
        watchers.each(|watcher, world, (tracks, crept)| act(watcher, world, tracks, crept, &self.0));
    }
}

fn act(
    watcher: &mut Actor,
    world: &mut EnemyWorld,
    tracks @ (journeys, dread): &Tracks,
    crept: &mut WriteStorage<CreptDistance>,
    numbers: &Numbers,
) {
    watcher.set_touch(Some(Touch { reach: numbers.reach, spares: Spared::HiddenHeldOrOnPath }));
    if watcher.target().is_none() {
        return watcher.patrol(numbers.patrol_speed, Mobility::OutsideSafeZones);
    }
    if let Some(other) = world.game.options.is_party.then(|| more_exposed(watcher, world, tracks)).flatten() {
        return turn_on(watcher, other, world, tracks);
    }
    let Some(prey) = world.find(watcher.target()).filter(|it| !it.stance.safe) else { return watcher.despawn(world) };
    let is_exposed = dread[prey.player].exposed_for >= numbers.patience.max(Ticks::ONE);
    let game = &world.game;
    let their_node = journeys[prey.player].node;
    match watcher.state() {
        Idle => take_to_the_trail(watcher, game),
        _ if world.is_held(prey) || prey.is_shielded => {}
        Following if is_exposed => {
            if watcher.is_within(numbers.close, prey.at) || follow(watcher, their_node, game, numbers) {
                watcher.enter(Pursuing);
            }
        }
        Following if is_outshone(watcher, prey, world, tracks, numbers) => watcher.despawn(world),
        Following => match creep(watcher, prey, world, crept, numbers) {
            keeps if keeps >= LEAVES_TRAIL.min(numbers.keeps) => {
                keep_distance(watcher, prey.at, their_node, game, &Numbers { keeps, ..*numbers });
            }
            keeps if !watcher.is_within(keeps, prey.at) => {
                watcher.walk(prey.at, numbers.speed, Mobility::OutsideSafeZones);
            }
            _ => {}
        },
        Pursuing if is_exposed && !watcher.has_waited(world.lag(prey)) => {}
        Pursuing if is_exposed => watcher.walk(prey.at, numbers.speed, Mobility::OutsideSafeZones),
        _ => take_to_the_trail(watcher, game),
    }
}

/// Whether light drives it off. That needs an open lantern, once its target has no dread left.
fn is_outshone(watcher: &Actor, prey: Prey, world: &EnemyWorld, (journeys, dread): &Tracks, numbers: &Numbers) -> bool {
    world.game.options.light_repels_watcher
        && dread[prey.player].level == Ratio::ZERO
        && world.is_open(prey)
        && watcher.has_waited(numbers.outshone)
        && !is_in_watcher_chunk(&world.game, &journeys[prey.player], prey.stance)
}

/// How far it stays from a target on the path. Once it has caught up, this shrinks while they are in the dark.
fn creep(
    watcher: &Actor,
    prey: Prey,
    world: &EnemyWorld,
    crept: &mut WriteStorage<CreptDistance>,
    numbers: &Numbers,
) -> Studs {
    let mut nearer = crept.get(watcher.entity).map_or(Studs(0), |it| it.0);
    if world.is_open(prey) || prey.stance.hiding {
        nearer = nearer - numbers.recoil.stride();
    } else if watcher.is_within(numbers.keeps - nearer + LEAVES_TRAIL, prey.at) {
        nearer = (nearer + numbers.creep.stride()).min(numbers.keeps);
    }
    if nearer > Studs(0) {
        insert(crept, watcher.entity, CreptDistance(nearer));
    } else {
        crept.remove(watcher.entity);
    }
    numbers.keeps - nearer.max(Studs(0))
}

/// The player who has been in the open longest, if that is longer than its target. A player out of hearing counts
/// only if they would summon a Watcher themselves.
fn more_exposed(watcher: &Actor, world: &EnemyWorld, tracks: &Tracks) -> Option<Prey> {
    let exposure = |prey: Prey| if world.is_held(prey) { Ticks(0) } else { tracks.1[prey.player].exposed_for };
    let is_noticed = |prey: &Prey| {
        let is_near = watcher.is_within(world.game.tuning.sight.hearing, prey.at);
        is_near
            || tracks.1[prey.player].level == Ratio::ONE
            || is_in_watcher_chunk(&world.game, &tracks.0[prey.player], prey.stance)
    };
    let to_beat = world.find(watcher.target()).map_or(Ticks(0), exposure);
    world.prey().filter(|&prey| exposure(prey) > to_beat).filter(is_noticed).max_by_key(|&prey| exposure(prey))
}

/// Switches target. If the new target is far away, it despawns and is summoned again near them.
fn turn_on(watcher: &mut Actor, prey: Prey, world: &mut EnemyWorld, tracks: &Tracks) {
    let game = &world.game;
    if !watcher.is_within(game.tuning.sight.hearing, prey.at) && would_spawn_watcher(game, prey, tracks) {
        return watcher.despawn(world);
    }
    watcher.set_target(Some(prey.player.id));
    take_to_the_trail(watcher, game);
}

fn take_to_the_trail(watcher: &mut Actor, game: &GameContext) {
    watcher.set_patrol_index(game.trail().nearest(watcher.at().tile()));
    watcher.enter(Following);
}

fn keep_distance(watcher: &mut Actor, from: Point, their_node: usize, game: &GameContext, numbers: &Numbers) {
    let own_node = watcher.patrol_index();
    if watcher.is_within(numbers.keeps, from) {
        let is_behind = own_node < their_node || own_node == their_node && own_node > 0;
        follow(watcher, if is_behind { 0 } else { game.trail().last() }, game, numbers);
    } else if !watcher.is_within(numbers.keeps + numbers.speed.stride(), from) {
        follow(watcher, their_node, game, numbers);
    }
}

/// Returns to the path nodes and follows them. Returns true when it can get no nearer.
fn follow(watcher: &mut Actor, goal: usize, game: &GameContext, numbers: &Numbers) -> bool {
    let before = watcher.at();
    let node = game.trail().point(watcher.patrol_index());
    if !watcher.is_within(Studs::whole(3), node) {
        watcher.walk(node, numbers.speed, Mobility::OutsideSafeZones);
        return watcher.at() == before;
    }
    let is_there = watcher.follow_trail(goal, numbers.speed, |node| game.is_safe(node));
    // The way between two nodes can still clip a safe zone's edge.
    let is_barred = game.is_safe(watcher.at());
    if is_barred {
        watcher.move_to(before);
    }
    is_there || is_barred
}

/// Sends a Watcher after a player who provokes one: the nearest that the level placed, or else a new one.
pub struct SummonWatcher(Numbers);

#[derive(SystemData)]
pub struct SummonData<'a> {
    world: EnemyWorld<'a>,
    spawner: EnemySpawner<'a>,
    watchers: WriteStorage<'a, IsWatcher>,
    tracks: Tracks<'a>,
    lanterns: ReadStorage<'a, Lantern>,
}

/// Whether a player is in a chunk that wakes it, whatever their dread.
fn is_in_watcher_chunk(game: &GameContext, journey: &Journey, stance: Stance) -> bool {
    game.chunks()[journey.chunk].wakes_watcher && !stance.safe
}

/// Whether a new Watcher would spawn for a player.
fn would_spawn_watcher(game: &GameContext, prey: Prey, (journeys, dread): &Tracks) -> bool {
    let is_full_of_dread = game.level.plan().watcher && dread[prey.player].level == Ratio::ONE;
    is_full_of_dread || is_in_watcher_chunk(game, &journeys[prey.player], prey.stance)
}

/// Whether a Watcher may hunt a player. Being alone or long in the dark can fill dread even on the path.
fn provokes_watcher(game: &GameContext, player: Player, stance: Stance, (journeys, dread): &Tracks) -> bool {
    let has_full_dread = !stance.safe && dread[player].level == Ratio::ONE;
    !stance.on_path || has_full_dread || is_in_watcher_chunk(game, &journeys[player], stance)
}

impl<'a> Skippable<'a> for SummonData<'a> {
    type Check = (ReadExpect<'a, GameContext>, Read<'a, Party>, Tracks<'a>, ReadStorage<'a, Stance>);

    fn is_due((game, party, tracks, stances): Self::Check) -> bool {
        party.standing().any(|player| provokes_watcher(&game, player, stances[player], &tracks))
    }
}

impl<'a> System<'a> for SummonWatcher {
    type SystemData = IfDue<SummonData<'a>>;

    fn run(&mut self, IfDue(data): Self::SystemData) {
        let Some(mut data) = data else { return };
        let mut standing_players: Vec<Prey> = data.world.standing_players().filter(|prey| !prey.is_shielded).collect();
        if data.world.game.options.is_party {
            sort::by_key(&mut standing_players, |prey| Reverse(data.tracks.1[prey.player].exposed_for));
        }
        for prey in standing_players {
            if let Some(watcher) = data.watcher_for(prey, &self.0) {
                insert(&mut data.world.statuses.targets, watcher, TargetPlayer(prey.player.id));
            }
        }
    }
}

impl SummonData<'_> {
    fn watcher_for(&mut self, prey: Prey, numbers: &Numbers) -> Option<Entity> {
        let world = &self.world;
        let journey = &self.tracks.0[prey.player];
        let is_one_hunting = (&self.watchers, &world.statuses.targets).join().next().is_some();
        if !provokes_watcher(&world.game, prey.player, prey.stance, &self.tracks)
            || world.is_held(prey)
            || is_one_hunting
        {
            return None;
        }
        let placed = world.registry.awake.iter().map(|&(_, entity)| entity).filter(|&it| self.watchers.contains(it));
        let nearest =
            placed.min_by_key(|&it| world.statuses.positions.get(it).map(|at| at.0.distance_squared(prey.at)));
        if nearest.is_some() || !would_spawn_watcher(&world.game, prey, &self.tracks) {
            return nearest;
        }
        let is_lenient =
            world.game.options.watcher_starts_far_off && !is_in_watcher_chunk(&world.game, journey, prey.stance);
        let far_off = is_lenient.then(|| self.unseen_node(journey.node, numbers.far_off)).flatten();
        let node = far_off.or_else(|| self.unseen_node(journey.node, numbers.spawn_distance))?;
        let watcher = self.spawner.spawn_on_trail(&mut self.world, EnemyKind::Watcher, node);
        insert(&mut self.watchers, watcher, IsWatcher);
        Some(watcher)
    }

    /// An unlit path node at least `distance` from the player's. It prefers one behind them, and one on their side
    /// of any campfire, because the Watcher cannot pass a campfire.
    fn unseen_node(&self, from: usize, distance: Studs) -> Option<usize> {
        let game = &self.world.game;
        let trail = self.world.game.trail();
        let is_outside = |&node: &usize| !game.is_safe(trail.point(node));
        let will_do = |&node: &usize| {
            let is_far = (trail.along(node) - trail.along(from)).0.abs() >= distance.0;
            is_far && is_outside(&node) && self.lanterns.join().all(|lantern| !lantern.lights(trail.nodes()[node]))
        };
        let behind = (0..=from).rev();
        let ahead = from..=trail.last();
        let unbarred = behind.clone().take_while(is_outside).chain(ahead.clone().take_while(is_outside));
        unbarred.chain(behind).chain(ahead).find(will_do)
    }
}
