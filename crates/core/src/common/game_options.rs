//! The choices in which one game's rules differ from another's.

use super::DropPool;

/// The named choices of a game. They follow from its level and from whether a party plays it, and never change.
///
/// Code asks for the choice that it means. Only [`GameOptions::new`] knows which choices go together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(clippy::struct_excessive_bools, reason = "each is a choice of its own")]
pub struct GameOptions {
    // Light and oil.
    /// An open lantern burns oil, so players have a reason to close the shutter and to leave the path for flasks.
    pub light_costs_oil: bool,
    /// An open lantern drives the Watcher off once its target has no dread left.
    pub light_repels_watcher: bool,
    /// A Watcher that dread summons appears far away, which gives the player time to run back to the path.
    pub watcher_starts_far_off: bool,
    /// A player gains no dread while they hide from a howl.
    pub shelter_stops_dread: bool,
    /// A snare takes oil from the player that it catches.
    pub snares_spill_oil: bool,

    // Items, boons and campfires.
    /// Which items and boons turn up at random, besides those that are found anywhere.
    pub drop_pool: DropPool,
    /// A player is told each time that one of their boons acts.
    pub announces_boons: bool,
    /// An item or a boon is given at random only if it could act on the road that is left.
    pub gives_only_what_acts: bool,

    // The route and the score.
    /// The level has several legs, and so a route map.
    pub has_legs: bool,
    pub scoring: Scoring,

    // Other players.
    /// The players know of each other: they have names, chat, point, share light, give items and vote on the route.
    pub is_party: bool,
    /// A player whose health runs out dies. Otherwise they are downed, and a friend can revive them.
    pub fall_ends_game: bool,
    /// A log hides only so many players.
    pub logs_fill_up: bool,
    /// A player who is far from all their friends gains dread, even on the path.
    pub loneliness_adds_dread: bool,
    /// A player with a slow connection gets longer to react, and stands still while their input is late.
    pub compensates_lag: bool,
}

/// How a game's score is computed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scoring {
    /// From the distance walked, rescues, health and escape.
    Distance,
    /// With a scorecard, which also counts legs, legs without a wound, detours, oil and depth.
    Scorecard,
}

impl GameOptions {
    pub fn new(has_oil: bool, has_legs: bool, is_party: bool) -> Self {
        Self {
            light_costs_oil: has_oil,
            light_repels_watcher: has_oil,
            watcher_starts_far_off: has_oil,
            shelter_stops_dread: has_oil,
            snares_spill_oil: has_oil,
            drop_pool: if has_oil { DropPool::Night } else { DropPool::Forest },
            announces_boons: has_oil,
            gives_only_what_acts: has_oil,
            has_legs,
            scoring: if has_oil || has_legs { Scoring::Scorecard } else { Scoring::Distance },
            is_party,
            fall_ends_game: !is_party,
            logs_fill_up: is_party,
            loneliness_adds_dread: is_party,
            compensates_lag: is_party,
        }
    }
}
