//! Draws fires, items and creatures in pixels.

use super::bitmap::{Bitmap, Dot};
use super::light_colours::{self, LANTERN};
use super::noise::white_noise;
use super::rgb::Rgb;
use super::sprite::Sprite;
use super::viewport::Viewport;
use crate::client::{Animator, Sighting, SpriteMedium, SpriteStyle, TileLight};
use crate::common::{Ground, ItemId};
use crate::grid::{Ticks, Tile};
use crate::protocol::NetworkId;

/// Draws the goal, fires, items and lamps.
pub fn draw_objects(bitmap: &mut Bitmap, port: &Viewport) {
    let view = &port.view;
    let sprite = |name: &str| Sprite::named(name, Ticks(port.beat(1) as u32), port.palette, None).zoomed(port.zoom());
    for tile in port.tiles.tiles().filter(|&tile| port.shows(tile, Ground::Goal)) {
        sprite("goal").draw(bitmap, port.dot(tile.centre()));
    }
    for fire in port.fires() {
        draw_fire_ring(bitmap, fire, port);
        sprite("fire").draw(bitmap, port.dot(fire.centre()));
        let resting =
            view.saved_positions().iter().filter(|at| at.is_within(view.tuning().campfire.radius, fire.centre()));
        for (_, (cols, rows)) in resting.zip([(-2, -1), (2, 1), (2, -1), (-2, 1), (0, -3), (0, 2)]) {
            sprite("resting").draw(bitmap, port.dot(fire.offset(cols, rows).centre()));
        }
    }
    for (tile, item) in view.items(port.tiles.width as i32).filter(|&(_, item)| item != ItemId::OIL) {
        let draw = if view.tile_light(tile) >= TileLight::Glow { Sprite::draw } else { Sprite::draw_faintly };
        draw(&sprite(&view.tuning().item(item).name), bitmap, port.dot(tile.centre()));
    }
    light_colours::draw_flasks(bitmap, port);
    for (lamp, _) in view.lamps().filter(|(lamp, _)| !lamp.is_eerie) {
        sprite(if lamp.lens.cone > 0 { "lamp" } else { "spark" }).draw(bitmap, port.dot(lamp.at));
    }
}

/// A ring of stones marks the edge of the safe zone, and embers rise from its middle.
fn draw_fire_ring(bitmap: &mut Bitmap, fire: Tile, port: &Viewport) {
    let (x, y) = port.dot(fire.centre());
    let radius = port.pixels(port.view.tuning().campfire.radius) - 0.5;
    for stone in 0..16u8 {
        let (down, across) = libm::sincosf(f32::from(stone) * std::f32::consts::TAU / 16.0);
        let dot = (x + (2.0 * radius * across).round() as i32, y + (radius * down).round() as i32);
        bitmap.change_pixel(dot, |under| under.blend(Rgb(214, 160, 120), 110));
    }
    for ember in 0..3 {
        let age = port.beat(8) + 3 * ember;
        let flight = age / 9;
        let risen = age % 9;
        let drift = (white_noise(flight, ember, 5) - 0.5) * (4 + 2 * risen) as f32 * port.zoom() as f32;
        let heat = Rgb(255, 214, 110).towards(Rgb(200, 60, 24), risen as f32 / 8.0);
        bitmap.change((x + drift as i32, y - (4 + risen) * port.zoom()), |_| heat);
    }
}

/// Draws either the dangerous creatures, or the ghosts and harmless ones, which must not cover a tell or a log.
pub fn draw_creatures(
    bitmap: &mut Bitmap,
    animator: &Animator,
    lock: Option<NetworkId>,
    port: &Viewport,
    can_hurt: bool,
) {
    let is_chosen = |it: &Sighting| (it.is_seen() && !it.bearing().harmless) == can_hurt;
    let mut sightings: Vec<Sighting> = port.view.creatures().filter(is_chosen).collect();
    sightings.sort_by_key(|it| (it.is_seen(), it.kind().definition().layer, it.at().y));
    for sighting in &sightings {
        let (dot, sprite) = creature(sighting, animator, port);
        if !sighting.is_seen() {
            sprite.draw_faintly(bitmap, dot);
            continue;
        }
        if sighting.bearing().vine {
            draw_vine(bitmap, dot, port);
            draw_petals(bitmap, sighting, dot, &sprite, port);
        }
        sprite.draw(bitmap, dot);
        if lock == Some(sighting.creature.id) {
            draw_lock(bitmap, dot, port);
        }
    }
}

/// A creature's position and sprite. It faces the player.
pub fn creature(sighting: &Sighting, animator: &Animator, port: &Viewport) -> (Dot, Sprite) {
    let view = &port.view;
    let (at, parts) =
        animator.sprite(sighting, view, SpriteStyle { medium: SpriteMedium::Pixels, reduce_flicker: !port.flicker });
    let only_eyes =
        sighting.kind().definition().only_eyes_shine && !view.is_in_light(sighting.at()) && !view.is_revealed();
    let sprite = Sprite::new(parts.filter(|part| part.is_accent || !only_eyes), port.palette, None);
    // A creature that light freezes must not turn, or it would seem to move.
    let turns =
        sighting.is_seen() && !sighting.kind().definition().frozen_by_light && sighting.creature.moved_at.is_some();
    (port.dot(at), sprite.facing(turns && at.x > view.at().x).zoomed(port.zoom()))
}

fn draw_vine(bitmap: &mut Bitmap, from: Dot, port: &Viewport) {
    let across = port.player.0 - from.0;
    let down = port.player.1 - from.1;
    let steps = (across.abs() / 2).max(down.abs()).min(8 * port.scale);
    for step in (0..steps).filter(|_| port.view.is_dragged()) {
        let green = if step % 2 == 0 { Rgb(110, 206, 84) } else { Rgb(40, 118, 56) };
        bitmap.change_pixel((from.0 + across * step / steps, from.1 + down * step / steps), |_| green);
    }
}

/// Petals fly for the first half second of a lunge.
fn draw_petals(bitmap: &mut Bitmap, sighting: &Sighting, (x, y): Dot, sprite: &Sprite, port: &Viewport) {
    let age = (port.view.now() - sighting.creature.since).0 as f32 / 15.0;
    let Some((_, colour)) = sprite.pixels().next().filter(|_| age < 1.0 && port.flicker) else { return };
    for petal in 0..12 {
        let (down, across) = libm::sincosf(petal as f32 * 0.52 + white_noise(petal, 0, 1));
        let flown = (2.0 + 2.5 * white_noise(petal, 1, 1)) * age.sqrt() * port.scale as f32 + 2.0;
        bitmap.change_pixel((x + (2.0 * flown * across) as i32, y + (flown * down) as i32), |_| colour);
    }
}

/// A bracket at each corner.
fn draw_lock(bitmap: &mut Bitmap, (x, y): Dot, port: &Viewport) {
    let reach = 3 * port.zoom() + 1;
    for (across, down) in [(-1, -1), (1, -1), (-1, 1), (1, 1)] {
        for (wide, high) in [(reach, reach), (reach - 1, reach), (reach, reach - 1)] {
            bitmap.change_pixel((x + 2 * across * wide, y + down * high - 1), |_| LANTERN);
        }
    }
}
