//! Items and boons: finding, using and choosing them. Other systems call these.

use specs::{Component, Join, World, WorldExt};

use crate::grid::{Point, Ratio, Studs, Ticks, Tile};
use crate::protocol::SyncEvent;
use crate::rules::{BoonId, Charm, Effect, EnemyState, GroundItems, ItemId};
use crate::server::components::{IsFlowerTrap, IsHostile, IsRootSnare, NeedsStateBroadcast, NeedsSync};
use crate::server::game::Game;
use crate::server::life::{Life, Lives};
use crate::server::player::Player;
use crate::server::spawn::give;

/// The items on the ground, and the changes that clients have yet to hear of.
#[derive(Default)]
pub struct Pickings {
    pub litter: GroundItems,
    pub news: Vec<SyncEvent>,
}

impl Pickings {
    pub fn set(&mut self, tile: Tile, item: Option<ItemId>) {
        self.litter.set(tile, item);
        self.news.push(SyncEvent::ItemLies { tile, item });
    }
}

/// Pockets what lies on or beside the player's tile, while there is room.
pub fn pick_up(world: &World, player: &mut Player, at: Point) {
    let mut pickings = world.write_resource::<Pickings>();
    for (tile, item) in pickings.litter.near(at.tile(), 1).collect::<Vec<_>>() {
        if player.pocket(item) {
            pickings.set(tile, None);
        }
    }
}

/// With full pockets, leaves the first item for one within reach. The new one goes last, so that
/// swapping again offers each in turn.
pub fn swap_item(world: &World, player: &mut Player, at: Point) {
    let mut pickings = world.write_resource::<Pickings>();
    let Some((tile, item)) = pickings.litter.near(at.tile(), 1).next() else { return };
    let mut left = None;
    if player.pockets.iter().all(Option::is_some) {
        left = player.pockets[0].take();
        player.pockets.rotate_left(1);
    }
    player.pocket(item);
    pickings.set(tile, left);
}

pub fn use_item(world: &World, game: &Game, player: &mut Player, at: Point, slot: usize) {
    if player.control.is_some() {
        return;
    }
    let Some(item) = player.pockets.get_mut(slot).and_then(Option::take) else { return };
    let charm = game.tuning.item(item);
    player.tell(SyncEvent::ItemUsed { item });
    if !charm.perks.is_empty() {
        player.charms.retain(|&(held, _)| held != item);
        player.charms.push((item, game.now + charm.lasts));
    }
    invoke(world, game, player, at, charm);
    pick_up(world, player, at);
}

pub fn wear_off(game: &Game, player: &mut Player) {
    if player.charms.iter().any(|&(_, until)| game.now >= until) {
        player.charms.retain(|&(_, until)| game.now < until);
        player.review_traits(&game.tuning);
    }
}

/// Some of the boons that the player does not have yet.
pub fn boons_on_offer(game: &Game, player: &Player) -> Vec<BoonId> {
    let mut boons: Vec<_> =
        (0..game.tuning.boons.len()).map(BoonId).filter(|boon| !player.boons.contains(boon)).collect();
    game.dice("boons", player.journey.campfires.len() as u64).shuffle(&mut boons);
    boons.truncate(game.tuning.campfire.boons.into());
    boons
}

pub fn choose_boon(world: &World, game: &Game, player: &mut Player, at: Point, index: usize) {
    let Some(&boon) = player.offer.get(index) else { return };
    player.offer.clear();
    player.boons.push(boon);
    player.tell(SyncEvent::BoonTaken { boon });
    invoke(world, game, player, at, game.tuning.boon(boon));
}

fn invoke(world: &World, game: &Game, player: &mut Player, at: Point, charm: &Charm) {
    if !charm.perks.is_empty() {
        player.review_traits(&game.tuning);
    }
    for &effect in &charm.now {
        match effect {
            Effect::Heal(health) => drop(player.heal(health)),
            Effect::Calm => player.dread = Ratio::ZERO,
            Effect::Refresh => player.breath = Ratio::ONE,
            Effect::Forage => forage(game, player),
            Effect::Cut(radius) => {
                player.free_from_snare();
                player.free_from_drag(game.now + game.tuning.flower.grace);
                subdue::<IsRootSnare>(world, game, at, radius, |state| {
                    (state == EnemyState::Idle).then_some((EnemyState::Spent, Ticks(0)))
                });
            }
            Effect::Wilt(radius, time) => {
                let is_woken =
                    |state| matches!(state, EnemyState::Arming | EnemyState::Chasing | EnemyState::Attacking);
                player.free_from_drag(game.now + game.tuning.flower.grace);
                subdue::<IsFlowerTrap>(world, game, at, radius, |state| {
                    is_woken(state).then_some((EnemyState::Cooldown, time))
                });
            }
        }
    }
}

fn forage(game: &Game, player: &mut Player) {
    let found = (0..player.pockets.len() as u64)
        .filter_map(|slot| game.random_item("forage", u64::from(game.now.0) * 4 + slot));
    for item in found.collect::<Vec<_>>() {
        player.pocket(item);
    }
}

/// Gives the hostile enemies with `Tag` near a point the state and the rest that `fate` picks.
fn subdue<Tag: Component>(
    world: &World,
    game: &Game,
    at: Point,
    radius: Studs,
    fate: impl Fn(EnemyState) -> Option<(EnemyState, Ticks)>,
) {
    let subdued: Vec<_> = {
        let (tags, hostile, awake) =
            (world.read_storage::<Tag>(), world.read_storage::<IsHostile>(), world.read_storage::<NeedsSync>());
        let (entities, lives) = (world.entities(), Lives::new(world));
        let near = (&entities, tags.mask(), &hostile, &awake).join().filter_map(|(entity, ..)| {
            let life = lives.get(entity).filter(|life| life.at.is_within(radius, at))?;
            let (state, rest) = fate(life.state)?;
            Some((entity, Life { state, since: game.now, cooldown_until: game.now + rest, ..life }))
        });
        near.collect()
    };
    for (entity, life) in subdued {
        life.store(world, entity);
        give(world, entity, NeedsStateBroadcast);
    }
}
