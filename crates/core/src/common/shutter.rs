//! A lantern's shutter. The server runs this, and the client runs it too for prediction.

use serde::{Deserialize, Serialize};

use super::Stats;
use crate::grid::Ticks;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Shutter {
    /// When it shut. During a flash, when it will shut.
    pub shut_from: Option<Ticks>,
    /// When the player last opened it.
    pub opened_at: Option<Ticks>,
}

impl Shutter {
    /// The shutter of a lantern that has just been lit.
    pub fn new(now: Ticks, stats: &Stats) -> Self {
        Self { shut_from: stats.flash.map(|lasts| now + lasts), opened_at: None }
    }

    pub fn is_shut(self, now: Ticks) -> bool {
        self.shut_from.is_some_and(|from| from <= now)
    }

    /// How long it has been shut, the present tick included.
    pub fn dark_for(self, now: Ticks) -> Ticks {
        self.shut_from.map_or(Ticks(0), |from| now + Ticks::ONE - from)
    }

    /// Whether it is shut, and will not open yet.
    pub fn is_stuck(self, now: Ticks, stats: &Stats) -> bool {
        self.shut_from.is_some_and(|from| (from..from + stats.stiff).contains(&now))
    }

    /// Shuts or opens it.
    pub fn set(&mut self, shut: bool, now: Ticks, stats: &Stats) {
        if shut == self.is_shut(now) || self.is_stuck(now, stats) {
            return;
        }
        *self = if shut {
            Self { shut_from: Some(now), ..*self }
        } else {
            Self { opened_at: Some(now), ..Self::new(now, stats) }
        };
    }
}
