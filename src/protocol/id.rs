//! The numbers by which entities and players are known.

use serde::{Deserialize, Serialize};

/// An entity's id on the wire and in traces. No number is used twice, nor shared with a [`PlayerId`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct NetworkId(pub u32);

/// A player's id, for as long as the game lasts. It is never a place in a list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PlayerId(pub u32);

impl PlayerId {
    /// Whom the public API, and a session's summary, mean where they name nobody.
    pub const FIRST: Self = Self(0);
    /// Who observes what a lamp lights, or what is still dazzled.
    pub const NOBODY: Self = Self(u32::MAX);
}
