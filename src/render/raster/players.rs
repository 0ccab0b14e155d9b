//! Draws the players, their lanterns and their marks in pixels.

use super::bitmap::{Bitmap, Dot};
use super::rgb::Rgb;
use super::sprite::{CLOAK, Sprite, cloak, vivid};
use super::viewport::Viewport;
use crate::common::Ink;
use crate::grid::{Direction, Ticks};
use crate::render::scene::{HandLantern, PlayerFigure, Posture};

const FLAME: Rgb = Rgb(255, 252, 214);
const SHUTTERED_FLAME: Rgb = Rgb(190, 84, 36);

pub fn draw_others(bitmap: &mut Bitmap, viewport: &Viewport) {
    for &at in &viewport.scene.other_players {
        let other = Sprite::named("stand", Ticks(0), viewport.palette, Some(vivid(Ink::Friend, viewport.palette)));
        other.zoomed(viewport.zoom).draw(bitmap, viewport.dot(at));
    }
    for friend in &viewport.scene.friends {
        draw_player(bitmap, friend, viewport);
    }
}

pub fn draw_player(bitmap: &mut Bitmap, player: &PlayerFigure, viewport: &Viewport) {
    let (x, y) = viewport.dot(player.at);
    let zoom = viewport.zoom;
    if player.posture == Posture::Jumping {
        bitmap.change_disc((x, y + zoom), 1.6 * zoom as f32, |under, _| under.times(0.45));
    }
    let sprite = Sprite::named(
        sprite_name(player),
        viewport.scene.now,
        viewport.palette,
        Some(player.colour.map_or(CLOAK, cloak)),
    );
    sprite.facing(player.gaze.offset().0 < 0).zoomed(zoom).draw(bitmap, (x, y));
    if let Some(lantern) = player.lantern {
        let colour = if lantern == HandLantern::Open { FLAME } else { SHUTTERED_FLAME };
        draw_lantern(bitmap, (x, y), player.gaze, zoom, colour);
    }
}

fn sprite_name(player: &PlayerFigure) -> &'static str {
    let faces_away = player.gaze.offset().1 < 0;
    match player.posture {
        Posture::Downed => "downed",
        Posture::Dead => "fallen",
        Posture::Held => "held",
        Posture::Dragged => "dragged",
        Posture::Controlled => "controlled",
        Posture::Snared => "snared",
        Posture::Jumping => "jump",
        Posture::Helping => "kneel",
        Posture::Hiding => "hide",
        Posture::Running | Posture::Walking if faces_away => "walk away",
        Posture::Running => "run",
        Posture::Walking => "walk",
        Posture::Standing if faces_away => "stand away",
        Posture::Standing => "stand",
    }
}

/// The lantern is held out along the gaze, so the direction shows even when a trunk blocks the cone.
fn draw_lantern(bitmap: &mut Bitmap, (x, y): Dot, gaze: Direction, zoom: i32, colour: Rgb) {
    let (across, down) = gaze.offset();
    let below = [if across == 0 { -5 } else { -2 }, 0, 3 - across.abs()][(down + 1) as usize];
    let x = x + 4 * zoom * across;
    let y = y + zoom * below;
    for at in 0..zoom * zoom {
        bitmap.change_pixel((x + 2 * (at % zoom - zoom / 2), y + at / zoom - zoom / 2), |_| colour);
    }
}

/// A mark is a cross with an open middle, because a ring would look like a tell.
pub fn draw_marks(bitmap: &mut Bitmap, viewport: &Viewport) {
    for mark in &viewport.scene.marks {
        let sprite = Sprite::named("mark", Ticks(viewport.scene.beat(1)), viewport.palette, Some(cloak(mark.colour)));
        sprite.zoomed(viewport.zoom).draw(bitmap, viewport.dot(mark.at));
    }
}
