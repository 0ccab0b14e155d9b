//! The noises of players, and how far they are heard without weather.

use super::{Body, Ground, Stats, Tuning, TuningKey};
use crate::grid::{Point, Studs, Ticks};

static WALK: TuningKey<Studs> = TuningKey::named("noise.walk");
static WADE: TuningKey<Studs> = TuningKey::named("noise.tall_grass");
static SPRINT: TuningKey<Studs> = TuningKey::named("noise.sprint");
static LANDING: TuningKey<Studs> = TuningKey::named("noise.landing");

/// The kind of step that a player takes, which decides how loud it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Footstep {
    /// A backward walk, on any ground.
    Creep,
    Walk,
    /// A walk through tall grass.
    Wade,
    Sprint,
    Landing,
}

impl Footstep {
    /// The footstep of a free player who has just moved by `step`. `None` if they stand still or are in the air.
    pub fn of(body: &Body, step: Point, ground: Ground, now: Ticks) -> Option<Self> {
        Some(match () {
            () if now < body.leap.lands_at => return None,
            () if now == body.leap.lands_at && now > Ticks(0) => Self::Landing,
            () if step == Point::ZERO => return None,
            () if body.intent.sprint && !body.breath.is_winded => Self::Sprint,
            () if step.dot(body.gaze.vector()) < 0 => Self::Creep,
            () => Self::walking_on(ground),
        })
    }

    pub fn walking_on(ground: Ground) -> Self {
        if ground == Ground::TallGrass { Self::Wade } else { Self::Walk }
    }

    /// Whether the player's perks make this step silent.
    pub fn is_silenced(self, stats: &Stats, is_dark: bool) -> bool {
        stats.weightless || stats.hush && is_dark && self == Self::Sprint
    }

    pub fn range(self, tuning: &Tuning) -> Studs {
        match self {
            Self::Creep => Studs(0),
            Self::Walk => tuning.get(&WALK),
            Self::Wade => tuning.get(&WADE),
            Self::Sprint => tuning.get(&SPRINT),
            Self::Landing => tuning.get(&LANDING),
        }
    }
}
