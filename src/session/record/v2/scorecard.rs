//! Format 2: a player's scorecard.

use crate::protocol;
use crate::rules::EnemyKind;
use crate::session::record::stored::{Loaded, Stored, stored};

stored! {
    #[derive(Default, PartialEq)]
    struct Scorecard = protocol::Scorecard { unhurt: Vec<bool>, wounds: Vec<(EnemyKind, u32)>, parts: Vec<(Merit, u64)> }

    #[derive(PartialEq)]
    enum Merit = protocol::Merit { Road, Unhurt, Rescues, Detours, Health, Oil, Escape, Depth }
}

impl Scorecard {
    pub fn is_blank(&self) -> bool {
        *self == Self::default()
    }
}
