//! Counter to moths: close the lantern. If it must stay open for a flower, outrun them.

use woodlands_core::common::EnemyState::*;
use woodlands_core::grid::Studs;

use crate::bots::counter::{BotPace, Counter, LightNeed};
use crate::client::{Sighting, View};

/// A swarm this near is probably after this bot's lantern, not a friend's.
const TARGETED_WITHIN: Studs = Studs::whole(9);

pub const COUNTER: Counter = Counter {
    light: |moths, view| is_targeting_bot(moths, view).then_some(LightNeed::Dark),
    pace: |moths, view, _| (is_clinging(moths, view) && !view.is_shuttered()).then_some(BotPace::Hurry),
    ..Counter::NONE
};

fn is_targeting_bot(moths: &Sighting, view: &View) -> bool {
    moths.is_seen() && matches!(moths.state(), Swarming | Clinging) && moths.at().is_within(TARGETED_WITHIN, view.at())
}

fn is_clinging(moths: &Sighting, view: &View) -> bool {
    moths.is_seen() && moths.state() == Clinging && moths.at().is_within(Studs::TILE, view.at())
}
