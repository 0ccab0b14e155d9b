//! What the player has learnt about each creature. Help and the bestiary show only this.

use serde::{Deserialize, Serialize};
use woodlands_core::common::EnemyKind;
use woodlands_core::level::Origin;
use woodlands_game::client::EncounterResult;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct KnownCreatures(Vec<CreatureRecord>);

/// The player's history with one kind of creature that they have met.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "Acquaintance")]
pub struct CreatureRecord {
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
    /// Whether it has yet to harm the player. An older release gave advice at once, so its records lack this.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unhurt: bool,
}

/// How much of a creature's bestiary page is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Familiarity {
    /// Its picture and its tell.
    Glimpsed,
    /// Also its description.
    Understood,
    /// Also its trick.
    Mastered,
}

impl CreatureRecord {
    /// How many must be outwitted to reach `Familiarity::Mastered`.
    pub const TO_MASTER: u32 = 3;

    pub fn new(kind: EnemyKind) -> Self {
        Self { kind, survived: 0, outwitted: 0, deaths: 0, told: false, unhurt: true }
    }

    pub fn familiarity(self) -> Familiarity {
        match self {
            _ if self.outwitted >= Self::TO_MASTER => Familiarity::Mastered,
            _ if self.survived > 0 || self.deaths > 0 || self.told => Familiarity::Understood,
            _ => Familiarity::Glimpsed,
        }
    }
}

impl KnownCreatures {
    /// Stands for the name of a creature that has not been met.
    pub const UNKNOWN: &str = "???";

    pub fn of(&self, kind: EnemyKind) -> Option<CreatureRecord> {
        self.0.iter().copied().find(|it| it.kind == kind)
    }

    pub fn has_met(&self, kind: EnemyKind) -> bool {
        self.of(kind).is_some()
    }

    /// The next lesson that is about a creature that has been met.
    pub fn lesson_after(&self, lesson: &Origin) -> Option<Origin> {
        let is_known = |name: &String| self.0.iter().any(|it| it.kind.page().lessons.contains(name));
        let mut later = std::iter::successors(lesson.next(), Origin::next);
        later.find(|origin| matches!(origin, Origin::BuiltIn(name) if is_known(name)))
    }

    /// A text without the name of any creature that has not been met.
    pub fn veil(&self, text: &str) -> String {
        let unmet = EnemyKind::in_bestiary().filter(|&kind| !self.has_met(kind)).map(|kind| &kind.page().name);
        unmet.fold(text.to_owned(), |text, name| text.replace(&format!("{name}s"), name).replace(name, Self::UNKNOWN))
    }

    /// Records an encounter. Returns the new familiarity, if it has risen.
    pub fn learn(&mut self, kind: EnemyKind, outcome: EncounterResult) -> Option<Familiarity> {
        let before = self.of(kind).map(CreatureRecord::familiarity);
        let entry = self.entry(kind);
        let count = |times: &mut u32, applies: bool| *times = times.saturating_add(applies.into());
        count(&mut entry.survived, matches!(outcome, EncounterResult::Survived | EncounterResult::Outwitted));
        count(&mut entry.outwitted, outcome == EncounterResult::Outwitted);
        count(&mut entry.deaths, outcome == EncounterResult::Killed);
        entry.unhurt &= matches!(outcome, EncounterResult::Met | EncounterResult::Outwitted);
        Some(entry.familiarity()).filter(|&now| Some(now) > before)
    }

    pub(super) fn mark_understood(&mut self, kind: EnemyKind) {
        let entry = self.entry(kind);
        entry.told = true;
        entry.unhurt = false;
    }

    fn entry(&mut self, kind: EnemyKind) -> &mut CreatureRecord {
        let index = self.0.iter().position(|it| it.kind == kind).unwrap_or_else(|| {
            self.0.push(CreatureRecord::new(kind));
            self.0.len() - 1
        });
        &mut self.0[index]
    }
}
