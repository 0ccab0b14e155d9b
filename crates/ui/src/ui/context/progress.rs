//! Changes to the player's progress.

use std::path::Path;

use woodlands_core::common::EnemyKind;
use woodlands_core::level::Origin;
use woodlands_game::client::EncounterResult;
use woodlands_game::protocol::{GameInfo, GameResult, Outcome};
use woodlands_party::party::LateResult;
use woodlands_party::profile::{Awards, Familiarity, Fate, Hints, Progress, Standing, StoryProgress};

use super::Context;
use super::encounter_saver::add_to_bestiary;

impl Context {
    /// The player's setting, unless they are in a lesson, which teaches at once.
    pub(in crate::ui) fn hints(&self) -> Hints {
        if self.local_origin().is_some_and(Origin::is_lesson) { Hints::AtOnce } else { self.settings.hints }
    }

    /// Where the level of the single-player game came from.
    pub(in crate::ui) fn local_origin(&self) -> Option<&Origin> {
        self.local_game.as_ref()?.origin.as_ref()
    }

    /// Records an encounter. Returns the new familiarity, if it has risen.
    pub(in crate::ui) fn learn(&mut self, kind: EnemyKind, outcome: EncounterResult) -> Option<Familiarity> {
        self.encounter_saver.add((kind, outcome));
        self.known_creatures.learn(kind, outcome)
    }

    pub(super) fn save_encounters(&mut self) {
        let encounters = self.encounter_saver.take_unsaved();
        if !encounters.is_empty() {
            self.change_progress(|progress| add_to_bestiary(progress, &encounters));
        }
    }

    /// Warns the player if a game will not count because of an earlier one.
    pub(in crate::ui) fn warn_if_repeated(&mut self, game: &GameInfo) {
        let progress = Progress::load(&self.folders.progress()).unwrap_or_default();
        match progress.standing(game) {
            Standing::DailyRetry => self.warn("This is practice: only your first try at the daily counts.".to_owned()),
            Standing::AlreadyCounted => self.warn("This is practice: this game has been counted already.".to_owned()),
            Standing::Counts | Standing::Practice => {}
        }
    }

    pub(in crate::ui) fn record_try(&mut self, game: &GameInfo) {
        if game.daily.is_some() {
            self.change_progress(|progress| progress.record_try(game));
        }
    }

    pub(in crate::ui) fn apply_result(&mut self, result: &GameResult, session: Option<&Path>) -> Awards {
        let awards = self.change_progress(|progress| progress.apply(result, session));
        awards.unwrap_or_else(|| Awards { is_practice: result.game.is_practice, ..Awards::default() })
    }

    /// Applies the result of a party's game that ended earlier, and tells the player if it is news to them.
    pub(super) fn apply_late_result(&mut self, LateResult { result, was_away }: &LateResult) {
        let is_uncounted = !self.is_ssh_guest && self.progress().standing(&result.game) == Standing::Counts;
        if *was_away || is_uncounted {
            let fate = if result.ending.outcome == Outcome::Escaped { "escaped" } else { "did not get out" };
            let score = result.ending.score;
            self.warn(format!("The game ended while you were away. You {fate}, and scored {score}."));
            self.apply_result(result, None);
            self.remember_night(result);
        }
    }

    /// Tells the story how a game ended, if it was a night. Returns whether the player had never come so far.
    pub(in crate::ui) fn remember_night(&mut self, result: &GameResult) -> bool {
        result.game.is_night
            && self.change_story(|story| {
                story.has_seen_kneeling |= result.ending.is_secret;
                story.end_night(result.game.id, Fate::of(result), result.at, result.ending.saved)
            })
    }

    /// Changes the story in the progress file. If there is none to change, the story goes on in memory.
    pub(in crate::ui) fn change_story<T>(&mut self, change: impl Fn(&mut StoryProgress) -> T) -> T {
        match self.change_progress(|progress| (change(&mut progress.story), progress.story.clone())) {
            Some((result, story)) => {
                self.story = story;
                result
            }
            None => change(&mut self.story),
        }
    }

    /// Does nothing for an `ssh` guest, who has no progress file.
    pub(super) fn change_progress<T>(&mut self, change: impl FnOnce(&mut Progress) -> T) -> Option<T> {
        // Some file systems have no locks, so two writes must not overlap.
        self.encounter_saver.wait();
        let changed = (!self.is_ssh_guest).then(|| Progress::update(&self.folders.progress(), change))?;
        changed.map_err(|why| self.warn(format!("Your progress is not being saved: {why}"))).ok()
    }
}
