//! Does as you do, east for west.

use crate::bots::counter::Counter;

pub const COUNTER: Counter = Counter::NONE;
