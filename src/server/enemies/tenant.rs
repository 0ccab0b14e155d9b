//! The Tenant lives in a hollow log, bites whoever gets in, and flees from light.

use std::collections::BTreeSet;

use crate::grid::{Rect, Search};
use crate::rules::Ground;
use crate::server::prelude::*;

tags! { IsTenant }
components! { Lodging }

/// The log that it is in or is running to.
#[derive(Serialize, Deserialize)]
pub struct Lodging(Tile);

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

    fn stirs_within(&self) -> Option<Studs> {
        Some(self.0.range)
    }

    fn born(&self, tenant: &Newborn) {
        tenant.give(IsTenant);
        if let Some((_, placed)) = tenant.placed {
            tenant.give(Lodging(placed.enemy.at));
        }
    }

    fn kept(&self) -> Vec<Kept> {
        vec![Kept::component::<Lodging>("lodging")]
    }
}

#[derive(SystemData)]
pub struct Housing<'a> {
    lodgings: LazyWrite<'a, Lodging>,
    kinds: LazyRead<'a, EnemyType>,
}

impl<'a> System<'a> for Tenant {
    type SystemData = Turns<'a, IsTenant, Housing<'a>>;

    fn run(&mut self, tenants: Self::SystemData) {
        tenants.each(|tenant, woods, housing| act(tenant, woods, housing, &self.0));
    }
}

fn act(tenant: &mut Actor, woods: &mut Woods, housing: &mut Housing, numbers: &Numbers) {
    let at = tenant.at();
    let guest = woods.prey().find(|prey| prey.stance.hiding && prey.at.tile() == at.tile());
    let is_dazzled = woods.anyone_within(numbers.range, at) && woods.is_lit_within(numbers.dazzle_reach, at);
    if is_dazzled {
        tenant.ready_in(numbers.forgets);
    }
    match (tenant.state(), guest) {
        (Idle | Waking, Some(_)) => tenant.enter(Biting),
        (Idle, None) if is_dazzled => tenant.enter(Waking),
        (Waking, None) if !is_dazzled && tenant.is_ready() => tenant.enter(Idle),
        (Waking, None) if !is_dazzled => tenant.pause(),
        (Waking, None) if tenant.has_waited(numbers.dazzle) => bolt(tenant, woods, housing, numbers),
        (Biting, None) => tenant.enter(Idle),
        (Biting, Some(guest)) if woods.is_held(guest) => tenant.pause(),
        (Biting, Some(guest)) if tenant.has_waited(numbers.snarl + woods.lag(guest)) => {
            woods.hurt(guest, EnemyKind::Tenant, numbers.damage);
            bolt(tenant, woods, housing, numbers);
        }
        (Fleeing, _) => flee(tenant, woods, housing, numbers),
        _ => {}
    }
}

/// Flees to the nearest empty log that is out of dazzling range of every player.
fn bolt(tenant: &mut Actor, woods: &Woods, housing: &mut Housing, numbers: &Numbers) {
    let (terrain, here) = (woods.game.terrain(), tenant.at().tile());
    let taken: BTreeSet<Tile> = housing.lodgings.join().map(|lodging| lodging.0).collect();
    let is_to_let = |tile: Tile| {
        terrain.ground(tile) == Ground::Log
            && !taken.contains(&tile)
            && !woods.game.is_safe(tile.centre())
            && !woods.anyone_within(numbers.dazzle_reach, tile.centre())
    };
    let mut search = Search::new(Rect::around(here, numbers.range.tiles().min(32)), here);
    match search.find(|from, to| terrain.step(from, to), is_to_let) {
        Some(log) => give(&mut housing.lodgings, tenant.entity, Lodging(log)),
        None => drop(housing.lodgings.remove(tenant.entity)),
    }
    tenant.enter(Fleeing);
}

fn flee(tenant: &mut Actor, woods: &mut Woods, housing: &mut Housing, numbers: &Numbers) {
    let Some(log) = housing.lodgings.get(tenant.entity).map(|lodging| lodging.0.centre()) else {
        return run_off(tenant, woods, numbers);
    };
    let is_howl = || {
        let mut kinds = woods.roster.awake.iter().filter_map(|&(_, entity)| housing.kinds.get(entity));
        kinds.any(|kind| kind.0 == EnemyKind::PathMonster)
    };
    if !tenant.is_within(numbers.doorstep, log) {
        tenant.walk(log, numbers.speed, Gait::Anywhere);
    } else if is_howl() {
        // Wait outside during a howl, so that a log that a player saw empty stays safe.
    } else if woods.anyone_within(numbers.doorstep, log) {
        bolt(tenant, woods, housing, numbers);
    } else if tenant.at() == log {
        tenant.enter(Idle);
    } else {
        tenant.walk(log, numbers.speed, Gait::Anywhere);
    }
}

/// With no log to go to, it runs away and despawns.
fn run_off(tenant: &mut Actor, woods: &mut Woods, numbers: &Numbers) {
    let at = tenant.at();
    if tenant.has_waited(numbers.vanishes) {
        tenant.despawn(woods);
    } else if let Some(feared) = woods.everyone().min_by_key(|prey| prey.at.distance_squared(at)) {
        let away = if feared.at == at { Point { x: 1, y: 0 } } else { at - feared.at };
        tenant.walk(at + away.with_length(numbers.dazzle_reach), numbers.speed, Gait::Anywhere);
    }
}
