//! A player's record and score in a level with oil or legs.

use serde::{Deserialize, Serialize};
use woodlands_core::common::EnemyKind;
use woodlands_core::level::MAX_LEGS;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Scorecard {
    /// For each finished leg, whether the player reached its end unhurt.
    pub unhurt: Vec<bool>,
    /// The damage taken from each kind of enemy, largest first.
    pub wounds: Vec<(EnemyKind, u32)>,
    /// The health that a dry lantern burnt, and that modifiers took. Zero until the game has ended.
    #[serde(skip_serializing_if = "OtherHarm::is_none")]
    pub other_harm: OtherHarm,
    /// The parts of the score. Empty until the game has ended.
    pub parts: Vec<(ScorePart, u64)>,
}

/// Health that was lost to no creature.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct OtherHarm {
    pub burnt: u32,
    pub bled: u32,
}

impl OtherHarm {
    #[allow(clippy::trivially_copy_pass_by_ref, reason = "serde passes a reference")]
    pub fn is_none(&self) -> bool {
        *self == Self::default()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ScorePart {
    Road,
    Unhurt,
    Rescues,
    Detours,
    Health,
    Oil,
    Escape,
    Depth,
}

impl ScorePart {
    pub fn name(self) -> &'static str {
        ["road", "unhurt", "rescues", "detours", "health", "oil", "escape", "depth"][self as usize]
    }
}

impl Scorecard {
    pub fn was_unhurt(&self, nth_leg: usize) -> bool {
        self.unhurt.get(nth_leg) == Some(&true)
    }

    pub fn legs_unhurt(&self) -> u32 {
        self.unhurt.iter().filter(|&&unhurt| unhurt).count() as u32
    }

    pub fn score(&self) -> u64 {
        self.parts.iter().fold(0, |sum, &(_, points)| sum.saturating_add(points))
    }

    pub(super) fn is_valid(&self) -> bool {
        // The level of an older session can have one leg over the limit.
        self.unhurt.len() <= MAX_LEGS + 1
            && self.wounds.len() <= EnemyKind::ALL.len()
            && self.parts.len() <= ScorePart::Depth as usize + 1
    }
}
