//! The weather that the player is in.

use woodlands_core::level::{Weather, WeatherCycle};

use super::View;

#[doc(hidden)]
impl View<'_> {
    pub fn weather(&self) -> Option<Weather> {
        self.weather_at(self.at().tile())
    }

    pub fn weather_phase(&self) -> Option<WeatherCycle> {
        self.weather()?.cycle(self.now())
    }
}
