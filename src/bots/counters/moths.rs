//! Counter to moths: close the lantern. If it must stay open for a flower, outrun them.

use crate::bots::counter::{Counter, Tread, Want};
use crate::client::{Sighting, View};
use crate::grid::Studs;
use crate::rules::EnemyState::*;

/// A swarm this near is probably after this bot's lantern, not a friend's.
const UPON_IT: Studs = Studs::whole(9);

pub const COUNTER: Counter = Counter {
    light: |moths, view| is_upon_it(moths, view).then_some(Want::Dark),
    tread: |moths, view, _| (is_clinging(moths, view) && !view.is_shuttered()).then_some(Tread::Hurry),
    ..Counter::NONE
};

fn is_upon_it(moths: &Sighting, view: &View) -> bool {
    moths.is_seen() && matches!(moths.state(), Swarming | Clinging) && moths.at().is_within(UPON_IT, view.at())
}

fn is_clinging(moths: &Sighting, view: &View) -> bool {
    moths.is_seen() && moths.state() == Clinging && moths.at().is_within(Studs::TILE, view.at())
}
