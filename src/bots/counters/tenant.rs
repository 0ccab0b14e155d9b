//! Lives in a hollow log.

use crate::bots::counter::Counter;

pub const COUNTER: Counter = Counter::NONE;
