//! Draws the tells that show how far a creature sees, hears or feels, in pixels.

use super::bitmap::{Bitmap, Dot, distance};
use super::noise::white_noise;
use super::rgb::Rgb;
use super::viewport::Viewport;
use crate::common::{CreatureSight, Ink};
use crate::grid::{Point, Studs};
use crate::render::scene::TellFigure;

/// Each dot within `radius` pixels.
fn disc(bitmap: &Bitmap, centre: Dot, radius: f32) -> impl Iterator<Item = Dot> + use<> {
    let (columns, rows) = bitmap.around(centre, radius as i32 + 1);
    rows.flat_map(move |y| columns.clone().map(move |x| (x, y))).filter(move |&dot| distance(centre, dot) <= radius)
}

/// The middle of the pixel that a dot is in.
fn point((x, y): Dot, viewport: &Viewport) -> Point {
    let place = |pixel: i32| (2 * i64::from(pixel) + 1) * Studs::TILE.0 / i64::from(2 * viewport.scale);
    Point { x: place(x >> 1), y: place(y) }
}

/// Tints all the open ground that the creature sees, so that each trunk's shadow shows as a safe place.
pub fn stare(bitmap: &mut Bitmap, tell: &TellFigure, sight: &CreatureSight, ink: Ink, viewport: &Viewport) {
    let eye = viewport.dot(tell.at);
    let radius = viewport.pixels(tell.radius);
    let (hue, wash, edge) = match ink {
        Ink::Danger => (viewport.palette.struck, 0.42, 0.85),
        Ink::Warning => (viewport.palette.warning, 0.2, 0.7),
        _ => (viewport.palette.warning, 0.0, 0.2),
    };
    let is_seen = |dot| sight.covers(point(dot, viewport));
    for (x, y) in disc(bitmap, eye, radius + 1.0).filter(|&dot| is_seen(dot)) {
        if !viewport.scene.ground.casts_shadow(point((x, y), viewport).tile()) {
            let is_edge = [(-2, 0), (2, 0), (0, -1), (0, 1)].iter().any(|step| !is_seen((x + step.0, y + step.1)));
            bitmap.change((x, y), |under| under.towards(Rgb::from(hue).times(0.8), if is_edge { edge } else { wash }));
        }
    }
}

/// A dashed ring as wide as the player's steps can be heard, with a ripple inside. It is grey while they creep.
pub fn earshot(bitmap: &mut Bitmap, tell: &TellFigure, is_quiet: bool, viewport: &Viewport) {
    let ear = viewport.dot(tell.at);
    let radius = viewport.pixels(tell.radius);
    let hue = if is_quiet { viewport.palette.quiet } else { viewport.palette.warning };
    let ripple = radius * (1.0 - (viewport.beat(4) % 8) as f32 / 8.0);
    let strength = if tell.is_seen { 0.85 } else { 0.5 };
    for (x, y) in disc(bitmap, ear, radius + 1.0).filter(|dot| dot.0 & 1 == 0) {
        let away = distance(ear, (x, y));
        if away > radius && ((x >> 1) + y) % 3 != 0 {
            bitmap.change_pixel((x, y), |under| under.towards(hue.into(), strength));
        } else if (away - ripple).abs() < 0.5 && !is_quiet {
            bitmap.change_pixel((x, y), |under| under.towards(hue.into(), 0.22 * strength));
        }
    }
}

/// Specks rise over the known ground on which the creature would feel a player, most thickly at its edge.
pub fn motes(bitmap: &mut Bitmap, tell: &TellFigure, ink: Ink, viewport: &Viewport) {
    let centre = viewport.dot(tell.at);
    let radius = viewport.pixels(tell.radius);
    let ground = &viewport.scene.ground;
    let risen = viewport.beat(9);
    let hue = Rgb::from(viewport.palette.ink(ink));
    let strength = if tell.is_seen { 0.45 } else { 0.28 };
    for (x, y) in disc(bitmap, centre, radius + 0.5).filter(|dot| dot.0 & 1 == 0) {
        let share = if distance(centre, (x, y)) > radius - 0.7 { 0.45 } else { 0.07 / viewport.zoom as f32 };
        let tile = point((x, y), viewport).tile();
        if white_noise(x >> 1, y + risen, 11) < share && tell.shows_on(tile, ground) && !ground.casts_shadow(tile) {
            bitmap.change_pixel((x, y), |under| under.towards(hue, strength));
        }
    }
}
