//! The result type of the audit's checks, and helpers that they share.

use crate::grid::Point;
use crate::protocol::NetworkId;
use crate::server::Setup;

/// On failure, the entity that broke a rule, and the rule.
pub type Check = Result<(), (NetworkId, &'static str)>;

pub fn all_hold<const N: usize>(id: NetworkId, rules: [(bool, &'static str); N]) -> Check {
    rules.into_iter().find(|&(holds, _)| !holds).map_or(Ok(()), |(_, rule)| Err((id, rule)))
}

pub fn is_in_safe_zone(setup: &Setup, leg: usize, at: Point) -> bool {
    setup.level.layouts()[leg].map.terrain.campfires_near(at, setup.tuning.campfire.radius).next().is_some()
}
