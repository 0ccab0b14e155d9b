//! Format 2: a player's scorecard.

use crate::common::EnemyKind;
use crate::protocol;
use crate::session::format::convert::{Loaded, Stored, stored};

stored! {
    #[derive(Default, PartialEq)]
    struct Scorecard = protocol::Scorecard { unhurt: Vec<bool>, wounds: Vec<(EnemyKind, u32)>, parts: Vec<(ScorePart, u64)> }

    #[derive(PartialEq)]
    enum ScorePart = protocol::ScorePart { Road, Unhurt, Rescues, Detours, Health, Oil, Escape, Depth }
}

impl Scorecard {
    pub fn is_blank(&self) -> bool {
        *self == Self::default()
    }
}
