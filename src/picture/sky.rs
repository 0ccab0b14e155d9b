//! The colours, particles and litter of each weather, from `data/night/skies.ron`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::scatter;
use super::theme::Colour;
use crate::client::{Light, View};
use crate::grid::Tile;
use crate::level::{Phase, Weather};
use crate::rules::Ground;
use crate::text::built_in;

static SKIES: LazyLock<BTreeMap<Weather, Sky>> = LazyLock::new(|| built_in(include_str!("../../data/night/skies.ron")));

type Shade = (u8, u8, u8);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sky {
    colour: Shade,
    pub glyph: String,
    air: Option<Flurry>,
    litter: Option<(u32, Vec<Shade>)>,
}

/// What drifts through the air. `data/landscapes.ron` says what each field is.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Flurry {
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

impl Sky {
    pub fn of(weather: Weather) -> &'static Self {
        &SKIES[&weather]
    }

    pub fn colour(&self) -> Colour {
        Colour::from_rgb(self.colour, Colour::CYAN)
    }

    /// The particles around the player. A few appear just before a gust.
    pub fn air(view: &View) -> Option<Flurry> {
        let (weather, spell) = (view.weather()?, view.spell());
        let air = Self::of(weather).air?;
        match spell.map(|spell| spell.phase) {
            Some(Phase::Gone) => None,
            Some(Phase::Coming) => Some(Flurry { specks: air.specks / 4, streak: air.streak / 2, ..air }),
            _ => Some(air),
        }
    }

    pub fn litter(view: &View, tile: Tile) -> Option<Litter> {
        let (ground, whim) = (view.ground_at(tile)?, scatter(tile.col, tile.row, 41));
        let weather = view.weather_at(tile).filter(|_| matches!(ground, Ground::Grass | Ground::Trail))?;
        let (percent, shades) = Self::of(weather).litter.as_ref()?;
        let lies = match weather {
            Weather::DryLeaves => true,
            Weather::Embers => !view.map().terrain.is_by_trail(tile),
            _ => ground == Ground::Grass,
        };
        let glows = weather == Weather::Embers || weather == Weather::Spores && view.is_shuttered();
        let shade = *shades.get((whim >> 8) as usize % shades.len().max(1))?;
        (lies && whim % 100 < *percent && view.light(tile) != Light::Unknown).then_some(Litter { shade, glows })
    }
}
