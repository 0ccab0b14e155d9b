//! The result type of the audit's checks, and helpers that they share.

use woodlands_core::grid::Point;
use woodlands_game::protocol::NetworkId;
use woodlands_game::server::Setup;

/// On failure, the entity that broke a rule, and the rule.
pub type Check = Result<(), (NetworkId, &'static str)>;

pub fn all_hold<const N: usize>(id: NetworkId, rules: [(bool, &'static str); N]) -> Check {
    rules.into_iter().find(|&(holds, _)| !holds).map_or(Ok(()), |(_, rule)| Err((id, rule)))
}

pub fn is_in_safe_zone(setup: &Setup, leg: usize, at: Point) -> bool {
    setup.level.layouts()[leg].map.terrain.campfires_near(at, setup.tuning.campfire.radius).next().is_some()
}
