//! The legs of the level, the forks between them, and the place that the player is in.

use woodlands_core::grid::{Rect, Tile};
use woodlands_core::level::Weather;

use super::View;
use crate::protocol::{LegInfo, LegProgress};

#[doc(hidden)]
impl<'a> View<'a> {
    /// Every leg of the level.
    pub fn legs(&self) -> &'a [LegInfo] {
        &self.client.scenario.legs
    }

    pub fn current_leg(&self) -> &'a LegInfo {
        self.client.scenario.current_leg(self.road())
    }

    pub fn road(&self) -> &'a LegProgress {
        &self.client.state.road
    }

    /// The way that the player has voted for at the next fork.
    pub fn vote(&self) -> Option<usize> {
        self.road().vote_of(self.client.you)
    }

    /// The weather of each chunk that overlaps an area.
    pub fn weathers_in(&self, area: Rect) -> impl Iterator<Item = Weather> + use<'a> {
        let chunks = self.map().regions.iter().zip(&self.current_leg().locales);
        chunks.filter(move |(chunk, _)| chunk.bounds.overlaps(area)).filter_map(|(_, locale)| locale.weather)
    }

    pub fn weather_at(&self, tile: Tile) -> Option<Weather> {
        let locales = Some(&self.current_leg().locales).filter(|locales| !locales.is_empty())?;
        locales.get(self.map().chunk_at(tile, self.client.state.locale.0.min(locales.len()))?)?.weather
    }
}
