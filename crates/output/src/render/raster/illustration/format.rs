//! What `data/illustrations.ron` holds. That file says what each field is.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::render::drawing;
use crate::render::raster::rgb::Rgb;

pub type Illustrations = BTreeMap<String, Vec<Layer>>;

/// Across from -1 at the left edge to 1 at the right, and down from 0 to 1.
pub type Spot = (f32, f32);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Layer {
    Sky(Vec<Rgb>),
    Glow(Spot, (f32, f32), Rgb),
    Shade(Spot, (f32, f32), f32),
    Mist { colour: Rgb, level: f32, depth: f32, thickness: f32 },
    Rays(Spot, Rgb),
    Ground(Ground),
    Trees(Trees),
    Figure(Figure),
    CloseUp,
    Passer(Figure),
    Vignette(f32),
    Include(String),
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Ground {
    pub level: f32,
    pub colour: Rgb,
    pub grass: f32,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Trees {
    pub level: f32,
    pub height: f32,
    pub girth: f32,
    pub crook: f32,
    pub spacing: f32,
    pub gap: (f32, f32),
    pub at: Vec<f32>,
    pub colour: Rgb,
    pub rim: Rgb,
    pub lit_from: f32,
    pub seed: u32,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Figure {
    pub drawing: String,
    pub pose: String,
    pub at: Spot,
    pub tile: f32,
    pub mirrored: bool,
    pub light: drawing::Light,
}
