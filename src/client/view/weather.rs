//! The weather that the player is in.

use super::View;
use crate::client::{Cue, Subject};
use crate::grid::Point;
use crate::level::{CLIMATE, Spell, Weather};

impl View<'_> {
    pub(crate) fn weather(&self) -> Option<Weather> {
        self.weather_at(self.at().tile())
    }

    pub(crate) fn spell(&self) -> Option<Spell> {
        self.weather()?.spell(self.now())
    }

    /// Whether the rain is too loud to hear a creature there.
    pub(super) fn is_drowned_out(&self, at: Point) -> bool {
        !at.is_within(CLIMATE.rain_hearing, self.at()) && self.weather() == Some(Weather::Rain)
    }

    /// The weather's ambient sound, and the current phase of a gust or the moon.
    pub(super) fn weather_cues(&self) -> [Option<Cue>; 2] {
        let Some(weather) = self.weather() else { return [None; 2] };
        let turn = |it: Spell| Cue { since: Some(it.since), ..Cue::new(Subject::Spell(weather, it.phase)) };
        [Some(Cue::new(Subject::Weather(weather))), self.spell().map(turn)]
    }
}
