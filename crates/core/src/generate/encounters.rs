//! Chooses what a chunk holds: a set piece, and encounters along its trail.

use super::chunk_builder::ChunkBuilder;
use super::chunk_tiles::HEIGHT;
use super::density::Density;
use super::leg_graph::LegOutline;
use super::placement::{self, ENCOUNTER_GAP};
use super::set_piece::PieceTile;
use super::tables::{ENCOUNTERS, EncounterGround, EncounterTemplate, TABLES, TRAIL_PIECES};
use super::tile_content::TileContent::{Bare, Enemy, Knot};
use crate::common::Ground::{Grass, TallGrass, Trail};
use crate::common::{Content, EnemyKind, PieceGroup, Property, SetPiece};
use crate::grid::{Dice, Rect, Studs, Tile};
use crate::sort;

/// How many times likelier a set piece for any region is than one for certain regions.
const ANY_REGION_WEIGHT: u32 = 3;
/// An encounter's weight is multiplied by this, and divided among those of its kinds that the chunk already has.
const FRESH_WEIGHT: u32 = 12;
/// The radius of the ground round an encounter, in tiles.
const GROUND_RADIUS: i32 = 6;

/// Picks a set piece that this night has not used, and that has only `allowed` creatures in it. It may have to be
/// one for two players, or one with two kinds of danger.
pub fn choose_set_piece(
    leg: &LegOutline,
    allowed: &[EnemyKind],
    (for_two, needs_pair): (bool, bool),
    used: &mut Vec<&'static str>,
    dice: &mut Dice,
) -> Option<&'static SetPiece> {
    let weigh = |&(piece, group, ref kinds): &(&'static SetPiece, PieceGroup, Vec<EnemyKind>)| {
        let name = piece.name.as_str();
        let suits = piece.for_two == for_two && (piece.looks.is_empty() || piece.looks.contains(&leg.region.look));
        let fits = kinds.iter().all(|kind| allowed.contains(kind)) && (allowed.len() > 1 || !kinds.is_empty());
        let fits = fits && (is_a_pair(kinds) || !needs_pair);
        let weight = if group == PieceGroup::AnyRegion { ANY_REGION_WEIGHT } else { 1 } * favour(kinds, leg);
        // Favour pieces with several creatures. They are allowed less often, and they are the most interesting.
        (suits && fits && !used.contains(&name)).then_some((weight * (1 + 3 * kinds.len() as u32), name))
    };
    let name = dice.pick_weighted(&TRAIL_PIECES.iter().filter_map(weigh).collect::<Vec<_>>())?;
    used.push(name);
    Content::set_piece(name)
}

fn favour(kinds: &[EnemyKind], leg: &LegOutline) -> u32 {
    if kinds.contains(&leg.worst) { TABLES.favour } else { 1 }
}

/// Whether these kinds include two or more dangerous ones.
pub fn is_a_pair(kinds: &[EnemyKind]) -> bool {
    kinds.iter().filter(|&&kind| !kind.has(Property::CanBeRescued)).count() > 1
}

/// Places up to `count` of the encounters that are `wanted` along the trail, and says how many it did.
pub fn scatter(
    chunk: &mut ChunkBuilder,
    leg: &LegOutline,
    count: u32,
    wanted: impl Fn(&[EnemyKind]) -> bool,
    density: &Density,
) -> u32 {
    let is_free = |&index: &usize| chunk.route.is_clear_of_piece(chunk.route.at(index), 3);
    let mut free: Vec<usize> = chunk.route.inner(5).filter(is_free).collect();
    for (tile, _) in chunk.grid.things().into_iter().filter(|(_, thing)| matches!(thing, Enemy(_))) {
        free.retain(|&index| chunk.route.at(index).steps_to(tile) as usize > ENCOUNTER_GAP / 2);
    }
    let mut placed = 0;
    while placed < count {
        let Some(&index) = chunk.dice.pick(&free) else { break };
        let Some(encounter) = choose_encounter(chunk, leg, &wanted) else { break };
        let gap = if place_encounter(encounter, chunk, index, density) { ENCOUNTER_GAP } else { 2 };
        free.retain(|other| other.abs_diff(index) >= gap);
        placed += u32::from(gap == ENCOUNTER_GAP);
    }
    placed
}

/// Brings two kinds of danger together, if the chunk's set piece has not. Says how many encounters that took.
pub fn mix_kinds(chunk: &mut ChunkBuilder, leg: &LegOutline, density: &Density) -> u32 {
    let mut placed = 0;
    if !is_a_pair(&chunk.danger_kinds()) {
        placed += scatter(chunk, leg, 1, is_a_pair, density);
    }
    // No encounter may pair this night's kinds. Two of different kinds then follow each other.
    for _ in 0..2 {
        let there = chunk.danger_kinds();
        let is_other =
            |kinds: &[EnemyKind]| kinds.iter().any(|it| !there.contains(it) && !it.has(Property::CanBeRescued));
        placed += scatter(chunk, leg, u32::from(!is_a_pair(&there)), is_other, density);
    }
    placed
}

fn choose_encounter(
    chunk: &mut ChunkBuilder,
    leg: &LegOutline,
    wanted: impl Fn(&[EnemyKind]) -> bool,
) -> Option<&'static EncounterTemplate> {
    let there = chunk.dangers();
    let weigh = |encounter: &'static EncounterTemplate| {
        let kinds = encounter.kinds();
        let fits = kinds.iter().all(|&kind| chunk.allowed.contains(&kind) && !clashes(kind, &there));
        // A Fetch mirrors east and west, so it needs a trail that runs that way.
        let fits = fits && !(chunk.grid.height() > HEIGHT && kinds.iter().any(|kind| TABLES.eastward.contains(kind)));
        let repeats = there.iter().filter(|kind| kinds.contains(kind)).count() as u32;
        (fits && wanted(&kinds)).then(|| (FRESH_WEIGHT * encounter.0 * favour(&kinds, leg) / (1 + repeats), encounter))
    };
    let mix: Vec<_> = ENCOUNTERS.iter().filter_map(weigh).collect();
    chunk.dice.pick_weighted(&mix)
}

fn clashes(kind: EnemyKind, there: &[EnemyKind]) -> bool {
    there.iter().any(|&other| TABLES.apart.contains(&(kind, other)) || TABLES.apart.contains(&(other, kind)))
}

/// Returns false, and places nothing, if there is no room for the encounter's first thing, one of its kinds or
/// the end of its thread.
fn place_encounter(encounter: &EncounterTemplate, chunk: &mut ChunkBuilder, index: usize, density: &Density) -> bool {
    let settle = |&(piece_tile, ahead, (from, to)): &(PieceTile, _, _)| {
        (piece_tile.resolve(density, &mut chunk.dice), ahead, from..=to)
    };
    let things: Vec<_> = encounter.2.iter().map(settle).collect();
    let before = chunk.grid.clone();
    match encounter.1 {
        EncounterGround::Wild => {}
        EncounterGround::Glade => chunk.grid.clear(chunk.route.at(index), GROUND_RADIUS),
        EncounterGround::Reeds => add_reeds(chunk, index),
    }
    let mut site = placement::site(&mut chunk.grid, &chunk.route, &mut chunk.dice, index);
    let mut missing = encounter.kinds();
    let mut has_room = true;
    for (nth, (thing, ahead, aside)) in things.into_iter().enumerate() {
        let is_put = thing.kind().is_none_or(|kind| chunk.allowed.contains(&kind)) && site.put(thing, ahead, aside);
        missing.retain(|&kind| !is_put || thing.kind() != Some(kind));
        has_room &= is_put || nth > 0 && thing != Knot;
    }
    has_room &= missing.is_empty();
    if !has_room {
        chunk.grid = before;
    }
    has_room
}

/// Tall grass right up to the verge.
fn add_reeds(chunk: &mut ChunkBuilder, index: usize) {
    let middle = chunk.route.at(index);
    let radius = Studs::whole(2 * i64::from(GROUND_RADIUS));
    for tile in Rect::around(middle, GROUND_RADIUS).tiles().filter(|it| it.centre().is_within(radius, middle.centre()))
    {
        let is_wild = chunk.grid.get(tile) == Bare(Grass) && !chunk.grid.has_near(tile, 1, &[Bare(Trail)]);
        if is_wild && chunk.route.is_clear_of_piece(tile, 0) {
            chunk.grid.set(tile, Bare(TallGrass));
        }
    }
}

/// Removes creatures that are too close to another of their kind, in any chunk of the leg. A creature in a set
/// piece or a first meeting is never removed.
pub fn thin_out(chunks: &mut [ChunkBuilder]) {
    let mut found = Vec::new();
    let mut west = 0;
    for (index, chunk) in chunks.iter().enumerate() {
        for (tile, thing) in chunk.grid.things() {
            let Some((&kind, &room)) = thing.kind().and_then(|kind| TABLES.room.get_key_value(&kind)) else { continue };
            let may_go = chunk.route.is_clear_of_piece(tile, 0) && chunk.allowed.len() > 1;
            found.push((may_go, index, tile, tile.offset(west, 0), kind, room));
        }
        west += chunk.grid.width();
    }
    sort::by_key(&mut found, |&(may_go, ..)| may_go);
    let mut kept: Vec<(Tile, EnemyKind)> = Vec::new();
    for (may_go, index, tile, place, kind, room) in found {
        if may_go && kept.iter().any(|&(other, its)| its == kind && other.steps_to(place) < room) {
            chunks[index].remove_creature(tile, kind);
        } else {
            kept.push((place, kind));
        }
    }
}

/// Puts a creature in the middle of the short cut: the leg's worst, if that one can guard it.
pub fn guard_short_cut(chunk: &mut ChunkBuilder, leg: &LegOutline) {
    let bush = Enemy(EnemyKind::with(Property::PosesAsBush));
    let is_free = |&middle: &_| chunk.grid.get(middle) == Bare(Grass) && !chunk.grid.has_near(middle, 4, &[bush]);
    let Some(middle) = chunk.route.short_cut().filter(is_free) else { return };
    let there = chunk.dangers();
    let can_guard = |kind: &EnemyKind| TABLES.guards.contains(kind) && !clashes(*kind, &there);
    let guards = chunk.allowed.iter().copied().filter(can_guard);
    if let Some(guard) = guards.max_by_key(|&kind| kind == leg.worst) {
        chunk.grid.set(middle, Enemy(guard));
    }
}
