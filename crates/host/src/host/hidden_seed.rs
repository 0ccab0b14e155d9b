//! Keeps a night's seed from a party until the night ends. `woodlands gen` would turn it into a list of every mimic.

use std::sync::Arc;

use woodlands_game::protocol::Scenario;

use woodlands_session::session::SessionInfo;

/// The level's name as the players are told it. A generated level's own name has its seed.
pub fn public_name(info: &SessionInfo) -> &str {
    if hides_seed(info) { "A night" } else { &info.level }
}

/// The scenario as the players are told it.
pub fn public_scenario(info: &SessionInfo, scenario: &Arc<Scenario>) -> Arc<Scenario> {
    let mut public = Arc::clone(scenario);
    if hides_seed(info) {
        for leg in &mut Arc::make_mut(&mut public).legs {
            public_name(info).clone_into(&mut Arc::make_mut(&mut leg.map).name);
        }
    }
    public
}

/// The daily's seed is the date, which everyone knows.
fn hides_seed(info: &SessionInfo) -> bool {
    info.together && info.origin.as_ref().is_some_and(|origin| origin.is_generated() && !origin.is_daily())
}
