//! Draws a plan's chunks on one grid, glyph by glyph.

use super::file_format::{Chunk, Enemy};
use super::glyph::{self, Glyph};
use super::{ChunkArea, Placement, trail_under_letters, validate};
use crate::common::Ground;
use crate::grid::{BitGrid, Rect, Tile};
use crate::parse::{Finding, ValuePath};
use crate::sort;

/// A layout while its chunks are being drawn.
pub struct Rasterizer<'a> {
    regions: &'a [ChunkArea],
    pub bounds: Rect,
    pub tiles: Vec<Ground>,
    pub starts: Vec<Tile>,
    pub goal: Option<Tile>,
    /// The tiles whose glyph hides whether the trail runs through them.
    letters: BitGrid,
    pub enemies: Vec<Placement>,
    pub items: Vec<(Tile, Option<String>)>,
}

impl<'a> Rasterizer<'a> {
    pub fn new(regions: &'a [ChunkArea]) -> Self {
        let bounds = regions.iter().map(|region| region.bounds).reduce(Rect::union).unwrap_or_default();
        let tiles = vec![Ground::Tree; bounds.area()];
        Self {
            regions,
            bounds,
            tiles,
            starts: Vec::new(),
            goal: None,
            letters: BitGrid::new(bounds),
            enemies: Vec::new(),
            items: Vec::new(),
        }
    }

    fn ground(&self, tile: Tile) -> Ground {
        self.bounds.index(tile).map_or(Ground::Tree, |index| self.tiles[index])
    }

    fn set(&mut self, tile: Tile, ground: Ground) {
        if let Some(index) = self.bounds.index(tile) {
            self.tiles[index] = ground;
        }
    }

    pub fn draw(&mut self, index: usize, chunk: &Chunk, findings: &mut Vec<Finding>) {
        let corner = self.regions[index].bounds.corner;
        let place = ValuePath::top("chunks").item(index);
        for (row, text) in chunk.rows.iter().enumerate() {
            for (col, character) in text.chars().enumerate() {
                let tile = corner.offset(col as i32, row as i32);
                let glyph = Glyph::read(character, tile);
                if glyph.is_none() && findings.len() < Finding::MAX {
                    let cause = format!("unknown glyph `{}`", character.escape_debug());
                    findings.push(
                        Finding::error(place.field("rows").item(row).character(col), cause)
                            .fix(glyph::suggest(character)),
                    );
                }
                // Treat an unknown glyph as a bush, so that it does not also cause an error about a broken trail.
                self.put(index, tile, glyph.unwrap_or(Glyph::Ground(Ground::Bush)));
            }
        }
        validate::contents(chunk, self.regions[index].bounds, &place, |tile| self.ground(tile), findings);
        let shift = |tile: Tile| corner.offset(tile.col, tile.row);
        for (listed, enemy) in chunk.enemies.iter().enumerate() {
            let enemy = Enemy {
                at: shift(enemy.at),
                patrol: enemy.patrol.iter().copied().map(shift).collect(),
                ..enemy.clone()
            };
            if let Some(ground) = ground_under(&enemy).filter(|_| self.ground(enemy.at).is_walkable()) {
                self.put(index, enemy.at, Glyph::Ground(ground));
            }
            self.enemies.push(Placement { enemy, chunk: index, listed: Some(listed) });
        }
        self.items.extend(chunk.items.iter().map(|item| (shift(item.at), Some(item.kind.clone()))));
    }

    fn put(&mut self, chunk: usize, tile: Tile, glyph: Glyph) {
        let is_letter = !matches!(glyph, Glyph::Start | Glyph::Ground(_));
        let ground = match glyph {
            Glyph::Ground(ground) => ground,
            Glyph::Start => {
                self.starts.extend((self.starts.len() < Finding::MAX).then_some(tile));
                Ground::Trail
            }
            Glyph::Item => {
                self.items.push((tile, None));
                Ground::Grass
            }
            Glyph::Enemy(enemy) => {
                let home = enemy.kind.definition().level.lives_in.and_then(Ground::from_glyph);
                let ground = ground_under(&enemy).or(home).unwrap_or(Ground::Grass);
                self.enemies.push(Placement { enemy, chunk, listed: None });
                ground
            }
        };
        if ground == Ground::Goal {
            self.goal.get_or_insert(tile);
        }
        if is_letter || ground.hides() {
            self.letters.insert(tile);
        }
        self.set(tile, ground);
    }

    /// Adds the items that enemies are disguised as. Clients get the list, so its order must not reveal which.
    pub fn lay_disguises(&mut self) {
        let disguise = |it: &Placement| Some((it.enemy.at, Some(it.enemy.kind.definition().level.passes_for.clone()?)));
        let true_ones = self.items.len();
        self.items.extend(self.enemies.iter().filter_map(disguise));
        if self.items.len() > true_ones {
            sort::by_key(&mut self.items, |&(tile, _)| tile);
        }
    }

    /// Turns the grass under each letter that interrupts the trail into trail, and returns all such tiles.
    /// A hiding place among them stays a hiding place, but the path nodes may cross it.
    pub fn lay_trail_under_letters(&mut self) -> BitGrid {
        let is_trail = |tile| self.ground(tile).is_trail() || self.ground(tile) == Ground::Thorns;
        let bridges = trail_under_letters::on_trail(&self.letters, self.bounds, is_trail);
        for tile in self.bounds.tiles().filter(|&tile| bridges.contains(tile)) {
            if self.ground(tile) == Ground::Grass {
                self.set(tile, Ground::Trail);
            }
        }
        bridges
    }
}

pub(super) fn ground_under(enemy: &Enemy) -> Option<Ground> {
    enemy.kind.definition().level.ground.and_then(Ground::from_glyph)
}
