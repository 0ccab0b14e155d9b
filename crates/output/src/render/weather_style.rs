//! The colours, particles and litter of each weather, from `data/night/skies.ron`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;
use woodlands_core::common::embedded_files;
use woodlands_core::level::Weather;

use super::theme::Colour;

static STYLES: LazyLock<BTreeMap<Weather, WeatherStyle>> = LazyLock::new(|| embedded_files::SKIES.parse());

pub type Shade = (u8, u8, u8);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WeatherStyle {
    colour: Shade,
    pub glyph: String,
    pub air: Option<Particles>,
    /// The percentage of tiles that have litter, and its colours.
    pub litter: Option<(u32, Vec<Shade>)>,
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

impl WeatherStyle {
    pub fn of(weather: Weather) -> &'static Self {
        &STYLES[&weather]
    }

    pub fn colour(&self) -> Colour {
        Colour::from_rgb(self.colour, Colour::CYAN)
    }
}
