//! The weather that the player is in.

use super::View;
use crate::level::{Weather, WeatherCycle};

impl View<'_> {
    pub(crate) fn weather(&self) -> Option<Weather> {
        self.weather_at(self.at().tile())
    }

    pub(crate) fn weather_phase(&self) -> Option<WeatherCycle> {
        self.weather()?.cycle(self.now())
    }
}
