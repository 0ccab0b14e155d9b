//! The colours, trees and air of each region, from `data/landscapes.ron`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::noise::white_noise;
use super::prop_shapes::PropKind;
use super::rgb::Rgb;
use crate::common::embedded_files;
use crate::grid::Tile;
use crate::level::{Look, Map};
use crate::render::weather_style::Particles;

static LANDSCAPES: LazyLock<BTreeMap<Look, RegionStyle>> = LazyLock::new(|| embedded_files::LANDSCAPES.parse());

/// Over how many tiles one region gives way to the next.
const BORDER: f32 = 8.0;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RegionStyle {
    pub grass: (Rgb, Rgb),
    pub trail: Rgb,
    pub water: Rgb,
    pub reeds: Rgb,
    pub tree: PropKind,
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

    /// The landscape of the chunk nearest to a tile, so that the forest goes on beyond the level's edge.
    /// `near` is any chunk close by, and becomes the one found.
    pub fn at(map: &Map, tile: Tile, near: &mut usize) -> &'static Self {
        let first = map.terrain.bounds().corner;
        let end = map.terrain.bounds().end();
        let strayed = tile.col + ((white_noise(tile.col, tile.row, 20) - 0.5) * BORDER) as i32;
        let inside = Tile::new(strayed.clamp(first.col, end.col - 1), tile.row.clamp(first.row, end.row - 1));
        let mut close = (near.saturating_sub(8)..map.regions.len()).take(17);
        *near = close.find(|&chunk| map.regions[chunk].bounds.contains(inside)).unwrap_or(*near);
        Self::of(map.regions.get(*near).map(|region| region.look).unwrap_or_default())
    }
}
