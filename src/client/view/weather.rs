//! The weather that the player is in.

use super::View;
use crate::client::{Cue, CueSource};
use crate::grid::Point;
use crate::level::{WEATHER_NUMBERS, Weather, WeatherCycle};

impl View<'_> {
    pub(crate) fn weather(&self) -> Option<Weather> {
        self.weather_at(self.at().tile())
    }

    pub(crate) fn weather_phase(&self) -> Option<WeatherCycle> {
        self.weather()?.cycle(self.now())
    }

    /// Whether the rain is too loud to hear a creature there.
    pub(super) fn is_drowned_out(&self, at: Point) -> bool {
        !at.is_within(WEATHER_NUMBERS.rain_hearing, self.at()) && self.weather() == Some(Weather::Rain)
    }

    /// The weather's ambient sound, and the current phase of a gust or the moon.
    pub(super) fn weather_cues(&self) -> [Option<Cue>; 2] {
        let Some(weather) = self.weather() else { return [None; 2] };
        let turn =
            |it: WeatherCycle| Cue { since: Some(it.since), ..Cue::new(CueSource::WeatherPhase(weather, it.phase)) };
        [Some(Cue::new(CueSource::Weather(weather))), self.weather_phase().map(turn)]
    }
}
