//! Rushes at noises.

use crate::bots::counter::Counter;

pub const COUNTER: Counter = Counter::NONE;
