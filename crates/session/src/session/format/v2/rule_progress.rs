//! Format 2: the progress of one rule.

use woodlands_core::grid::Ticks;
use woodlands_game::server::components;

use crate::session::format::convert::{Loaded, Stored, stored};

stored! {
    #[serde(deny_unknown_fields)]
    struct RuleProgress = components::RuleProgress { since: Option<Ticks>, has_begun: bool, rests_until: Ticks }
}
