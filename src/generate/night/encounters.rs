//! Chooses what a chunk holds: a set piece, and encounters along its trail.

use super::chunk_builder::ChunkBuilder;
use super::leg_graph::LegOutline;
use super::tables::{ALL_PIECES, ENCOUNTERS, EncounterGround, EncounterTemplate, NIGHT_PIECES, TABLES};
use crate::common::EnemyKind::{self, GigglingBush, LostQuirkymal};
use crate::common::Ground::{Grass, TallGrass, Trail};
use crate::generate::density::Density;
use crate::generate::placement::{self, ENCOUNTER_GAP};
use crate::generate::set_piece::{PieceTile, SetPiece};
use crate::generate::tile_content::TileContent::{Bare, Enemy};
use crate::grid::{Dice, Rect, Studs, Tile};

/// How many times likelier one of the night's own set pieces is than a common one.
const NIGHT_PIECE_WEIGHT: u32 = 3;
/// The radius of the ground round an encounter, in tiles.
const GROUND_RADIUS: i32 = 6;

/// Picks a set piece that this night has not used, and that has only `allowed` creatures in it.
pub fn choose_set_piece(
    stage: &LegOutline,
    allowed: &[EnemyKind],
    for_two: bool,
    used: &mut Vec<usize>,
    dice: &mut Dice,
) -> Option<&'static SetPiece> {
    let weigh = |(index, (piece, kinds)): (usize, &(&SetPiece, Vec<EnemyKind>))| {
        let suits = piece.for_two == for_two && (piece.looks.is_empty() || piece.looks.contains(&stage.region.look));
        let fits = kinds.iter().all(|kind| allowed.contains(kind)) && (allowed.len() > 1 || !kinds.is_empty());
        let weight = if index < NIGHT_PIECES.len() { NIGHT_PIECE_WEIGHT } else { 1 } * favour(kinds, stage);
        // Favour pieces with several creatures. They are allowed less often, and they are the most interesting.
        (suits && fits && !used.contains(&index)).then_some((weight * (1 + 3 * kinds.len() as u32), index))
    };
    let index = dice.pick_weighted(&ALL_PIECES.iter().enumerate().filter_map(weigh).collect::<Vec<_>>())?;
    used.push(index);
    Some(ALL_PIECES[index].0)
}

fn favour(kinds: &[EnemyKind], stage: &LegOutline) -> u32 {
    if kinds.contains(&stage.worst) { TABLES.favour } else { 1 }
}

/// Whether these kinds include two or more dangerous ones.
pub fn is_a_pair(kinds: &[EnemyKind]) -> bool {
    kinds.iter().filter(|&&kind| kind != LostQuirkymal).count() > 1
}

/// Places up to `count` of the encounters that are `wanted` along the trail, and says how many it did.
pub fn scatter(
    lot: &mut ChunkBuilder,
    stage: &LegOutline,
    count: u32,
    wanted: impl Fn(&[EnemyKind]) -> bool,
    pressure: &Density,
) -> u32 {
    let is_free = |&index: &usize| lot.course.is_clear_of_piece(lot.course.at(index), 3);
    let mut free: Vec<usize> = lot.course.inner(5).filter(is_free).collect();
    for (tile, _) in lot.plot.things().into_iter().filter(|(_, thing)| matches!(thing, Enemy(_))) {
        free.retain(|&index| lot.course.at(index).steps_to(tile) as usize > ENCOUNTER_GAP / 2);
    }
    let mut placed = 0;
    while placed < count {
        let Some(&index) = lot.dice.pick(&free) else { break };
        let Some(meeting) = choose_encounter(lot, stage, &wanted) else { break };
        let gap = if place_encounter(meeting, lot, index, pressure) { ENCOUNTER_GAP } else { 2 };
        free.retain(|other| other.abs_diff(index) >= gap);
        placed += u32::from(gap == ENCOUNTER_GAP);
    }
    placement::limit_hostile_flowers(&mut lot.plot);
    placed
}

fn choose_encounter(
    lot: &mut ChunkBuilder,
    stage: &LegOutline,
    wanted: impl Fn(&[EnemyKind]) -> bool,
) -> Option<&'static EncounterTemplate> {
    let there = lot.dangers();
    let weigh = |meeting: &'static EncounterTemplate| {
        let kinds = meeting.kinds();
        let fits = kinds.iter().all(|&kind| lot.allowed.contains(&kind) && !clashes(kind, &there));
        (fits && wanted(&kinds)).then(|| (meeting.0 * favour(&kinds, stage), meeting))
    };
    let mix: Vec<_> = ENCOUNTERS.iter().filter_map(weigh).collect();
    lot.dice.pick_weighted(&mix)
}

fn clashes(kind: EnemyKind, there: &[EnemyKind]) -> bool {
    there.iter().any(|&other| TABLES.apart.contains(&(kind, other)) || TABLES.apart.contains(&(other, kind)))
}

/// Returns false, and places nothing, if there is no room for the first thing in the encounter.
fn place_encounter(meeting: &EncounterTemplate, lot: &mut ChunkBuilder, index: usize, pressure: &Density) -> bool {
    let settle =
        |&(prop, ahead, (from, to)): &(PieceTile, _, _)| (prop.resolve(pressure, &mut lot.dice), ahead, from..=to);
    let things: Vec<_> = meeting.2.iter().map(settle).collect();
    match meeting.1 {
        EncounterGround::Wild => {}
        EncounterGround::Glade => lot.plot.clear(lot.course.at(index), GROUND_RADIUS),
        EncounterGround::Reeds => add_reeds(lot, index),
    }
    let mut site = placement::site(&mut lot.plot, &lot.course, &mut lot.dice, index);
    let mut put = things.into_iter().map(|(thing, ahead, aside)| {
        thing.kind().is_none_or(|kind| lot.allowed.contains(&kind)) && site.put(thing, ahead, aside)
    });
    let has_room = put.next() == Some(true);
    if has_room {
        put.for_each(drop);
    }
    has_room
}

/// Tall grass right up to the verge.
fn add_reeds(lot: &mut ChunkBuilder, index: usize) {
    let middle = lot.course.at(index);
    let radius = Studs::whole(2 * i64::from(GROUND_RADIUS));
    for tile in Rect::around(middle, GROUND_RADIUS).tiles().filter(|it| it.centre().is_within(radius, middle.centre()))
    {
        let is_wild = lot.plot.get(tile) == Bare(Grass) && !lot.plot.has_near(tile, 1, &[Bare(Trail)]);
        if is_wild && lot.course.is_clear_of_piece(tile, 0) {
            lot.plot.set(tile, Bare(TallGrass));
        }
    }
}

/// Removes creatures that are too close to another of their kind, in any chunk of the leg. A creature in a set
/// piece or a first meeting is never removed.
pub fn thin_out(lots: &mut [ChunkBuilder]) {
    let mut found = Vec::new();
    let mut west = 0;
    for (index, lot) in lots.iter().enumerate() {
        for (tile, thing) in lot.plot.things() {
            let Some((&kind, &room)) = thing.kind().and_then(|kind| TABLES.room.get_key_value(&kind)) else { continue };
            let may_go = lot.course.is_clear_of_piece(tile, 0) && lot.allowed.len() > 1;
            found.push((may_go, index, tile, tile.offset(west, 0), kind, room));
        }
        west += lot.plot.width();
    }
    found.sort_by_key(|&(may_go, ..)| may_go);
    let mut kept: Vec<(Tile, EnemyKind)> = Vec::new();
    for (may_go, index, tile, place, kind, room) in found {
        if may_go && kept.iter().any(|&(other, its)| its == kind && other.steps_to(place) < room) {
            lots[index].remove_creature(tile, kind);
        } else {
            kept.push((place, kind));
        }
    }
}

/// Puts a creature in the middle of the short cut: the leg's worst, if that one can guard it.
pub fn guard_short_cut(lot: &mut ChunkBuilder, stage: &LegOutline) {
    let is_free =
        |&middle: &_| lot.plot.get(middle) == Bare(Grass) && !lot.plot.has_near(middle, 4, &[Enemy(GigglingBush)]);
    let Some(middle) = lot.course.short_cut().filter(is_free) else { return };
    let there = lot.dangers();
    let can_guard = |kind: &EnemyKind| TABLES.guards.contains(kind) && !clashes(*kind, &there);
    let guards = lot.allowed.iter().copied().filter(can_guard);
    if let Some(guard) = guards.max_by_key(|&kind| kind == stage.worst) {
        lot.plot.set(middle, Enemy(guard));
    }
}
