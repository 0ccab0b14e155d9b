//! What the screens know of the creatures. It grows as a game is played, and is saved when that is left.

use super::Context;
use crate::client::Experience;
use crate::profile::{Insight, Progress};
use crate::rules::EnemyKind;

impl Context {
    /// Gives the page's new state, if this has added to it.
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

    /// Does nothing for a visitor, who has no file.
    pub(in crate::ui) fn change_progress<T>(&mut self, change: impl FnOnce(&mut Progress) -> T) -> Option<T> {
        let changed = (!self.is_visiting).then(|| Progress::update(&self.folders.progress(), change))?;
        changed.map_err(|why| self.warn(format!("Your progress is not being saved: {why}"))).ok()
    }
}
