//! The colours, particles and litter of each weather, from `data/night/skies.ron`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::position_hash;
use super::theme::Colour;
use crate::client::{TileLight, View};
use crate::common::Ground;
use crate::grid::Tile;
use crate::level::{Weather, WeatherPhase};
use crate::parse::built_in;

static STYLES: LazyLock<BTreeMap<Weather, WeatherStyle>> =
    LazyLock::new(|| built_in(include_str!("../../data/night/skies.ron")));

type Shade = (u8, u8, u8);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WeatherStyle {
    colour: Shade,
    pub glyph: String,
    air: Option<Particles>,
    litter: Option<(u32, Vec<Shade>)>,
}

/// What drifts through the air. `data/landscapes.ron` says what each field is.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Particles {
    pub specks: u32,
    pub colour: Shade,
    pub drift: (f32, f32),
    #[serde(default)]
    pub glows: bool,
    /// How many pixels long a speck's tail is.
    #[serde(default)]
    pub streak: i32,
}

/// A leaf, a crystal, an ember or a toadstool on a tile.
pub struct Litter {
    pub shade: Shade,
    /// It glows only where and when its weather benefits the player.
    pub glows: bool,
}

impl WeatherStyle {
    pub fn of(weather: Weather) -> &'static Self {
        &STYLES[&weather]
    }

    pub fn colour(&self) -> Colour {
        Colour::from_rgb(self.colour, Colour::CYAN)
    }

    /// The particles around the player. A few appear just before a gust.
    pub fn air(view: &View) -> Option<Particles> {
        let weather = view.weather()?;
        let spell = view.weather_phase();
        let air = Self::of(weather).air?;
        match spell.map(|spell| spell.phase) {
            Some(WeatherPhase::Gone) => None,
            Some(WeatherPhase::Coming) => Some(Particles { specks: air.specks / 4, streak: air.streak / 2, ..air }),
            _ => Some(air),
        }
    }

    pub fn litter(view: &View, tile: Tile) -> Option<Litter> {
        let ground = view.ground_at(tile)?;
        let hash = position_hash(tile.col, tile.row, 41);
        let weather = view.weather_at(tile).filter(|_| matches!(ground, Ground::Grass | Ground::Trail))?;
        let (percent, shades) = Self::of(weather).litter.as_ref()?;
        let lies = match weather {
            Weather::DryLeaves => true,
            Weather::Embers => !view.map().terrain.is_by_trail(tile),
            _ => ground == Ground::Grass,
        };
        let glows = weather == Weather::Embers || weather == Weather::Spores && view.is_shuttered();
        let shade = *shades.get((hash >> 8) as usize % shades.len().max(1))?;
        (lies && hash % 100 < *percent && view.tile_light(tile) != TileLight::Unknown)
            .then_some(Litter { shade, glows })
    }
}
