//! Counts the health and oil that a player loses.

use serde::Serialize;
use woodlands_game::client::View;

/// Losses outside safe zones, since at a campfire both are spent by choice. Gains are not subtracted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Losses {
    pub health_lost: u64,
    pub oil_lost: u64,
}

impl std::ops::AddAssign for Losses {
    fn add_assign(&mut self, other: Self) {
        self.health_lost += other.health_lost;
        self.oil_lost += other.oil_lost;
    }
}

#[derive(Debug, Default)]
pub struct LossTracker {
    pub losses: Losses,
    had: (u16, u16),
}

impl LossTracker {
    /// To be called after each tick.
    pub fn update(&mut self, view: &View) {
        let has = (view.me().vitals.health, view.oil().unwrap_or(0));
        let had = std::mem::replace(&mut self.had, has);
        if !view.me().stance.safe {
            let health_lost = had.0.saturating_sub(has.0).into();
            let oil_lost = had.1.saturating_sub(has.1).into();
            self.losses += Losses { health_lost, oil_lost };
        }
    }
}
