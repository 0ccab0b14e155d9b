//! Counter to the flower trap: keep a woken flower in the light.

use crate::bots::counter::Counter;
use crate::common::EnemyState::*;

pub const COUNTER: Counter = Counter { watch: &[Arming, Chasing], ..Counter::NONE };
