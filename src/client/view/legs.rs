//! The legs of the level, the forks between them, and the place that the player is in.

use super::View;
use crate::grid::Tile;
use crate::level::Weather;
use crate::protocol::{LegInfo, LegProgress};

impl<'a> View<'a> {
    /// Every leg of the level.
    pub(crate) fn legs(&self) -> &'a [LegInfo] {
        &self.client.scenario.legs
    }

    pub(crate) fn current_leg(&self) -> &'a LegInfo {
        self.client.scenario.current_leg(self.road())
    }

    pub(crate) fn road(&self) -> &'a LegProgress {
        &self.client.state.road
    }

    /// The way that the player has voted for at the next fork.
    pub(crate) fn vote(&self) -> Option<usize> {
        self.road().vote_of(self.client.you)
    }

    pub(crate) fn weather_at(&self, tile: Tile) -> Option<Weather> {
        let locales = Some(&self.current_leg().locales).filter(|locales| !locales.is_empty())?;
        locales.get(self.map().chunk_at(tile, self.client.state.locale.0.min(locales.len()))?)?.weather
    }
}
