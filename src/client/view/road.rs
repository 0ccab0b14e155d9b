//! What the player knows of the legs ahead and behind, and of the place that they are in.

use super::View;
use crate::grid::{Ticks, Tile};
use crate::level::Weather;
use crate::protocol::{Chart, Road};

/// How long a place's name shows.
const NAMED_FOR: Ticks = Ticks::seconds(4);

impl<'a> View<'a> {
    /// Every leg of the level.
    pub(crate) fn charts(&self) -> &'a [Chart] {
        &self.client.scenario.legs
    }

    /// The leg being walked.
    pub(crate) fn chart(&self) -> &'a Chart {
        self.client.scenario.chart(self.road())
    }

    pub(crate) fn road(&self) -> &'a Road {
        &self.client.state.road
    }

    /// Which of the ways on the player has chosen.
    pub(crate) fn vote(&self) -> Option<usize> {
        self.road().vote_of(self.client.you)
    }

    pub(crate) fn weather_at(&self, tile: Tile) -> Option<Weather> {
        let locales = Some(&self.chart().locales).filter(|locales| !locales.is_empty())?;
        locales.get(self.map().chunk_at(tile, self.client.state.locale.0.min(locales.len()))?)?.weather
    }

    /// The name of the chunk that the player has just entered, if it has one.
    pub(crate) fn place(&self) -> Option<&'a str> {
        let (chunk, since) = self.client.state.locale;
        let name = self.chart().locales.get(chunk)?.name.as_str();
        (!name.is_empty() && self.now() < since + NAMED_FOR).then_some(name)
    }
}
