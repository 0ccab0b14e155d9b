//! The round piece of ground that a tell covers, and the ways to mark it.

use std::f32::consts::TAU;

use woodlands_core::grid::Rect;

use super::bitmap::Bitmap;
use super::coarse_grid::{Tint, wash_around};
use super::lights::Lights;
use super::noise::{Noise, Scatter, ramp};
use super::projection::Place;
use super::rgb::Light;
use super::stroke::Stroke;
use super::tile_field::TileField;
use super::viewport::{Viewport, tiles};
use crate::render::scene::TellFigure;

/// How far an area's ragged edge may lie outside its radius, in tiles.
pub const FRINGE: f32 = 0.45;

pub struct TellArea<'a> {
    pub tell: &'a TellFigure,
    pub viewport: &'a Viewport<'a>,
    pub centre: Place,
    pub radius: f32,
}

impl<'a> TellArea<'a> {
    pub const RAY_PIECES: u8 = 8;

    pub fn of(tell: &'a TellFigure, viewport: &'a Viewport<'a>) -> Self {
        Self { tell, viewport, centre: viewport.place(tell.at), radius: tiles(tell.radius) }
    }

    pub fn scatter(&self, salt: u32) -> Scatter {
        Scatter::new(self.tell.seed as i32, 0, salt)
    }

    /// How many things it holds, if there are so many on a tile. A level may give a tell any radius.
    pub fn count(&self, density: f32) -> u32 {
        const MOST: f32 = 1500.0;
        (density * TAU / 2.0 * self.radius * self.radius).min(MOST) as u32
    }

    pub fn shows_at(&self, place: Place) -> bool {
        self.tell.shows_on(self.viewport.tile(place), &self.viewport.scene.ground)
    }

    /// How far each of its tiles is lit already, from 0 to 1. A tell's own light must not glare there.
    pub fn lamplight(&self) -> TileField {
        let viewport = self.viewport;
        let lights = Lights::of(viewport);
        let around = Rect::around(self.tell.at.tile(), self.radius.min(100.0) as i32 + 2);
        let light = |tile| ramp(0.05, 0.5, lights.on(viewport.centre(tile), viewport).all.brightness());
        TileField::new(viewport.scene.ground.area, |tile| if around.contains(tile) { light(tile) } else { 0.0 })
    }

    /// Multiplies the ground by one light and adds another. `tint` gets the part of the way from the centre.
    pub fn tint(&self, bitmap: &mut Bitmap, tint: impl Fn(f32) -> (Light, Light)) {
        self.tint_by_place(bitmap, |away| tint(ramp(0.0, self.radius + 0.01, away.length())));
    }

    /// Like [`Self::tint`], but `tint` gets the offset from the centre.
    pub fn tint_by_place(&self, bitmap: &mut Bitmap, tint: impl Fn(Place) -> (Light, Light)) {
        let ground = &self.viewport.scene.ground;
        let shown = TileField::new(ground.area, |tile| f32::from(self.tell.shows_on(tile, ground)));
        let noise = Noise::shared();
        let is_blocks = self.viewport.is_blocks();
        wash_around(bitmap, self.centre, self.radius + 2.0 * FRINGE, |away| {
            let beyond = away.length() - self.radius;
            let inside = if is_blocks {
                f32::from(beyond < 0.4 * self.viewport.projection.scale.pixel())
            } else {
                let edge = FRINGE * (0.2 + 0.8 * ramp(0.3, 0.7, noise.at(2.5 * away.0, 2.5 * away.1)));
                ramp(edge, edge - 0.25, beyond)
            };
            let (factor, term) = tint(away);
            Tint::sign(factor, term, inside * ramp(0.3, 0.6, shown.at(self.centre + away)))
        });
    }

    /// Calls `piece` for each short piece of some crooked lines that run outwards, with the part of the way that it
    /// has come. They end at `reach` times the radius.
    pub fn rays(&self, count: u8, crook: f32, reach: f32, mut piece: impl FnMut(Place, Place, f32)) {
        for ray in 0..count {
            let mut scatter = self.scatter(10 + u32::from(ray));
            let mut angle = (f32::from(ray) + scatter.within(0.3)) * TAU / f32::from(count);
            let mut from = self.centre;
            for nth in 1..=Self::RAY_PIECES {
                let part = f32::from(nth) / f32::from(Self::RAY_PIECES);
                angle += scatter.within(crook) / f32::from(nth);
                let to = self.centre + Place::heading(angle) * (self.radius * reach * part);
                piece(from, to, part);
                from = to;
            }
        }
    }

    /// If the player has asked for ranges, draws a ring just outside the area, so that standing on it is safe.
    pub fn ring(&self, bitmap: &mut Bitmap, colour: Light) {
        const PIECES: u8 = 48;
        let width = (0.5 * self.viewport.projection.scale.pixel()).max(0.05);
        let at =
            |nth: u8| self.centre + Place::heading(f32::from(nth) * TAU / f32::from(PIECES)) * (self.radius + width);
        for nth in (0..PIECES).filter(|_| self.viewport.shows_ranges) {
            if self.shows_at(at(nth)) {
                bitmap.stroke(Stroke::new(at(nth), at(nth + 1), 0.05, 0.05), colour, 1.0);
            }
        }
    }
}
