//! Writes glyphs into the rows, and finds the tiles of a line or a fill.

use std::collections::BTreeMap;

use woodlands_core::grid::{Direction, Tile};
use woodlands_core::parse::ValuePath;

use super::leg_layout::{LegLayout, relative};
use super::syntax::{Syntax, quoted};

/// Tiles outside every chunk are passed over. Only the rows that change are written.
pub fn paint(level: &mut Syntax, leg_layout: &LegLayout, tiles: &[(Tile, char)]) {
    let mut rows: BTreeMap<(usize, usize), Vec<(usize, char)>> = BTreeMap::new();
    for &(tile, glyph) in tiles {
        if let Some(chunk) = leg_layout.chunk_at(tile) {
            let within = relative(tile, leg_layout.chunks[chunk].bounds.corner);
            rows.entry((chunk, within.row as usize)).or_default().push((within.col as usize, glyph));
        }
    }
    for ((chunk, row), changes) in rows {
        let path = leg_layout.chunks_path().item(chunk).field("rows").item(row);
        let mut glyphs: Vec<char> = level.get(&path).map(Syntax::text).unwrap_or_default().chars().collect();
        for (col, glyph) in changes {
            glyphs.resize(glyphs.len().max(col + 1), 'T');
            glyphs[col] = glyph;
        }
        write_row(level, &path, &String::from_iter(glyphs));
    }
}

/// A raw string stays one.
pub(super) fn write_row(level: &mut Syntax, path: &ValuePath, text: &str) {
    let Some(row) = level.get(path).filter(|row| row.text() != text) else { return };
    let literal = match row.head.split_once('"') {
        Some((prefix, _)) if prefix.starts_with('r') && !text.contains('"') => {
            format!("{prefix}\"{text}\"{}", &prefix[1..])
        }
        _ => quoted(text),
    };
    level.set(path, &literal);
}

/// Puts the start on a tile. Any other start becomes trail, since a leg has only one.
pub fn move_start(level: &mut Syntax, leg_layout: &LegLayout, to: Tile) {
    let old = leg_layout.find('@').into_iter().map(|tile| (tile, '='));
    if leg_layout.chunk_at(to).is_some() {
        paint(level, leg_layout, &old.chain([(to, '@')]).collect::<Vec<_>>());
    }
}

/// The tiles of a straight line, each touching the next at a side or a corner.
pub fn line(from: Tile, to: Tile) -> impl Iterator<Item = Tile> {
    let steps = i64::from(from.steps_to(to));
    let part = move |length: i32, step: i64| (2 * i64::from(length) * step + steps).div_euclid((2 * steps).max(1));
    let by = relative(to, from);
    (0..=steps).map(move |step| from.offset(part(by.col, step) as i32, part(by.row, step) as i32))
}

/// The same line with no diagonal steps, so that a player can walk it and nobody slips through it.
pub fn solid_line(from: Tile, to: Tile) -> Vec<Tile> {
    let mut tiles = Vec::<Tile>::new();
    for tile in line(from, to) {
        if let Some(&last) = tiles.last().filter(|last| last.col != tile.col && last.row != tile.row) {
            tiles.push(Tile::new(tile.col, last.row));
        }
        tiles.push(tile);
    }
    tiles
}

/// The tiles of one chunk that have the same glyph as `start`, and are joined to it by their sides.
pub fn flood(leg_layout: &LegLayout, start: Tile) -> Vec<Tile> {
    let Some(bounds) = leg_layout.chunk_at(start).map(|chunk| leg_layout.chunks[chunk].bounds) else {
        return Vec::new();
    };
    let mut glyphs = leg_layout.glyphs(bounds);
    let wanted = leg_layout.glyph(start);
    let mut found = Vec::new();
    let mut edge = vec![start];
    while let Some(tile) = edge.pop() {
        if let Some(index) = bounds.index(tile).filter(|&index| glyphs[index] == wanted) {
            glyphs[index] = None;
            found.push(tile);
            edge.extend([Direction::N, Direction::E, Direction::S, Direction::W].map(|way| tile.step(way)));
        }
    }
    found
}
