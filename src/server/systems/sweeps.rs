//! Sends a `PathMonster` down the trail when one of the level's sweeps is due.

use serde::{Deserialize, Serialize};
use specs::{Component, Join, World, WorldExt};

use crate::grid::{Speed, Studs, Ticks, Tile};
use crate::level::{Side, Sweep};
use crate::rules::EnemyState::{Arming, Chasing, Idle};
use crate::rules::{EnemyKind, Ground, way_to_refuge};
use crate::server::components::{
    IsFlowerTrap, IsHostile, IsPathMonster, IsRootSnare, IsStalker, NeedsSync, PatrolIndex, PatrolNodes,
};
use crate::server::game::Game;
use crate::server::life::{Life, Lives};
use crate::server::spawn::{give, spawn_enemy};
use crate::server::woods::{Prey, Woods};

/// How often a sweep that waits for a fair moment looks for one.
const LOOK_EVERY: Ticks = Ticks(6);

/// The sweeps whose clocks are running.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Sweeps {
    /// The chunks that a player has been in, in order of their index.
    entered: Vec<usize>,
    /// When each is due, and its index in the level.
    waiting: Vec<(Ticks, usize)>,
}

impl Sweeps {
    /// Starts the clocks of the sweeps that wait for this chunk, or for the start.
    pub fn enter(&mut self, game: &Game, chunk: usize) {
        let Err(place) = self.entered.binary_search(&chunk) else { return };
        let is_start = self.entered.is_empty();
        self.entered.insert(place, chunk);
        let started = game
            .level
            .plan()
            .sweeps
            .iter()
            .enumerate()
            .filter(|(_, sweep)| sweep.chunk.map_or(is_start, |own| own == chunk));
        self.waiting.extend(started.map(|(index, sweep)| (game.now + Ticks::from_f64(sweep.after), index)));
    }
}

pub fn run(world: &World) {
    let game = world.read_resource::<Game>();
    let is_over = |sweep: &Sweep| (!sweep.fair || game.now.is_every(LOOK_EVERY)) && send(world, &game, sweep);
    let still_waits = |&(due, index): &(Ticks, usize)| {
        game.now < due || game.level.plan().sweeps.get(index).is_some_and(|sweep| !is_over(sweep))
    };
    world.write_resource::<Sweeps>().waiting.retain(still_waits);
}

/// Spawns the monster, unless the sweep is to wait for a fairer moment.
fn send(world: &World, game: &Game, sweep: &Sweep) -> bool {
    let woods = Woods::new(world, game);
    let nodes = woods.everyone().map(|prey| woods.player(prey).journey.node);
    let Some(outermost) = (if sweep.from == Side::Behind { nodes.min() } else { nodes.max() }) else { return true };
    let start = game.level.layout().node_beyond(outermost, sweep.from, game.tuning.monster.chunks.into());
    if sweep.fair && !is_fair(&woods, start) {
        return false;
    }
    drop(woods);
    let monster = spawn_enemy(world, EnemyKind::PathMonster, game.trail().point(start), game.terrain().bounds());
    give(world, monster, PatrolNodes::TrailTo(if sweep.from == Side::Behind { game.trail().last() } else { 0 }));
    give(world, monster, PatrolIndex(start));
    true
}

fn is_fair(woods: &Woods, start: usize) -> bool {
    let is_free =
        |prey: Prey| !prey.stance.safe && !woods.player(prey).is_held() && woods.player(prey).rescue.is_none();
    let is_quiet = woods.world.read_storage::<IsPathMonster>().is_empty();
    is_quiet && woods.everyone().all(|prey| is_free(prey) && can_hide_in_time(woods, prey, start))
}

fn can_hide_in_time(woods: &Woods, prey: Prey, start: usize) -> bool {
    let (terrain, trail, tuning) = (woods.game.terrain(), woods.game.trail(), woods.tuning.monster);
    let Some(way) = way_to_refuge(terrain, prey.at.tile()) else { return false };
    let length = way
        .windows(2)
        .map(|step| step[0].centre().distance(step[1].centre()))
        .fold(Studs::TILE, |sum, step| sum + step);
    // As if they walked all of it backwards, with an eye on a flower.
    let traits = &woods.player(prey).traits;
    let walk: Speed = traits.walk * traits.backwards;
    let runs = |tile: &Tile| Studs((trail.along(trail.nearest(*tile)) - trail.along(start)).0.abs()) - tuning.reach;
    let arrival = tuning.howl + tuning.speed.time_for(way.iter().map(runs).min().unwrap_or_default().max(Studs(0)));
    let snares = hostile::<IsRootSnare>(woods.world);
    let is_by_the_way = |it: &Life, reach: Studs| way.iter().any(|tile| tile.centre().is_within(reach, it.at));
    let is_snared =
        snares.iter().any(|it| it.state == Idle && is_by_the_way(it, woods.tuning.snare.trigger + Studs::whole(1)));
    // One gaze cannot be sure to hold two flowers, nor to hold one and spare a Stalker. A flower
    // that lunges drags its catch out of the log.
    let will_come = |it: &&Life| matches!(it.state, Arming | Chasing) || is_by_the_way(it, woods.tuning.flower.wake);
    let flowers = hostile::<IsFlowerTrap>(woods.world).iter().filter(will_come).count();
    let is_stalked = hostile::<IsStalker>(woods.world).iter().any(|it| is_by_the_way(it, woods.tuning.stalker.reach));
    let is_beset = flowers + usize::from(is_stalked) > 1;
    way.last().is_some_and(|&end| terrain.ground(end) == Ground::Log)
        && walk.time_for(length) + tuning.time_to_spare <= arrival
        && !is_snared
        && !is_beset
}

/// The hostile enemies with `Tag` that are awake.
fn hostile<Tag: Component>(world: &World) -> Vec<Life> {
    let (tags, hostile, awake) =
        (world.read_storage::<Tag>(), world.read_storage::<IsHostile>(), world.read_storage::<NeedsSync>());
    let (entities, lives) = (world.entities(), Lives::new(world));
    (&entities, tags.mask(), &hostile, &awake).join().filter_map(|(entity, ..)| lives.get(entity)).collect()
}
