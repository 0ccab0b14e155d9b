//! How far along its legs a game is. Sessions store both as own state, in a level that has legs.

use serde::{Deserialize, Serialize};

use crate::protocol::{NetworkId, Road};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Wayfaring {
    pub road: Road,
    /// As the clients have it.
    pub told: Road,
    /// The leg that the next tick is to begin.
    pub next: Option<usize>,
}

/// The id of the first enemy that this leg placed, which also tells one leg's snapshots from another's.
#[derive(Default, Serialize, Deserialize)]
pub struct FirstOfLeg(pub NetworkId);

impl FirstOfLeg {
    pub const KEPT_AS: &str = "first_of_leg";
}
