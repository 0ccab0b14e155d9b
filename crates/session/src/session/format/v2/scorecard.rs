//! Format 2: a player's scorecard.

use woodlands_core::common::EnemyKind;
use woodlands_game::protocol;

use crate::session::format::convert::{Loaded, Stored, stored};

stored! {
    #[derive(Default, PartialEq)]
    #[serde(deny_unknown_fields)]
    struct Scorecard = protocol::Scorecard {
        unhurt: Vec<bool>,
        wounds: Vec<(EnemyKind, u32)>,
        #[serde(default, skip_serializing_if = "OtherHarm::is_none")] other_harm: OtherHarm,
        parts: Vec<(ScorePart, u64)>,
    }

    #[derive(Default, PartialEq)]
    #[serde(deny_unknown_fields)]
    struct OtherHarm = protocol::OtherHarm { burnt: u32, bled: u32 }

    #[derive(PartialEq)]
    enum ScorePart = protocol::ScorePart { Road, Unhurt, Rescues, Detours, Health, Oil, Escape, Depth }
}

impl Scorecard {
    pub fn is_blank(&self) -> bool {
        *self == Self::default()
    }
}

impl OtherHarm {
    #[allow(clippy::trivially_copy_pass_by_ref, reason = "serde passes a reference")]
    pub fn is_none(&self) -> bool {
        *self == Self::default()
    }
}
