//! The rule that each kind of weather changes. `data/night/weather.ron` has the numbers.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::common::{Weather, embedded_files};
use crate::grid::{Heading, Ratio, Studs, Ticks};

pub static WEATHER_NUMBERS: LazyLock<WeatherNumbers> = LazyLock::new(|| embedded_files::WEATHER.parse());

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WeatherNumbers {
    pub fog_reach: Ratio,
    rain_noise: Ratio,
    pub rain_hearing: Studs,
    gusts: [Ticks; 4],
    pub gust_reach: Ratio,
    pub gust_thirst: Ratio,
    leaves_noise: Ratio,
    leaves_least: Studs,
    clouds: [Ticks; 4],
    pub moonlight: Studs,
    pub embers_oil: Ratio,
    pub spores_every: usize,
}

/// Where a gust or the moon is in its cycle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WeatherPhase {
    Gone,
    Coming,
    Full,
    /// Fading, but its rule still applies.
    Going,
}

/// The state of cyclic weather at one moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WeatherCycle {
    pub phase: WeatherPhase,
    pub since: Ticks,
    /// When its rule next starts or stops applying, and the whole length of the period that ends then.
    pub turns_at: Ticks,
    pub lasts: Ticks,
}

impl WeatherCycle {
    pub fn is_active(self) -> bool {
        matches!(self.phase, WeatherPhase::Full | WeatherPhase::Going)
    }
}

impl Weather {
    pub fn name(self) -> &'static str {
        ["Fog", "Rain", "Wind", "Dry leaves", "Moon", "Frost", "Embers", "Spores"][self as usize]
    }

    /// Its rule, in a few words.
    pub fn about(self) -> &'static str {
        match self {
            Self::Fog => "Your light does not reach far.",
            Self::Rain => "You are hard to hear, and so is everything else.",
            Self::Wind => "Facing a gust wastes your oil.",
            Self::DryLeaves => "Every step is loud.",
            Self::Moon => "While it is out, it lights all round you for free.",
            Self::Frost => "Your breath comes back only in a hiding place.",
            Self::Embers => "Walking onward off the path gives you oil.",
            Self::Spores => "Walking onward with the lantern shut heals you.",
        }
    }

    /// What a player reads on walking into it.
    pub fn greeting(self) -> String {
        let advice = match self {
            Self::Wind => " Shut it, or turn from the east.",
            Self::DryLeaves => " Even a backward one.",
            _ => "",
        };
        format!("{}. {}{advice}", self.name(), self.about())
    }

    /// `None` for constant weather. The cycle depends only on the time, so a client can work it out.
    pub fn cycle(self, now: Ticks) -> Option<WeatherCycle> {
        let [gone, coming, full, going] = match self {
            Self::Wind => WEATHER_NUMBERS.gusts,
            Self::Moon => WEATHER_NUMBERS.clouds,
            _ => return None,
        };
        let off = gone + coming;
        let on = full + going;
        let start = Ticks(now.0 - now.0 % (off + on).0);
        let later = [(WeatherPhase::Going, off + full), (WeatherPhase::Full, off), (WeatherPhase::Coming, gone)];
        let (phase, after) =
            later.into_iter().find(|&(_, after)| now >= start + after).unwrap_or((WeatherPhase::Gone, Ticks(0)));
        let (turns_at, lasts) = if after < off { (start + off, off) } else { (start + off + on, on) };
        Some(WeatherCycle { phase, since: start + after, turns_at, lasts })
    }

    /// Whether a gust is blowing into a lantern with this gaze. The wind is in the east.
    pub fn blows_into(self, gaze: Heading, now: Ticks) -> bool {
        self == Self::Wind && gaze.vector().x > 0 && self.cycle(now).is_some_and(WeatherCycle::is_active)
    }

    /// How far a noise is heard in this weather, if it would `carry` that far in still air.
    pub fn noise_range(self, carry: Studs, is_step: bool) -> Studs {
        match self {
            Self::Rain => carry * WEATHER_NUMBERS.rain_noise,
            Self::DryLeaves if is_step => (carry * WEATHER_NUMBERS.leaves_noise).max(WEATHER_NUMBERS.leaves_least),
            _ => carry,
        }
    }
}
