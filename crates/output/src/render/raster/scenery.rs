//! Decides which piece of scenery stands on each tile, and lays it in its light.

use std::collections::BTreeMap;

use woodlands_core::common::Ground;
use woodlands_core::grid::{Point, Rect, Tile};
use woodlands_core::level::{Look, Weather};
use woodlands_game::client::TileLight;

use super::bitmap::{Bitmap, Pixel, SHELTER};
use super::ground::UNKNOWN;
use super::lightmap::Lightmap;
use super::lights::Lights;
use super::noise::{Noise, Scatter, ramp};
use super::projection::{Place, Scale};
use super::region_style::{RegionStyle, Regions};
use super::rgb::Light;
use super::scenery_sprite::{Laying, Moonlight, ScenerySprite};
use super::tile_field::TileField;
use super::viewport::{Viewport, noise_place, tiles};
use super::{trees, undergrowth};
use crate::render::scene::TellShape;

const VARIANTS: f32 = 6.0;
/// More sprites than two regions need. Beyond this, the cache starts again.
const MAX_SPRITES: usize = 160;
/// How many tiles the largest tree reaches sideways and up.
const TREE_REACH: (i32, i32) = (3, 8);
/// How translucent a treetop is over lit ground, and over what the player must see.
const OVER_LIGHT: f32 = 0.3;
const OVER_SIGN: f32 = 0.75;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Piece {
    Sapling,
    YoungTree,
    OldTree,
    Scrub,
    Rock,
    TallGrass,
    Thorns,
    Bush,
    Log,
}

impl Piece {
    /// In tiles, if it is a tree.
    fn height(self) -> Option<f32> {
        match self {
            Self::Sapling => Some(2.4),
            Self::YoungTree => Some(4.0),
            Self::OldTree => Some(6.2),
            _ => None,
        }
    }

    fn sprite(self, look: Look, variant: u8, scale: Scale) -> ScenerySprite {
        let style = RegionStyle::of(look);
        let scatter = &mut Scatter::new(variant.into(), 0, 5);
        let moon = Moonlight { colour: style.moon.light(), fill: 0.5, claim: 0 };
        // A hiding place keeps its colour in the dark.
        let refuge = Moonlight { colour: moon.colour.towards(Light(0.95, 0.75, 0.6), 0.5), fill: 0.62, claim: SHELTER };
        let (buffer, moon) = match self {
            Self::Scrub => (
                undergrowth::scrub(style, scatter, scale),
                Moonlight { fill: if scale.is_blocks() { 0.4 } else { 0.3 }, ..moon },
            ),
            Self::Rock => (undergrowth::rock(scatter, scale), moon),
            Self::TallGrass => (undergrowth::tall_grass(style, scatter, scale), moon),
            Self::Thorns => (undergrowth::thorns(scatter, scale), Moonlight { claim: 0, ..refuge }),
            Self::Bush => (undergrowth::bush(scatter, scale), Moonlight { colour: Light(0.4, 0.72, 0.62), ..refuge }),
            Self::Log => (undergrowth::log(scatter, scale), refuge),
            Self::Sapling | Self::YoungTree | Self::OldTree => {
                let height = self.height().unwrap_or_default() * if scale.is_blocks() { 0.85 } else { 1.0 };
                (
                    trees::grow(style, variant, height, scale),
                    Moonlight { fill: if scale.is_blocks() { 0.36 } else { 0.16 }, ..moon },
                )
            }
        };
        ScenerySprite::new(&buffer, moon)
    }
}

/// The sprites that have been made.
#[derive(Default)]
pub struct Scenery {
    scale: Scale,
    sprites: BTreeMap<(Piece, Look, u8), ScenerySprite>,
    scratch: Vec<Pixel>,
}

/// What scenery needs to know of a frame.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub viewport: &'a Viewport<'a>,
    pub regions: &'a Regions,
    pub lights: &'a Lights,
}

impl Scenery {
    pub fn lay(&mut self, bitmap: &mut Bitmap, (piece, look, variant): (Piece, Look, u8), laying: &Laying) {
        let scale = bitmap.scale();
        if std::mem::replace(&mut self.scale, scale) != scale || self.sprites.len() > MAX_SPRITES {
            self.sprites.clear();
        }
        let sprite = self.sprites.entry((piece, look, variant)).or_insert_with(|| piece.sprite(look, variant, scale));
        sprite.lay(bitmap, laying, &mut self.scratch);
    }

    /// Draws all but the hiding places, from north to south, so that nearer things cover further ones.
    pub fn draw(&mut self, bitmap: &mut Bitmap, setting: Setting, map: &Lightmap, mist: Light, thinning: &TileField) {
        let Setting { viewport, regions, lights } = setting;
        let ground = &viewport.scene.ground;
        let first = viewport.tile(viewport.projection.place((0, 0))).offset(-TREE_REACH.0, -1);
        let last =
            viewport.tile(viewport.projection.place((bitmap.width, bitmap.height))).offset(TREE_REACH.0, TREE_REACH.1);
        for tile in (first.row..=last.row).flat_map(|row| (first.col..=last.col).map(move |col| Tile::new(col, row))) {
            let mut scatter = Scatter::new(tile.col, tile.row, 9);
            let (piece, stray) = match ground.in_moonlight(tile) {
                Some(Ground::Tree) => match tree(tile, &mut scatter, viewport) {
                    Some(tree) => tree,
                    None => continue,
                },
                Some(Ground::Rock) => (Piece::Rock, 0.0),
                Some(Ground::TallGrass) => (Piece::TallGrass, 0.0),
                Some(Ground::Thorns) => (Piece::Thorns, 0.0),
                _ => continue,
            };
            let centre = viewport.centre(tile);
            let is_tree = piece.height().is_some();
            let is_bare =
                |rows: f32| [-1.5, 0.0, 1.5].iter().all(|&cols| thinning.at(centre + Place(cols, -rows)) <= 0.0);
            let is_over_something = !(1..=piece.height().map_or(1, |it| it as u8 + 1)).map(f32::from).all(is_bare);
            let moon = if is_tree { moonlight(tile, &mut scatter, viewport) } else { 1.0 };
            let laying = Laying {
                foot: centre + Place(0.0, 0.25) + scatter.offset(stray, stray),
                moon,
                light: lights.on(centre, viewport),
                mist: (UNKNOWN + mist * map.mist_at(centre))
                    * if ground.is_known(tile) || viewport.is_blocks() { 0.3 } else { 1.15 },
                bend: bend(piece, centre, scatter.part(), viewport),
                thinning: is_over_something.then_some(thinning),
            };
            self.lay(bitmap, (piece, regions.mingled_look(tile), (scatter.part() * VARIANTS) as u8), &laying);
        }
    }

    pub fn draw_hiding_places(&mut self, bitmap: &mut Bitmap, Setting { viewport, regions, lights }: Setting) {
        for &(tile, ground) in &viewport.scene.ground.known {
            let piece = match ground {
                Ground::Log => Piece::Log,
                Ground::Bush => Piece::Bush,
                _ => continue,
            };
            let centre = viewport.centre(tile);
            bitmap.shadow(centre + Place(0.0, 0.2), Place(1.3, 0.6 + viewport.projection.scale.pixel()), 0.65);
            let laying = Laying {
                foot: centre + Place(0.0, 0.25),
                moon: if viewport.is_blocks() { 1.35 } else { 1.1 },
                light: lights.on(centre, viewport),
                ..Laying::default()
            };
            let variant = (Scatter::new(tile.col, tile.row, 9).part() * VARIANTS) as u8;
            self.lay(bitmap, (piece, regions.look(tile), variant), &laying);
        }
    }
}

/// How translucent scenery must be over each tile.
pub fn thinning(viewport: &Viewport) -> TileField {
    let scene = viewport.scene;
    let ground = &scene.ground;
    let mut field = TileField::new(ground.area, |tile| match ground.at(tile) {
        Some(Ground::Log | Ground::Bush) if !viewport.is_blocks() => OVER_SIGN,
        Some(open) if !open.blocks_sight() && ground.light(tile) == TileLight::Lit => OVER_LIGHT,
        _ => 0.0,
    });
    // In blocks, figures and signs are bold enough to lie over the trees, and a blend would only muddy them.
    if viewport.is_blocks() {
        return field;
    }
    let players = scene.player.iter().chain(&scene.friends).map(|it| it.at);
    let creatures = scene.creatures.iter().filter(|it| it.is_seen).map(|it| it.pose.at);
    let figures = players.chain(creatures).map(|at: Point| Rect::around(at.tile().offset(0, -1), 1));
    let strikes = scene.tells.iter().filter(|it| matches!(it.shape, TellShape::Circle(_) | TellShape::Cracks));
    for area in figures.chain(strikes.map(|it| Rect::around(it.at.tile(), tiles(it.radius) as i32))) {
        for index in area.intersection(ground.area).tiles().filter_map(|tile| ground.area.index(tile)) {
            field.raise(index, OVER_SIGN);
        }
    }
    field
}

/// What stands on a tile of forest, and how far it may stray from the middle. Every tile beside open ground has
/// something, and trees are lower where they would cover open ground.
fn tree(tile: Tile, scatter: &mut Scatter, viewport: &Viewport) -> Option<(Piece, f32)> {
    let is_tree = |cols, rows| viewport.scene.ground.is_tree(tile.offset(cols, rows));
    let beside = [(0, -1), (1, 0), (-1, 0), (0, 1)].into_iter().filter(|&(cols, rows)| is_tree(cols, rows)).count();
    let is_coarse = viewport.is_blocks() && viewport.projection.scale.down < 4;
    let is_left_out = match beside {
        4 if is_coarse => {
            let rank = tile.row.div_euclid(3);
            (tile.col + 2 * rank) & 3 != 0 || tile.row != 3 * rank || scatter.chance(0.05)
        }
        4 => (tile.col + tile.row) & 1 != 0 || scatter.chance(if viewport.is_blocks() { 0.75 } else { 0.64 }),
        2 | 3 => (tile.col + tile.row) & 1 != 0 || scatter.chance(if is_coarse { 0.3 } else { 0.1 }),
        _ => false,
    };
    if is_left_out {
        return (beside < 4).then_some((Piece::Scrub, 0.0));
    }
    let piece = match (1..=3).take_while(|&rows| is_tree(0, -rows)).count() {
        0 if beside < 2 && !is_coarse => Piece::YoungTree,
        0 => Piece::Sapling,
        1 | 2 => Piece::YoungTree,
        _ => Piece::OldTree,
    };
    Some((
        piece,
        if beside < 4 {
            0.1
        } else if is_coarse {
            0.9
        } else {
            0.5
        },
    ))
}

/// Clouds leave some of the canopy darker than the rest, and what has been seen is brighter.
fn moonlight(tile: Tile, scatter: &mut Scatter, viewport: &Viewport) -> f32 {
    let cloud = noise_place(tile) * 0.125;
    let known = if viewport.scene.ground.is_known(tile) { 0.45 } else { 0.0 };
    0.2 + known + 0.75 * Noise::shared().at(cloud.0, cloud.1 + 20.0) + 0.3 * scatter.part()
}

/// Gusts run through the trees and the grass, which also leans away from the player. Blocks are too coarse to sway.
fn bend(piece: Piece, centre: Place, phase: f32, viewport: &Viewport) -> f32 {
    let suppleness = match piece {
        _ if viewport.is_blocks() => 0.0,
        Piece::TallGrass => 0.3,
        _ => piece.height().map_or(0.0, |height| 0.035 * height),
    };
    let is_windy = viewport.scene.weather.kind == Some(Weather::Wind) && viewport.scene.weather.particles.is_some();
    let pace = if is_windy { 1.6 } else { 0.45 };
    let gust = Noise::shared().at((centre + viewport.noise_origin).0 * 0.125 + pace * viewport.slow_time(), phase);
    let away = centre - viewport.player;
    let parted = if piece == Piece::TallGrass { 0.6 * away.0.signum() * ramp(1.8, 0.8, away.length()) } else { 0.0 };
    suppleness * if is_windy { -3.0 * gust } else { 2.0 * gust - 1.0 } + parted
}
