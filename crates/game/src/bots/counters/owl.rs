//! Counter to the Owl: stand still while it stares, unless in a shadow.

use woodlands_core::common::EnemyState::*;
use woodlands_core::common::{CreatureSight, TuningKey};
use woodlands_core::grid::{Direction, Studs, Ticks};

use crate::bots::counter::{BotPace, Counter};
use crate::client::{Sighting, View};

static HOOT: TuningKey<Ticks> = TuningKey::named("owl.hoot");
static SIGHT: TuningKey<Studs> = TuningKey::named("owl.sight");

/// How long before the stare to stop.
const STOP_EARLY_BY: Ticks = Ticks(9);

pub const COUNTER: Counter = Counter { pace, ..Counter::NONE };

fn pace(owl: &Sighting, view: &View, walk: Option<Direction>) -> Option<BotPace> {
    let is_due = || view.now() + STOP_EARLY_BY >= owl.creature.since + view.number(&owl.creature, &HOOT);
    let is_looking = owl.is_seen() && (owl.state() == Staring || owl.state() == Waking && is_due());
    let stare =
        is_looking.then(|| CreatureSight::new(&view.map().terrain, owl.at(), view.number(&owl.creature, &SIGHT)))?;
    // A walk slides along trunks, so the steps to either side count too.
    let ways = walk.into_iter().flat_map(|walk| [-1, 0, 1].map(|turn| walk.turned(turn)));
    let mut steps = ways.flat_map(|way| [0, 1, 2].map(|studs| view.at() + way.stride(Studs::whole(studs))));
    (stare.covers(view.at()) || steps.any(|at| stare.covers(at))).then_some(BotPace::Freeze)
}
