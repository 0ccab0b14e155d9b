//! Swarm to an open lantern, and smother it.

use crate::bots::counter::Counter;

pub const COUNTER: Counter = Counter::NONE;
