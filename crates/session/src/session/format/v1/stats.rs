//! A player's stats. Both formats use this type, but only newer sessions of format 2 have its `extra` part.

use woodlands_core::common;
use woodlands_core::grid::{Ratio, Speed, Studs, Ticks};

use crate::session::format::convert::{Loaded, Stored, stored};

stored! {
    #[derive(Default)]
    #[serde(default)]
    struct Stats {
        cone: i32, reach: Studs, halo: Studs, mirror: bool, snare_tell: Studs, walk: Speed, sprint: Speed,
        backwards: Ratio, breath: Ticks, recovery: Ratio, jump: Ticks, jump_rest: Ticks, health: u16, dread: Ratio,
        struggle: Ratio, rescue: Ticks, rescue_heal: u16, cloak: bool, ward: bool,
        #[serde(skip_serializing_if = "Option::is_none")] extra: Option<ExtraStats>,
    }

    #[derive(Default)]
    struct ExtraStats {
        thirst: Ratio, flask: Ratio, prices: Ratio, opening: Ratio, flash: Option<Ticks>, stiff: Ticks,
        afterglow: Ticks, night_eyes: Studs, quick_eyes: bool, dark_dread: Ratio, harm: Ratio, mending: Ratio,
        fling: Studs, insight: Studs, hush: bool, weightless: bool, betrayed: bool, undying: bool, sentry: bool,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")] respite: bool,
    }
}

/// Converts by name. The live struct is listed in full, so a new stat does not compile until it is stored.
macro_rules! convert {
    ($($base:ident)*; $($extra:ident)*) => {
        impl Stored<common::Stats> for Stats {
            fn store(live: &common::Stats) -> Self {
                let extra = (!live.is_partial).then_some(ExtraStats { $($extra: live.$extra),* });
                Self { $($base: live.$base,)* extra }
            }
            fn load(self) -> Loaded<common::Stats> {
                let is_partial = self.extra.is_none();
                let extra = self.extra.unwrap_or_default();
                Ok(common::Stats { $($base: self.$base,)* $($extra: extra.$extra,)* is_partial })
            }
        }
    };
}

convert! {
    cone reach halo mirror snare_tell walk sprint backwards breath recovery jump jump_rest health dread struggle rescue
    rescue_heal cloak ward;
    thirst flask prices opening flash stiff afterglow night_eyes quick_eyes dark_dread harm mending fling insight hush
    weightless betrayed undying sentry respite
}
