//! Wakes the enemies near a player, and lets the idle ones far away sleep.
//!
//! An idle enemy out of hearing does nothing even when awake, so sleep changes no game. It only
//! makes a tick cost the same in a level of any length.

use specs::{Join, ReadStorage, World, WorldExt};

use crate::grid::{Point, Studs};
use crate::protocol::NetworkId;
use crate::rules::EnemyState::{Idle, Spent};
use crate::server::components::{EnemyType, NeedsSync, ObservedBy, Position};
use crate::server::game::Game;
use crate::server::life::Lives;
use crate::server::player::Player;
use crate::server::roster::Roster;

/// More than a player can move within one tile, as this runs only when they reach another.
const MARGIN: Studs = Studs::whole(4);

pub fn run(world: &World) {
    let roster = &mut *world.write_resource::<Roster>();
    if !std::mem::take(&mut roster.must_wake) {
        return;
    }
    let range = world.read_resource::<Game>().tuning.waking_range() + MARGIN;
    let (players, positions): (ReadStorage<Player>, ReadStorage<Position>) = world.system_data();
    let eyes: Vec<Point> = (&players, &positions).join().map(|(_, position)| position.0).collect();
    lull(world, roster, |at| eyes.iter().all(|eye| !eye.is_within(range, at)));

    let mut awake = world.write_storage::<NeedsSync>();
    for &eye in &eyes {
        let columns = (eye.x - range.0, NetworkId(0))..=(eye.x + range.0, NetworkId(u32::MAX));
        let wakes = |&(_, id): &(i64, NetworkId)| {
            let near = roster
                .living
                .get(&id)
                .filter(|&&entity| positions.get(entity).is_some_and(|at| at.0.is_within(range, eye)));
            near.is_some_and(|&entity| awake.insert(entity, NeedsSync).is_ok())
        };
        roster.sleepers.extract_if(columns, wakes).for_each(drop);
    }
}

fn lull(world: &World, roster: &mut Roster, is_far: impl Fn(Point) -> bool) {
    let (entities, lives, mut awake) = (world.entities(), Lives::new(world), world.write_storage::<NeedsSync>());
    let (ids, kinds, observed): (ReadStorage<NetworkId>, ReadStorage<EnemyType>, ReadStorage<ObservedBy>) =
        world.system_data();
    let drowsy = (&entities, &awake, &ids, &kinds, &observed).join().filter_map(|(entity, _, &id, kind, observed)| {
        let life = lives.get(entity)?;
        let is_at_rest =
            matches!(life.state, Idle | Spent) && life.velocity == Point::ZERO && observed.lately.is_empty();
        (is_at_rest && !kind.0.looms() && is_far(life.at)).then_some((entity, life.at.x, id))
    });
    for (entity, x, id) in drowsy.collect::<Vec<_>>() {
        awake.remove(entity);
        roster.sleepers.insert((x, id));
    }
}
