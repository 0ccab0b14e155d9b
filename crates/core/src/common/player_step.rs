//! One tick of a player's movement. The server runs this, and the client runs it too for prediction.

use serde::{Deserialize, Serialize};

use super::{Ground, Intent, Stats, Terrain, Tuning, slide};
use crate::grid::{Heading, Point, Ratio, Studs, Ticks, Tile};

/// How far a player who is flung from a log moves in a tick.
const FLING_STRIDE: Studs = Studs::whole(1);

/// The part of a player's state that their own keys change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Body {
    pub at: Point,
    pub gaze: Heading,
    pub intent: Intent,
    pub breath: Breath,
    pub leap: JumpState,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Breath {
    pub left: Ratio,
    /// Breath ran out, and not enough has returned to sprint again.
    pub is_winded: bool,
}

/// The last jump.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct JumpState {
    pub lands_at: Ticks,
    pub next_at: Ticks,
}

impl JumpState {
    /// Whether the player was flung from a log and is still in the air. Only a fling allows a jump in its last tick.
    pub fn is_fling(self, now: Ticks) -> bool {
        now < self.lands_at && self.next_at < self.lands_at
    }
}

/// How a player is held or pushed in this tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Restraint {
    /// The step that they take instead of their own.
    pub push: Option<Point>,
    pub is_held: bool,
    /// Whether they cannot even aim.
    pub is_helpless: bool,
}

impl Restraint {
    /// The player can only turn.
    pub const ROOTED: Self = Self { push: Some(Point::ZERO), is_held: true, is_helpless: false };
}

/// Turns and moves a player, and returns the step that they tried to take. It is zero if a wall stopped them.
pub fn step_player(body: &mut Body, restraint: Restraint, stats: &Stats, terrain: &Terrain, tuning: &Tuning) -> Point {
    let Body { at, gaze, intent, breath, .. } = body;
    if !restraint.is_held {
        *gaze = intent.gaze(*gaze);
    } else if !restraint.is_helpless {
        *gaze = intent.aim.unwrap_or(*gaze);
    }
    let velocity = restraint.push.unwrap_or_else(|| intent.velocity(*gaze, !breath.is_winded, stats));
    let is_sprinting = intent.sprint && intent.walk.is_some() && !breath.is_winded && !restraint.is_held;
    let change = if is_sprinting { Ratio::ZERO - Ratio::per_tick(stats.breath) } else { stats.recovery };
    breath.left = (breath.left + change).clamped();
    breath.is_winded = breath.left == Ratio::ZERO || breath.is_winded && breath.left < tuning.player.second_wind;
    let from = *at;
    *at = slide(terrain, from, velocity);
    if *at == from { Point::ZERO } else { velocity }
}

impl Body {
    /// The step of a player who is being flung. They can steer it, but cannot stop it.
    pub fn fling_step(&self, now: Ticks) -> Option<Point> {
        let way = || self.intent.walk.map_or(self.gaze, Heading::from).vector();
        self.leap.is_fling(now).then(|| way().with_length(FLING_STRIDE))
    }

    /// Starts a fling if the player has the perk and has just stepped out of a log on the tile `from`.
    pub fn fling_from_log(&mut self, from: Tile, now: Ticks, terrain: &Terrain, stats: &Stats) {
        let is_log = |tile| terrain.ground(tile) == Ground::Log;
        if from != self.at.tile() && is_log(from) && !is_log(self.at.tile()) && now >= self.leap.lands_at {
            let last = now + Ticks((stats.fling.0 / FLING_STRIDE.0).clamp(0, 1000) as u32);
            if last > now {
                self.leap = JumpState { lands_at: last + Ticks::ONE, next_at: last };
            }
        }
    }

    /// Leaves the ground, unless the last jump is too recent.
    pub fn jump(&mut self, now: Ticks, stats: &Stats) {
        if now >= self.leap.next_at {
            self.leap = JumpState { lands_at: now + stats.jump, next_at: now + stats.jump + stats.jump_rest };
        }
    }

    /// Delays the jump timers by one tick, so that a jump still goes its full distance after a missing input.
    pub fn skip_tick(&mut self, now: Ticks) {
        for moment in [&mut self.leap.lands_at, &mut self.leap.next_at] {
            *moment += Ticks((*moment > now).into());
        }
    }

    /// Dives into a hiding place, and stops there.
    pub fn dive(&mut self, now: Ticks, cover: Tile) {
        self.at = cover.centre();
        self.intent.walk = None;
        self.leap.lands_at = self.leap.lands_at.min(now);
    }
}
