//! The game's progress through its legs. Sessions store both types as extra state, if the level has legs.

use serde::{Deserialize, Serialize};

use crate::protocol::{LegProgress, NetworkId};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct LegTracker {
    pub road: LegProgress,
    /// The copy that clients were last sent.
    pub told: LegProgress,
    /// The leg that the next tick is to begin.
    pub next: Option<usize>,
}

/// The id of the first enemy that this leg placed. It also shows which leg a snapshot belongs to.
#[derive(Default, Serialize, Deserialize)]
pub struct LegFirstId(pub NetworkId);

impl LegFirstId {
    pub const SAVED_AS: &str = "first_of_leg";
}
