//! What the player has found out about each creature, which is all that help and the bestiary tell.

use serde::{Deserialize, Serialize};

use crate::client::Experience;
use crate::rules::EnemyKind;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Lore(Vec<Acquaintance>);

/// All that has passed between the player and a kind that they have met.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Acquaintance {
    pub kind: EnemyKind,
    /// How often they got away from one, and how often of those it cost them nothing.
    #[serde(default)]
    pub survived: u32,
    #[serde(default)]
    pub outwitted: u32,
    #[serde(default)]
    pub deaths: u32,
    /// Met in a release whose bestiary told all at the first meeting.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub told: bool,
}

/// How full a page is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Insight {
    /// Its looks, its tell and one line of advice.
    Glimpsed,
    /// Its nature and its counter.
    Understood,
    /// Its trick.
    Mastered,
}

impl Acquaintance {
    /// How many must be outwitted to fill the page.
    pub const TO_MASTER: u32 = 3;

    pub fn new(kind: EnemyKind) -> Self {
        Self { kind, survived: 0, outwitted: 0, deaths: 0, told: false }
    }

    pub fn insight(self) -> Insight {
        match self {
            _ if self.outwitted >= Self::TO_MASTER => Insight::Mastered,
            _ if self.survived > 0 || self.deaths > 0 || self.told => Insight::Understood,
            _ => Insight::Glimpsed,
        }
    }
}

impl Lore {
    pub fn of(&self, kind: EnemyKind) -> Option<Acquaintance> {
        self.0.iter().copied().find(|it| it.kind == kind)
    }

    pub fn has_met(&self, kind: EnemyKind) -> bool {
        self.of(kind).is_some()
    }

    /// Gives the page's new state, if this has added to it.
    pub fn learn(&mut self, kind: EnemyKind, experience: Experience) -> Option<Insight> {
        let before = self.of(kind).map(Acquaintance::insight);
        let entry = self.entry(kind);
        let count = |times: &mut u32, applies: bool| *times = times.saturating_add(applies.into());
        count(&mut entry.survived, matches!(experience, Experience::Survived | Experience::Outwitted));
        count(&mut entry.outwitted, experience == Experience::Outwitted);
        count(&mut entry.deaths, experience == Experience::Killed);
        Some(entry.insight()).filter(|&now| Some(now) > before)
    }

    pub(super) fn tell_all_of(&mut self, kind: EnemyKind) {
        self.entry(kind).told = true;
    }

    fn entry(&mut self, kind: EnemyKind) -> &mut Acquaintance {
        let index = self.0.iter().position(|it| it.kind == kind).unwrap_or_else(|| {
            self.0.push(Acquaintance::new(kind));
            self.0.len() - 1
        });
        &mut self.0[index]
    }
}
