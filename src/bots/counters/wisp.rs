//! Shines like a flask of oil.

use crate::bots::counter::Counter;

pub const COUNTER: Counter = Counter::NONE;
