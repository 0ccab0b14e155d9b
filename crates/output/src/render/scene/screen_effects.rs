//! Effects on the whole screen: shaking, red edges, the Mindcontroller's vignette, and the insets.

use woodlands_core::common::{MIND_MAX_LEVEL, Property};
use woodlands_core::grid::{Direction, Ratio, Studs, Ticks};
use woodlands_game::client::View;
use woodlands_game::protocol::Status;

use super::view_from_hiding::Hideout;

/// The least damage that shakes the screen. A flower's steady pull is below it.
const MIN_SHAKING_DAMAGE: u16 = 5;
/// The Mindcontroller's level at which the vignette is strongest.
const DARKEST_MIND_LEVEL: i64 = 70;
/// The radius around the player that the strongest vignette leaves clear.
pub const MIN_VIGNETTE_RADIUS: Studs = Studs::whole(9);
/// From how far off a charging path monster shakes the ground.
const TREMOR_RANGE: Studs = Studs::whole(50);
/// The health at which a flower's teeth only just show.
const WIDE_OPEN_HEALTH: f32 = 110.0;

#[derive(Default)]
pub struct ScreenEffects {
    /// How far darkness has closed in on the player, from 0 to 1.
    pub vignette: Option<f64>,
    /// The sides of the map that glow red, each with its depth from 2 to 6.
    pub red_edges: Vec<(Direction, i32)>,
    /// How far the teeth of a flower that holds the player have closed, from 0 to 1.
    pub grip: Option<f32>,
    pub hideout: Option<Hideout>,
}

impl ScreenEffects {
    pub(super) fn new(view: &View, flicker: bool) -> Self {
        let is_playing = view.me().ending.is_none() && view.status() == Status::Standing;
        Self {
            vignette: (view.mind_level() > Ratio::ZERO).then(|| vignette_strength(view)),
            red_edges: warning_edges(view, flicker),
            grip: grip(view).filter(|_| is_playing),
            hideout: Hideout::of(view).filter(|_| is_playing),
        }
    }
}

/// The teeth close as health drains, so they tell nothing that the status bar does not.
fn grip(view: &View) -> Option<f32> {
    let is_held = view.picture().captor().is_some_and(|it| it.kind.has(Property::FrozenByLight));
    is_held.then(|| (1.0 - f32::from(view.me().vitals.health) / WIDE_OPEN_HEALTH).max(0.0))
}

fn was_hit_hard(view: &View, time: Ticks) -> bool {
    view.me().ending.is_none() && view.hud().hurt_within(time).is_some_and(|damage| damage >= MIN_SHAKING_DAMAGE)
}

/// How many columns the picture shifts after a hit.
pub fn hit_shake(view: &View) -> i32 {
    if was_hit_hard(view, Ticks(6)) { [2, -2, 1, -1][view.now().0 as usize % 4] } else { 0 }
}

/// How many columns the picture shifts while a sweep is near.
pub fn sweep_shake(view: &View) -> i32 {
    let is_near =
        view.me().ending.is_none() && view.howl().is_some_and(|howl| howl.is_charging && howl.distance < TREMOR_RANGE);
    i32::from(is_near && view.now().0 % 4 < 2)
}

fn warning_edges(view: &View, may_flash: bool) -> Vec<(Direction, i32)> {
    match view.howl() {
        Some(howl) => {
            let side = if howl.at.tile() == view.at().tile() { None } else { Direction::nearest(howl.at - view.at()) };
            let closeness = (Studs::whole(120) - howl.distance).0.clamp(0, Studs::whole(120).0) / Studs::whole(30).0;
            vec![(side.unwrap_or(Direction::W), closeness as i32 + 2)]
        }
        None if may_flash && was_hit_hard(view, Ticks(8)) => vec![(Direction::W, 2), (Direction::E, 2)],
        None if view.status() == Status::Downed && view.me().ending.is_none() => {
            vec![(Direction::W, 2), (Direction::E, 2)]
        }
        None => {
            let depth = i32::from(panic(view));
            [Direction::N, Direction::E, Direction::S, Direction::W]
                .into_iter()
                .filter(|_| depth > 0)
                .map(|side| (side, depth))
                .collect()
        }
    }
}

/// The most that any alarm asks for.
fn panic(view: &View) -> u8 {
    let seen = view.creatures().filter(|it| it.is_seen() && view.me().ending.is_none());
    seen.filter_map(|it| view.hud().alarm_of(&it)).map(|alarm| alarm.panic).max().unwrap_or(0)
}

fn vignette_strength(view: &View) -> f64 {
    (view.mind_level().to_f64() / Ratio::of(DARKEST_MIND_LEVEL, view.tuning().get(&MIND_MAX_LEVEL).into()).to_f64())
        .min(1.0)
}
