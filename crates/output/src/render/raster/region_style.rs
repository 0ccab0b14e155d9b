//! The colours, trees and air of each region, from `data/landscapes.ron`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;
use woodlands_core::common::embedded_files;
use woodlands_core::grid::Tile;
use woodlands_core::level::{ChunkArea, Look, Map};

use super::noise::white_noise;
use super::rgb::{Light, Rgb};
use crate::render::weather_style::Particles;

static LANDSCAPES: LazyLock<BTreeMap<Look, RegionStyle>> = LazyLock::new(|| embedded_files::LANDSCAPES.parse());

/// One region gives way to the next over this many tiles on each side of their border.
const BORDER: i32 = 5;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RegionStyle {
    pub grass: (Rgb, Rgb),
    /// The blades of grass on a tile, and the fallen leaves.
    pub blades: u32,
    pub fallen: u32,
    pub trail: Rgb,
    pub water: Rgb,
    pub reeds: Rgb,
    /// Names from `data/trees.ron`.
    pub trees: Vec<String>,
    pub leaves: Rgb,
    pub trunk: Rgb,
    pub moon: Rgb,
    pub mist: Rgb,
    pub air: Particles,
}

impl RegionStyle {
    pub fn of(look: Look) -> &'static Self {
        &LANDSCAPES[&look]
    }
}

/// The chunks in and around a scene.
#[derive(Clone, Default, PartialEq)]
pub struct Regions {
    chunks: Vec<ChunkArea>,
    /// The index in the map of the viewpoint's chunk.
    pub chunk: usize,
}

impl Regions {
    /// `near` is any chunk close to the viewpoint.
    pub fn around(map: &Map, viewpoint: Tile, near: usize) -> Self {
        const CHUNKS_EACH_WAY: usize = 8;
        let chunk = map.chunk_at(viewpoint, near).unwrap_or(near.min(map.regions.len().saturating_sub(1)));
        let chunks = map.regions.iter().skip(chunk.saturating_sub(CHUNKS_EACH_WAY)).take(2 * CHUNKS_EACH_WAY + 1);
        let mut chunks: Vec<ChunkArea> = chunks.copied().collect();
        chunks.dedup_by(|next, last| {
            let is_alike = next.look == last.look;
            last.bounds = if is_alike { last.bounds.union(next.bounds) } else { last.bounds };
            is_alike
        });
        Self { chunks, chunk }
    }

    /// The look of the chunk nearest to a tile, so that the forest goes on beyond the level's edge.
    pub fn look(&self, tile: Tile) -> Look {
        let outside = |at: i32, first: i32, end: i32| (first - at).max(at + 1 - end).max(0);
        let distance = |chunk: &&ChunkArea| {
            let corner = chunk.bounds.corner;
            let end = chunk.bounds.end();
            (outside(tile.col, corner.col, end.col), outside(tile.row, corner.row, end.row))
        };
        self.chunks.iter().min_by_key(distance).map(|chunk| chunk.look).unwrap_or_default()
    }

    /// Near a border, this is the look of either side.
    pub fn mingled_look(&self, tile: Tile) -> Look {
        self.look(tile.offset(((white_noise(tile.col, tile.row, 20) - 0.5) * 2.0 * BORDER as f32) as i32, 0))
    }

    /// The looks that colour a tile.
    pub fn blend(&self, tile: Tile) -> Blend {
        let west = self.look(tile.offset(-BORDER, 0));
        let east = self.look(tile.offset(BORDER, 0));
        let eastern = || (-BORDER..=BORDER).filter(|&cols| self.look(tile.offset(cols, 0)) == east).count();
        Blend { west, east, eastern: if west == east { 0 } else { eastern() as u8 } }
    }
}

/// A mix of two regions.
#[derive(Clone, Copy, PartialEq)]
pub struct Blend {
    west: Look,
    east: Look,
    /// How many of the tiles within [`BORDER`] have the eastern look.
    eastern: u8,
}

impl Blend {
    pub fn colour(self, of: fn(&RegionStyle) -> Rgb) -> Light {
        let part = f32::from(self.eastern) / (2 * BORDER + 1) as f32;
        of(RegionStyle::of(self.west)).light().towards(of(RegionStyle::of(self.east)).light(), part)
    }

    /// The style that there is more of.
    pub fn style(self) -> &'static RegionStyle {
        RegionStyle::of(if i32::from(self.eastern) > BORDER { self.east } else { self.west })
    }
}
