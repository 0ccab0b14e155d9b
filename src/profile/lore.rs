//! What the player has learnt about each creature. Help and the bestiary show only this.

use serde::{Deserialize, Serialize};

use crate::client::Experience;
use crate::rules::EnemyKind;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Lore(Vec<Acquaintance>);

/// The player's history with one kind of creature that they have met.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "Acquaintance")]
pub struct Acquaintance {
    pub kind: EnemyKind,
    /// How often the player got away from one. `outwitted` counts the times that this cost them nothing.
    #[serde(default)]
    pub survived: u32,
    #[serde(default)]
    pub outwitted: u32,
    #[serde(default)]
    pub deaths: u32,
    /// Met in an older release, whose bestiary showed the whole page at the first meeting.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub told: bool,
}

/// How much of a creature's bestiary page is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Insight {
    /// Its picture, its warning sign and one line of advice.
    Glimpsed,
    /// Also its description, and how to beat it.
    Understood,
    /// Also its trick.
    Mastered,
}

impl Acquaintance {
    /// How many must be outwitted to reach `Familiarity::Mastered`.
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

    /// Records an encounter. Returns the new familiarity, if it has risen.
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
