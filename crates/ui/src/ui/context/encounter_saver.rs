//! Writes encounters to the bestiary as they happen. Another thread does it, because a write waits for the disk.

use std::thread::{self, JoinHandle};

use woodlands_core::common::EnemyKind;
use woodlands_game::client::EncounterResult;
use woodlands_party::profile::{Folders, Progress};

pub type Encounter = (EnemyKind, EncounterResult);

#[derive(Default)]
pub struct EncounterSaver {
    unsaved: Vec<Encounter>,
    /// The thread returns how many of `unsaved` it has written, or None if it failed.
    writer: Option<JoinHandle<Option<usize>>>,
    /// After a failure, encounters wait for `take_unsaved`, so that the player is warned only once.
    has_failed: bool,
}

impl EncounterSaver {
    pub fn add(&mut self, encounter: Encounter) {
        self.unsaved.push(encounter);
    }

    /// Starts a write, if there is something new and the last write has ended. Never blocks.
    pub fn drive(&mut self, folders: &Folders) {
        if self.writer.as_ref().is_some_and(|writer| !writer.is_finished()) {
            return;
        }
        self.wait();
        if self.unsaved.is_empty() || self.has_failed {
            return;
        }
        let path = folders.progress();
        let encounters = self.unsaved.clone();
        let write = move || {
            Progress::update(&path, |progress| add_to_bestiary(progress, &encounters)).ok().map(|()| encounters.len())
        };
        self.writer = thread::Builder::new().spawn(write).ok();
        self.has_failed = self.writer.is_none();
    }

    /// Waits for the write that is under way, if any.
    pub fn wait(&mut self) {
        match self.writer.take().map(JoinHandle::join) {
            Some(Ok(Some(written))) => drop(self.unsaved.drain(..written)),
            Some(_) => self.has_failed = true,
            None => {}
        }
    }

    /// Returns the encounters that have not been written. The caller must save them.
    pub fn take_unsaved(&mut self) -> Vec<Encounter> {
        self.wait();
        self.has_failed = false;
        std::mem::take(&mut self.unsaved)
    }
}

impl Drop for EncounterSaver {
    fn drop(&mut self) {
        self.wait();
    }
}

pub fn add_to_bestiary(progress: &mut Progress, encounters: &[Encounter]) {
    for &(kind, outcome) in encounters {
        progress.bestiary.learn(kind, outcome);
    }
}

#[cfg(test)]
mod tests {
    use tempfile::TempDir;

    use super::*;

    const ESCAPE: Encounter = (EnemyKind::Owl, EncounterResult::Survived);

    #[test]
    fn each_encounter_is_written_once() {
        let home = TempDir::new().unwrap();
        let folders = Folders::under(home.path());
        let mut saver = EncounterSaver::default();
        for _ in 0..2 {
            saver.add(ESCAPE);
            saver.drive(&folders);
            saver.add(ESCAPE);
            saver.wait();
        }
        assert_eq!(saver.take_unsaved().len(), 1);
        assert_eq!(Progress::load(&folders.progress()).unwrap().bestiary.of(EnemyKind::Owl).unwrap().survived, 3);
    }

    #[test]
    fn an_encounter_that_could_not_be_written_is_given_back() {
        let home = TempDir::new().unwrap();
        let folders = Folders::under(home.path());
        std::fs::create_dir_all(folders.progress()).unwrap();
        let mut saver = EncounterSaver::default();
        saver.add(ESCAPE);
        saver.drive(&folders);
        assert_eq!(saver.take_unsaved().len(), 1);
    }
}
