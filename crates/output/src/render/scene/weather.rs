//! The weather of a scene: what is in the air, and what lies on the known ground.

use woodlands_core::common::Ground;
use woodlands_core::grid::{Studs, Tile};
use woodlands_core::level::{WEATHER_NUMBERS, Weather, WeatherPhase};
use woodlands_game::client::View;

use super::ground::GroundLayer;
use crate::render::position_hash;
use crate::render::weather_style::{Particles, Shade, WeatherStyle};

/// A leaf, a crystal, an ember or a toadstool on a tile.
pub struct Litter {
    pub tile: Tile,
    pub weather: Weather,
    pub shade: Shade,
    /// It glows only where and when its weather benefits the player.
    pub glows: bool,
}

#[derive(Default)]
pub struct WeatherLayer {
    /// The weather where the player is.
    pub kind: Option<Weather>,
    pub phase: Option<WeatherPhase>,
    pub particles: Option<Particles>,
    /// How far a lantern reaches in fog.
    pub fog_reach: Studs,
    pub litter: Vec<Litter>,
}

impl WeatherLayer {
    pub(super) fn new(view: &View, ground: &GroundLayer) -> Self {
        let kind = view.weather();
        let phase = view.weather_phase().map(|it| it.phase);
        let particles = kind.and_then(|kind| WeatherStyle::of(kind).air).and_then(|air| match phase {
            Some(WeatherPhase::Gone) => None,
            // A few particles warn of a gust.
            Some(WeatherPhase::Coming) => Some(Particles { specks: air.specks / 4, streak: air.streak / 2, ..air }),
            _ => Some(air),
        });
        let has_litter = view.weathers_in(ground.area).any(|weather| WeatherStyle::of(weather).litter.is_some());
        let littered = if has_litter { &ground.known[..] } else { &[] };
        Self {
            kind,
            phase,
            particles,
            fog_reach: view.tuning().sight.reach * WEATHER_NUMBERS.fog_reach,
            litter: littered.iter().filter_map(|&(tile, ground)| litter(view, tile, ground)).collect(),
        }
    }
}

fn litter(view: &View, tile: Tile, ground: Ground) -> Option<Litter> {
    if !matches!(ground, Ground::Grass | Ground::Trail) {
        return None;
    }
    let weather = view.weather_at(tile)?;
    let (percent, shades) = WeatherStyle::of(weather).litter.as_ref()?;
    let can_lie_here = match weather {
        Weather::DryLeaves => true,
        Weather::Embers => !view.map().terrain.is_by_trail(tile),
        _ => ground == Ground::Grass,
    };
    let hash = position_hash(tile.col, tile.row, 41);
    let glows = weather == Weather::Embers || weather == Weather::Spores && view.is_shuttered();
    let shade = *shades.get((hash >> 8) as usize % shades.len().max(1))?;
    (can_lie_here && hash % 100 < *percent).then_some(Litter { tile, weather, shade, glows })
}
