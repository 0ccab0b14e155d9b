//! The lanterns and depths that the player has unlocked, and the achievements that unlock more.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use woodlands_core::common::{LanternKind, Loadout, embedded_files};

static ACHIEVEMENTS: LazyLock<Vec<Achievement>> = LazyLock::new(|| embedded_files::ACHIEVEMENTS.parse());

#[derive(Debug, Deserialize)]
#[serde(rename = "Deed", deny_unknown_fields)]
pub struct Achievement {
    lantern: LanternKind,
    pub needs: u32,
    of: Statistic,
    pub about: String,
}

#[derive(Clone, Copy, Debug, Deserialize)]
enum Statistic {
    Saved,
    LegsUnhurt,
    OilAtDawn,
}

impl Achievement {
    /// The achievement that unlocks a lantern. `None` for the default lantern.
    pub fn that_earns(lantern: LanternKind) -> Option<&'static Self> {
        ACHIEVEMENTS.iter().find(|achievement| achievement.lantern == lantern)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "Earned", default)]
pub struct Unlocks {
    /// Quirkymals saved, over all games.
    pub saved: u32,
    /// This and `oil_at_dawn` are the best of any single night.
    legs_unhurt: u32,
    oil_at_dawn: u32,
    /// Stored, not computed, so that making an achievement harder takes no lantern away.
    lanterns: Vec<LanternKind>,
    /// The greatest unlocked depth.
    depth: u8,
}

/// The facts of a finished night that count towards unlocks.
#[derive(Clone, Copy, Debug)]
pub struct NightStats {
    pub depth: u8,
    pub has_escaped: bool,
    pub legs_unhurt: u32,
    pub oil: u16,
}

/// Something that has just been unlocked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reward {
    Lantern(LanternKind),
    Depth(u8),
}

impl Unlocks {
    pub fn has(&self, lantern: LanternKind) -> bool {
        self.lanterns.contains(&lantern) || Achievement::that_earns(lantern).is_none()
    }

    pub fn deepest(&self) -> u8 {
        self.depth.min(Loadout::MAX_DEPTH)
    }

    /// The loadout, with each locked choice replaced by the nearest unlocked one.
    pub fn allowed(&self, Loadout { lantern, depth }: Loadout) -> Loadout {
        Loadout {
            lantern: if self.has(lantern) { lantern } else { LanternKind::default() },
            depth: depth.min(self.deepest()),
        }
    }

    /// The player's current value of the achievement's counter.
    pub fn progress_towards(&self, achievement: &Achievement) -> u32 {
        match achievement.of {
            Statistic::Saved => self.saved,
            Statistic::LegsUnhurt => self.legs_unhurt,
            Statistic::OilAtDawn => self.oil_at_dawn,
        }
    }

    /// Counts a finished game, and returns what it unlocked.
    pub fn add(&mut self, saved: u32, night: Option<NightStats>) -> Vec<Reward> {
        let deepest = self.deepest();
        self.saved = self.saved.saturating_add(saved);
        if let Some(night) = night {
            self.legs_unhurt = self.legs_unhurt.max(night.legs_unhurt);
            if night.has_escaped {
                self.oil_at_dawn = self.oil_at_dawn.max(night.oil.into());
                // Escaping a friend's deeper night unlocks only this player's next depth.
                self.depth = if night.depth >= deepest { Loadout::MAX_DEPTH.min(deepest + 1) } else { deepest };
            }
        }
        let is_new = |achievement: &&Achievement| {
            !self.has(achievement.lantern) && self.progress_towards(achievement) >= achievement.needs
        };
        let lanterns: Vec<_> = ACHIEVEMENTS.iter().filter(is_new).map(|achievement| achievement.lantern).collect();
        self.lanterns.extend(&lanterns);
        let depth = (self.deepest() > deepest).then_some(Reward::Depth(self.depth));
        lanterns.into_iter().map(Reward::Lantern).chain(depth).collect()
    }
}
