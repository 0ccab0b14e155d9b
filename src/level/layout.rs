//! A plan laid out on one grid: the ground, the trail, and what stands where.

use std::ops::Range;
use std::sync::Arc;

use super::sketch::Sketch;
use super::{Map, Placement, Plan, Region, Side, Trail, limits, validate};
use crate::grid::Tile;
use crate::rules::{Ground, Terrain};
use crate::text::{Finding, printable};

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

/// A plan laid out as far as its errors allow.
pub struct Draft {
    pub regions: Vec<Region>,
    pub terrain: Terrain,
    pub trail: Option<Trail>,
    pub enemies: Vec<Placement>,
    pub items: Vec<(Tile, Option<String>)>,
}

impl Draft {
    /// Lays out a plan and notes all its errors. It can be played only if there are none.
    pub fn of(plan: &Plan, findings: &mut Vec<Finding>) -> Option<Self> {
        validate::fields(plan, findings);
        let regions = validate::regions(plan, findings)?;
        limits::count_enemies(plan, findings)?;
        let mut sketch = Sketch::new(&regions);
        for (index, chunk) in plan.chunks.iter().enumerate() {
            sketch.draw(index, chunk, findings);
        }
        let bridges = sketch.lay_trail_under_letters();
        let Sketch { bounds, tiles, starts, goal, enemies, items, .. } = sketch;
        let terrain = Terrain::new(bounds, tiles);
        validate::safe_zones(&enemies, &terrain, &regions, findings);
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

    pub fn finish(self, plan: &Plan) -> Option<Layout> {
        let Self { regions, terrain, trail, enemies, items } = self;
        let name = if plan.name.trim().is_empty() { "Untitled".to_owned() } else { printable(&plan.name) };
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
