//! Draws the players, their lanterns and their marks in pixels.

use super::bitmap::{Bitmap, Dot};
use super::rgb::Rgb;
use super::sprite::{CLOAK, Sprite, cloak, vivid};
use super::viewport::Viewport;
use crate::client::Animator;
use crate::common::Ink;
use crate::grid::{Direction, Ticks};
use crate::protocol::{Friend, PlayerId, Status};
use crate::render::party::{self, Posture, player_colour};

const FLAME: Rgb = Rgb(255, 252, 214);
const SHUTTERED_FLAME: Rgb = Rgb(190, 84, 36);

pub fn draw_friends(bitmap: &mut Bitmap, port: &Viewport) {
    for at in port.view.other_players() {
        let other = Sprite::named("stand", Ticks(0), port.palette, Some(vivid(Ink::Friend, port.palette)));
        other.zoomed(port.zoom()).draw(bitmap, port.dot(at));
    }
    for friend in party::nearby_friends(&port.view) {
        sprite_of(friend, port).draw(bitmap, port.dot(friend.at));
        if friend.lens.is_some() || !friend.is_held {
            let colour = if friend.lens.is_some() { FLAME } else { SHUTTERED_FLAME };
            draw_lantern(bitmap, port.dot(friend.at), friend.gaze.direction(), port.zoom(), colour);
        }
    }
}

pub fn sprite_of(friend: &Friend, port: &Viewport) -> Sprite {
    let gaze = friend.gaze.direction();
    let pose = match Posture::of(friend, &port.view) {
        Posture::Downed => "downed",
        Posture::Held if friend.lens.is_none() => "dragged",
        Posture::Held => "held",
        Posture::Hiding => "hide",
        Posture::Helping => "kneel",
        Posture::Walking if faces_away(gaze) => "walk away",
        Posture::Walking => "walk",
        Posture::Standing if faces_away(gaze) => "stand away",
        Posture::Standing => "stand",
    };
    player_sprite(pose, cloak_of(friend.id, port), gaze, port)
}

/// Draws nothing while the player is watching a friend.
pub fn draw_own(bitmap: &mut Bitmap, animator: &Animator, port: &Viewport) {
    let view = &port.view;
    let gaze = port.view.gaze().direction();
    let zoom = port.zoom();
    if view.spectated_player().is_some() {
        return;
    }
    if view.me().stance.airborne {
        bitmap.change_disc((port.player.0, port.player.1 + zoom), 1.6 * zoom as f32, |under, _| under.times(0.45));
    }
    let cloak = if view.is_together() { cloak_of(view.you(), port) } else { CLOAK };
    player_sprite(own_pose(animator, gaze, port), cloak, gaze, port).draw(bitmap, port.player);
    if view.lantern().heading().is_some() && view.me().ending.is_none() {
        draw_lantern(bitmap, port.player, gaze, zoom, if view.is_shuttered() { SHUTTERED_FLAME } else { FLAME });
    }
}

fn own_pose(animator: &Animator, gaze: Direction, port: &Viewport) -> &'static str {
    let view = &port.view;
    let me = port.view.me();
    let is_walking = me.intent.walk.is_some() && me.ending.is_none();
    let poses = [
        (view.status() == Status::Downed && me.ending.is_none(), "downed"),
        (me.vitals.health == 0, "fallen"),
        (view.captor().is_some_and(|it| !it.model.state_info(it.state).vine), "held"),
        (view.is_dragged(), "dragged"),
        (view.is_controlled(), "controlled"),
        (animator.is_snared(), "snared"),
        (me.stance.airborne, "jump"),
        (view.helping().is_some(), "kneel"),
        (me.stance.hiding, "hide"),
        (is_walking && faces_away(gaze), "walk away"),
        (is_walking && me.intent.sprint && !me.stance.winded, "run"),
        (is_walking, "walk"),
        (faces_away(gaze), "stand away"),
    ];
    poses.into_iter().find(|&(applies, _)| applies).map_or("stand", |(_, pose)| pose)
}

fn faces_away(gaze: Direction) -> bool {
    gaze.offset().1 < 0
}

fn cloak_of(player: PlayerId, port: &Viewport) -> Rgb {
    cloak(player_colour(player, &port.view, port.palette))
}

fn player_sprite(pose: &str, cloak: Rgb, gaze: Direction, port: &Viewport) -> Sprite {
    Sprite::named(pose, port.view.now(), port.palette, Some(cloak)).facing(gaze.offset().0 < 0).zoomed(port.zoom())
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
pub fn draw_marks(bitmap: &mut Bitmap, port: &Viewport) {
    for mark in port.view.marks() {
        let sprite = Sprite::named("mark", Ticks(port.beat(1) as u32), port.palette, Some(cloak_of(mark.by, port)));
        sprite.zoomed(port.zoom()).draw(bitmap, port.dot(mark.at));
    }
}
