//! Changes to the player's progress. Encounters with creatures are saved when the game is left.

use super::Context;
use crate::client::Experience;
use crate::profile::{Insight, Progress};
use crate::rules::EnemyKind;

impl Context {
    /// Records an encounter. Returns the new familiarity, if it has risen.
    pub(in crate::ui) fn learn(&mut self, kind: EnemyKind, experience: Experience) -> Option<Insight> {
        self.unsaved_lore.push((kind, experience));
        self.lore.learn(kind, experience)
    }

    pub(super) fn save_lore(&mut self) {
        let learnt = std::mem::take(&mut self.unsaved_lore);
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
        let changed = (!self.is_visiting).then(|| Progress::update(&self.folders.progress(), change))?;
        changed.map_err(|why| self.warn(format!("Your progress is not being saved: {why}"))).ok()
    }
}
