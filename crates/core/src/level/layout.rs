//! A leg laid out on one grid: the ground, the trail, and what stands where.

use std::ops::Range;
use std::sync::Arc;

use super::rasterize::Rasterizer;
use super::{ChunkArea, LegPlan, Map, Placement, Plan, Side, Trail, enemy_placement_check, validate};
use crate::common::{Ground, Terrain};
use crate::grid::Tile;
use crate::parse::{Finding, printable};

/// All that the server needs to start a leg, in that leg's own tiles.
#[derive(Debug)]
pub struct Layout {
    pub map: Arc<Map>,
    pub start: Tile,
    /// Chunk by chunk: first the letters in reading order, then the `enemies` list.
    pub enemies: Vec<Placement>,
    /// Each item's tile and name. An item without a name is chosen by the seed.
    pub items: Vec<(Tile, Option<String>)>,
    /// The runs of path nodes that lie in one chunk, from start to goal.
    spans: Vec<Range<usize>>,
    /// The legs that this one leads to.
    pub ways: Vec<usize>,
}

/// A leg laid out as far as its errors allow.
pub struct PartialLayout {
    pub regions: Vec<ChunkArea>,
    pub terrain: Terrain,
    pub trail: Option<Trail>,
    pub enemies: Vec<Placement>,
    pub items: Vec<(Tile, Option<String>)>,
}

impl PartialLayout {
    /// Lays out a leg's chunks and records all their errors. It is playable only if there are none.
    pub fn of(leg: LegPlan, regions: Vec<ChunkArea>, findings: &mut Vec<Finding>) -> Self {
        let mut rasterizer = Rasterizer::new(&regions);
        for (index, chunk) in leg.chunks.iter().enumerate() {
            rasterizer.draw(index, chunk, findings);
        }
        rasterizer.lay_disguises();
        let bridges = rasterizer.lay_trail_under_letters();
        let Rasterizer { bounds, tiles, starts, goal, enemies, items, .. } = rasterizer;
        let terrain = Terrain::new(bounds, tiles);
        validate::safe_zones(&enemies, &terrain, &regions, findings);
        enemy_placement_check::check(&enemies, &terrain, &regions, findings);
        validate::start_and_goal(leg, &starts, goal, &regions, findings);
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
        Self { regions, terrain, trail, enemies, items }
    }

    pub fn finish(self, plan: &Plan, ways: Vec<usize>) -> Option<Layout> {
        let Self { regions, terrain, trail, enemies, items } = self;
        let name = if plan.name.trim().is_empty() { "Untitled".to_owned() } else { printable(&plan.name) };
        let map = Map { name, terrain, trail: trail?, regions };
        Some(Layout { spans: spans(&map), start: map.trail.nodes()[0], map: Arc::new(map), enemies, items, ways })
    }
}

impl Layout {
    /// The index in `spans` of the one that holds a path node.
    pub fn span_of(&self, node: usize) -> usize {
        self.spans.partition_point(|span| span.end <= node).min(self.spans.len() - 1)
    }

    /// The path node that lies `chunks` chunks to one side of `node`, as far through its chunk as
    /// `node` is through its own; or the trail's end if that comes first.
    pub fn node_beyond(&self, node: usize, side: Side, chunks: usize) -> usize {
        let span = self.span_of(node);
        let (there, end) = match side {
            Side::Behind => (span.checked_sub(chunks), 0),
            Side::Ahead => (Some(span + chunks), self.map.trail.last()),
        };
        let here = &self.spans[span];
        there
            .and_then(|span| self.spans.get(span))
            .map_or(end, |there| there.start + (node - here.start) * there.len() / here.len())
    }
}

fn spans(map: &Map) -> Vec<Range<usize>> {
    let mut spans = Vec::<Range<usize>>::new();
    let mut chunk = 0;
    for (index, &node) in map.trail.nodes().iter().enumerate() {
        let here = map.chunk_at(node, chunk).unwrap_or(chunk);
        let before = std::mem::replace(&mut chunk, here);
        match spans.last_mut() {
            Some(span) if before == here => span.end += 1,
            _ => spans.push(index..index + 1),
        }
    }
    spans
}
