//! The game's progress through its legs. Sessions store both types as extra state, if the level has legs.

use serde::{Deserialize, Serialize};

use crate::protocol::{NetworkId, Road};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Wayfaring {
    pub road: Road,
    /// The copy that clients were last sent.
    pub told: Road,
    /// The leg that the next tick is to begin.
    pub next: Option<usize>,
}

/// The id of the first enemy that this leg placed. It also shows which leg a snapshot belongs to.
#[derive(Default, Serialize, Deserialize)]
pub struct FirstOfLeg(pub NetworkId);

impl FirstOfLeg {
    pub const KEPT_AS: &str = "first_of_leg";
}
