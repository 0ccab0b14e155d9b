//! The game's progress through its legs.

use crate::protocol::{LegProgress, NetworkId};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct LegTracker {
    pub progress: LegProgress,
    /// The copy that clients were last sent.
    pub last_sent: LegProgress,
    /// The leg that the next tick is to begin.
    pub next: Option<usize>,
}

/// The id of the first enemy that this leg placed. It also shows which leg a snapshot belongs to.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LegFirstId(pub NetworkId);
