//! Fixed-point units. Text files show them in studs and seconds; binary files keep the integers.

use std::ops::{Add, AddAssign, Mul, Sub};
use std::time::Duration;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Defines a unit that is an integer inside, and `$scale` times smaller in a text file.
macro_rules! unit {
    ($(#[$doc:meta])* $name:ident($int:ty), scale $scale:expr, $range:expr, $noun:literal) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
        pub struct $name(pub $int);

        impl $name {
            /// The nearest value to a number as a person would write it.
            pub fn from_f64(value: f64) -> Self {
                Self((value * f64::from($scale)).round() as $int)
            }

            /// Whether a text file may hold it.
            pub fn is_in_range(self) -> bool {
                ($range).contains(&self.to_f64())
            }

            /// The number as a person would write it.
            #[allow(clippy::cast_lossless)]
            pub fn to_f64(self) -> f64 {
                self.0 as f64 / f64::from($scale)
            }
        }

        impl Add for $name {
            type Output = Self;
            fn add(self, other: Self) -> Self {
                Self(self.0.saturating_add(other.0))
            }
        }

        impl AddAssign for $name {
            fn add_assign(&mut self, other: Self) {
                *self = *self + other;
            }
        }

        impl Sub for $name {
            type Output = Self;
            fn sub(self, other: Self) -> Self {
                Self(self.0.saturating_sub(other.0))
            }
        }

        impl Mul<Ratio> for $name {
            type Output = Self;
            #[allow(clippy::cast_lossless)]
            #[allow(clippy::suspicious_arithmetic_impl, reason = "a fixed-point product is scaled back down")]
            fn mul(self, ratio: Ratio) -> Self {
                Self(((self.0 as i64).saturating_mul(ratio.0.into()) / i64::from(Ratio::ONE.0)) as $int)
            }
        }

        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                if to.is_human_readable() {
                    to.serialize_f64((self.to_f64() * 1e6).round() / 1e6)
                } else {
                    self.0.serialize(to)
                }
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                if !from.is_human_readable() {
                    return <$int>::deserialize(from).map(Self);
                }
                let value = f64::deserialize(from)?;
                let range = $range;
                if range.contains(&value) {
                    return Ok(Self::from_f64(value));
                }
                let (least, most) = range.into_inner();
                Err(D::Error::custom(format!("{value} is out of range: {} runs from {least} to {most}", $noun)))
            }
        }
    };
}

unit! {
    /// A distance. A stud is 3,000 parts, so that any speed in whole studs a second is exact in a tick.
    Studs(i64), scale Studs::PARTS, 0.0..=10_000.0, "a distance in studs"
}
unit! {
    /// A length of time, or a moment counted from the start of the game.
    Ticks(u32), scale Ticks::PER_SECOND, 0.0..=86_400.0, "a time in seconds"
}
unit! {
    /// The distance covered in one tick.
    Speed(i64), scale Studs::PARTS / Ticks::PER_SECOND, 0.0..=60.0, "a speed in studs a second"
}
unit! {
    /// A fraction or a multiplier. One is 54,000, which the game's durations and levels divide.
    Ratio(i32), scale Ratio::ONE.0, 0.0..=100.0, "a ratio"
}

impl Studs {
    const PARTS: u32 = 3000;
    /// The side of a tile.
    pub const TILE: Self = Self::whole(2);

    /// A whole number of studs.
    pub const fn whole(studs: i64) -> Self {
        Self(studs * Self::PARTS as i64)
    }

    /// How many whole tiles fit in this distance.
    pub const fn tiles(self) -> i32 {
        (self.0 / Self::TILE.0) as i32
    }
}

impl Ticks {
    /// The server's fixed rate.
    pub const PER_SECOND: u32 = 30;
    /// One tick.
    pub const ONE: Self = Self(1);

    /// A whole number of seconds.
    pub const fn seconds(seconds: u32) -> Self {
        Self(seconds * Self::PER_SECOND)
    }

    /// This long on the clock, at full game speed.
    pub fn duration(self) -> Duration {
        Duration::from_secs(self.0.into()) / Self::PER_SECOND
    }

    /// Whether something that happens once a `period` happens at this moment.
    pub fn is_every(self, period: Self) -> bool {
        self.0.is_multiple_of(period.0.max(1))
    }
}

/// Minutes and seconds, as on a stopwatch.
impl std::fmt::Display for Ticks {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let seconds = self.0 / Self::PER_SECOND;
        f.pad(&format!("{}:{:02}", seconds / 60, seconds % 60))
    }
}

impl Speed {
    /// The distance covered in one tick.
    pub const fn stride(self) -> Studs {
        Studs(self.0)
    }

    /// How long `distance` takes, rounded up.
    pub fn time_for(self, distance: Studs) -> Ticks {
        Ticks(distance.0.unsigned_abs().div_ceil(self.0.unsigned_abs().max(1)) as u32)
    }
}

impl Ratio {
    /// Zero.
    pub const ZERO: Self = Self(0);
    /// One, or 100 %.
    pub const ONE: Self = Self(54_000);

    /// `part / whole`, or one if `whole` is zero.
    pub fn of(part: i64, whole: i64) -> Self {
        (part * i64::from(Self::ONE.0)).checked_div(whole).map_or(Self::ONE, |ratio| Self(ratio as i32))
    }

    /// What a meter gains each tick if it fills in `time`.
    pub fn per_tick(time: Ticks) -> Self {
        Self(Self::ONE.0.unsigned_abs().div_ceil(time.0.max(1)) as i32)
    }

    /// Clamped between zero and one.
    pub fn clamped(self) -> Self {
        self.clamp(Self::ZERO, Self::ONE)
    }

    /// Multiplies an amount, and rounds to the nearest whole number.
    pub fn times(self, amount: u16) -> u16 {
        let parts = i64::from(amount) * i64::from(self.0.max(0));
        let one = i64::from(Self::ONE.0);
        u16::try_from((parts + one / 2) / one).unwrap_or(u16::MAX)
    }

    /// In whole percent, rounded down.
    pub fn percent(self) -> u8 {
        (self.clamped().0 * 100 / Self::ONE.0) as u8
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_server_runs_thirty_ticks_a_second() {
        assert_eq!(Ticks::from_f64(1.0), Ticks(30));
        assert_eq!(Ticks(30).duration(), Duration::from_secs(1));
    }

    #[test]
    fn a_walk_crosses_a_tile_in_exactly_six_ticks() {
        assert_eq!(Speed::from_f64(10.0).stride().0 * 6, Studs::TILE.0);
    }

    #[test]
    fn time_reads_like_a_stopwatch() {
        assert_eq!(Ticks::seconds(605).to_string(), "10:05");
    }
}
