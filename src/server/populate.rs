//! Adds players, enemies and items to the world, between ticks.

use std::sync::Arc;

use specs::prelude::*;

use super::access::{Fellows, Nursery, Woods};
use super::charts;
use super::components::*;
use super::own_state::Kept;
use super::resources::{Chances, Fate, FirstOfLeg, GameContext, Member, PETAL_HUES, Party, Player, Roster};
use super::setup::Setup;
use super::snapshot::SavedPlayer;
use super::species::{AllSpecies, Newborn};
use crate::grid::{Point, Ratio, Studs, Ticks};
use crate::level::Placement;
use crate::protocol::{Chart, PlayerId, Scenario};
use crate::rules::{Body, Breath, EnemyKind, GroundItems, Knacks, Lantern, Provenance, Traits};

/// Fills an empty world with the players and all that the first leg places.
pub fn start(world: &mut World, Setup { level, seed, tuning, players, together, .. }: &Setup) -> Scenario {
    let (now, seed, together, holds) = (Ticks(0), *seed, *together, HoldNumbers::new(tuning));
    let (tuning, level, has_watcher) = (Arc::clone(tuning), level.clone(), level.has_watcher());
    let (chances, oil) = (Chances::new(&level, &tuning, seed), level.plan().oil);
    let mut game = GameContext {
        now,
        seed,
        tuning: Arc::clone(&tuning),
        holds,
        chances,
        level,
        together,
        leg: 0,
        behind: Studs(0),
    };
    let count = game.level.layouts().len();
    let chart_of = |leg| {
        game.leg = leg;
        charts::chart(&game)
    };
    // The first leg comes last, so that the game is left on it.
    let mut legs: Vec<_> = (0..count).rev().map(chart_of).collect();
    legs.reverse();
    let palette = palette(&game);
    world.insert(game);
    for _ in 0..*players {
        add_player(world, legs[0].start);
    }
    furnish(world, &legs[0]);
    Scenario { legs, tuning, palette, has_watcher, together, oil }
}

/// Places the items and enemies of the leg that the game is on.
pub fn furnish(world: &mut World, chart: &Chart) {
    world.insert(GroundItems::default());
    world.fetch_mut::<GroundItems>().scatter(&chart.items);
    let first = world.fetch::<Roster>().next_id;
    world.insert(FirstOfLeg(first));
    let (level, leg) = (world.fetch::<GameContext>().level.clone(), world.fetch::<GameContext>().leg);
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
    let id = PlayerId(world.fetch_mut::<Roster>().take_id().0);
    let traits = Traits::new(&world.fetch::<GameContext>().tuning, []);
    let body = Body { at, breath: Breath { left: Ratio::ONE, is_winded: false }, ..Body::default() };
    let player = seat(world, SavedPlayer { id, body, traits, health: traits.health, ..SavedPlayer::default() });
    let (game, knacks) = (world.fetch::<GameContext>(), world.read_storage::<Knacks>());
    world.write_storage::<Flame>()[player] = Flame::new(game.level.plan().oil, game.now, &knacks[player]);
    if game.tuning.gear.iter().any(|it| game.heeds_rules_of(it))
        || game.tuning.boons_found(Provenance::Given).count() > 0
    {
        give(&mut world.write_storage(), player.entity, Sway::default());
    }
    player
}

/// Places a newcomer in a running party game. If all members are away, they start where one of them was.
pub fn catch_up(world: &World, newcomer: Player) {
    let mut fellows = world.system_data::<Fellows>();
    let left_off = fellows.party.all().find(|&it| fellows.party.fate(it).state.is_in_woods());
    fellows.put(newcomer, fellows.at(left_off.unwrap_or(newcomer)));
    fellows.bring_in(newcomer);
}

/// Creates a player's entity and adds it to the party.
pub fn seat(world: &mut World, saved: SavedPlayer) -> Player {
    let Body { at, gaze, intent, breath, leap } = saved.body;
    let tuning = Arc::clone(&world.fetch::<GameContext>().tuning);
    let knacks = Knacks::new(&tuning, saved.charms.perks(&tuning));
    let entity = (world.create_entity())
        .with(Position(at))
        .with(Velocity(Point::ZERO))
        .with(Gaze(gaze))
        .with(intent)
        .with(breath)
        .with(leap)
        .with(saved.stance)
        .with(saved.traits)
        .with(knacks)
        .with(Lantern::default())
        .with(Flame::default())
        .with(Stall::default())
        .with(SentOfLights::default())
        .with(ReportedSeen(saved.reported))
        .with(Health(saved.health))
        .with(Wounds(Vec::new()))
        .with(saved.dread)
        .with(saved.held)
        .maybe_with(saved.rescue)
        .with(Pockets(saved.pockets))
        .with(saved.charms)
        .with(saved.journey)
        .with(saved.sent)
        .build();
    let player = Player { id: saved.id, entity };
    world.fetch_mut::<Party>().0.push(Member { player, ending: saved.ending, fate: Fate::default() });
    for kept in Kept::of_a_fellow(world) {
        (kept.restore)(world, Some(entity), None);
    }
    player
}

/// Adds an enemy. One that the level placed stays in its chunk, and any other may roam the whole level.
pub fn add_enemy(world: &World, kind: EnemyKind, at: Point, placed: Option<(usize, &Placement)>) -> Entity {
    let game = &*world.fetch::<GameContext>();
    let chunk = placed.map_or(game.terrain().bounds(), |(_, it)| game.layout().map.regions[it.chunk].bounds);
    let (id, entity) = world.system_data::<Nursery>().spawn_enemy(&mut world.system_data::<Woods>(), kind, at, chunk);
    let newborn = Newborn { world, game, id, entity, placed };
    if let Some(stops) = placed.map(|(_, placed)| &placed.enemy.patrol).filter(|stops| !stops.is_empty()) {
        newborn.give(PatrolNodes::Round(stops.iter().map(|stop| stop.centre()).collect()));
    }
    world.fetch::<AllSpecies>().of(kind).born(&newborn);
    entity
}
