//! Counter to the Echo: do not stop while it follows, and sprint to regain a lead.

use woodlands_core::common::EnemyState::*;
use woodlands_core::common::TuningKey;
use woodlands_core::grid::{Direction, Studs};

use crate::bots::counter::{BotPace, Counter, Hazard, MARGIN};
use crate::bots::known_snares::KnownSnares;
use crate::client::{Sighting, View};

static WAKE: TuningKey<Studs> = TuningKey::named("echo.wake");
static TOUCH: TuningKey<Studs> = TuningKey::named("echo.touch");

/// Enough to stand through an Owl's stare.
const GOOD_LEAD: Studs = Studs::whole(30);

pub const COUNTER: Counter = Counter { hazard, pace, follows: &[Following], ..Counter::NONE };

/// An idle one is worth a few steps to avoid.
fn hazard(echo: &Sighting, view: &View, _: &KnownSnares) -> Hazard {
    match echo.state() {
        Idle => Some((view.number(&echo.creature, &WAKE), 2)),
        Following => Some((view.number(&echo.creature, &TOUCH) + MARGIN, 90)),
        _ => None,
    }
}

/// With little breath left, the bot accepts a shorter lead.
fn pace(echo: &Sighting, view: &View, _: Option<Direction>) -> Option<BotPace> {
    let lead = if view.me().vitals.breath > 50 { GOOD_LEAD } else { Studs(GOOD_LEAD.0 / 2) };
    (echo.state() == Following && echo.at().is_within(lead, view.at())).then_some(BotPace::Hurry)
}
