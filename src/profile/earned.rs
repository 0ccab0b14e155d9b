//! The lanterns and depths that the player may choose from, and the deeds that open more.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::rules::{LanternKind, Outfit};
use crate::text::built_in;

static DEEDS: LazyLock<Vec<Deed>> = LazyLock::new(|| built_in(include_str!("../../data/deeds.ron")));

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Deed {
    lantern: LanternKind,
    pub needs: u32,
    of: Record,
    pub about: String,
}

#[derive(Clone, Copy, Debug, Deserialize)]
enum Record {
    Saved,
    LegsUnhurt,
    OilAtDawn,
}

impl Deed {
    /// `None` for the lantern that everyone has.
    pub fn that_earns(lantern: LanternKind) -> Option<&'static Self> {
        DEEDS.iter().find(|deed| deed.lantern == lantern)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Earned {
    /// The Quirkymals of all games.
    pub saved: u32,
    /// The most of any one night.
    legs_unhurt: u32,
    oil_at_dawn: u32,
    /// Kept by name, so that a deed can be made harder without taking any back.
    lanterns: Vec<LanternKind>,
    /// The deepest that is open.
    depth: u8,
}

/// What a night that has ended counts for.
#[derive(Clone, Copy, Debug)]
pub struct NightWalked {
    pub depth: u8,
    pub has_escaped: bool,
    pub legs_unhurt: u32,
    pub oil: u16,
}

/// A choice that has just opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reward {
    Lantern(LanternKind),
    Depth(u8),
}

impl Earned {
    pub fn has(&self, lantern: LanternKind) -> bool {
        self.lanterns.contains(&lantern) || Deed::that_earns(lantern).is_none()
    }

    pub fn deepest(&self) -> u8 {
        self.depth.min(Outfit::DEEPEST)
    }

    /// The nearest to a wish that has been earned.
    pub fn allowed(&self, Outfit { lantern, depth }: Outfit) -> Outfit {
        Outfit {
            lantern: if self.has(lantern) { lantern } else { LanternKind::default() },
            depth: depth.min(self.deepest()),
        }
    }

    /// How near the player has come to a deed.
    pub fn towards(&self, deed: &Deed) -> u32 {
        match deed.of {
            Record::Saved => self.saved,
            Record::LegsUnhurt => self.legs_unhurt,
            Record::OilAtDawn => self.oil_at_dawn,
        }
    }

    /// Counts a game that has ended, and gives what it opened.
    pub fn add(&mut self, saved: u32, night: Option<NightWalked>) -> Vec<Reward> {
        let deepest = self.deepest();
        self.saved = self.saved.saturating_add(saved);
        if let Some(night) = night {
            self.legs_unhurt = self.legs_unhurt.max(night.legs_unhurt);
            if night.has_escaped {
                self.oil_at_dawn = self.oil_at_dawn.max(night.oil.into());
                // A friend's deeper night opens only the next of one's own.
                self.depth = if night.depth >= deepest { Outfit::DEEPEST.min(deepest + 1) } else { deepest };
            }
        }
        let is_new = |deed: &&Deed| !self.has(deed.lantern) && self.towards(deed) >= deed.needs;
        let lanterns: Vec<_> = DEEDS.iter().filter(is_new).map(|deed| deed.lantern).collect();
        self.lanterns.extend(&lanterns);
        let depth = (self.deepest() > deepest).then_some(Reward::Depth(self.depth));
        lanterns.into_iter().map(Reward::Lantern).chain(depth).collect()
    }
}
