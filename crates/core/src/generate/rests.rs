//! Builds the rest after a peak: a length of trail with no danger, which may pass the leg's place.

use super::chunk_builder::ChunkBuilder;
use super::enterable_places::Place;
use super::leg_builder::{self, LegBuilder};
use super::leg_graph::LegOutline;
use super::placement;
use super::tables::TABLES;
use super::tile_content::TileContent::{Item, Shrine};
use super::trail_route::Bends;

/// In tiles. It leaves the trail room to find the foot of the place.
const PLACE_CHUNK_WIDTH: i32 = 47;
/// The least tiles of trail that each shape is worth using for.
const SWITCHBACK_TILES: i32 = 75;
const CLIMB_TILES: i32 = 50;
const WINDING_TILES: i32 = 36;
/// The narrowest chunk, and the widest in which the trail winds.
const WIDTHS: (i32, i32) = (8, 50);

/// Adds a rest. `beyond` is how many of its tiles the chunk after it will give.
pub fn add(builder: &mut LegBuilder, leg: &LegOutline, has_place: bool, beyond: i32) {
    let mut dice = builder.dice("rest", leg);
    let mut left = dice.between(TABLES.rest.0..=TABLES.rest.1) - beyond;
    if has_place {
        add_place(builder, leg, builder.place_of(leg));
        left -= PLACE_CHUNK_WIDTH;
    }
    let mut has_shrine = dice.chance(TABLES.shrines);
    while left > 0 {
        let may_turn = leg.may_turn() && dice.chance(TABLES.turns.in_a_rest);
        let (bends, width) = match left {
            SWITCHBACK_TILES.. if may_turn && dice.chance(50) => (Bends::Switchback, None),
            CLIMB_TILES.. if may_turn => (Bends::Climb, None),
            WINDING_TILES.. => (Bends::Winding, Some((left * 5 / 6).min(WIDTHS.1))),
            _ => (Bends::Straight, Some(left.max(WIDTHS.0))),
        };
        let mut chunk = builder.shaped_chunk(leg, bends, width, None, None);
        left -= chunk.route.len() as i32;
        let ChunkBuilder { grid, route, dice, .. } = &mut chunk;
        has_shrine = has_shrine && !placement::place_off_path(Shrine, grid, route, dice);
        if dice.chance(builder.settings.density.items) {
            placement::place_off_path(Item, grid, route, dice);
        }
        builder.add_with_logs(chunk, leg);
    }
}

/// Adds a chunk whose trail passes the place.
pub fn add_place(builder: &mut LegBuilder, leg: &LegOutline, place: &'static Place) {
    let mut chunk = builder.shaped_chunk(leg, Bends::Winding, Some(PLACE_CHUNK_WIDTH), Some(&place.scene), None);
    chunk.draw_set_piece(Vec::new(), &builder.settings.density);
    chunk.fields.name = leg_builder::capitalised(&place.scene.name);
    place.furnish(&mut chunk);
    builder.add_with_logs(chunk, leg);
}
