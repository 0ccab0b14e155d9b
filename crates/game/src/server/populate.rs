//! Adds players, enemies and items to the world, between ticks.

use std::sync::Arc;

use specs::prelude::*;
use woodlands_core::common::{Body, Breath, DropPool, EnemyKind, GroundItems, Lantern, Stats};
use woodlands_core::grid::{Point, Ratio, Studs, Ticks};
use woodlands_core::level::Placement;
use woodlands_core::parse::printable_lines;

use super::components::*;
use super::legs_for_clients;
use super::resources::{
    EntityRegistry, GameContext, LegFirstId, LootTable, MemberState, PETAL_HUES, Party, Player, PlayerEntry, Variants,
};
use super::snapshot::SavedPlayer;
use super::species::{AllSpecies, NewEnemy};
use super::starting_conditions::Setup;
use super::system_data::{EnemySpawner, EnemyWorld, PartyAccess};
use crate::protocol::{LegInfo, PlayerId, Scenario};

/// Fills an empty world with the players and all that the first leg places.
pub fn build_world(world: &mut World, setup: &Setup) -> Scenario {
    let Setup { level, tuning, .. } = setup;
    let options = setup.options();
    let mut game = GameContext {
        now: Ticks(0),
        seed: setup.seed,
        tuning: Arc::clone(tuning),
        holds: HoldNumbers::new(tuning),
        variants: Variants::new(&level.plan().variants, tuning),
        loot_table: LootTable::new(level, tuning, setup.seed, options),
        level: level.clone(),
        options,
        leg: 0,
        distance_of_past_legs: Studs(0),
        gated: None,
        escaping: Vec::new(),
        is_ending_secret: false,
    };
    let count = game.level.layouts().len();
    let describe = |leg| {
        game.leg = leg;
        legs_for_clients::describe(&game)
    };
    // The first leg comes last, so that the game is left on it.
    let mut legs: Vec<_> = (0..count).rev().map(describe).collect();
    legs.reverse();
    let palette = palette(&game);
    let variants = game.variants.known.clone();
    world.insert(game);
    for _ in 0..setup.players {
        add_player(world, legs[0].start);
    }
    place_leg_contents(world, &legs[0]);
    Scenario {
        legs,
        tuning: Arc::clone(tuning),
        palette,
        has_watcher: level.has_watcher(),
        together: setup.together,
        oil: level.plan().oil,
        variants,
        rivals: setup.rivals.clone(),
        intro: printable_lines(&level.plan().intro),
        outro: printable_lines(&level.plan().outro),
    }
}

/// Places the items and enemies of the leg that the game is on.
pub fn place_leg_contents(world: &mut World, leg_info: &LegInfo) {
    world.insert(GroundItems::default());
    world.fetch_mut::<GroundItems>().set_initial(&leg_info.items);
    let first = world.fetch::<EntityRegistry>().next_id;
    world.insert(LegFirstId(first));
    let level = world.fetch::<GameContext>().level.clone();
    let leg = world.fetch::<GameContext>().leg;
    for (index, placed) in level.layouts()[leg].enemies.iter().enumerate() {
        add_enemy(world, placed.enemy.kind, placed.enemy.at.centre(), Some((index, placed)));
    }
    world.maintain();
}

/// Petal hues from violet through red to yellow. They avoid the ground's green and a companion's blue.
fn palette(game: &GameContext) -> Vec<u16> {
    let mut dice = game.dice("palette", 0);
    (0..PETAL_HUES).map(|band| ((255 + 32 * band + dice.below(32)) % 360) as u16).collect()
}

pub fn add_player(world: &mut World, at: Point) -> Player {
    let id = PlayerId(world.fetch_mut::<EntityRegistry>().take_id().0);
    let stats = Stats::new(&world.fetch::<GameContext>().tuning, []);
    let body = Body { at, breath: Breath { left: Ratio::ONE, is_winded: false }, ..Body::default() };
    let player = create_player(world, SavedPlayer { id, body, stats, health: stats.health, ..SavedPlayer::default() });
    let game = world.fetch::<GameContext>();
    world.write_storage::<Flame>()[player] = Flame::new(game.level.plan().oil, game.now, &stats);
    if game.tuning.gear.iter().any(|it| game.runs_rules_of(it))
        || game.tuning.content.boons_in_pool(DropPool::Given).count() > 0
    {
        insert(&mut world.write_storage(), player.entity, RuleState::default());
    }
    player
}

/// Places a newcomer in a running party game. If all members are away, they start where one of them was.
pub fn catch_up(world: &World, newcomer: Player) {
    let mut members = world.system_data::<PartyAccess>();
    let left_off = members.party.all().find(|&it| members.party.member_state(it).state.is_in_woods());
    members.teleport(newcomer, members.at(left_off.unwrap_or(newcomer)));
    members.place_near_friend(newcomer);
}

/// Creates a player's entity and adds it to the party.
pub fn create_player(world: &mut World, saved: SavedPlayer) -> Player {
    let Body { at, gaze, intent, breath, leap } = saved.body;
    let entity = (world.create_entity())
        .with(Position(at))
        .with(Velocity(Point::ZERO))
        .with(Gaze(gaze))
        .with(intent)
        .with(breath)
        .with(leap)
        .with(saved.stance)
        .with(saved.stats)
        .with(Lantern::default())
        .with(ReportedSeen(saved.reported))
        .with(Health(saved.health))
        .with(Wounds(Vec::new()))
        .with(saved.dread)
        .with(saved.held)
        .maybe_with(saved.rescue)
        .with(Pockets(saved.pockets))
        .with(saved.modifiers)
        .with(saved.journey)
        .with(saved.sent)
        .build();
    let player = Player { id: saved.id, entity };
    world.fetch_mut::<Party>().0.push(PlayerEntry {
        player,
        ending: saved.ending,
        member_state: MemberState::default(),
    });
    saved.player_state.restore(world, entity);
    saved.party_state.restore(world, player);
    saved.creature_state.restore(world, entity);
    player
}

/// Adds an enemy. One that the level placed stays in its chunk, and any other may roam the whole level.
pub fn add_enemy(world: &World, kind: EnemyKind, at: Point, placed: Option<(usize, &Placement)>) -> Entity {
    let game = &*world.fetch::<GameContext>();
    let chunk = placed.map_or(game.terrain().bounds(), |(_, it)| game.layout().map.regions[it.chunk].bounds);
    let (id, entity) =
        world.system_data::<EnemySpawner>().spawn_enemy(&mut world.system_data::<EnemyWorld>(), kind, at, chunk);
    let new_enemy = NewEnemy { world, game, id, entity, placed };
    if let Some(stops) = placed.map(|(_, placed)| &placed.enemy.patrol).filter(|stops| !stops.is_empty()) {
        new_enemy.insert(PatrolNodes::Round(stops.iter().map(|stop| stop.centre()).collect()));
    }
    let variant = placed.and_then(|(_, placed)| game.level.plan().variant_index(placed.enemy.variant.as_ref()?));
    world.fetch_mut::<EntityRegistry>().variants.extend(variant.map(|variant| (id, variant)));
    world.fetch::<AllSpecies>().of(kind, variant).init(&new_enemy);
    entity
}
