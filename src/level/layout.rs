//! A plan laid out on one grid: the ground, the trail, and what stands where.

use std::ops::Range;
use std::sync::Arc;

use super::glyph::{self, Glyph};
use super::lint::Lint;
use super::plan::{Chunk, Enemy, Plan};
use super::{Look, Map, Region, Side, Trail, footing, validate};
use crate::grid::{BitGrid, Rect, Tile};
use crate::rules::{EnemyKind, Ground, Terrain};
use crate::text::{Finding, Place, harmless};

/// All that the server needs to start a game, in the level's own tiles.
#[derive(Debug)]
pub struct Layout {
    pub map: Arc<Map>,
    pub start: Tile,
    /// Chunk by chunk: the letters as they are read, then the list.
    pub enemies: Vec<Placement>,
    /// With its name, unless the seed is to choose.
    pub items: Vec<(Tile, Option<String>)>,
    /// The runs of path nodes that lie in one chunk, from start to goal.
    pub legs: Vec<Range<usize>>,
}

/// An enemy of the plan, with its `at` and `patrol` moved to the level's tiles.
#[derive(Debug)]
pub struct Placement {
    pub enemy: Enemy,
    pub chunk: usize,
    /// Its index in the chunk's `enemies`, unless it is a letter.
    pub listed: Option<usize>,
}

/// A plan laid out as far as its errors allow.
pub struct Draft {
    regions: Vec<Region>,
    terrain: Terrain,
    trail: Option<Trail>,
    enemies: Vec<Placement>,
    items: Vec<(Tile, Option<String>)>,
}

impl Draft {
    /// Lays out a plan and notes all its errors. It can be played only if there are none.
    pub fn of(plan: &Plan, findings: &mut Vec<Finding>) -> Option<Self> {
        validate::fields(plan, findings);
        let regions = validate::regions(plan, findings)?;
        validate::enemy_count(plan, findings)?;
        let mut sketch = Sketch::new(&regions);
        for (index, chunk) in plan.chunks.iter().enumerate() {
            sketch.draw(index, chunk, findings);
        }
        let bridges = sketch.lay_trail_under_letters();
        let Sketch { bounds, tiles, starts, goal, enemies, items, .. } = sketch;
        let terrain = Terrain::new(bounds, tiles);
        validate::watchers(&enemies, &terrain, &regions, findings);
        validate::ends(&starts, goal, &regions, findings);
        let is_trail = |tile| match terrain.ground(tile) {
            Ground::Log | Ground::Bush => bridges.contains(tile),
            ground => ground.is_trail() || ground == Ground::Thorns,
        };
        // With no start, the trail is followed from its west end, so that a gap in it still shows.
        let start = starts.first().copied().or_else(|| regions[0].bounds.tiles().filter(|&tile| is_trail(tile)).min());
        let trail = start.zip(goal).and_then(|(start, goal)| {
            let trail = Trail::find(&terrain, start, goal, is_trail);
            trail.map_err(|end| findings.push(validate::broken_trail(&regions, end))).ok()
        });
        Some(Self { regions, terrain, trail, enemies, items })
    }

    pub fn warnings(&self, plan: &Plan) -> Vec<Finding> {
        let Self { regions, terrain, trail, enemies, items } = self;
        Lint { plan, terrain, regions, enemies, items, trail: trail.as_ref() }.warnings()
    }

    pub fn finish(self, plan: &Plan) -> Option<Layout> {
        let Self { regions, terrain, trail, enemies, items } = self;
        let name = if plan.name.trim().is_empty() { "Untitled".to_owned() } else { harmless(&plan.name) };
        let map = Map { name, terrain, trail: trail?, regions };
        Some(Layout { legs: legs(&map), start: map.trail.nodes()[0], map: Arc::new(map), enemies, items })
    }
}

impl Layout {
    /// The index in `legs` of the one that holds a path node.
    pub fn leg_of(&self, node: usize) -> usize {
        self.legs.partition_point(|leg| leg.end <= node).min(self.legs.len() - 1)
    }

    /// The path node that lies `chunks` chunks to one side of `node`, as far through its chunk as
    /// `node` is through its own; or the trail's end if that comes first.
    pub fn node_beyond(&self, node: usize, side: Side, chunks: usize) -> usize {
        let leg = self.leg_of(node);
        let (there, end) = match side {
            Side::Behind => (leg.checked_sub(chunks), 0),
            Side::Ahead => (Some(leg + chunks), self.map.trail.last()),
        };
        let here = &self.legs[leg];
        there
            .and_then(|leg| self.legs.get(leg))
            .map_or(end, |there| there.start + (node - here.start) * there.len() / here.len())
    }
}

impl Placement {
    /// Where the file has it.
    pub fn place(&self, regions: &[Region]) -> Place {
        match self.listed {
            Some(index) => Place::top("chunks").item(self.chunk).field("enemies").item(index),
            None => validate::place_of(regions, self.enemy.at),
        }
    }
}

fn legs(map: &Map) -> Vec<Range<usize>> {
    let (mut legs, mut chunk) = (Vec::<Range<usize>>::new(), 0);
    for (index, &node) in map.trail.nodes().iter().enumerate() {
        let here = map.chunk_at(node, chunk).unwrap_or(chunk);
        let before = std::mem::replace(&mut chunk, here);
        match legs.last_mut() {
            Some(leg) if before == here => leg.end += 1,
            _ => legs.push(index..index + 1),
        }
    }
    legs
}

/// A layout while its chunks are being drawn.
struct Sketch<'a> {
    regions: &'a [Region],
    bounds: Rect,
    tiles: Vec<Ground>,
    starts: Vec<Tile>,
    goal: Option<Tile>,
    /// The tiles whose glyph hides whether the trail runs through them.
    letters: BitGrid,
    enemies: Vec<Placement>,
    items: Vec<(Tile, Option<String>)>,
}

impl<'a> Sketch<'a> {
    fn new(regions: &'a [Region]) -> Self {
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

    fn draw(&mut self, index: usize, chunk: &Chunk, findings: &mut Vec<Finding>) {
        let (corner, place) = (self.regions[index].bounds.corner, Place::top("chunks").item(index));
        for (row, text) in chunk.rows.iter().enumerate() {
            for (col, character) in text.chars().enumerate() {
                let tile = corner.offset(col as i32, row as i32);
                let glyph = Glyph::read(character, tile);
                if glyph.is_none() && findings.len() < Finding::MOST {
                    let cause = format!("unknown glyph `{}`", character.escape_debug());
                    findings.push(
                        Finding::error(place.field("rows").item(row).character(col), cause)
                            .fix(glyph::suggest(character)),
                    );
                }
                // As a letter, a wrong glyph does not also break the trail that it stands on.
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
            if enemy.kind == EnemyKind::GigglingBush && self.ground(enemy.at).is_walkable() {
                self.put(index, enemy.at, Glyph::Ground(Ground::Bush));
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
                self.starts.extend((self.starts.len() < Finding::MOST).then_some(tile));
                Ground::Trail
            }
            Glyph::Item => {
                self.items.push((tile, None));
                Ground::Grass
            }
            Glyph::Enemy(enemy) => {
                let ground = if enemy.kind == EnemyKind::GigglingBush { Ground::Bush } else { Ground::Grass };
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

    /// Turns the grass under a letter that interrupts the trail into trail, and gives all such
    /// tiles: a hiding place among them stays what it is, but the path nodes may cross it.
    fn lay_trail_under_letters(&mut self) -> BitGrid {
        let is_trail = |tile| self.ground(tile).is_trail() || self.ground(tile) == Ground::Thorns;
        let bridges = footing::on_trail(&self.letters, self.bounds, is_trail);
        for tile in self.bounds.tiles().filter(|&tile| bridges.contains(tile)) {
            if self.ground(tile) == Ground::Grass {
                self.set(tile, Ground::Trail);
            }
        }
        bridges
    }
}

/// Where each chunk lies, and how it looks.
pub fn regions(chunks: &[Chunk]) -> impl Iterator<Item = Region> {
    chunks.iter().scan((Tile::default(), Look::default()), |(next, look), chunk| {
        let width = chunk.rows.iter().map(|row| row.chars().count()).max().unwrap_or(0);
        let bounds = Rect::new(chunk.at.unwrap_or(*next), width as u32, chunk.rows.len() as u32);
        (*next, *look) = (bounds.corner.offset(width as i32, 0), chunk.look.unwrap_or(*look));
        Some(Region { bounds, look: *look })
    })
}
