//! Counter to the flower trap: keep a woken flower in the light.

use woodlands_core::common::EnemyState::*;

use crate::bots::counter::Counter;

pub const COUNTER: Counter = Counter { watch: &[Arming, Chasing], ..Counter::NONE };
