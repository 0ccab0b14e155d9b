//! What the player sees from close by while the map stays in view: the mouth of their hiding place, a flower's teeth,
//! and the face of what has their mind. It lies under all signs and figures, and gives way to the ground that matters.

use std::ops::Range;

use woodlands_core::common::{EnemyKind, Ground, Property};
use woodlands_game::client::TileLight;

use super::actors::{creature, scenery};
use super::bitmap::{Bitmap, blend, colour_of};
use super::figure::Figure;
use super::illustration::{IllustrationCache, Order, Subject};
use super::noise::{eased, ramp, stepped};
use super::projection::Place;
use super::resampling::Crop;
use super::tile_field::TileField;
use super::viewport::{Viewport, tiles};
use crate::render::drawing::{self, Colours, Request, Size, SpriteCache};
use crate::render::scene::Hideout;

/// The most pixels in an inset's height. It is painted during play, so it must be quick.
const MOST_PIXELS: i32 = 220;
/// How much of the lit ground shows through.
const OVER_LIGHT: f32 = 0.8;
/// The width of the drawing of a jaw, in its own tiles, and how deep its teeth can bite.
const JAW_WIDTH: f32 = 8.0;
const JAW_DEPTH: f32 = 0.85;

/// An oval picture in the top right corner of the map.
struct Inset {
    name: &'static str,
    subject: Option<Subject>,
    /// In shares of the map's height.
    size: Place,
    opacity: f32,
    /// How far out from its middle it begins to fade.
    solid_to: f32,
}

/// `background` is what `bitmap` showed before its specks.
pub fn draw(
    bitmap: &mut Bitmap,
    background: &Bitmap,
    illustration_cache: &mut IllustrationCache,
    sprites: &mut SpriteCache,
    viewport: &Viewport,
) {
    let effects = &viewport.scene.effects;
    let face = effects.vignette.map(|strength| face(strength as f32)).filter(|face| face.opacity > 0.0);
    if face.is_none() && effects.grip.is_none() && effects.hideout.is_none() {
        return;
    }
    let kept = &kept_ground(viewport);
    if let Some(grip) = effects.grip {
        draw_jaws(bitmap, background, sprites, grip, kept);
    }
    for inset in face.into_iter().chain(effects.hideout.map(|it| hideout(it, viewport))) {
        let (_, pixels) = bitmap.size_in_pixels();
        let width = ((inset.size.0 * pixels as f32) as i32).min(bitmap.width / 2).max(1);
        let height = ((inset.size.1 * bitmap.height as f32) as i32).max(1);
        let size = (width, height * pixels / bitmap.height);
        let order = Order { name: inset.name, subject: inset.subject, colours: Colours::new(viewport.palette), size };
        inset.lay(bitmap, illustration_cache.get(order.at_most(MOST_PIXELS), sprites), (width, height), kept);
    }
}

impl Inset {
    fn lay(&self, bitmap: &mut Bitmap, picture: &Bitmap, (width, height): (i32, i32), kept: &TileField) {
        let projection = bitmap.projection;
        picture.resample(Crop::WHOLE, (width, height), |x, y, dot| {
            let outwards = Place((2 * x + 1) as f32 / width as f32 - 1.0, (2 * y + 1) as f32 / height as f32 - 1.0);
            let opacity = self.opacity * eased(ramp(1.0, self.solid_to, outwards.length()));
            let at = (projection.width - width + x, y);
            if let Some(index) = projection.index(at).filter(|_| opacity > 0.0) {
                let opacity = opacity * (1.0 - kept.at(projection.place(at)));
                blend(&mut bitmap.dots[index], colour_of(dot), (256.0 * opacity) as i32);
            }
        });
    }
}

/// `grip` runs from 0, with the jaws wide, to 1.
fn draw_jaws(bitmap: &mut Bitmap, background: &Bitmap, sprites: &mut SpriteCache, grip: f32, kept: &TileField) {
    let projection = bitmap.projection;
    let first = projection.place((0, 0));
    let size = projection.place((projection.width, projection.height)) - first;
    let tile = size.0 / JAW_WIDTH;
    let bite = (JAW_DEPTH * tile).min(0.2 * size.1) * stepped(grip, 8.0) - 0.2 * tile;
    let light = drawing::Light { ambient: [0.05, 0.02, 0.03], moon: [0.0; 3], ..drawing::Light::PORTRAIT };
    for (name, down) in [("jaw", bite), ("lower jaw", size.1 - bite)] {
        let sprite = sprites.sprite(&Request::new(scenery(name), Size::Scale(tile * projection.scale.down as f32)));
        let foot = first + Place(0.5 * size.0, down);
        Figure::plain(foot, light).lay(bitmap, &sprite);
        let top = projection.dot(foot).1 + sprite.top;
        restore(bitmap, background, top..top + sprite.height, kept);
    }
}

fn face(strength: f32) -> Inset {
    let drawing = creature(EnemyKind::with(Property::ControlsMind));
    Inset {
        name: "face",
        subject: Some(Subject { drawing, seconds: 1.0, across: 0.0, mirrored: false }),
        size: Place(0.8, 1.0),
        opacity: stepped(ramp(0.15, 0.85, strength), 8.0),
        solid_to: 0.55,
    }
}

fn hideout(hideout: Hideout, viewport: &Viewport) -> Inset {
    let subject = hideout.passer.map(|passer| Subject {
        drawing: passer.kind.map_or_else(|| scenery("legs"), creature),
        seconds: viewport.time(),
        across: stepped(passer.across, 12.0),
        mirrored: passer.heads_west,
    });
    let name = if hideout.is_log { "from a log" } else { "from a bush" };
    Inset { name, subject, size: Place(0.7, 0.46), opacity: 1.0, solid_to: 0.8 }
}

/// How much of each tile must still show.
fn kept_ground(viewport: &Viewport) -> TileField {
    let scene = viewport.scene;
    TileField::new(scene.ground.area, |tile| {
        let centre = viewport.centre(tile);
        let is_warned = scene.tells.iter().any(|it| (viewport.place(it.at) - centre).length() < tiles(it.radius) + 1.5);
        match scene.ground.at(tile) {
            _ if is_warned => 1.0,
            Some(Ground::Log | Ground::Bush | Ground::Goal) => 1.0,
            Some(_) if scene.ground.light(tile) >= TileLight::Glow => OVER_LIGHT,
            _ => 0.0,
        }
    })
}

/// Brings back what was in some rows, as far as it must be kept.
fn restore(bitmap: &mut Bitmap, before: &Bitmap, rows: Range<i32>, kept: &TileField) {
    let projection = bitmap.projection;
    for y in rows.start.max(0)..rows.end.min(projection.height) {
        let before = &before.dots[(y * projection.width) as usize..];
        for ((dot, &before), x) in bitmap.row_mut(y).iter_mut().zip(before).zip(0..).filter(|((a, b), _)| *a != *b) {
            blend(dot, colour_of(before), (256.0 * kept.at(projection.place((x, y)))) as i32);
        }
    }
}
