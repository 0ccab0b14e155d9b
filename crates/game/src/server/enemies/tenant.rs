//! The Tenant lives in a hollow log, bites whoever gets in, and flees from light.

use std::collections::BTreeMap;

use woodlands_core::common::Ground;
use woodlands_core::grid::{PathSearch, Rect};

use crate::server::prelude::*;

tags! { IsTenant }
components! { HomeLog }

/// The log that it is in or is running to.
#[derive(Clone, Debug, PartialEq)]
pub struct HomeLog(pub Tile);

#[derive(Clone, Deserialize)]
struct Numbers {
    dazzle_reach: Studs,
    dazzle: Ticks,
    forgets: Ticks,
    snarl: Ticks,
    damage: u16,
    speed: Speed,
    range: Studs,
    doorstep: Studs,
    vanishes: Ticks,
}

#[derive(Clone)]
pub struct Tenant(Numbers);

impl Species for Tenant {
    fn new(tuning: &Tuning) -> Self {
        Self(tuning.section("tenant"))
    }

    fn active_within(&self) -> Option<Studs> {
        Some(self.0.range)
    }

    fn init(&self, tenant: &NewEnemy) {
        tenant.insert(IsTenant);
        if let Some((_, placed)) = tenant.placed {
            tenant.insert(HomeLog(placed.enemy.at));
        }
    }
}

#[derive(SystemData)]
pub struct TenantData<'a> {
    home_logs: LazyWrite<'a, HomeLog>,
    kinds: LazyRead<'a, EnemyType>,
}

/// What all the Tenants need to know in one tick. The first that needs a part works it out.
#[derive(Default)]
struct Shared {
    /// How many call each log their home.
    lodgers: Option<BTreeMap<Tile, usize>>,
    is_howl: Option<bool>,
}

impl<'a> System<'a> for Tenant {
    type SystemData = Turns<'a, IsTenant, TenantData<'a>>;

    fn run(&mut self, tenants: Self::SystemData) {
        let mut shared = Shared::default();
        tenants.each(|tenant, world, data| act(tenant, world, data, &mut shared, &self.0));
    }
}

fn act(tenant: &mut Actor, world: &mut EnemyWorld, data: &mut TenantData, shared: &mut Shared, numbers: &Numbers) {
    let at = tenant.at();
    let guest = world.prey().find(|prey| prey.stance.hiding && prey.at.tile() == at.tile());
    let is_dazzled = world.anyone_within(numbers.range, at) && world.is_lit_within(numbers.dazzle_reach, at);
    if is_dazzled {
        tenant.ready_in(numbers.forgets);
    }
    match (tenant.state(), guest) {
        (Idle | Waking, Some(_)) => tenant.enter(Biting),
        (Idle, None) if is_dazzled => tenant.enter(Waking),
        (Waking, None) if !is_dazzled && tenant.is_ready() => tenant.enter(Idle),
        (Waking, None) if !is_dazzled => tenant.pause(),
        (Waking, None) if tenant.has_waited(numbers.dazzle) => bolt(tenant, world, data, shared, numbers),
        (Biting, None) => tenant.enter(Idle),
        (Biting, Some(guest)) if world.is_held(guest) => tenant.pause(),
        (Biting, Some(guest)) if tenant.has_waited(numbers.snarl + world.lag(guest)) => {
            world.hurt(guest, EnemyKind::Tenant, numbers.damage);
            bolt(tenant, world, data, shared, numbers);
        }
        (Fleeing, _) => flee(tenant, world, data, shared, numbers),
        _ => {}
    }
}

/// Flees to the nearest empty log that is out of dazzling range of every player.
fn bolt(tenant: &mut Actor, world: &EnemyWorld, data: &mut TenantData, shared: &mut Shared, numbers: &Numbers) {
    let terrain = world.game.terrain();
    let here = tenant.at().tile();
    let lodgers = shared.lodgers.get_or_insert_with(|| {
        let mut lodgers = BTreeMap::new();
        for &HomeLog(log) in data.home_logs.join() {
            *lodgers.entry(log).or_default() += 1;
        }
        lodgers
    });
    let is_vacant = |tile: Tile| {
        terrain.ground(tile) == Ground::Log
            && lodgers.get(&tile).is_none_or(|&count| count == 0)
            && !world.game.is_safe(tile.centre())
            && !world.anyone_within(numbers.dazzle_reach, tile.centre())
    };
    let mut search = PathSearch::new(Rect::around(here, numbers.range.tiles().min(32)), here);
    let vacant = search.find(|from, to| terrain.step(from, to), is_vacant);
    if let Some(HomeLog(left)) = data.home_logs.remove(tenant.entity) {
        lodgers.entry(left).and_modify(|count| *count -= 1);
    }
    if let Some(log) = vacant {
        insert(&mut data.home_logs, tenant.entity, HomeLog(log));
        lodgers.insert(log, 1);
    }
    tenant.enter(Fleeing);
}

fn flee(tenant: &mut Actor, world: &mut EnemyWorld, data: &mut TenantData, shared: &mut Shared, numbers: &Numbers) {
    let Some(log) = data.home_logs.get(tenant.entity).map(|home_log| home_log.0.centre()) else {
        return run_off(tenant, world, numbers);
    };
    let is_howl = || {
        let kinds = world.registry.awake.iter().filter_map(|&(_, entity)| data.kinds.get(entity));
        common::is_howl(kinds.map(|kind| kind.0))
    };
    if !tenant.is_within(numbers.doorstep, log) {
        tenant.walk(log, numbers.speed, Mobility::Anywhere);
    } else if *shared.is_howl.get_or_insert_with(is_howl) {
        // Wait outside during a howl, so that a log that a player saw empty stays safe.
    } else if world.anyone_within(numbers.doorstep, log) {
        bolt(tenant, world, data, shared, numbers);
    } else if tenant.at() == log {
        tenant.enter(Idle);
    } else {
        tenant.walk(log, numbers.speed, Mobility::Anywhere);
    }
}

/// With no log to go to, it runs away and despawns.
fn run_off(tenant: &mut Actor, world: &mut EnemyWorld, numbers: &Numbers) {
    let at = tenant.at();
    if tenant.has_waited(numbers.vanishes) {
        tenant.despawn(world);
    } else if let Some(feared) = world.standing_players().min_by_key(|prey| prey.at.distance_squared(at)) {
        let away = if feared.at == at { Point { x: 1, y: 0 } } else { at - feared.at };
        tenant.walk(at + away.with_length(numbers.dazzle_reach), numbers.speed, Mobility::Anywhere);
    }
}
