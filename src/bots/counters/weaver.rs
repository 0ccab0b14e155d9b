//! Strings a thread across the way.

use crate::bots::counter::Counter;

pub const COUNTER: Counter = Counter::NONE;
