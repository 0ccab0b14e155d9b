//! Adds, resizes, moves, reorders and removes chunks and legs.

use woodlands_core::grid::{Rect, Tile};
use woodlands_core::parse::ValuePath;

use super::leg_layout::{LegLayout, leg_path, relative};
use super::name_references::{self, NameKind};
use super::painting::{paint, write_row};
use super::syntax::{Syntax, quoted};
use super::things::{remove_listed, shift};

const NEW_WIDTH: usize = 30;
const NEW_HEIGHT: usize = 13;

/// The text of a level that has just been begun. It can be played as it is.
pub fn new_level(name: &str) -> String {
    let chunk = first_chunk().replace('\n', "\n        ");
    format!("Level(\n    name: {},\n    chunks: [\n        {chunk},\n    ],\n)\n", quoted(name))
}

fn first_chunk() -> String {
    chunk_text(&clearing(NEW_HEIGHT, NEW_HEIGHT / 2, "T@"))
}

/// Grass within trees, with a trail that begins with `west` and ends at a goal.
fn clearing(height: usize, trail_row: usize, west: &str) -> Vec<String> {
    let row = |row| match row {
        _ if row == trail_row => format!("{west}{}>T", "=".repeat(NEW_WIDTH - 4)),
        _ if row == 0 || row + 1 == height => "T".repeat(NEW_WIDTH),
        _ => format!("T{}T", ".".repeat(NEW_WIDTH - 2)),
    };
    (0..height).map(row).collect()
}

fn chunk_text(rows: &[String]) -> String {
    let rows: Vec<_> = rows.iter().map(|row| format!("        {},\n", quoted(row))).collect();
    format!("Chunk(\n    rows: [\n{}    ],\n)", rows.concat())
}

/// Adds a chunk at the end of the leg. If the last one has the goal, the trail is led on to a goal in the new one.
pub fn add_chunk(level: &mut Syntax, leg_layout: &LegLayout) {
    let Some(last) = leg_layout.chunks.last().map(|chunk| chunk.bounds) else {
        level.push(&leg_layout.chunks_path(), &first_chunk());
        return;
    };
    let height = last.height.max(1) as usize;
    let goals: Vec<_> = leg_layout.find('>').into_iter().filter(|&goal| last.contains(goal)).collect();
    let Some(&goal) = goals.get(goals.len() / 2) else {
        level.push(&leg_layout.chunks_path(), &chunk_text(&clearing(height, usize::MAX, "")));
        return;
    };
    let onwards = (goal.col..last.end().col).map(|col| Tile::new(col, goal.row));
    paint(level, leg_layout, &goals.iter().copied().chain(onwards).map(|tile| (tile, '=')).collect::<Vec<_>>());
    let trail_row = (goal.row - last.corner.row) as usize;
    level.push(&leg_layout.chunks_path(), &chunk_text(&clearing(height, trail_row, "==")));
}

/// Gives a chunk new bounds. Its ground and things stay where they are on the map, and new tiles are grass.
pub fn resize_chunk(level: &mut Syntax, leg_layout: &LegLayout, index: usize, bounds: Rect) {
    let chunk = &leg_layout.chunks[index];
    let by = relative(chunk.bounds.corner, bounds.corner);
    let rows = leg_layout.chunks_path().item(index).field("rows");
    for row in (0..chunk.bounds.height as i32).rev() {
        let path = rows.item(row as usize);
        if (0..bounds.height as i32).contains(&(row + by.row)) {
            let old: Vec<char> = chunk.row(row as usize).chars().collect();
            let glyph = |col: i32| match col - by.col {
                old_col if !(0..chunk.bounds.width as i32).contains(&old_col) => '.',
                old_col => old.get(old_col as usize).copied().unwrap_or('T'),
            };
            write_row(level, &path, &(0..bounds.width as i32).map(glyph).collect::<String>());
        } else {
            level.remove(&path);
        }
    }
    let grass = quoted(&".".repeat(bounds.width as usize));
    for row in (0..bounds.height as i32).filter(|row| !(0..chunk.bounds.height as i32).contains(&(row - by.row))) {
        level.insert(&rows, row as usize, &grass);
    }
    if by != Tile::default() {
        leg_layout.things().filter(|thing| thing.chunk == index).for_each(|thing| shift(level, &thing.path(), by));
        move_chunk(level, leg_layout, index, bounds.corner);
    }
}

/// Moves one chunk. The next stays where it is, so it gets an `at` if it had none.
pub fn move_chunk(level: &mut Syntax, leg_layout: &LegLayout, index: usize, corner: Tile) {
    if corner == leg_layout.chunks[index].bounds.corner {
        return;
    }
    level.set_tile(&leg_layout.chunks_path().item(index).field("at"), corner);
    if let Some(next) = leg_layout.chunks.get(index + 1) {
        level.set_tile(&leg_layout.chunks_path().item(index + 1).field("at"), next.bounds.corner);
    }
}

/// Swaps a chunk with the next one, on the map and in the list.
pub fn swap_with_next(level: &mut Syntax, leg_layout: &LegLayout, index: usize) {
    let Some([west, east]) = leg_layout.chunks.get(index..index + 2) else { return };
    level.swap(&leg_layout.chunks_path(), index, index + 1);
    if [west, east].iter().any(|chunk| chunk.node.field("at").is_some()) {
        let after = Tile::new(west.bounds.corner.col + east.bounds.width as i32, east.bounds.corner.row);
        level.set_tile(&leg_layout.chunks_path().item(index).field("at"), west.bounds.corner);
        level.set_tile(&leg_layout.chunks_path().item(index + 1).field("at"), after);
    }
    let swapped = |old| if old == index { index + 1 } else { old - usize::from(old == index + 1) };
    renumber_sweeps(level, leg_layout, &|old| Some(swapped(old)));
}

/// The sweeps that began in it go with it.
pub fn remove_chunk(level: &mut Syntax, leg_layout: &LegLayout, index: usize) {
    level.remove(&leg_layout.chunks_path().item(index));
    renumber_sweeps(level, leg_layout, &|old| (old != index).then(|| old - usize::from(old > index)));
}

fn renumber_sweeps(level: &mut Syntax, leg_layout: &LegLayout, new_index: &dyn Fn(usize) -> Option<usize>) {
    let sweeps = leg_path(leg_layout.leg).field("sweeps");
    for sweep in (0..level.get(&sweeps).map_or(0, |list| list.items().len())).rev() {
        let path = sweeps.item(sweep).field("chunk");
        let Some(old) = level.get(&path).and_then(|it| usize::try_from(it.whole_number()?).ok()) else { continue };
        match new_index(old) {
            Some(new) if new == old => {}
            Some(new) => level.set(&path, &new.to_string()),
            None => remove_listed(level, &sweeps.item(sweep)),
        }
    }
}

/// Adds a leg that the given leg leads to, and returns its number.
pub fn add_leg(level: &mut Syntax, leg_layout: &LegLayout) -> usize {
    let name = quoted(&name_references::unused(level, NameKind::Leg, "leg"));
    let chunk = first_chunk().replace('\n', "\n        ");
    level
        .push(&ValuePath::top("legs"), &format!("Leg(\n    name: {name},\n    chunks: [\n        {chunk},\n    ],\n)"));
    level.push(&leg_path(leg_layout.leg).field("ways"), &name);
    level.list("legs").len()
}

/// Removes a listed leg, and the ways to it.
pub fn remove_leg(level: &mut Syntax, leg: usize) {
    let name = level.get(&leg_path(leg)).map(|leg| leg.text_of("name").into_owned()).unwrap_or_default();
    remove_listed(level, &leg_path(leg));
    name_references::uses(level, NameKind::Leg, &name).iter().rev().for_each(|way| remove_listed(level, way));
}
