//! Walks your own track behind you.

use crate::bots::counter::Counter;

pub const COUNTER: Counter = Counter::NONE;
