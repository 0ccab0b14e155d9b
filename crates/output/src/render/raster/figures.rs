//! Draws the actors of a scene, each with its shadow and in its light, and blends from one pose to the next.

use std::sync::Arc;

use woodlands_core::grid::Ticks;

use super::actors::{self, Actor, Role};
use super::bitmap::Bitmap;
use super::figure::{Figure, Presence, lighting};
use super::lights::{LANTERN, Lights};
use super::noise::ramp;
use super::projection::Place;
use super::rgb::Light;
use super::stroke::Stroke;
use super::viewport::Viewport;
use crate::render::drawing::{self, Request, Sprite, SpriteCache};
use crate::render::scene::HandLantern;

/// How long one pose takes to become the next.
const BLEND_TIME: u32 = 5;
/// The least light on a creature or a friend who is seen, or they would sink into the dark.
const LEAST_LIGHT: Light = Light(0.6, 0.6, 0.66);
/// The least light on moonlit scenery.
const MOONBEAM: Light = Light(0.56, 0.63, 0.76);
/// The most light on a figure, or its colours would wash out.
const MOST_LIGHT: f32 = 1.15;
/// The mist behind a creature in the dark, which shows its outline.
const BACKLIGHT: Light = Light(0.13, 0.17, 0.23);
/// The furthest that a figure reaches from its feet, in tiles.
const FIGURE_REACH: f32 = 12.0;

/// The pose that an actor was last drawn in.
struct Motion {
    role: Role,
    pose: String,
    /// The pose before that, and when it ended.
    earlier: Option<(String, Ticks)>,
}

#[derive(Default)]
pub struct Figures {
    pub sprites: SpriteCache,
    motions: Vec<Motion>,
    drawn_at: Ticks,
}

impl Figures {
    pub fn draw(&mut self, bitmap: &mut Bitmap, lights: &Lights, viewport: &Viewport) {
        let figures = self.arrange(lights, viewport);
        for (actor, figure, sprite) in &figures {
            if figure.presence == Presence::Solid {
                ground_figure(bitmap, actor, figure.foot, sprite, lights, viewport);
            }
        }
        for (_, figure, sprite) in &figures {
            figure.lay(bitmap, sprite);
        }
    }

    /// The actors that may show, from back to front.
    pub fn arrange(&mut self, lights: &Lights, viewport: &Viewport) -> Vec<(Actor, Figure, Arc<Sprite>)> {
        let now = viewport.scene.now;
        let mut before = std::mem::take(&mut self.motions);
        // After a jump in time, there is nothing to blend from.
        if !(self.drawn_at.0..=self.drawn_at.0 + BLEND_TIME).contains(&now.0) {
            before.clear();
        }
        self.drawn_at = now;
        self.sprites.next_frame();
        let arranged = |mut actor: Actor| {
            let foot = viewport.place(actor.at) + Place(0.0, 0.2);
            if !viewport.projection.shows(foot, FIGURE_REACH) {
                return None;
            }
            if actor.presence == Presence::Eyes && !self.has_glow(&actor, viewport) {
                actor.presence = Presence::Solid;
            }
            let earlier = self.follow(&actor, &mut before, now);
            let (from, blend) = earlier.as_ref().map_or(("", 1.0), |(from, ended)| {
                (from.as_str(), (now.0 - ended.0 + 1) as f32 / (BLEND_TIME + 1) as f32)
            });
            let sprite = self.sprites.sprite(&Request { from, blend, ..actor.request(viewport.projection.scale.down) });
            let figure = Figure {
                foot,
                light: light_on(&actor, lights, viewport),
                presence: actor.presence,
                claim: actor.claim(),
                yields: actor.role != Role::Player,
                own_ground: actor.own_ground,
            };
            Some((actor, figure, sprite))
        };
        actors::of(viewport).into_iter().filter_map(arranged).collect()
    }

    /// Whether a pose has eyes that shine. In one that has none, a creature shows whole, or it would not show at all.
    fn has_glow(&mut self, actor: &Actor, viewport: &Viewport) -> bool {
        let sprite = self.sprites.sprite(&Request { seconds: 0.0, ..actor.request(viewport.projection.scale.down) });
        sprite.texels().any(|(.., texel)| texel.glow != [0; 3])
    }

    /// Notes an actor's pose, and returns the one that it is still leaving.
    fn follow(&mut self, actor: &Actor, before: &mut Vec<Motion>, now: Ticks) -> Option<(String, Ticks)> {
        if matches!(actor.role, Role::Object | Role::Scenery) || actor.presence == Presence::Remembered {
            return None;
        }
        let last = before.iter().position(|it| it.role == actor.role).map(|at| before.swap_remove(at));
        let earlier = last.and_then(|last| if last.pose == actor.pose { last.earlier } else { Some((last.pose, now)) });
        let earlier = earlier.filter(|(_, ended)| now.0 < ended.0 + BLEND_TIME);
        self.motions.push(Motion { role: actor.role, pose: actor.pose.clone(), earlier: earlier.clone() });
        earlier
    }
}

fn light_on(actor: &Actor, lights: &Lights, viewport: &Viewport) -> drawing::Light {
    if let Some(player) = viewport.scene.player.as_ref().filter(|_| actor.role == Role::Player) {
        let (across, down) = player.gaze.offset();
        let light = if player.lantern == Some(HandLantern::Open) {
            LANTERN.towards(Light::WHITE, 0.4) * 1.1
        } else {
            LEAST_LIGHT * 1.2
        };
        return lighting(light, Place(across as f32, 0.4 + 0.3 * down as f32));
    }
    let sides = lights.on(viewport.place(actor.at), viewport);
    let least = match actor.role {
        Role::Scenery if actor.is_moonlit => MOONBEAM,
        Role::Scenery => Light::NONE,
        _ => LEAST_LIGHT,
    };
    // A pure flame would leave no blue in a face or a petal.
    let light = least.joined(sides.all.towards(Light::grey(sides.all.0), 0.35));
    lighting(light * (MOST_LIGHT / light.0.max(MOST_LIGHT)), sides.towards + Place(0.0, 0.05))
}

/// Ties a figure to the ground: a shadow at its feet, and a long one away from the light.
fn ground_figure(
    bitmap: &mut Bitmap,
    actor: &Actor,
    foot: Place,
    sprite: &Sprite,
    lights: &Lights,
    viewport: &Viewport,
) {
    let pixel = viewport.projection.scale.pixel();
    let height = -sprite.top as f32 * pixel;
    let sides = lights.on(foot, viewport);
    let brightness = sides.all.brightness();
    if matches!(actor.role, Role::Creature(_)) && !viewport.is_blocks() {
        // A tall creature reaches out of the light, even if it stands in it.
        let darkness = ramp(0.6, 0.0, brightness).max(ramp(3.0, 4.5, height));
        if darkness > 0.0 {
            bitmap.halo(foot - Place(0.0, 0.58 * height), 0.6 * height + 0.8, BACKLIGHT * darkness);
        }
    }
    let is_alive = !matches!(actor.role, Role::Object | Role::Scenery);
    if !viewport.is_blocks() && is_alive && actor.role != Role::Player && !actor.is_underfoot {
        let away = sides.towards.unit() * -height.min(4.0);
        for part in [0.45, 0.7, 1.0] {
            let shadow = Stroke::new(foot, foot + away * part, 0.34 - 0.2 * part, 0.4 - 0.28 * part);
            bitmap.stroke(shadow, Light::NONE, 0.2 * ramp(0.2, 0.7, brightness));
        }
    }
    bitmap.shadow(foot, Place(0.5 + pixel, 0.16 + pixel), if is_alive { 0.7 } else { 0.45 });
}
