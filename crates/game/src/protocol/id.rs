//! The ids of entities and players.

use serde::{Deserialize, Serialize};

/// An entity's id on the wire and in traces. No number is used twice, nor shared with a [`PlayerId`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct NetworkId(pub u32);

/// A player's id, which is fixed for the whole game. Do not use it as an index.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PlayerId(pub u32);

impl PlayerId {
    /// The default player of the public API and of a session's summary.
    pub const FIRST: Self = Self(0);
    /// The observer of a creature that is lit by a lamp, or is still dazzled.
    pub const NOBODY: Self = Self(u32::MAX);
}
