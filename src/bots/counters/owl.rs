//! Strikes whatever moves while it stares.

use crate::bots::counter::Counter;

pub const COUNTER: Counter = Counter::NONE;
