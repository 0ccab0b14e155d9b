//! Changes to the player's progress. Encounters with creatures are saved when the game is left.

use super::Context;
use crate::client::EncounterResult;
use crate::common::EnemyKind;
use crate::profile::{Familiarity, Progress};

impl Context {
    /// Records an encounter. Returns the new familiarity, if it has risen.
    pub(in crate::ui) fn learn(&mut self, kind: EnemyKind, experience: EncounterResult) -> Option<Familiarity> {
        self.unsaved_encounters.push((kind, experience));
        self.known_creatures.learn(kind, experience)
    }

    pub(super) fn save_encounters(&mut self) {
        let learnt = std::mem::take(&mut self.unsaved_encounters);
        if !learnt.is_empty() {
            self.change_progress(|progress| {
                for (kind, experience) in learnt {
                    progress.bestiary.learn(kind, experience);
                }
            });
        }
    }

    /// Does nothing for an `ssh` guest, who has no progress file.
    pub(in crate::ui) fn change_progress<T>(&mut self, change: impl FnOnce(&mut Progress) -> T) -> Option<T> {
        let changed = (!self.is_ssh_guest).then(|| Progress::update(&self.folders.progress(), change))?;
        changed.map_err(|why| self.warn(format!("Your progress is not being saved: {why}"))).ok()
    }
}
