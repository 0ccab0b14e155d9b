//! The small effects round figures: halos, sparks, vines, a throw, the lock and the marks that players point with.

use std::f32::consts::TAU;

use super::actors::{prop, vivid};
use super::bitmap::Bitmap;
use super::figure::Figure;
use super::lights::{FIRE, LANTERN, OIL};
use super::noise::{Scatter, ramp};
use super::projection::Place;
use super::rgb::{Light, Rgb};
use super::stroke::Stroke;
use super::viewport::{Viewport, tiles};
use crate::render::drawing::{self, Colours, Request, Size, SpriteCache};
use crate::render::scene::{Campfire, CreatureFigure, HandLantern};

const DUST: Light = Rgb(226, 206, 170).light();
const HEARTHSTONE: Light = Rgb(176, 132, 104).light();
const VINE: Light = Rgb(84, 140, 60).light();

/// What lies under the figures.
pub fn draw_beneath(bitmap: &mut Bitmap, sprites: &mut SpriteCache, viewport: &Viewport) {
    let scene = viewport.scene;
    for fire in scene
        .objects
        .campfires
        .iter()
        .filter(|it| viewport.projection.shows(viewport.centre(it.tile), tiles(it.radius)))
    {
        hearth(bitmap, fire, viewport);
    }
    for shrine in scene.objects.shrines.iter().filter(|it| !it.is_spent) {
        bitmap.halo(
            viewport.place(shrine.at),
            tiles(shrine.reach) + 1.0,
            Light::from(viewport.palette.mind).vivid() * 0.3,
        );
    }
    // A flask's halo shows over trees and unknown ground too.
    let breath = [0.0, 0.05, 0.09, 0.05][scene.beat(12) as usize % 4];
    for &flask in &scene.objects.flasks {
        bitmap.halo(
            viewport.place(flask) - Place(0.0, 0.2),
            1.4 + 3.0 * viewport.projection.scale.pixel(),
            OIL * (0.36 + breath),
        );
    }
    for it in scene.props.iter().filter(|it| it.is_in_reach || it.change > 0.0) {
        let glint = if it.is_in_reach { 0.25 } else { 0.0 };
        bitmap.halo(viewport.place(it.at) - Place(0.0, 0.4), 1.6, LANTERN * (glint + 0.5 * it.change));
    }
    for mark in &scene.marks {
        let request = Request::new(prop("mark"), Size::figure(viewport.projection.scale.down as f32));
        let colours = Colours { tint: vivid(mark.colour), ..Colours::new(viewport.palette) };
        let sprite = sprites.sprite(&Request { colours, seconds: viewport.time(), ..request });
        Figure { yields: true, ..Figure::plain(viewport.place(mark.at), drawing::Light::PORTRAIT) }
            .lay(bitmap, &sprite);
    }
    for creature in scene.creatures.iter().filter(|it| it.is_pulling) {
        vine(bitmap, viewport.place(creature.pose.at), viewport);
    }
    throw(bitmap, viewport);
    aim(bitmap, viewport);
}

/// What flies over them.
pub fn draw_above(bitmap: &mut Bitmap, viewport: &Viewport) {
    for fire in &viewport.scene.objects.campfires {
        sparks(bitmap, viewport.centre(fire.tile), viewport);
    }
    for creature in viewport.scene.creatures.iter().filter(|it| it.is_seen) {
        if creature.has_vine && viewport.scene.flicker {
            petals(bitmap, creature, viewport);
        }
        if creature.is_locked {
            lock(bitmap, viewport.place(creature.pose.at), viewport);
        }
    }
}

/// A ring of stones marks the edge of the safe zone.
fn hearth(bitmap: &mut Bitmap, fire: &Campfire, viewport: &Viewport) {
    let centre = viewport.centre(fire.tile);
    let mut scatter = Scatter::new(fire.tile.col, fire.tile.row, 4);
    let stones: u8 = if viewport.is_blocks() { 16 } else { 30 };
    for stone in 0..stones {
        let outwards = Place::heading((f32::from(stone) + scatter.within(0.2)) * TAU / f32::from(stones));
        let at = centre + outwards * (tiles(fire.radius) - 0.2);
        let radius = scatter.between(0.07, 0.14);
        if viewport.is_blocks() {
            bitmap.speck(at, radius, HEARTHSTONE, 0.55);
        } else {
            let along = Place(0.7 * radius, 0.0);
            bitmap.stroke(Stroke::new(at - along, at + along, radius, 0.8 * radius), HEARTHSTONE * 0.22, 1.0);
            bitmap.speck(at - outwards * (0.35 * radius) - Place(0.0, 0.02), 0.7 * radius, HEARTHSTONE * 0.8, 1.0);
        }
    }
    if !viewport.is_blocks() {
        bitmap.halo(centre - Place(0.0, 0.5), 2.6, FIRE * 0.25);
    }
}

fn sparks(bitmap: &mut Bitmap, fire: Place, viewport: &Viewport) {
    for spark in 0..if viewport.is_blocks() { 3 } else { 14 } {
        let age = 0.45 * viewport.time() + 0.37 * spark as f32;
        let risen = age.fract();
        let mut scatter = Scatter::new(spark, age as i32, 5);
        let curl = 0.2 * libm::sinf(9.0 * risen + spark as f32);
        let at = fire + Place(scatter.within(0.2 + risen) + curl, -1.0 - scatter.between(2.0, 3.5) * risen);
        bitmap.stroke(
            Stroke::spot(at, 0.035),
            Light(1.0, 0.85 - 0.6 * risen, 0.4 - 0.35 * risen),
            ramp(1.0, 0.6, risen),
        );
    }
}

/// Two runners, twisted round each other.
fn vine(bitmap: &mut Bitmap, from: Place, viewport: &Viewport) {
    const PIECES: u8 = 16;
    let to = viewport.player - Place(0.0, 0.2);
    let aside = Place(from.1 - to.1, to.0 - from.0).unit();
    for (twist, shade) in [(-0.1, 0.55), (0.1, 1.0)] {
        let at = |nth: u8| {
            from.towards(to, f32::from(nth) / f32::from(PIECES)) + aside * (twist * libm::sinf(1.3 * f32::from(nth)))
        };
        for nth in 0..PIECES {
            bitmap.stroke(Stroke::new(at(nth), at(nth + 1), 0.06, 0.06), VINE * shade, 1.0);
        }
    }
}

/// Petals fly for the first half second of a lunge.
fn petals(bitmap: &mut Bitmap, creature: &CreatureFigure, viewport: &Viewport) {
    let age = creature.pose.time.0 as f32 / 15.0;
    let colour = Light::from(viewport.palette.ink(creature.pose.petals().0)).vivid();
    let mut scatter = Scatter::new(0, 0, 1);
    for petal in (0..12_u8).filter(|_| age < 1.0) {
        let outwards = Place::heading(0.52 * f32::from(petal) + scatter.part());
        let at = viewport.place(creature.pose.at) - Place(0.0, 1.0)
            + outwards * (1.0 + scatter.between(1.5, 3.5) * age.sqrt());
        bitmap.stroke(Stroke::new(at, at + scatter.offset(0.2, 0.2), 0.08, 0.015), colour, 1.0 - age * age);
    }
}

/// A bracket at each corner.
fn lock(bitmap: &mut Bitmap, at: Place, viewport: &Viewport) {
    let pixel = viewport.projection.scale.pixel();
    let reach = 1.0 + 2.0 * pixel;
    let arm = pixel.max(0.35);
    for side in [Place(-1.0, -1.0), Place(1.0, -1.0), Place(-1.0, 1.0), Place(1.0, 1.0)] {
        let corner = at - Place(0.0, 0.5) + side * reach;
        for end in [corner - Place(side.0 * arm, 0.0), corner - Place(0.0, side.1 * arm)] {
            bitmap.stroke(Stroke::new(corner, end, 0.04, 0.02), LANTERN, 0.9);
        }
    }
}

/// Its arc fades from the thrower's end, while dust spreads where it fell.
fn throw(bitmap: &mut Bitmap, viewport: &Viewport) {
    let Some(throw) = viewport.scene.objects.throw else { return };
    let to = viewport.place(throw.to);
    let progress = throw.progress.to_f64() as f32;
    for along in (1..10_u8).map(|step| f32::from(step) / 10.0).filter(|&along| along > 2.0 * progress) {
        let at = viewport.place(throw.from).towards(to, along) - Place(0.0, 6.0 * along * (1.0 - along));
        bitmap.speck(at, 0.06, DUST, along);
    }
    for puff in 0..14_u8 {
        let at = to + Place::heading(f32::from(puff) * TAU / 14.0) * (0.5 + 1.5 * progress);
        bitmap.speck(at, 0.08 + 0.12 * progress, DUST, 0.7 * (1.0 - progress));
    }
}

/// A chink of light falls ahead of each lantern, so the aim shows even if it is shut or a trunk blocks the cone.
fn aim(bitmap: &mut Bitmap, viewport: &Viewport) {
    for player in viewport.scene.player.iter().chain(&viewport.scene.friends) {
        let Some(lantern) = player.lantern else { continue };
        let (across, down) = player.gaze.offset();
        let ahead = Place(across as f32, down as f32).unit();
        let at = viewport.place(player.at);
        let colour = if lantern == HandLantern::Open { Light(1.0, 0.95, 0.75) } else { FIRE * 0.8 };
        // To the north, it must clear the player's own head.
        let near = if down < 0 && across == 0 { 1.6 } else { 0.8 } + 2.0 * viewport.projection.scale.pixel();
        if viewport.is_blocks() {
            bitmap.speck(at + ahead * near, 0.1, colour, 0.7);
        } else if lantern == HandLantern::Shut {
            bitmap.stroke(Stroke::new(at + ahead * near, at + ahead * (near + 0.7), 0.06, 0.005), colour, 0.6);
        }
    }
}
