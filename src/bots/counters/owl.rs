//! Counter to the Owl: stand still while it stares, unless in a shadow.

use crate::bots::counter::{Counter, Tread};
use crate::client::{Sighting, View};
use crate::grid::{Direction, Studs, Ticks};
use crate::rules::EnemyState::*;
use crate::rules::{Dial, Stare};

static HOOT: Dial<Ticks> = Dial::named("owl.hoot");
static SIGHT: Dial<Studs> = Dial::named("owl.sight");

/// How long before the stare to stop.
const IN_GOOD_TIME: Ticks = Ticks(9);

pub const COUNTER: Counter = Counter { tread, ..Counter::NONE };

fn tread(owl: &Sighting, view: &View, walk: Option<Direction>) -> Option<Tread> {
    let is_due = || view.now() + IN_GOOD_TIME >= owl.creature.since + view.tuning().get(&HOOT);
    let is_looking = owl.is_seen() && (owl.state() == Staring || owl.state() == Waking && is_due());
    let stare = is_looking.then(|| Stare::new(&view.map().terrain, owl.at(), view.tuning().get(&SIGHT)))?;
    // A walk slides along trunks, so the steps to either side count too.
    let ways = walk.into_iter().flat_map(|walk| [-1, 0, 1].map(|turn| walk.turned(turn)));
    let mut steps = ways.flat_map(|way| [0, 1, 2].map(|studs| view.at() + way.stride(Studs::whole(studs))));
    (stare.covers(view.at()) || steps.any(|at| stare.covers(at))).then_some(Tread::Freeze)
}
