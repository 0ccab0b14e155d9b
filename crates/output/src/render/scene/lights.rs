//! The lights of a scene: every lantern, the state of the player's flame, and the glow around them.

use woodlands_core::common::{Lantern, LanternKind};
use woodlands_core::grid::{Studs, Ticks};
use woodlands_game::client::View;

use super::players::player_colour;
use crate::render::theme::{Colour, Palette};

/// How long the flame flares after the shutter opens.
const FLARE_TIME: Ticks = Ticks(6);

#[derive(Clone, Copy)]
pub enum LightOwner {
    Player,
    Friend(Colour),
    /// A lamp that stands by itself.
    Lamp,
    Creature,
}

#[derive(Default)]
pub struct SceneLights<'a> {
    /// Whether everything is evenly lit, as it is in the editor.
    pub daylight: bool,
    /// The player's own comes first.
    pub lanterns: Vec<(&'a Lantern, LightOwner)>,
    /// Every player carries the same kind.
    pub lantern_kind: LanternKind,
    pub is_shuttered: bool,
    /// From 0, until the flame starts to gutter, to 1, when the oil is gone.
    pub guttering: f32,
    /// From 1, as the shutter opens, to 0.
    pub flare: f32,
    /// For a lantern that only flashes: how much of the flash is left, from 1 to 0.
    pub flash: Option<f32>,
    /// How far the ground shows all around the player.
    pub glow_radius: Studs,
    /// How far the eyes have got used to the dark, from 0 to 1.
    pub dark_adaptation: f32,
    pub eyes_adjusted: bool,
    /// The dread that tints the starlight, in percent. It is 0 until the dark has lasted too long.
    pub dread: u8,
}

impl<'a> SceneLights<'a> {
    pub(super) fn new(view: &View<'a>, palette: &Palette) -> Self {
        let mut lanterns = vec![(view.lantern(), LightOwner::Player)];
        for (friend, lantern) in view.party().friends_lanterns() {
            lanterns.push((lantern, LightOwner::Friend(player_colour(friend.id, view, palette))));
        }
        for (lamp, lantern) in view.picture().lamps() {
            lanterns.push((lantern, if lamp.is_eerie { LightOwner::Creature } else { LightOwner::Lamp }));
        }
        let shutter = &view.flame().shutter;
        let open_for = shutter.opened_at.map(|at| view.now() - at);
        let flash_left = shutter.shut_from.filter(|&end| view.now() < end).map(|end| end - view.now());
        let low_oil = view.oil().filter(|_| view.is_guttering());
        Self {
            daylight: false,
            lanterns,
            lantern_kind: view.tuning().loadout.lantern,
            is_shuttered: view.is_shuttered(),
            guttering: low_oil.map_or(0.0, |oil| 1.0 - f32::from(oil) / f32::from(view.tuning().oil.gutters_below)),
            flare: open_for.map_or(0.0, |time| fraction(FLARE_TIME - time.min(FLARE_TIME), FLARE_TIME)),
            flash: view.stats().flash.map(|lasts| flash_left.map_or(1.0, |left| fraction(left, lasts))),
            glow_radius: view.picture().glow(),
            dark_adaptation: fraction(view.dark_for(), view.stats().adjusts_after(view.tuning()) + Ticks::ONE),
            eyes_adjusted: view.eyes_adjusted(),
            dread: if view.is_dark_too_long() { view.me().vitals.dread } else { 0 },
        }
    }
}

fn fraction(part: Ticks, whole: Ticks) -> f32 {
    (part.0 as f32 / whole.0 as f32).min(1.0)
}
