//! The sounds of a level's props and rules, and of its notes and questions.

use woodlands_core::common::{PROP_SOUNDS, SOUND_EFFECTS};
use woodlands_core::grid::{Point, Ticks};

use super::View;
use crate::client::{Cue, CueSource};
use crate::protocol::{LogEntry, PlacedSound};

const CUE_LASTS: Ticks = Ticks(10);
const MARK_LASTS: Ticks = Ticks::seconds(2);

#[doc(hidden)]
impl<'a> View<'a> {
    pub(super) fn story_cues(&self) -> impl Iterator<Item = Cue> + use<'a> {
        let cue = |name, at, since| Cue { at, since, ..Cue::new(CueSource::Effect(name)) };
        let now = self.now();
        let placed = self.recent_sounds(CUE_LASTS).filter_map(move |sound| {
            let (name, _) = find(&SOUND_EFFECTS, sound).or(find(&PROP_SOUNDS, sound))?;
            Some(cue(name, Some(sound.at), Some(sound.when)))
        });
        let logged = self.journal().log.iter().rev().take_while(move |(_, at)| now < *at + CUE_LASTS);
        let logged = logged.filter_map(move |(entry, at)| {
            let name = match entry {
                LogEntry::Narration(_) => "narration",
                LogEntry::Checkpoint => "checkpoint",
                _ => return None,
            };
            Some(cue(name, None, Some(*at)))
        });
        let page = self.journal().page.as_ref().filter(|(_, at)| now < *at + CUE_LASTS).map(|(entry, at)| {
            let name = match entry {
                LogEntry::Answer { .. } => "answer",
                LogEntry::WentBack(_) => "went_back",
                _ => "note",
            };
            cue(name, None, Some(*at))
        });
        placed.chain(logged).chain(page).chain(self.story().question.as_ref().map(|_| cue("question", None, None)))
    }

    /// Where something was just heard, with its mark. A prop that changes in the light needs none.
    pub fn sound_marks(&self) -> impl Iterator<Item = (Point, &'static str)> + use<'a> {
        let view = *self;
        self.recent_sounds(MARK_LASTS).filter_map(move |sound| {
            let of_prop = find(&PROP_SOUNDS, sound).filter(|_| !view.is_lit(sound.at.tile()));
            let is_at_hand = view.is_in_glow(sound.at.tile());
            let (_, mark) = find(&SOUND_EFFECTS, sound).or(of_prop.filter(|_| !is_at_hand))?;
            Some((sound.at, mark))
        })
    }

    fn recent_sounds(&self, time: Ticks) -> impl Iterator<Item = &'a PlacedSound> + use<'a> {
        let now = self.now();
        self.story().sounds.iter().filter(move |sound| now < sound.when + time)
    }
}

fn find(sounds: &[(&'static str, &'static str)], sound: &PlacedSound) -> Option<(&'static str, &'static str)> {
    sounds.iter().copied().find(|&(name, _)| name == sound.recipe)
}
