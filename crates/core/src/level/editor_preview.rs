//! A window on a level that is being edited, laid out as the game would. The level need not be playable.

use std::sync::Arc;

use super::rasterize::{Rasterizer, ground_under};
use super::{Chunk, ChunkArea, Enemy, Look, Map, Prop, Trail};
use crate::common::{Ground, Terrain};
use crate::grid::{Rect, Tile};

/// All places are in the leg's tiles.
pub struct Sketch {
    /// Its trail has one node, which means nothing.
    pub map: Arc<Map>,
    pub starts: Vec<Tile>,
    pub enemies: Vec<Enemy>,
    pub items: Vec<(Tile, Option<String>)>,
    pub shrines: Vec<Tile>,
    pub props: Vec<Prop>,
}

impl Sketch {
    /// `rows` fill `bounds`. Each of `lists` is a chunk whose lists to add, with its corner.
    pub fn new(bounds: Rect, rows: Vec<String>, mut regions: Vec<ChunkArea>, lists: &[(Tile, &Chunk)]) -> Self {
        let window = [ChunkArea { bounds, look: regions.first().map_or_else(Look::default, |region| region.look) }];
        let mut rasterizer = Rasterizer::new(&window);
        rasterizer.draw(0, &Chunk { rows, ..Chunk::default() }, &mut Vec::new());
        rasterizer.lay_trail_under_letters();
        let Rasterizer { mut tiles, starts, enemies, mut items, .. } = rasterizer;
        let mut enemies: Vec<_> = enemies.into_iter().map(|placed| placed.enemy).collect();
        let mut shrines = Vec::new();
        let mut props = Vec::new();
        for &(corner, chunk) in lists {
            let shift = |tile: Tile| corner.offset(tile.col, tile.row);
            enemies.extend(chunk.enemies.iter().map(|enemy| Enemy { at: shift(enemy.at), ..enemy.clone() }));
            items.extend(chunk.items.iter().map(|item| (shift(item.at), Some(item.kind.clone()))));
            shrines.extend(chunk.shrines.iter().map(|shrine| shift(shrine.at)));
            props.extend(chunk.props.iter().map(|prop| prop.shifted(corner)));
        }
        let mut lay = |area: Rect, ground| {
            area.intersection(bounds).tiles().filter_map(|tile| bounds.index(tile)).for_each(|at| tiles[at] = ground);
        };
        for enemy in &enemies {
            if let Some(ground) = ground_under(enemy) {
                lay(Rect::new(enemy.at, 1, 1), ground);
            }
        }
        for prop in &props {
            if let Prop::Gate { ground, on: false, .. } = *prop {
                lay(prop.bounds(), Ground::from_glyph(ground).unwrap_or(Ground::Thorns));
            }
        }
        if regions.is_empty() {
            regions.extend(window);
        }
        let map =
            Map { name: String::new(), terrain: Terrain::new(bounds, tiles), trail: Trail::at(bounds.corner), regions };
        Self { map: Arc::new(map), starts, enemies, items, shrines, props }
    }
}
